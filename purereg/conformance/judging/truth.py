"""This module finds a case's true answer, and measures how hard the case is.

The judging package uses this notation, and calls a vector's Euclidean norm its length:

    X, xⱼ   the design and its columns, each row times the root of its weight
    y       the target, weighted likewise
    N, K    the number of rows whose weight is above 0, and the rank of X
    w, r    the true solution and its residual, y − Xw
    C       (XᵀX)⁻¹
    T       ‖y‖ + Σₖ ‖xₖ‖·|wₖ|
    κ       the condition number of the columns at unit length

All of it comes from the hand-written Matrix on Fractions, and none from the engine behind `fit`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ...linalg import Matrix, Vector, total
from ...support.caching import cached
from ...textbook.reference_covariance import ReferenceCovariance
from ...textbook.reference_fit import ReferenceFit
from ...textbook.reference_solution import ReferenceSolution
from ..cases.case import Case
from ..cases.precision import FLOAT64, Precision
from .rational import difference, inner, shortened, square_root

Coefficients = Sequence[Fraction]
# The error bounds need few digits of C, and are quicker to compute from short numbers.
_INVERSE_BITS = 80


class AbsoluteErrors(NamedTuple):
    """How far an answer lies from the truth: in each coefficient, and in ‖X(answer − w)‖."""

    coefficients: list[Fraction]
    fitted: Fraction


class Truth:
    """The exact solution of a case. A column that depends on earlier ones has zeros in w and C."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._solution = exact = ReferenceSolution.of_rows(
            case.x, case.y, case.intercept, case.weights
        )
        self.fit = ReferenceFit(ReferenceCovariance(exact))
        self.kept = exact.kept
        self.is_dependent = bool(exact.relations)

        self.total_weight = total(exact.v)
        self.gram = exact.A  # XᵀX
        self.right_side = exact.b  # Xᵀy
        C = [[shortened(c, _INVERSE_BITS) for c in row] for row in exact.A_inverse]
        self.inverse = Matrix.unchecked(C)
        self.w = list(map(shortened, exact.w))  # These are short enough for quick error bounds.

        target_square = exact.v @ Vector.unchecked(y_i**2 for y_i in exact.y)
        self.lengths = [square_root(row[j]) for j, row in enumerate(self.gram)]
        self.target_length = square_root(target_square)
        self.residual_length = square_root(target_square - exact.w @ exact.b)
        self.means = [exact.v @ column / self.total_weight for column in exact.X.T]
        self.target_mean = exact.v @ exact.y / self.total_weight
        # The spread of a column x is ‖x − mean of x‖.
        self.spreads = [
            square_root(self.gram[j, j] - self.total_weight * mean**2)
            for j, mean in enumerate(self.means)
        ]
        self.target_spread = square_root(target_square - self.total_weight * self.target_mean**2)

        # √Cⱼⱼ: how far a change of length 1 in y can move wⱼ.
        self.root_C = [square_root(row[j]) for j, row in enumerate(C)]
        # Σₖ |Cⱼₖ|·‖xₖ‖: how far wⱼ can move if each entry k of Xᵀy changes by ‖xₖ‖.
        self.reaches = [inner(map(abs, row), self.lengths) for row in C]
        # κ, the condition number of the independent columns at unit length.
        self.condition = inner(self.lengths, self.root_C)

    def determines(self, row: Coefficients) -> bool:
        """Whether every solution gives this row of the design the same prediction."""
        return not any(inner(row, relation) for relation in self._solution.relations.values())

    def rounded(self, precision: Precision) -> tuple[float, ...]:
        """The true coefficients, each as the nearest number of the precision."""
        if precision == FLOAT64:
            return self.fit.coefficients
        return tuple(map(precision.round, self.w))

    @cached
    def determined_fit(self) -> ReferenceFit:
        """A fit with no standard error for any coefficient that takes part in a dependence."""
        if not self.is_dependent:
            return self.fit
        return ReferenceFit(ReferenceCovariance(replace(self._solution, is_minimum_norm=True)))

    @cached
    def largest_numbers(self) -> list[float]:
        """The greatest magnitude in each column of x, in y and in the weights."""
        columns = [*zip(*self.case.x), self.case.y, self.case.weights or [1.0]]
        return [max(map(abs, column)) for column in columns]

    def term_size(self, coefficients: Coefficients) -> Fraction:
        """T = ‖y‖ + Σₖ ‖xₖ‖·|wₖ|, the size of the terms that cancel in the residual."""
        return self.target_length + inner(self.lengths, map(abs, coefficients))

    def normal_residual(self, answer: Coefficients) -> Vector[Fraction]:
        """Xᵀ(y − X·answer), the residual of the normal equation M7. It is 0 at the minimum."""
        return self.right_side - self.gram @ Vector.unchecked(answer)

    def errors_of(self, answer: Coefficients) -> AbsoluteErrors:
        """How far the answer lies from w, after the answer is rewritten on independent columns."""
        errors = difference(answer, self.w)
        gram_times_errors = self.gram @ errors
        fitted = square_root(errors @ gram_times_errors)
        if self.is_dependent:
            errors = self.inverse @ gram_times_errors
        return AbsoluteErrors(list(map(abs, errors)), fitted)

    def backward_error(self, answer: Coefficients) -> Fraction:
        """The least relative change in X and y that would make the answer exact.

        It is Karlson and Waldén's estimate, with ‖X‖ as the Frobenius norm.
        """
        g = self.normal_residual(answer)
        if not any(g):
            return Fraction(0)
        design_square = inner(self.lengths, self.lengths)  # ‖X‖²
        residual_square = self.residual_length**2 + self.errors_of(answer).fitted ** 2
        scale = self.target_length**2 + design_square * inner(answer, answer)
        damping = shortened(design_square * residual_square / scale, 64)
        damped = self.gram + Matrix.identity(len(g)) * damping
        return square_root(g @ (damped.inverse() @ g) / scale)
