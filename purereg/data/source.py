"""Source: where rows come from, whether that is a file or the caller's containers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from typing import TypeVar, Union

from ..errors import ShapeError
from ..support.formatting import quoted
from .batch import Batch
from .column import Variable
from .kinds import Use
from .ledger import Ledger
from .names import hint

Result = TypeVar("Result")

Wanted = Mapping[str, Union[Use, Variable]]
"""The columns to read. Each has its use, or else the variable that a model knows it as."""

KnownLabels = Mapping[str, Collection[str]]
"""The levels that a model has, by their columns. They stay levels whatever they look like."""


class Source(ABC):
    """Named columns. `choose` says which to read, and `batches` then reads them once."""

    names: Sequence[str]
    """The columns that there are."""
    apart: Collection[str] = ()
    """The columns that were given beside those, as y is. `names.apart` makes their names."""
    y_name: str | None = None
    """The name that such a y carries, as a series does."""
    is_named: bool = True
    """False for bare rows, whose columns have their names by position."""
    seeks_totals = False
    """Whether the source looks for a row of totals, as only a file does."""
    ledger: Ledger
    """The account of the rows, which `choose` opens and which is complete when they end."""

    def __init__(self) -> None:
        self.left_out: dict[str, str] = {}
        """The columns that were passed over unasked, each with the reason."""

    def find(self, name: str) -> str:
        """The source's own spelling of a column's name."""
        if name not in self.names:
            raise ShapeError(f"there is no column {quoted(name)}; {hint(name, self.names)}")
        return name

    @abstractmethod
    def useful_columns(self, named: Collection[str], intercept: bool) -> list[str]:
        """The columns for a model of every column. None that is `named` is left out."""

    @abstractmethod
    def choose(
        self, wanted: Wanted, known: KnownLabels, weights: Collection[str] = ()
    ) -> Mapping[str, Variable]:
        """Settle how these columns are read. Those in `weights` serve only as weights."""

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """The chosen columns of every row. An incomplete row is among them, with its gaps."""

    def mapped(self, work: Callable[[Batch], Result]) -> Generator[Result, None, None]:
        """The work's result for each batch, in order. A source may do it in other processes."""
        yield from map(work, self.batches())

    def declared_order(self, name: str) -> tuple[str, ...]:
        """The order that a column's type gives its levels, unless they simply sort."""
        return ()

    @property
    def notes(self) -> tuple[str, ...]:
        """What was dropped and left out, in sentences."""
        notes = [self.ledger.dropped_note] if self.ledger.rows_dropped else []
        if self.left_out:
            reasons = ", ".join(f"{name} ({why})" for name, why in self.left_out.items())
            notes.append(f"Left out: {reasons}.")
        return tuple(notes)
