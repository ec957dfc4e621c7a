"""This module has `read_table` and `open_table`, which give a file's x, y and weights."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..data.batch import Batch
from ..data.column import Column, Levels, Numbers, Variable, joined, joined_numbers
from ..data.kinds import Use
from ..data.selection import require_lists, select_features, with_levels
from ..data.source import File
from .file_source import FileSource, open_file
from .options import KeywordOptions, Reading

if TYPE_CHECKING:
    from typing import Unpack


class Table(NamedTuple):
    """The rows without missing values, of an entire file or of one batch."""

    x: dict[str, Column]
    y: Numbers
    """The target column, which is empty if no target was named."""
    weights: Numbers | None
    notes: tuple[str, ...] = ()


class Tables:
    """A file's batches, each a `Table`. It can be iterated once, and `notes` is then complete."""

    def __init__(
        self,
        source: FileSource,
        features: Mapping[str, Variable],
        target: str | None,
        weights: str | None,
    ) -> None:
        self.source = source
        self._features = features
        self._target = target
        self._weights = weights

    @property
    def notes(self) -> tuple[str, ...]:
        return self.source.notes

    @property
    def rows_read(self) -> int:
        return self.source.ledger.rows_read

    def __iter__(self) -> Iterator[Table]:
        complete = (batch.complete(batch.columns) for batch in self.source.batches())
        yield from map(self._table, filter(len, complete))
        self.source.ledger.require_complete_row()

    def joined(self) -> Table:
        """All the batches as one `Table`."""
        parts = list(self)
        weights = [part.weights for part in parts if part.weights is not None]
        return Table(
            {name: joined([part.x[name] for part in parts]) for name in self._features},
            joined_numbers([part.y for part in parts]),
            joined_numbers(weights) if weights else None,
            self.notes,
        )

    def _table(self, batch: Batch) -> Table:
        numbers = {
            n: replace(c, name=n) for n, c in batch.columns.items() if isinstance(c, Numbers)
        }
        return Table(
            {
                name: _with_level_flags(batch.columns[name], each)
                for name, each in self._features.items()
            },
            numbers[self._target] if self._target else Numbers.of([]),
            numbers[self._weights] if self._weights else None,
        )


def _with_level_flags(column: Column, variable: Variable) -> Column:
    """The column, carrying over from the variable how its levels are to be treated."""
    if isinstance(column, Levels):
        return Levels(column.labels, variable.is_declared, variable.is_by_value)
    return column


@contextmanager
def open_table(
    path: File,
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
    """Open a path, an open text file or "-" (standard input), to read it in batches."""
    require_lists(
        features=() if features is None else features, categorical=categorical, exclude=exclude
    )
    names = [*filter(None, (target, weights)), *(features or ()), *categorical, *exclude]
    with open_file(path, names, Reading(encoding, decimal, **reading)) as source:
        target, weights = (name and source.find(name) for name in (target, weights))
        roles = {name: role for name, role in ((weights, "weights"), (target, "target")) if name}
        chosen = select_features(source, features, roles, categorical, exclude, intercept=True)
        uses: dict[str, Use] = {
            **dict.fromkeys(chosen, "anything"),
            **dict.fromkeys(roles, "number"),
        }
        source.seeks_totals &= target is not None
        wanted = with_levels(uses, map(source.find, categorical))
        variables = source.choose(wanted, {}, [weights] if weights else [])
        yield Tables(source, {name: variables[name] for name in chosen}, target, weights)


def read_table(
    path: File,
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
    """Read an entire file into one `Table`. The arguments are those of `open_table`."""
    with open_table(
        path, target, features, weights, categorical, encoding, decimal, exclude=exclude, **reading
    ) as tables:
        return tables.joined()
