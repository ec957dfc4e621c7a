"""The options for reading a file."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypedDict, Union

from ..data.conventions import Conventions
from ..data.date_text import require_date_format
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .rows import SPACES

LineNumbers = Union[int, range, str]
"""A line's number, counted from 1; a range of them; or either as text, such as "1-60"."""

_SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": SPACES}


class KeywordOptions(TypedDict, total=False):
    """The options of `Reading` that no function takes by position."""

    header: bool | None
    separator: str | None
    skip: Collection[LineNumbers]
    all_rows: bool
    missing: Collection[str]
    not_missing: Collection[str]
    date_format: str | None


class ReadingOptions(KeywordOptions, total=False):
    """All keywords of `Reading`, which the functions that read a file pass on."""

    encoding: str
    decimal: str | None


@dataclass(frozen=True)
class Reading:
    """What the user says of a file. Where an option is None, the file itself must show it."""

    encoding: str = "utf-8"
    decimal: str | None = None
    header: bool | None = None
    separator: str | None = None
    skip: Collection[LineNumbers] = ()
    all_rows: bool = False
    """Take every row for an observation, even one that looks like a total."""
    missing: Collection[str] = ()
    not_missing: Collection[str] = ()
    date_format: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise _bad("decimal", "must be '.' or ','", self.decimal)
        if not isinstance(self.header, (bool, type(None))):
            raise _bad("header", "must be True, False or None", self.header)
        if not isinstance(self.all_rows, bool):
            raise _bad("all_rows", "must be True or False", self.all_rows)
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError, TypeError):
            raise _bad("encoding", "must name a text encoding", self.encoding) from None
        require_date_format(self.date_format)
        require_lists(skip=self.skip, missing=self.missing, not_missing=self.not_missing)
        both = set(self.conventions().missing) & set(self.conventions().not_missing)
        if both:
            raise PureregError(
                f"{quoted(min(both))} is in both {option('missing')} and {option('not_missing')}"
            )
        self.separating_character()
        self.skipped_lines()

    def conventions(self) -> Conventions:
        """The options that a model keeps."""
        missing = tuple(str(mark).strip() for mark in self.missing)
        not_missing = tuple(str(mark).strip() for mark in self.not_missing)
        return Conventions(missing, not_missing, self.date_format)

    def separating_character(self) -> str | None:
        """The separator, if one was given, whether as itself or by its name."""
        if self.separator is None:
            return None
        character = _SEPARATOR_NAMES.get(str(self.separator), str(self.separator))
        if len(character) != 1 or character.isalnum() or character in '"\r\n\0':
            raise _bad("separator", "must be one sign, or the word tab or space", self.separator)
        return character

    def skipped_lines(self) -> tuple[range, ...]:
        """The numbers of the lines to skip.

        >>> Reading(skip=[2, "5-7"]).skipped_lines()
        (range(2, 3), range(5, 8))
        """
        items = [self.skip] if isinstance(self.skip, range) else self.skip
        return tuple(map(_line_range, items))


class Precedent(NamedTuple):
    """What a fitted model knows of the data behind it. A later file is read alike."""

    conventions: Conventions
    levels: Mapping[str, Collection[str]]
    """For each of its variables; none for a number. They stay levels, whatever they look like."""


def require_lists(**options: object) -> None:
    """One string would be taken letter by letter, and a mapping by its keys alone."""
    for name, value in options.items():
        if isinstance(value, (str, Mapping)):
            raise PureregError(f"{name} takes a list, not one string or a mapping")
        if value is not None and not isinstance(value, Collection):
            kind = "an iterator" if isinstance(value, Iterable) else quoted(value)
            raise PureregError(f"{name} takes a list, not {kind}")


def _line_range(item: LineNumbers) -> range:
    lines = item if isinstance(item, range) else range(0)
    if match := re.fullmatch(r"(\d{1,18})(?:-(\d{1,18}))?", str(item), re.ASCII):
        lines = range(int(match[1]), int(match[2] or match[1]) + 1)
    if not lines or lines.start < 1 or lines.step != 1:
        raise _bad("skip", "takes line numbers from 1, or ranges such as 1-60", item)
    return lines


def _bad(name: str, demand: str, value: object) -> PureregError:
    return PureregError(f"{option(name)} {demand}, not {quoted(value)}")
