"""A file as x, y and weights, ready for `fit` or `Moments.update`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..data.column import Column, Levels, Numbers, Use, joined, joined_numbers
from ..data.source import Batch
from .options import KeywordOptions, Reading, require_lists
from .reader import Reader
from .selection import select_features, with_levels
from .sheet import Path, open_sheet

if TYPE_CHECKING:
    from typing import Unpack


class Table(NamedTuple):
    """Complete rows: all of a file's, or a batch of them."""

    x: dict[str, Column]
    y: Numbers
    """Empty if no target was named."""
    weights: Numbers | None
    notes: tuple[str, ...] = ()


class Tables:
    """Iterate once, for the batches. The notes are complete when the iteration ends."""

    def __init__(
        self, reader: Reader, features: Sequence[str], target: str | None, weights: str | None
    ) -> None:
        self.reader = reader
        self._features = features
        self._target = target
        self._weights = weights

    @property
    def notes(self) -> tuple[str, ...]:
        return self.reader.notes

    @property
    def rows_read(self) -> int:
        return self.reader.rows_read

    def __iter__(self) -> Iterator[Table]:
        return map(self._table, self.reader.batches(self.reader.names))

    def joined(self) -> Table:
        """All batches as one."""
        parts = list(self)
        self.reader.require_complete_row()
        weights = [part.weights for part in parts if part.weights is not None]
        return Table(
            {name: joined([part.x[name] for part in parts]) for name in self._features},
            joined_numbers([part.y for part in parts]),
            joined_numbers(weights) if weights else None,
            self.notes,
        )

    def _table(self, batch: Batch) -> Table:
        columns = {n: c for n, c in batch.columns.items() if isinstance(c, (Numbers, Levels))}
        numbers = {n: replace(c, name=n) for n, c in columns.items() if isinstance(c, Numbers)}
        return Table(
            {name: columns[name] for name in self._features},
            numbers[self._target] if self._target else Numbers.of([]),
            numbers[self._weights] if self._weights else None,
        )


@contextmanager
def open_table(
    path: Path,
    target: str | None = None,
    features: Sequence[str] | None = None,
    weights: str | None = None,
    categorical: Collection[str] = (),
    encoding: str = "utf-8",
    decimal: str | None = None,
    *,
    exclude: Collection[str] = (),
    **reading: Unpack[KeywordOptions],
) -> Iterator[Tables]:
    """The batches of the file, or of standard input if `path` is "-"."""
    require_lists(features=features, categorical=categorical, exclude=exclude)
    wanted = [*filter(None, (target, weights)), *(features or ()), *categorical, *exclude]
    with open_sheet(path, wanted, Reading(encoding, decimal, **reading)) as sheet:
        chosen, left_out = select_features(sheet, features, target, weights, categorical, exclude)
        target, weights = (name and sheet.find(name) for name in (target, weights))
        uses: dict[str, Use] = dict.fromkeys(chosen, "anything")
        uses.update(dict.fromkeys(filter(None, (target, weights)), "number"))
        uses = with_levels(uses, map(sheet.find, categorical))
        unsummed = [weights] if weights else []
        reader = Reader(sheet, uses, left_out, unsummed, is_for_fitting=target is not None)
        yield Tables(reader, chosen, target, weights)


def read_table(
    path: Path,
    target: str | None = None,
    features: Sequence[str] | None = None,
    weights: str | None = None,
    categorical: Collection[str] = (),
    encoding: str = "utf-8",
    decimal: str | None = None,
    *,
    exclude: Collection[str] = (),
    **reading: Unpack[KeywordOptions],
) -> Table:
    """What `open_table` streams, all at once."""
    with open_table(
        path, target, features, weights, categorical, encoding, decimal, exclude=exclude, **reading
    ) as tables:
        return tables.joined()
