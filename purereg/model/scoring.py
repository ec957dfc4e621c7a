"""This module measures how well a fit predicts given rows, reading a batch at a time."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from operator import sub

from ..data.arithmetic import absolute, power, sum_of_squares, times, total
from ..data.column import Numbers
from ..errors import PureregError
from ..exact.real import Real, rounded
from ..exact.sandwich import SparseMatrix
from ..exact.sums import Sums
from ..formula.terms import ONE, TARGET, Term
from ..textbook import statistics
from ..textbook.results import Score
from .batch_statistics import BatchStatistics
from .rows import Rows
from .second_pass import RunningSums
from .solution import Solution


def score_of_batches(solution: Solution, batches: Iterable[Rows]) -> Score:
    """Return the prediction errors on these rows, whose weights are all above 0."""
    running, residuals = RunningSums(solution.state), _ResidualSums()
    for rows in batches:
        running.add(rows)
        residuals.add(rows, may_be_fitted=running.observations <= solution.N)
    if not running.observations:
        raise PureregError("there are no rows to score")

    sums = running.sums
    total_weight = Real.of(sums.value(ONE, ONE))
    RSS, TSS = _residual_squares(solution, sums), Real.of(sums.about_the_mean(TARGET, ONE))
    leave_one_out = durbin_watson = None
    if running.is_as_fitted() and residuals.left_out_squares is not None:
        leave_one_out = statistics.rmse(Real.of(residuals.left_out_squares), total_weight)
    if residuals.squares and running.observations > 1:
        durbin_watson = float(residuals.step_squares / residuals.squares)
    return Score(
        observations=running.observations,
        rmse=rounded(statistics.rmse(RSS, total_weight)),
        mae=rounded(Real.of(residuals.sizes) / total_weight),
        r_squared=rounded(statistics.r_squared(RSS, TSS)),
        leave_one_out_rmse=rounded(leave_one_out),
        durbin_watson=durbin_watson,
    )


def _residual_squares(solution: Solution, sums: Sums[Term]) -> Real:
    """Return Σ vr² = zᵀSz, where S holds the sums of the terms and y, and z is (−w, 1)."""
    S = SparseMatrix(sums, {term: j for j, term in enumerate([*solution.terms, TARGET])})
    z = solution.coefficients.residual_factors()
    return z @ S.times(z) / sums.denominator


class _ResidualSums:
    """This holds exact sums over residuals that were each rounded to 53 bits."""

    def __init__(self) -> None:
        self.sizes = Fraction(0)
        """This is Σ v|r|."""
        self.left_out_squares: Fraction | None = Fraction(0)
        """This is Σ v(r/(1 − h))², or None once it is known to be undefined."""
        self.squares = Fraction(0)
        """This is Σ u², where u = r√v."""
        self.step_squares = Fraction(0)
        """This is Σ (uᵢ − uᵢ₋₁)², where u = r√v."""
        self._last_u: Fraction | None = None

    def add(self, rows: Rows, may_be_fitted: bool) -> None:
        weighted = rows.weighted_residuals()
        self.sizes += total(absolute(weighted))
        self._add_steps(rows.pearson_residuals())
        if self.left_out_squares is None:
            return
        factors = BatchStatistics(rows).leave_out_factors() if may_be_fitted else None
        if not isinstance(factors, Numbers):
            self.left_out_squares = None
            return
        squares = times(weighted, rows.short_residuals)
        self.left_out_squares += total(times(squares, power(factors, 2)))

    def _add_steps(self, u: Numbers) -> None:
        self.squares += sum_of_squares(u)
        steps = list(map(sub, u.numerators[1:], u.numerators))
        self.step_squares += sum_of_squares(Numbers.of(steps, u.denominator))
        if self._last_u is not None:
            self.step_squares += (u[0] - self._last_u) ** 2
        self._last_u = u[-1]
