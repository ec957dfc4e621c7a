"""This module holds the options for reading a file, and checks them.

The Python functions and the command both collect them in a `Reading`.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, TypedDict, Union, get_args

from ..data.conventions import Conventions
from ..data.date_text import require_date_format, require_every_part_read
from ..data.number_text import ungrouped
from ..data.selection import require_lists
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .splitting import SPACES

LineNumbers = Union[int, range, str]
"""A line's number, counted from 1; a range of them; or either as text, such as "1-60" or "7-"."""

NumericLevels = Literal["text", "value"]

_THOUSANDS = {",": ",", ".": ".", "'": "'", " ": " ", "space": " "}
_PAST_EVERY_LINE = 10**18

_SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": SPACES}


class KeywordOptions(TypedDict, total=False):
    """The options of `Reading` that are keyword-only in every function."""

    header: bool | None
    separator: str | None
    skip: Collection[LineNumbers]
    all_rows: bool
    missing: Collection[str]
    not_missing: Collection[str]
    date_format: str | None
    thousands: str | None
    numeric_levels: NumericLevels | None


class ReadingOptions(KeywordOptions, total=False):
    """All keywords of `Reading`, which the functions that read a file pass on."""

    encoding: str
    decimal: str | None


@dataclass(frozen=True)
class Reading:
    """The user's options for reading a file. Most that are None are detected from the file."""

    encoding: str = "utf-8"
    decimal: str | None = None
    header: bool | None = None
    separator: str | None = None
    skip: Collection[LineNumbers] = ()
    all_rows: bool = False
    """Whether every row is an observation, even one that looks like a total."""
    missing: Collection[str] = ()
    not_missing: Collection[str] = ()
    date_format: str | None = None
    thousands: str | None = None
    numeric_levels: NumericLevels | None = None
    """Whether the levels of a numeric categorical column are compared as text or by value."""

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise _invalid("decimal", "must be '.' or ','", self.decimal)
        if self.thousands not in (None, *_THOUSANDS):
            raise _invalid(
                "thousands", "must be a comma, a point, an apostrophe or space", self.thousands
            )
        if self.decimal is not None and self.decimal == self.thousands:
            raise PureregError(f"{option('decimal')} and {option('thousands')} must differ")
        if self.numeric_levels not in (None, *get_args(NumericLevels)):
            raise _invalid("numeric_levels", "must be 'text' or 'value'", self.numeric_levels)
        if not isinstance(self.header, (bool, type(None))):
            raise _invalid("header", "must be True, False or None", self.header)
        if not isinstance(self.all_rows, bool):
            raise _invalid("all_rows", "must be True or False", self.all_rows)
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError, TypeError):
            raise _invalid("encoding", "must name a text encoding", self.encoding) from None
        require_date_format(self.date_format)
        require_every_part_read(self.date_format)
        require_lists(skip=self.skip, missing=self.missing, not_missing=self.not_missing)
        both = set(self.conventions().missing) & set(self.conventions().not_missing)
        if both:
            raise PureregError(
                f"{quoted(min(both))} is in both {option('missing')} and {option('not_missing')}"
            )
        self.separating_character()
        self.skipped_lines()

    def conventions(self) -> Conventions:
        """The options that a fitted model stores, to read later files in the same way."""
        missing = tuple(str(mark).strip() for mark in self.missing)
        if thousands := self.thousands_character():
            # Thousands separators are removed from the cells, so remove them from the marks too.
            missing = tuple(ungrouped(missing, thousands))
        not_missing = tuple(str(mark).strip() for mark in self.not_missing)
        merges_versions = self.numeric_levels == "value"
        return Conventions(missing, not_missing, self.date_format, self.thousands, merges_versions)

    def decimal_mark(self) -> str | None:
        """The decimal mark, if it was given or the thousands separator leaves only one."""
        return self.decimal or {",": ".", ".": ","}.get(self.thousands or "")

    def thousands_character(self) -> str | None:
        """The thousands separator as a character, or None if none was given."""
        return _THOUSANDS.get(self.thousands or "")

    def separating_character(self) -> str | None:
        """The separator as a character, or None if none was given."""
        if self.separator is None:
            return None
        character = _SEPARATOR_NAMES.get(str(self.separator), str(self.separator))
        if len(character) != 1 or character.isalnum() or character in '"\r\n\0':
            raise _invalid(
                "separator", "must be one symbol, or the word tab or space", self.separator
            )
        return character

    def skipped_lines(self) -> tuple[range, ...]:
        """The numbers of the lines to skip.

        >>> Reading(skip=[2, "5-7"]).skipped_lines()
        (range(2, 3), range(5, 8))
        """
        items = [self.skip] if isinstance(self.skip, range) else self.skip
        return tuple(map(_line_range, items))


def _line_range(item: LineNumbers) -> range:
    lines = item if isinstance(item, range) else range(0)
    if match := re.fullmatch(r"(\d{1,17})(-(\d{1,17})?)?", str(item), re.ASCII):
        last = match[3] or (_PAST_EVERY_LINE if match[2] else match[1])
        lines = range(int(match[1]), int(last) + 1)
    if not lines or lines.start < 1 or lines.step != 1:
        raise _invalid("skip", "takes line numbers from 1, or ranges such as 1-60 and 7-", item)
    return lines


def _invalid(name: str, demand: str, value: object) -> PureregError:
    return PureregError(f"{option(name)} {demand}, not {quoted(value)}")
