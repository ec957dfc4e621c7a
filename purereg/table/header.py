"""The names of a file's columns, and finding one of them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..data.names import folded, hint
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import listed, quoted

MADE_UP_NAME = re.compile(r"[Vv][1-9]\d*")
"""Of a column in a file without a header."""

_MOST_LISTED = 30


class Header(NamedTuple):
    """How a file's rows are laid out, and where they begin."""

    separator: str
    names: tuple[str, ...]
    line: int
    """Where the names stand; or else, where the first row does."""
    lines_above_rows: int
    has_names: bool = True
    """False if the file has no header, and its columns are V1, V2 and so on."""

    def find(self, name: str) -> int:
        """The column of exactly that name, or else the only one that differs just in case."""
        found = [i for i, own in enumerate(self.names) if own == name]
        if not found:
            found = [i for i, own in enumerate(self.names) if own and folded(own) == folded(name)]
        if not found:
            raise PureregError(f"line {self.line}: {self._absence(name)}")
        if len(found) > 1:
            numbers = " and ".join(str(i + 1) for i in found)
            raise PureregError(
                f"line {self.line}: duplicate column name: columns {numbers} are {quoted(name)}"
            )
        return found[0]

    def label(self, position: int) -> str:
        """What a note calls a column, which may have no name."""
        return self.names[position] or f"column {position + 1}"

    def listing(self) -> str:
        """The columns, for someone who has to choose among them."""
        return listed((quoted(name) for name in self.names if name), _MOST_LISTED)

    def _absence(self, name: str) -> str:
        if not self.has_names:
            return (
                f"there is no header, and so no column {quoted(name)}; the columns are "
                f"{self.listing()}. If this line is a header, give {option('header', True)}"
            )
        advice = hint(name, [own for own in self.names if own], _MOST_LISTED)
        if len(self.names) == 1:
            advice = f"it has only {self.listing()}. If that is several, give {option('separator')}"
        if MADE_UP_NAME.fullmatch(name):
            advice += f". If this line is data, give {option('header', False)}"
        return f"the header has no column {quoted(name)}; {advice}"
