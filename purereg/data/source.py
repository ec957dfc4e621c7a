"""This module defines `Source`, the common interface of a file and of the caller's containers."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from typing import TextIO, TypeVar, Union

from ..errors import ShapeError
from ..support.formatting import quoted
from .batch import Batch
from .column import Variable
from .conventions import Conventions
from .foreign import type_has
from .kinds import Use
from .ledger import Ledger
from .names import hint

Result = TypeVar("Result")

Path = Union[str, "os.PathLike[str]"]
File = Union[Path, TextIO]
"""A file is given as a path, as "-" for standard input, or as an open text file."""

Wanted = Mapping[str, Union[Use, Variable]]
"""This maps each wanted column to its `Use`, or to its `Variable` if a model already has one."""

KnownLabels = Mapping[str, Collection[str]]
"""This maps columns to the levels that a model has, which are accepted whatever they look like."""


def is_file(data: object) -> bool:
    """Tell whether `data` is a path or an open file, as opposed to a container of rows."""
    # Temporary files only wrap the classes of `io`, so go by what a file can do.
    is_context = type_has(data, "__enter__")
    return isinstance(data, (str, os.PathLike)) or (is_context and hasattr(data, "readline"))


class Source(ABC):
    """A source has named columns. `choose` says which to read, and `batches` reads them once."""

    names: Sequence[str]
    """These are the names of the columns that the source has."""
    separate: Collection[str] = ()
    """These columns came as separate arguments, as y may. `separate_name` makes their names."""
    y_name: str | None = None
    """This is the name that a separate y carries, as a series does."""
    is_named: bool = True
    """This is false for rows without names, whose columns are named by position."""
    seeks_totals = False
    """This is true if the source looks for a row of totals, as only a file does."""
    ledger: Ledger
    """The ledger counts the rows. `choose` opens it, and it is complete when the rows end."""

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        """A model keeps the conventions of its first source, to read later data by them."""
        self.left_out: dict[str, str] = {}
        """This maps each column that was left out automatically to the reason."""

    def find(self, name: str) -> str:
        """Return the source's own spelling of a column's name."""
        if name not in self.names:
            raise ShapeError(f"there is no column {quoted(name)}; {hint(name, self.names)}")
        return name

    @abstractmethod
    def useful_columns(self, named: Collection[str], intercept: bool) -> list[str]:
        """Return the columns that can serve as default predictors. Those `named` always stay."""

    @abstractmethod
    def choose(
        self, wanted: Wanted, known: KnownLabels, weights: Collection[str] = ()
    ) -> Mapping[str, Variable]:
        """Settle how these columns are read. Those in `weights` serve only as weights."""

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """Yield the chosen columns of every row. Incomplete rows are included, with their gaps."""

    def mapped(self, work: Callable[[Batch], Result]) -> Generator[Result, None, None]:
        """Yield the work's result for each batch, in order. A source may use other processes."""
        yield from map(work, self.batches())

    def declared_order(self, name: str) -> tuple[str, ...]:
        """Return the order that a column's type gives its levels, or () if it is the sorted one."""
        return ()

    @property
    def notes(self) -> tuple[str, ...]:
        """Return sentences that say which rows were dropped and which columns were left out."""
        notes = [self.ledger.dropped_note] if self.ledger.rows_dropped else []
        if self.left_out:
            reasons = ", ".join(f"{name} ({why})" for name, why in self.left_out.items())
            notes.append(f"Left out: {reasons}.")
        return tuple(notes)
