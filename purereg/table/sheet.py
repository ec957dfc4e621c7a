"""This module defines `Sheet`, an open file whose header is found but whose columns are not chosen.

plan.py and usefulness.py read ahead in it, to decide how to read each column and which to leave
out. `FileSource` then takes its chunks from it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ..data.conventions import Conventions
from ..data.kinds import LabelCounts
from ..data.missing import Missing
from ..errors import PureregError
from ..support.progress import report
from .chunk import CellGrid, Chunk, chunks_of
from .layout import Sought, find_header
from .lines import Text
from .options import Reading

CHUNK_LINES = 4096
_WIDE = 30
"""A file with at least this many columns is read in chunks of a quarter of the size."""


class Sheet:
    """An open file. It reads ahead when the first rows do not show how to read a column."""

    def __init__(self, text: Text, sought: Sought, reading: Reading, earlier: Conventions) -> None:
        if reading.thousands is None and reading.decimal != earlier.thousands:
            reading = replace(reading, thousands=earlier.thousands)
        self.text = text
        self.reading = reading
        self.earlier = earlier
        """The conventions of the file that a model was fitted to."""
        self.missing = _missing(reading.conventions(), earlier)
        self.header = find_header(text.lines(), sought, reading, self.missing)
        self._first_grid: CellGrid | None = None
        if not any(grid.lines for grid in self.grids()):
            raise PureregError(f"there are no rows below the header on line {self.header.line}")

    def chunks(self, is_last_pass: bool = False) -> Iterator[Chunk]:
        """Start a new pass over the rows, in chunks. An earlier pass can no longer be used."""
        lines = self.text.lines(is_last_pass)
        lines.take(self.header.lines_above_rows)
        size = CHUNK_LINES if len(self.header.names) < _WIDE else CHUNK_LINES // 4 + 1
        return chunks_of(lines, self.header, size)

    def grids(self, having: Callable[[str], object] = bool) -> Iterator[CellGrid]:
        """The cells of each chunk from the first, omitting chunks whose text fails `having`."""
        for number, chunk in enumerate(self.chunks()):
            if number:
                report(f"looking ahead, line {chunk.first_line:,}")
            if having(chunk.text):
                yield self.split(chunk)

    def split(self, chunk: Chunk) -> CellGrid:
        """The chunk's cells. Those of the first chunk are cached, since every pass needs them."""
        if chunk.first_line > self.header.lines_above_rows + 1:
            return chunk.split(self.header)
        if self._first_grid is None:
            self._first_grid = chunk.split(self.header)
        return self._first_grid

    def survey(
        self, positions: Iterable[int], is_enough: Callable[[int, LabelCounts], bool]
    ) -> Iterator[tuple[int, LabelCounts]]:
        """Yield each column's position and value counts once `is_enough` holds or the file ends."""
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
    """The missing-value markers. This file's `own` options override the model's `earlier` ones."""
    kept = {*own.not_missing, *earlier.not_missing} - set(own.missing)
    return Missing([*own.missing, *earlier.missing], kept)
