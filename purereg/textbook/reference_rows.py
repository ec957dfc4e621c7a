"""This module computes the reference's statistics of single rows, such as leverage, and `score`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..linalg import Vector, total
from ..linalg.root import Root, rounded
from ..linalg.rounding import root_to_53_bits, to_53_bits
from ..support.caching import cached
from . import statistics
from .reference_solution import ReferenceSolution
from .results import Score


@dataclass(frozen=True)
class ReferenceRow:
    """A row x of the design, with its target y and its weight v, under a given solution."""

    solution: ReferenceSolution
    x: Vector[Fraction]
    y: Fraction
    v: Fraction

    @cached
    def prediction(self) -> Fraction:
        """The prediction xᵀw."""
        return self.x @ self.solution.coefficients

    @cached
    def r(self) -> Fraction:
        """The residual."""
        return statistics.residual(self.y, self.prediction)

    @cached
    def short_r(self) -> Fraction:
        """The residual rounded to 53 bits.

        Robust errors, MAE, the leave-one-out RMSE and Durbin-Watson use it in place of r."""
        return to_53_bits(*self.r.as_integer_ratio())

    @cached
    def h(self) -> Fraction:
        """The leverage."""
        return statistics.leverage(self.v, self.x @ (self.solution.A_inverse @ self.x))

    @cached
    def short_leave_out_factor(self) -> Fraction | None:
        """1/(1 − h) rounded to 53 bits, for sums over the rows. None if the leverage is 1."""
        factor = statistics.leave_out_factor(self.h)
        return None if factor is None else to_53_bits(*factor.as_integer_ratio())

    @cached
    def e(self) -> Root[Fraction] | None:
        """The standardised residual."""
        return statistics.standardised_residual(self.r, self.v, self.h, self.solution.variance)

    def studentised_residual(self) -> float | None:
        """The standardised residual with σ from all the other rows, rounded once."""
        if self.e is None:
            return None
        return rounded(statistics.studentised_residual(self.e, self.solution.N, self.solution.K))

    def cooks_distance(self) -> float | None:
        """How far leaving the row out would move the fit, rounded once."""
        if self.e is None:
            return None
        return rounded(statistics.cooks_distance(self.e, self.h, self.solution.K))


def score_of(rows: Sequence[ReferenceRow], are_fitted: bool) -> Score:
    """The `Score` of the rows, whose weights are above 0. `are_fitted` marks the fit's own rows."""
    y, v = Vector.unchecked(row.y for row in rows), Vector.unchecked(row.v for row in rows)
    RSS = statistics.residual_sum_of_squares(Vector.unchecked(row.r for row in rows), v)
    TSS = statistics.total_sum_of_squares(y, v, statistics.mean(y, v))
    weighted_residuals = [row.short_r * root_to_53_bits(*row.v.as_integer_ratio()) for row in rows]
    return Score(
        observations=len(rows),
        rmse=rounded(statistics.rmse(RSS, total(v))),
        mae=rounded(statistics.mae(Vector.unchecked(row.short_r for row in rows), v)),
        r_squared=rounded(statistics.r_squared(RSS, TSS)),
        leave_one_out_rmse=_leave_one_out_rmse(rows, v) if are_fitted else None,
        durbin_watson=rounded(statistics.durbin_watson(weighted_residuals)),
    )


def _leave_one_out_rmse(rows: Sequence[ReferenceRow], v: Vector[Fraction]) -> float | None:
    left_out_residuals = []
    for row in rows:
        if row.short_leave_out_factor is None:
            return None
        left_out_residuals.append(row.short_r * row.short_leave_out_factor)
    squares = statistics.residual_sum_of_squares(Vector.unchecked(left_out_residuals), v)
    return rounded(statistics.rmse(squares, total(v)))
