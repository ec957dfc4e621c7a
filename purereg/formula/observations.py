"""A batch of the caller's rows, read as a design needs them: typed, with y and the weights."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..data.cells import Cells, as_dates, as_levels, as_numbers, as_quantities, as_words
from ..data.column import Column, Levels, Numbers, rows_where
from ..data.levels import levels_of
from ..data.source import Batch
from ..errors import CellError, PureregError, refusal_of_columns
from ..support.formatting import listed, quoted
from .design import Design, Variable
from .evaluation import evaluate, evaluate_numbers
from .expression import Expression, Name, columns_of, shown
from .terms import KnownLevels


@dataclass
class Observations:
    batch: Batch
    columns: Mapping[str, Column]
    """The variables."""
    target: Numbers | None = None
    weights: Numbers | None = None

    def __len__(self) -> int:
        return len(self.batch)

    def evaluate(self, expression: Expression) -> Column:
        """An error names the expression and its row."""
        try:
            return evaluate(expression, self.columns, len(self.batch))
        except CellError as error:
            raise self.batch.located(error, shown(expression)) from None

    def clusters(self) -> list[str]:
        """Each row's cluster. Labels are the same by the rule for levels."""
        try:
            return levels_of(as_levels(self.batch.apart["cluster"]))
        except CellError as error:
            raise self.batch.located(error, "cluster") from None

    def counted(self) -> Observations:
        """Without the rows of weight 0, which are no observations. There may be none left."""
        if self.weights is None or all(self.weights.numerators):
            return self
        rows = rows_where(self.weights.numerators)
        return Observations(
            self.batch.take(rows),
            {name: column.take(rows) for name, column in self.columns.items()},
            None if self.target is None else self.target.take(rows),
            self.weights.take(rows),
        )


def observe(
    design: Design,
    batch: Batch,
    levels: KnownLevels,
    target: Expression | None = None,
    weights: Expression | None = None,
) -> Observations:
    """`levels` are those met so far. y and weights given apart stand in for the expressions."""
    columns = {}
    faults = {}
    for variable in design.variables:
        try:
            columns[variable.name] = _typed(design, variable, batch.columns[variable.name], levels)
        except CellError as error:
            faults[quoted(variable.name)] = batch.located(error, batch.place(variable.name))
    if faults:
        raise refusal_of_columns(faults)
    found = Observations(batch, columns)
    found.weights = _numbers(found, "weights", weights)
    if found.weights is not None and min(found.weights.numerators) < 0:
        row = next(row for row, weight in enumerate(found.weights.numerators) if weight < 0)
        raise batch.located(CellError(row, "a weight cannot be negative"), "weights")
    found.target = _numbers(found, "y", target)
    return found


def _typed(design: Design, variable: Variable, cells: Cells, levels: KnownLevels) -> Column:
    if variable.kind == "number":
        return as_numbers(cells)
    if variable.kind == "date":
        return as_dates(cells)
    known: Collection[str] = levels.get(design.bases[Name(variable.name)], ())
    return as_levels(cells, known) if variable.is_declared else as_words(cells, known)


def _numbers(found: Observations, role: str, expression: Expression | None) -> Numbers | None:
    """The target or the weights."""
    batch = found.batch
    subject = role
    try:
        if role in batch.apart:
            return as_numbers(batch.apart[role])
        if expression is None:
            return None
        read = as_numbers if isinstance(expression, Name) else as_quantities
        columns = {}
        for name in columns_of(expression):
            subject = batch.place(name)
            columns[name] = read(batch.columns[name])
        subject = shown(expression)
        return evaluate_numbers(expression, columns, len(batch))
    except CellError as error:
        raise batch.located(error, subject) from None


def require_same_order(design: Design, observations: Observations) -> None:
    """The order of the levels sets the baseline, so no batch may declare another."""
    for variable in design.variables:
        column = observations.columns[variable.name]
        if isinstance(column, Levels) and column.order not in ((), variable.order):
            raise PureregError(
                f"column {quoted(variable.name)} has its categories in the order "
                f"{listed(column.order, 4)}, unlike the earlier batches; give all the same type"
            )
