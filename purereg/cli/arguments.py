"""This module defines the arguments, and the checks on them, that several subcommands share."""

from __future__ import annotations

import os
import re
from argparse import (
    Action,
    ArgumentError,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Mapping
from typing import NoReturn, get_args

from ..conformance.cases.precision import PRECISIONS
from ..errors import PureregError
from ..support.formatting import printable
from ..support.writing import require_writable
from ..table.lines import path_or_descriptor
from ..table.options import NumericLevels, ReadingOptions


class _StoreOnce(Action):
    """Stores an option's value and refuses a second one, which argparse would silently prefer."""

    def __call__(
        self,
        parser: ArgumentParser,
        namespace: Namespace,
        values: object,
        option: str | None = None,
    ) -> None:
        given: set[str] = vars(namespace).setdefault("given_once", set())
        if self.dest in given:
            raise ArgumentError(self, "it is given twice; give it once")
        given.add(self.dest)
        setattr(namespace, self.dest, values)


class Parser(ArgumentParser):
    """An argument parser that reports a mistake in one line, without the usage text."""

    def __init__(self, prog: str, description: str, epilog: str, **_: object) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.register("action", None, _StoreOnce)
        # argparse's own pattern mistakes -1e3 for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}; see {self.prog} --help\n")


def positive(text: str) -> int:
    """Parse an option's value as a positive integer."""
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 19):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0 with at most 18 digits")
    return int(text)


def add_file(parser: ArgumentParser) -> None:
    """Add the FILE argument and the options for reading that file."""
    parser.add_argument("file", metavar="FILE", help="a delimited file, or - for standard input")
    add_reading(parser)


def add_reading(parser: ArgumentParser) -> None:
    """Add the options that say how to read a delimited file."""
    group = parser.add_argument_group("reading the file (by default, as the file shows)")
    add = group.add_argument
    add("--encoding", default="utf-8", metavar="NAME", help="such as cp1252 (default: utf-8)")
    add(
        "--separator",
        metavar="S",
        help="one symbol, the word tab, or the word space for runs of spaces and tabs",
    )
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, . or ,")
    add("--thousands", metavar="MARK", help="the thousands separator: , . ' or space")
    header = group.add_mutually_exclusive_group().add_argument
    header("--header", action="store_const", const=True, help="the first row names the columns")
    header(
        "--no-header",
        action="store_const",
        const=False,
        dest="header",
        help="the first row is data, and the columns are V1, V2 and so on",
    )
    add(
        "--date-format",
        metavar="F",
        help="as in %%d/%%m/%%Y, or the word none if no column holds dates",
    )
    for name, metavar, purpose in [
        ("--missing", "TEXT", "further marks for a missing value, as in --missing=-999"),
        ("--not-missing", "TEXT", "marks, such as NA, that are levels here"),
        ("--skip", "LINE", "lines to pass over, as numbers or ranges such as 1-60 and 7-"),
    ]:
        add(name, nargs="+", action="extend", default=[], metavar=metavar, help=purpose)
    add(
        "--numeric-levels",
        choices=get_args(NumericLevels),
        help="whether 1.1 and 1.10 in a categorical column are two levels or one",
    )
    add(
        "--all-rows",
        action="store_true",
        help="treat every row as data, even one that looks like a total",
    )


def reading_of(options: Namespace) -> ReadingOptions:
    """Collect the parsed options for reading a file as keyword arguments for `Reading`."""
    return {
        "encoding": options.encoding,
        "separator": options.separator,
        "decimal": options.decimal,
        "thousands": options.thousands,
        "numeric_levels": options.numeric_levels,
        "header": options.header,
        "date_format": options.date_format,
        "missing": options.missing,
        "not_missing": options.not_missing,
        "skip": options.skip,
        "all_rows": options.all_rows,
    }


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file written by purereg fit --save")


def add_predictors(parser: ArgumentParser) -> None:
    """Add the options that choose a file's predictors. Each takes names and may be repeated."""
    add = parser.add_argument_group("choosing the predictors").add_argument
    for name, purpose in [
        ("--features", "the predictors (default: all but row labels and the like)"),
        ("--exclude", "columns to leave out where the predictors are not listed"),
        ("--categorical", "columns whose values are levels, even if they are numbers"),
    ]:
        add(name, nargs="+", action="extend", metavar="COL", help=purpose)


def add_precision(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--precision",
        choices=list(PRECISIONS),
        default="float64",
        help="the numbers that the other implementation works in (default: float64)",
    )


def check_outputs(source: str, outputs: Mapping[str, str | None]) -> None:
    """Refuse an output that has no folder, is read-only, or is the input or another output."""
    taken: dict[str, str] = {}
    for option, path in outputs.items():
        if path is None:
            continue
        real = os.path.realpath(path)
        if path == "-" or os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
            raise PureregError(f"{option} needs the name of a file in an existing folder: {path!r}")
        read = os.stat(path_or_descriptor(source))
        if os.path.isfile(path) and os.path.samestat(os.stat(path), read):
            raise PureregError(f"{option} {path} would overwrite the input file")
        require_writable(path)
        if taken.setdefault(real, option) != option:
            raise PureregError(f"{taken[real]} and {option} name the same file, {path}")
