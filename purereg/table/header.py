"""This module defines `Header`, which has a file's column names, separator and starting line.

layout.py builds it, and the rest of the reader finds columns by name through it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..data.names import folded, hint
from ..errors import PureregError
from ..support.caching import cached
from ..support.caller import option
from ..support.formatting import listed, quoted
from .first_rows import is_value

MADE_UP_NAME = re.compile(r"[Vv][1-9]\d*")
"""The pattern of V1, V2 and so on, which name the columns of a file without a header."""

_MOST_LISTED = 30


@dataclass(frozen=True)
class Header:
    """How a file's rows are laid out, and where they begin."""

    separator: str
    names: tuple[str, ...]
    line: int
    """The line number of the header, or of the first row if there is no header."""
    lines_above_rows: int
    holds_values: tuple[bool, ...]
    """For each column, whether its first rows have mostly *values*: numbers, dates or Booleans."""
    has_names: bool = True
    """False if the file has no header, and its columns are V1, V2 and so on."""
    thousands: str | None = None
    """The thousands separator to remove from numbers, if any."""
    case_sensitive: frozenset[str] = frozenset()
    """The folded forms of a fitted model's names that differ only in case. Those match exactly."""

    @cached
    def labels(self) -> tuple[str, ...]:
        """The names, with "column 1" and so on for the columns that have none."""
        return tuple(name or f"column {j + 1}" for j, name in enumerate(self.names))

    @cached
    def _by_folded_name(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, label in enumerate(self.labels):
            for name in {label, self.names[position]}:
                positions[folded(name)].append(position)
        return positions

    def find(self, name: str) -> int:
        """The position of the named column.

        Case is ignored if there is no exact match, except for the names in `case_sensitive`."""
        alike = self._by_folded_name.get(folded(name), [])
        found = [position for position in alike if self.labels[position] == name]
        if not found and folded(name) not in self.case_sensitive:
            found = alike
        if not found:
            raise PureregError(f"line {self.line}: {self._not_found_message(name)}")
        if len(found) > 1:
            numbers = " and ".join(str(i + 1) for i in found)
            raise PureregError(
                f"line {self.line}: duplicate column name: columns {numbers} are {quoted(name)}"
            )
        return found[0]

    def reads_as_row(self, cells: Sequence[str]) -> bool:
        """Whether the cells look like a row of data.

        They must fill the table's width, and have values in two of the columns that hold values, or
        in the only such column.
        """
        width = len(self.names)
        if len(cells) < width or "".join(cells[width:]).strip():
            return False
        own = [is_value(cell.strip()) for cell, holds in zip(cells, self.holds_values) if holds]
        return sum(own) >= 2 or own == [True]

    def has_same_names(self, cells: Sequence[str]) -> bool:
        """Whether the cells are the header's names, in any order."""
        return sorted(map(str.strip, cells)) == sorted(self.names)

    def reads_as_header(self, cells: Sequence[str]) -> bool:
        """Whether the cells repeat the names, or are words in the columns that hold values."""
        own = [cell.strip() for cell, holds in zip(cells, self.holds_values) if holds]
        if self.has_same_names(cells):
            return True
        return len(cells) >= len(self.names) > 1 and not any(map(is_value, own)) and all(own[1:])

    def listing(self) -> str:
        """The column names as a list for an error message."""
        return listed((quoted(name) for name in self.names if name), _MOST_LISTED)

    def _not_found_message(self, name: str) -> str:
        """The message for a name that matches no column, with advice."""
        if not self.has_names:
            return (
                f"there is no header, and so no column {quoted(name)}; the columns are "
                f"{self.listing()}. If this line is a header, give {option('header', True)}"
            )
        advice = hint(name, [own for own in self.names if own], _MOST_LISTED)
        if len(self.names) == 1:
            advice = f"it has only {self.listing()}. If that is several, give {option('separator')}"
        elif set(name.split(",")) <= set(self.names):
            advice = (
                f"give the names separately, with no commas: {listed(map(quoted, name.split(',')))}"
            )
        if MADE_UP_NAME.fullmatch(name):
            advice += f". If this line is data, give {option('header', False)}"
        return f"the header has no column {quoted(name)}; {advice}"
