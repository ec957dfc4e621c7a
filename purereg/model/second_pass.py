"""This module reads rows again after a fit, and checks that they are the fitted ones."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import PureregError
from ..exact.sums import Sums
from ..formula.terms import Term
from .decimals import FLOATS_FOR_DECIMALS, are_floats_for_decimals
from .intake import Given, read
from .rows import Rows
from .solution import Solution
from .state import State, sums_of


class RunningSums:
    """This holds the exact sums of the rows that have been read so far."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.observations = 0
        self.sums: Sums[Term] = Sums()

    def add(self, rows: Rows) -> None:
        self.observations += len(rows)
        self.sums += sums_of(rows.batch, rows.columns)

    def is_as_fitted(self) -> bool:
        """Tell whether these rows have the same count and exact sums as the fitted rows."""
        return (self.observations, self.sums) == (self._state.counts.observations, self._state.sums)


def counted_rows(solution: Solution, given: Given, is_aggregate: bool = True) -> Iterator[Rows]:
    """Return the given rows with their targets and weights, but without those of weight 0."""
    batches = read(
        solution.state, given, with_target=True, with_weights=True, is_aggregate=is_aggregate
    )
    for batch in filter(len, (each.counted() for each in batches)):
        yield Rows(solution, batch)


def fitted_rows(solution: Solution, given: Given) -> Iterator[Rows]:
    """Yield the rows of nonzero weight, then raise unless they were the fitted rows.

    Their order does not matter.
    """
    running = RunningSums(solution.state)
    # The source need not look for a totals row: the check below refuses one unless it was fitted.
    for rows in counted_rows(solution, given, is_aggregate=False):
        running.add(rows)
        yield rows
    if not running.is_as_fitted():
        count, fitted = running.observations, solution.state.counts.observations
        how = f"there are {count}, not {fitted}"
        if count == fitted:
            how = "some values or weights differ"
        if are_floats_for_decimals(running.sums, solution.state.sums):
            how += FLOATS_FOR_DECIMALS
        raise PureregError(f"these are not the rows that were fitted: {how}")
