"""This module defines purereg's exceptions. All derive from `PureregError`, a `ValueError`."""

from collections.abc import Mapping

from .support.formatting import listed, printable

_MOST_LINES = 4


class PureregError(ValueError):
    """Input that purereg refuses. The message names the cause and the place."""


class CellError(PureregError):
    """A value that cannot be used. `row` counts from 0; `label` is a data frame's row label."""

    def __init__(self, row: int, cause: str, column: str = "values", label: str = "") -> None:
        super().__init__(row, cause, column, label)
        self.row, self.cause, self.column, self.label = row, cause, column, label

    def __str__(self) -> str:
        label = self.label and f" (labelled {printable(self.label)})"
        return f"{self.column}, row {self.row}{label}: {self.cause}"


class LinesError(PureregError):
    """An error whose message has several lines, such as one for each bad column."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class FormulaError(PureregError):
    """A mistake in a formula, an expression or a restriction."""


class ShapeError(PureregError):
    """Vectors or matrices whose sizes do not go together."""


class SingularMatrixError(PureregError):
    """A matrix with no inverse. `column` depends on the columns before it."""

    def __init__(self, column: int) -> None:
        super().__init__(column)
        self.column = column

    def __str__(self) -> str:
        if not self.column:
            return "the matrix is singular: column 0 is all zeros"
        return f"the matrix is singular: column {self.column} depends on the columns before it"


class DependentColumnsError(PureregError):
    """Data that do not determine every coefficient."""


class VerificationError(PureregError):
    """A result of a fit that differs from the result of the reference implementation."""


class ConvergenceError(PureregError):
    """A gradient descent that diverged, stalled or ran out of steps."""


def refusal_of_columns(errors: Mapping[str, PureregError]) -> PureregError:
    """One error for all bad columns. It has the first few messages, and names the other columns."""
    if len(errors) == 1:
        return next(iter(errors.values()))
    lines = [str(error) for error in errors.values()][:_MOST_LINES]
    if others := list(errors)[_MOST_LINES:]:
        lines.append(f"There are faults in {listed(others, most=40)} too")
    return LinesError(*lines)
