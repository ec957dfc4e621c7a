"""This module reads Python data, such as lists, dicts and frames, as a `Source` of batches."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from numbers import Number

from ..errors import CellError
from ..support.caller import option
from ..support.formatting import quoted
from .batch import Batch, Places
from .cells import Cells, column_of, without_gaps
from .column import Column, Levels, Numbers, Variable
from .containers import Layout, Piece, name_of
from .conventions import DEFAULT_CONVENTIONS, Conventions
from .foreign import DeclaredType
from .kinds import Use, variable_of_values
from .ledger import Findings, Ledger
from .missing import is_missing
from .names import separate_name
from .source import KnownLabels, Source, Wanted
from .vocabulary import Problem


class ContainerSource(Source):
    """This source reads containers. It refuses a missing value unless told to drop such rows."""

    def __init__(self, layout: Layout, conventions: Conventions = DEFAULT_CONVENTIONS) -> None:
        super().__init__(conventions)
        self.names, self.separate, self.is_named = layout.names, layout.separate, layout.is_named
        self.y_name = name_of(layout.separate.get(separate_name("y")))
        self._layout = layout
        self._drops_missing = layout.allows_gaps = conventions.drops_missing
        self._places = Places(layout.names, labels=layout.row_labels())

    def useful_columns(self, named: Collection[str], intercept: bool) -> list[str]:
        """Return every column, since the caller chose to put each one there."""
        self._layout.must_match = True
        return list(self.names)

    def choose(
        self, wanted: Wanted, known: KnownLabels, weights: Collection[str] = ()
    ) -> Mapping[str, Variable]:
        self._rest = self._layout.pieces(
            [self.find(name) for name in wanted if name not in self.separate]
        )
        self._seen: list[Piece] = []
        self._types = {name: DeclaredType.of(self._layout.container(name)) for name in wanted}
        self._known = known
        self._variables = {
            name: use if isinstance(use, Variable) else self._variable(name, use)
            for name, use in wanted.items()
        }
        self.ledger = Ledger(
            self._places, self._variables.values(), known, None, self.conventions.merges_versions
        )
        return self._variables

    def declared_order(self, name: str) -> tuple[str, ...]:
        return self._types[name].order

    def _variable(self, name: str, use: Use) -> Variable:
        container, declared = self._layout.container(name), self._types[name]
        if use in ("anything", "levels") and type(container) is Levels:
            is_declared = container.is_declared or use == "levels"
            return Variable(name, "text", (), is_declared, container.is_by_value)
        if use == "anything" and declared.categories is not None:
            use = "levels"
        elif use == "anything" and not self.is_named:
            use = "quantity"  # Text in unnamed columns is an error, not a category.
        cells = () if use == "number" else self._first_values(name)
        variable = variable_of_values(name, use, cells)
        return variable._replace(order=declared.order) if use == "levels" else variable

    def _first_values(self, name: str) -> Cells:
        """Return the first cells of the column, from which its kind is decided.

        Missing cells are left out if their rows are to be dropped, or if the first cell is
        missing. A column that is already `Numbers` or `Levels` is returned as it is.
        """
        for _, piece in chain(self._seen.copy(), self._reading_ahead()):
            cells = piece[name]
            may_begin_with_gap = self._drops_missing or is_missing(cells[0])
            if not may_begin_with_gap or isinstance(cells, (Numbers, Levels)):
                return cells
            if present := [cell for cell in cells if not is_missing(cell)]:
                return present
            if not self._drops_missing:
                break
        return ()

    def _reading_ahead(self) -> Iterator[Piece]:
        for piece in self._rest:
            self._seen.append(piece)
            yield piece

    def batches(self) -> Iterator[Batch]:
        for rows, piece in chain(self._seen, self._rest):
            columns: dict[str, Column] = {}
            gaps: dict[str, list[int]] = {}
            problems = []
            for name, variable in self._variables.items():
                try:
                    columns[name], gaps[name] = self._column(variable, piece[name])
                except CellError as error:
                    cause = self._cause(name, piece[name][error.row], error.cause)
                    problems.append(Problem(rows[error.row], name, cause))
            batch = Batch(columns, rows, self._places, gaps if self._drops_missing else {})
            self.ledger.record(Findings.of(batch, problems))
            yield batch
        self.ledger.finish()

    def _column(self, variable: Variable, cells: Cells) -> tuple[Column, list[int]]:
        """Return the typed column, and the rows where it is missing."""
        declared, known = self._types[variable.name], self._known.get(variable.name, ())
        if declared.categories:
            cells, known = declared.labelled(cells), {*known, *declared.labels}
        gaps: list[int] = []
        if self._drops_missing:
            cells, gaps = without_gaps(variable, cells, known)
            known = {*known, ""} if gaps else known  # A missing label is held as "".
        return column_of(variable, cells, known, declared.rounding), gaps

    def _cause(self, name: str, cell: object, cause: str) -> str:
        if not is_missing(cell, self._known.get(name, ())):
            return cause
        # scikit-learn's checks look for the word NaN.
        shown = "NaN" if isinstance(cell, Number) else quoted(cell)
        return (
            f"{shown} marks a missing value. Remove such rows, or give "
            f"{option('drop_missing', True)} to fit or fit_formula"
        )
