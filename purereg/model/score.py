"""How well a fit predicts given rows. docs/statistics.md has the formulas."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from fractions import Fraction
from operator import sub

from ..data.arithmetic import absolute, power, sum_of_squares, times, total
from ..data.numbers import to_numbers
from ..errors import PureregError
from ..exact.interval import Bounds, Interval, nearest, root, rounded
from ..exact.outer import SparseMatrix, inner
from ..exact.sums import Sums
from ..formula.request import Request
from ..formula.terms import ONE, TARGET, Term
from ..support.formatting import strict_json
from .estimate import Estimate
from .rows import Rows
from .second_pass import RunningSums, counted_rows


@dataclass(frozen=True)
class Score:
    """On the scale of the fit's target, and weighted if the rows are. What is undefined is None."""

    observations: int
    rmse: float
    mae: float
    r_squared: float | None
    """About the mean of these rows, so that it is negative if that would have done better."""
    leave_one_out_rmse: float | None
    """Only for the rows that were fitted."""
    durbin_watson: float | None

    def to_dict(self) -> dict[str, object]:
        """As strict JSON values."""
        return {key: strict_json(value) for key, value in asdict(self).items()}


def score(estimate: Estimate, request: Request) -> Score:
    running, residuals = RunningSums(estimate), _ResidualSums()
    for rows in counted_rows(estimate, request):
        running.add(rows)
        residuals.add(
            rows, may_be_fitted=running.observations <= estimate.state.counts.observations
        )
    if not running.observations:
        raise PureregError("there are no rows to score")
    sums, unit = running.sums, estimate.residual_unit
    weight = Fraction(sums.of(ONE, ONE), sums.denominator)
    squares = _squared_error(estimate, sums)
    spread = sums.of(TARGET, TARGET) - Fraction(sums.of(ONE, TARGET) ** 2, sums.of(ONE, ONE))
    r_squared = leave_one_out = durbin_watson = None
    if spread:
        r_squared = rounded(lambda stage: Interval.at(1) - squares(stage) / Interval.at(spread))
    if running.is_as_fitted() and residuals.left_out_squares is not None:
        leave_one_out = root(*(residuals.left_out_squares * unit**2 / weight).as_integer_ratio())
    if residuals.squares and running.observations > 1:
        durbin_watson = float(residuals.step_squares / residuals.squares)
    return Score(
        running.observations,
        rounded(lambda stage: squares(stage) / Interval.at(sums.of(ONE, ONE)), root),
        nearest(*(residuals.sizes * unit / weight).as_integer_ratio()),
        r_squared,
        leave_one_out,
        durbin_watson,
    )


def _squared_error(estimate: Estimate, sums: Sums[Term]) -> Bounds:
    """Σ weight·r² = uᵀ[X y]ᵀW[X y]u with u = (−w, 1), times the sums' denominator."""
    gram = SparseMatrix(sums, {term: j for j, term in enumerate([*estimate.terms, TARGET])})

    def bounds(stage: int) -> Interval:
        u = estimate.residual_factors(stage)
        return inner(u, gram.times(u))

    return bounds


class _ResidualSums:
    """Exact sums over residuals that were each rounded once, in the fit's `residual_unit`."""

    def __init__(self) -> None:
        self.sizes = Fraction(0)
        """Σ weight·|r|."""
        self.left_out_squares: Fraction | None = Fraction(0)
        """Σ weight·(r / (1 − h))², or None once it is known to be undefined."""
        self.squares = Fraction(0)
        """Σ e², where e is the Pearson residual."""
        self.step_squares = Fraction(0)
        """Σ (e − the e before it)²."""
        self._last: list[float] = []

    def add(self, rows: Rows, may_be_fitted: bool) -> None:
        weighted = rows.weighted_residuals()
        self.sizes += total(absolute(weighted))
        self._add_steps(rows.pearson_residuals())
        if self.left_out_squares is None:
            return
        inflations = [row.inflation() for row in rows] if may_be_fitted else []
        if not may_be_fitted or None in inflations:
            self.left_out_squares = None
            return
        squares = times(weighted, rows.scaled_residuals)
        self.left_out_squares += total(times(squares, power(to_numbers(inflations), 2)))

    def _add_steps(self, residuals: list[float]) -> None:
        self.squares += sum_of_squares(to_numbers(residuals))
        column = to_numbers([*self._last, *residuals])
        steps = map(sub, column.numerators[1:], column.numerators)
        self.step_squares += Fraction(sum(step * step for step in steps), column.denominator**2)
        self._last = residuals[-1:]
