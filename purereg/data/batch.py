"""This module defines a batch of rows in typed columns, and how messages point into it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from ..errors import CellError, PureregError
from ..support.formatting import quoted
from .column import Column, Levels, Numbers, rows_where
from .names import place

Value = TypeVar("Value")


class Places(NamedTuple):
    """This record tells how messages refer to a source's rows and columns."""

    names: Sequence[str]
    is_file: bool = False
    """Messages name a file's row by its line number, from 1. Other rows are numbered from 0."""
    labels: Sequence[object] | None = None
    """This holds a data frame's own label for each row."""

    @property
    def row_word(self) -> str:
        return "line" if self.is_file else "row"

    def row(self, position: int) -> str:
        return f"{self.row_word} {position}"

    def column(self, name: str) -> str:
        return f"column {quoted(name)}" if self.is_file else place(name, self.names)

    def refusal(self, position: int, subject: str, cause: str) -> PureregError:
        """Return the error for one cell. `subject` is its column, or an expression."""
        if self.is_file:
            return PureregError(f"{self.row(position)}, {subject}: {cause}")
        label = position if self.labels is None else self.labels[position]
        return CellError(
            position, cause, subject, "" if str(label) == str(position) else str(label)
        )


@dataclass
class Batch:
    """A batch holds up to a few thousand rows, stored by column. It is never changed once made."""

    columns: Mapping[str, Column]
    positions: Sequence[int]
    """This holds each row's number among all rows, or its line in a file."""
    places: Places
    gaps: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """This lists, for each column with missing values, the rows that hold a placeholder."""
    target: Numbers | None = None
    weights: Numbers | None = None
    clusters: Levels | None = None
    all_positions: Sequence[int] | None = None
    """This holds the positions of all the rows, if some have since been left out."""

    def __len__(self) -> int:
        return len(self.positions)

    def complete(self, names: Collection[str]) -> Batch:
        """Return the rows that have a value in each of these columns."""
        incomplete = {row for name in names for row in self.gaps.get(name, ())}
        if not incomplete:
            return self
        return self._take([row for row in range(len(self)) if row not in incomplete])

    def counted(self) -> Batch:
        """Return the rows of weight above 0. The others are not observations."""
        if self.weights is None or all(self.weights.numerators):
            return self
        return self._take(rows_where(self.weights.numerators))

    def with_roles(
        self, target: Numbers | None, weights: Numbers | None, clusters: Levels | None
    ) -> Batch:
        """Return the same rows with this target, these weights and these clusters."""
        rows = (self.columns, self.positions, self.places, self.gaps)
        return Batch(*rows, target, weights, clusters, self.all_positions)

    def _take(self, rows: Sequence[int]) -> Batch:
        return replace(
            self,
            columns={name: column.take(rows) for name, column in self.columns.items()},
            positions=[self.positions[row] for row in rows],
            gaps={},
            target=self.target and self.target.take(rows),
            weights=self.weights and self.weights.take(rows),
            clusters=self.clusters and self.clusters.take(rows),
            all_positions=self.all_positions or self.positions,
        )

    def with_blanks(self, values: Iterable[Value], blank: Value) -> Iterable[Value]:
        """Return the `values`, with `blank` in the place of each row left out of this batch."""
        if self.all_positions is None:
            return values
        by_position = dict(zip(self.positions, values))
        return [by_position.get(position, blank) for position in self.all_positions]

    def located(self, error: CellError, subject: str) -> PureregError:
        """Return an error about a row of this batch, with its place in the caller's data."""
        return self.places.refusal(self.positions[error.row], subject, error.cause)
