"""This module is `purereg explain`, which works a textbook method through on a file's numbers."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import get_args

from ..explain import Explanation, Method, explain
from ..table import open_table
from ..table.file_source import open_file
from ..table.options import Reading
from .arguments import add_file, add_predictors, positive, reading_of
from .progress_line import showing_progress

SUMMARY = "work a table through a textbook method, step by step"
EXAMPLE = "purereg explain docs/examples/tiny.csv --target y --method moment-system"

_FORMATS = {"text": Explanation.text, "markdown": Explanation.markdown, "html": Explanation.html}


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments to the parser."""
    add = parser.add_argument
    add("--target", metavar="COL", help="the column to explain")
    add_predictors(parser)
    add(
        "--method",
        choices=get_args(Method),
        default="normal-equation",
        help="(default: %(default)s)",
    )
    add("--format", choices=list(_FORMATS), default="text", help="(default: %(default)s)")
    add("--learning-rate", type=float, metavar="RATE", help="for the descent (default: a safe one)")
    add(
        "--start",
        type=_coefficient,
        nargs="+",
        metavar="W",
        help="the intercept and each slope to descend from, in the file's units, as in -100 0.5",
    )
    add("--steps", type=positive, metavar="N", help="stop the descent after N steps at most")
    add_file(parser)


def _coefficient(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not a number; write it as in --start -100 0.5"
        ) from None


def run(options: Namespace) -> int:
    """Run the command, and return its exit code."""
    reading = reading_of(options)
    if options.target is None:
        with open_file(options.file, (), Reading(**reading)) as source:
            raise source.no_target("--target")
    with (
        showing_progress(),
        open_table(
            options.file,
            options.target,
            options.features,
            categorical=options.categorical or (),
            exclude=options.exclude or (),
            **reading,
        ) as tables,
    ):
        table = tables.joined()
        explanation = explain(
            table.x,
            table.y,
            options.method,
            learning_rate=options.learning_rate,
            start=options.start,
            steps=options.steps,
            notes=table.notes,
        )
    print(_FORMATS[options.format](explanation), end="")
    return 0
