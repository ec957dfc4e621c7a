"""An open file whose header has been found, before any column is chosen."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Union

from ..data.conventions import Conventions
from ..data.missing import Missing
from ..data.words import LabelCounts
from ..errors import PureregError
from ..support.progress import report
from .chunk import CellGrid, Chunk, chunks_of
from .layout import Sought, find_header
from .lines import Text
from .options import Precedent, Reading

Path = Union[str, "os.PathLike[str]"]

CHUNK_LINES = 4096
_WIDE = 30
"""From this many columns on, a chunk has a quarter of the lines."""


class Sheet:
    """A question about a column is put to its rows until they answer it, however late that is."""

    def __init__(
        self, text: Text, wanted: Collection[str], reading: Reading, precedent: Precedent | None
    ) -> None:
        self.text = text
        self.reading = reading
        self.precedent = precedent or Precedent(Conventions(), {})
        self.missing = _missing(reading.conventions(), self.precedent.conventions)
        sought = Sought(wanted, fitted=self.precedent.levels.keys())
        self.header = find_header(text.lines(), sought, reading, self.missing)
        self._first_grid: CellGrid | None = None
        if not any(grid.lines for grid in self.grids()):
            raise PureregError(f"there are no rows below the header on line {self.header.line}")

    def find(self, name: str) -> str:
        """The header's own spelling of a column's name."""
        return self.header.names[self.header.find(name)]

    def chunks(self, is_last_pass: bool = False) -> Iterator[Chunk]:
        """The rows, from the first. A pass ends any earlier one."""
        lines = self.text.lines(is_last_pass)
        lines.take(self.header.lines_above_rows)
        size = CHUNK_LINES if len(self.header.names) < _WIDE else CHUNK_LINES // 4 + 1
        return chunks_of(lines, self.header, size)

    def grids(self, having: Callable[[str], object] = bool) -> Iterator[CellGrid]:
        """A look at the cells from the first row on, in the chunks whose text passes the test."""
        for number, chunk in enumerate(self.chunks()):
            if number:
                report(f"looking ahead, line {chunk.first_line:,}")
            if having(chunk.text):
                yield self.split(chunk)

    def split(self, chunk: Chunk) -> CellGrid:
        """The chunk's cells. Every pass begins with those of the first, so they are kept."""
        if chunk.first_line > self.header.lines_above_rows + 1:
            return chunk.split(self.header)
        if self._first_grid is None:
            self._first_grid = chunk.split(self.header)
        return self._first_grid

    def survey(
        self, positions: Iterable[int], is_enough: Callable[[int, LabelCounts], bool]
    ) -> Iterator[tuple[int, LabelCounts]]:
        """Each column's position and values, once enough of them, or all, are counted."""
        pending: dict[int, Counter[str]] = {position: Counter() for position in positions}
        grids = self.grids()
        while pending and (grid := next(grids, None)):
            for position, counts in list(pending.items()):
                counts.update(self.values_in(grid.columns[position]))
                if is_enough(position, counts):
                    yield position, pending.pop(position)
        yield from pending.items()

    def values_in(self, cells: Iterable[str]) -> list[str]:
        """The cells that are not missing, without their padding."""
        texts = list(map(str.strip, cells))
        marks = self.missing.among(texts)
        return [text for text in texts if text not in marks] if marks else texts


def _missing(own: Conventions, earlier: Conventions) -> Missing:
    """What is said of this file overrules what was said of the fitted one."""
    kept = {*own.not_missing, *earlier.not_missing} - set(own.missing)
    return Missing([*own.missing, *earlier.missing], kept)


@contextmanager
def open_sheet(
    path: Path, wanted: Collection[str], reading: Reading, precedent: Precedent | None = None
) -> Iterator[Sheet]:
    """The file, or standard input if `path` is "-". `wanted` are names that it should have."""
    with ExitStack() as closing:
        file = closing.enter_context(
            open(source_of(path), encoding=reading.encoding, closefd=path != "-")
        )
        yield Sheet(Text(file, reading.skipped_lines(), closing), wanted, reading, precedent)


def source_of(path: Path) -> Path | int:
    """What `open` takes for the path: for "-", the descriptor of standard input."""
    if path != "-":
        return path
    if sys.stdin is None:
        raise PureregError("standard input is closed")
    return sys.stdin.fileno()
