"""Where rows come from: batches of named columns, whether of a container or of a file."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..errors import CellError, PureregError
from ..support.formatting import quoted
from .cells import Cells
from .column import Levels, Numbers
from .names import place


@dataclass
class Batch:
    """Some thousands of rows, by columns."""

    columns: Mapping[str, Cells]
    apart: Mapping[str, Cells]
    """Those of y, weights and cluster that were given beside the columns, not among them."""
    positions: Sequence[int]
    """Each row's number among all rows, from 0; or in a file, its line."""
    is_from_file: bool = False

    def __len__(self) -> int:
        return len(self.positions)

    def take(self, rows: Sequence[int]) -> Batch:
        """The batch of these rows."""
        columns = {name: _taken(cells, rows) for name, cells in self.columns.items()}
        apart = {role: _taken(cells, rows) for role, cells in self.apart.items()}
        return Batch(columns, apart, [self.positions[row] for row in rows], self.is_from_file)

    def position(self, row: int) -> str:
        """How a message refers to a row of this batch."""
        return f"{self.position_word} {self.positions[row]}"

    @property
    def position_word(self) -> str:
        return "line" if self.is_from_file else "row"

    def place(self, name: str) -> str:
        """How a message refers to a column."""
        return f"column {quoted(name)}" if self.is_from_file else place(name, list(self.columns))

    def located(self, error: CellError, subject: str) -> PureregError:
        """An error about a row of this batch, with its place in the caller's data."""
        if self.is_from_file:
            return PureregError(f"{self.position(error.row)}, {subject}: {error.cause}")
        return CellError(self.positions[error.row], error.cause, subject)


def _taken(cells: Cells, rows: Sequence[int]) -> Cells:
    if isinstance(cells, (Numbers, Levels)):
        return cells.take(rows)
    return [cells[row] for row in rows]


class Source(ABC):
    """Rows that can be read once."""

    names: Sequence[str]
    """The columns that there are."""
    is_named: bool = True
    """False for bare rows, whose columns have their names by position."""
    must_match: bool = False
    """Set by a reader of all columns, so that one that first appears in a late row is refused."""

    @abstractmethod
    def batches(self, names: Sequence[str]) -> Iterator[Batch]:
        """Batches that hold at least these columns."""
