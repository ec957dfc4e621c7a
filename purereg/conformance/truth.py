"""A case's true answer, and the measures of how hard the case is.

Notation, here and in the rest of this package:

    A, aⱼ   the design and its columns, each row times the root of its weight
    b       the target, weighted likewise
    w, r    the true solution and its residual, b − Aw
    C       (AᵀA)⁻¹

All of it comes from the exact sums AᵀA, Aᵀb and bᵀb.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from ..exact.inverse import Inverse
from ..model import Fit, Moments
from ..support.caching import cached
from .precision import FLOAT64, Precision
from .protocol import Case
from .rational import difference, inner, shortened, square_root

Coefficients = Sequence[Fraction]
# Each refinement of w gains about 70 bits.
_REFINEMENTS = 3


class Miss(NamedTuple):
    """How far an answer lies from the truth: in each coefficient, and in ‖A(answer − w)‖."""

    coefficients: list[Fraction]
    fitted: Fraction


class Truth:
    """Where a column depends exactly on earlier ones, it has zeros in w and in C."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._moments = Moments(case.intercept).update(case.x, case.y, case.weights)
        self.fit = self._moments.fit(dependent="drop", tolerance=0)
        self.kept = list(self.fit.estimate.kept)
        self.is_dependent = bool(self.fit.dropped)

        of_ones, *of_columns, of_target = _sums_of_products(case)
        self.total_weight = of_ones[0]
        self.gram = [row[1:-1] for row in of_columns]  # AᵀA
        self.right_side = of_target[1:-1]  # Aᵀb
        self.inverse = _inverse(self.gram, self.kept)  # C
        self.w = self._refined(list(map(Fraction, self.fit.coefficients)))

        self.lengths = [square_root(row[j]) for j, row in enumerate(self.gram)]
        self.target_length = square_root(of_target[-1])
        self.residual_length = square_root(of_target[-1] - inner(self.w, self.right_side))
        self.means = [total / self.total_weight for total in of_ones[1:-1]]
        self.target_mean = of_ones[-1] / self.total_weight
        # A spread is a length about the mean.
        self.spreads = [
            square_root(self.gram[j][j] - self.total_weight * mean**2)
            for j, mean in enumerate(self.means)
        ]
        self.target_spread = square_root(of_target[-1] - self.total_weight * self.target_mean**2)

        # √Cⱼⱼ: how far a change of length 1 in b can move wⱼ.
        self.sensitivities = [square_root(row[j]) for j, row in enumerate(self.inverse)]
        # Σₖ |Cⱼₖ|·‖aₖ‖: how far wⱼ can move if each entry k of Aᵀb changes by ‖aₖ‖.
        self.reaches = [inner(map(abs, row), self.lengths) for row in self.inverse]
        # κ, the condition number of the independent columns at unit length.
        self.condition = inner(self.lengths, self.sensitivities)

    def _refined(self, w: list[Fraction]) -> list[Fraction]:
        """The doubles of `fit` carried to about 256 bits, far more than any verdict needs."""
        for _ in range(_REFINEMENTS):
            correction = self.times_inverse(self.downhill(w))
            w = [shortened(value + change) for value, change in zip(w, correction)]
        return w

    def times_inverse(self, vector: Coefficients) -> list[Fraction]:
        """C·vector."""
        return [inner(row, vector) for row in self.inverse]

    def rounded(self, precision: Precision) -> tuple[float, ...]:
        """The true coefficients, each as the nearest number of the precision."""
        if precision == FLOAT64:
            return self.fit.coefficients
        return tuple(map(precision.round, self.w))

    @cached
    def determined_fit(self) -> Fit:
        """A fit with no standard error for any coefficient that takes part in a dependence."""
        if not self.is_dependent:
            return self.fit
        return self._moments.fit(dependent="min-norm", tolerance=0)

    @cached
    def largest_numbers(self) -> list[float]:
        """The greatest magnitude in each column of x, in y and in the weights."""
        columns = [*zip(*self.case.x), self.case.y, self.case.weights or [1.0]]
        return [max(map(abs, column)) for column in columns]

    def term_size(self, coefficients: Coefficients) -> Fraction:
        """T = ‖b‖ + Σₖ ‖aₖ‖·|wₖ|, the size of the terms that cancel in the residual."""
        return self.target_length + inner(self.lengths, map(abs, coefficients))

    def downhill(self, answer: Coefficients) -> list[Fraction]:
        """Aᵀ(b − A·answer), which is 0 at the minimum by equation M7."""
        return difference(self.right_side, (inner(row, answer) for row in self.gram))

    def miss(self, answer: Coefficients) -> Miss:
        """With dependent columns, that of the answer's equivalent on the independent ones."""
        errors = difference(answer, self.w)
        pull = [inner(row, errors) for row in self.gram]
        fitted = square_root(inner(errors, pull))
        if self.is_dependent:
            errors = self.times_inverse(pull)
        return Miss(list(map(abs, errors)), fitted)

    def backward_error(self, answer: Coefficients) -> Fraction:
        """η, Karlson and Waldén's estimate of the least change in A and b that makes x exact.

        With x the answer and g = Aᵀ(b − Ax), and in Frobenius norms:

            D = ‖b‖² + ‖A‖²‖x‖²    λ = ‖A‖²‖b − Ax‖²/D    η² = gᵀ(AᵀA + λI)⁻¹g / D
        """
        g = self.downhill(answer)
        if not any(g):
            return Fraction(0)
        design_square = inner(self.lengths, self.lengths)
        residual_square = self.residual_length**2 + self.miss(answer).fitted ** 2
        d = self.target_length**2 + design_square * inner(answer, answer)
        damping = shortened(design_square * residual_square / d, 64)
        damped = [list(row) for row in self.gram]
        for j, row in enumerate(damped):
            row[j] += damping
        inverse = _inverse(damped, range(len(damped)))
        return square_root(inner(g, (inner(row, g) for row in inverse)) / d)


def _sums_of_products(case: Case) -> list[list[Fraction]]:
    """Σ weight·u·v for each u and v among: a column of ones, the columns of A, and b."""
    ones = [1.0, 1.0] if case.intercept else [1.0]
    rows = [[*ones, *row, y] for row, y in zip(case.x, case.y)]
    state = Moments(intercept=False).update(rows, case.y, case.weights).state
    assert state  # The fit has refused a case with no rows.
    numerators = state.sums.matrix(state.coding.terms)
    return [[Fraction(top, state.sums.denominator) for top in row] for row in numerators]


def _inverse(matrix: Sequence[Sequence[Fraction]], kept: Sequence[int]) -> list[list[Fraction]]:
    """The inverse of the kept rows and columns, to about 70 bits, with zeros for the others."""
    denominator = lcm(*(entry.denominator for row in matrix for entry in row))
    found = Inverse.of_regular([[int(matrix[i][j] * denominator) for j in kept] for i in kept])
    inverse = [[Fraction(0)] * len(matrix) for _ in matrix]
    for i, row in enumerate(kept):
        for j, column in enumerate(kept):
            bounds = found.entry(i, j)
            middle = Fraction(bounds.low + bounds.high, 2 * bounds.scale)
            inverse[row][column] = middle * denominator
    return inverse
