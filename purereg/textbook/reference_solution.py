"""This module solves weighted least squares on Fractions for the reference, with no rounding.

The notation is that of statistics.py. A column that depends on earlier ones is dropped: it keeps
its place, with zeros in A⁻¹ and in w.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..errors import PureregError, SingularMatrixError
from ..linalg import Matrix, Vector
from ..support.caching import cached
from . import statistics


@dataclass(frozen=True)
class ReferenceSolution:
    """The solution for the rows X, y and v, whose weights are all above 0.

    >>> X, y, v = Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8]), Vector([1, 1, 1])
    >>> solution = ReferenceSolution(X, y, v, intercept=True)
    >>> print(*solution.w, solution.RSS, solution.TSS)
    -1/2 29/14 9/14 62/3
    """

    X: Matrix[Fraction]
    y: Vector[Fraction]
    v: Vector[Fraction]
    intercept: bool
    """Whether column 0 of X is the column of ones."""
    is_minimum_norm: bool = False
    """Whether to report the minimum-norm solution, instead of dropping dependent columns."""
    nearly_dependent: Mapping[int, Collection[int]] = field(default_factory=dict)
    """Maps each column that is dependent to within rounding to the columns that it depends on."""

    @staticmethod
    def of_rows(
        x: Sequence[Sequence[float | Fraction]],
        y: Sequence[float | Fraction],
        intercept: bool,
        weights: Sequence[float | Fraction] | None,
    ) -> ReferenceSolution:
        """The solution for rows that have no column of ones. Each number is taken exactly."""
        v = weights or [1.0] * len(y)
        counted = [i for i, v_i in enumerate(v) if v_i > 0]
        if not counted:
            raise PureregError("all weights are zero")
        ones = [Fraction(1)] if intercept else []
        return ReferenceSolution(
            Matrix.unchecked([*ones, *(Fraction(value) for value in x[i])] for i in counted),
            Vector.unchecked(Fraction(y[i]) for i in counted),
            Vector.unchecked(Fraction(v[i]) for i in counted),
            intercept,
        )

    @cached
    def A(self) -> Matrix[Fraction]:
        """Σ vxxᵀ, the left side of the normal equations."""
        return statistics.weighted_products(self.X, self.v)

    @cached
    def b(self) -> Vector[Fraction]:
        """Σ vxy, the right side of the normal equations."""
        return self.X.T @ Vector.unchecked(v_i * y_i for v_i, y_i in zip(self.v, self.y))

    @cached
    def A_inverse(self) -> Matrix[Fraction]:
        """A⁻¹ over the independent columns.

        Each column that makes A singular is dropped in turn.
        """
        kept = [j for j in range(len(self.A)) if j not in self.nearly_dependent]
        while True:
            try:
                return inverse_over(self.A, kept)
            except SingularMatrixError as error:
                del kept[error.column]

    @cached
    def kept(self) -> list[int]:
        """The columns that were not dropped."""
        return [j for j in range(len(self.A)) if self.A_inverse[j, j] != 0]

    @cached
    def w(self) -> Vector[Fraction]:
        """The solution of the normal equations in which each dropped column's coefficient is 0."""
        return self.A_inverse @ self.b

    @cached
    def coefficients(self) -> Vector[Fraction]:
        """The reported coefficients: w, or on request the solution whose slopes have least norm."""
        if not self.is_minimum_norm or not self.relations:
            return self.w
        # w plus any combination of the null vectors Z is also a solution. The slopes have least
        # norm once their least-squares projection on the slopes of Z is subtracted.
        Z = Matrix.unchecked(self.relations.values()).T
        Z_slopes, w_slopes = Z[self.c :], self.w[self.c :]
        return self.w - Z @ ((Z_slopes.T @ Z_slopes).inverse() @ (Z_slopes.T @ w_slopes))

    @cached
    def relations(self) -> dict[int, Vector[Fraction]]:
        """A null vector for each dropped column j: the z with Xz = 0 and zⱼ = 1.

        If column j is only nearly dependent, Xz is its small residual on the kept columns."""
        identity = Matrix.identity(len(self.A))
        dropped = (j for j in range(len(self.A)) if j not in self.kept)
        return {j: identity[j] - self.A_inverse @ self.A[j] for j in dropped}

    @cached
    def without_error(self) -> set[int]:
        """The terms that have no standard error.

        They are the dropped terms or, for the minimum-norm solution, every term in a dependence.
        That solution has no standard errors at all if the rank reaches N before the last column.
        """
        terms = set(self.relations)
        if self.is_minimum_norm and terms:
            if self.K == self.N and max(terms) > max(self.kept):
                return set(range(len(self.A)))  # There are too few rows for the last columns.
            for j, z in self.relations.items():
                terms.update(self.nearly_dependent.get(j, [k for k, z_k in enumerate(z) if z_k]))
        return terms

    @property
    def N(self) -> int:
        """The number of observations."""
        return len(self.y)

    @property
    def K(self) -> int:
        """The rank of X."""
        return len(self.kept)

    @property
    def c(self) -> int:
        """The number of intercepts: 1 or 0."""
        return int(self.intercept)

    @cached
    def RSS(self) -> Fraction:
        """The residual sum of squares."""
        return statistics.residual_sum_of_squares(self.y - self.X @ self.w, self.v)

    @cached
    def TSS(self) -> Fraction:
        """The total sum of squares of y."""
        return self.total_squares(self.y)

    def total_squares(self, column: Vector[Fraction]) -> Fraction:
        """A column's sum of squares about its mean, or about 0 if there is no intercept."""
        centre = statistics.mean(column, self.v) if self.intercept else Fraction(0)
        return statistics.total_sum_of_squares(column, self.v, centre)

    @cached
    def variance(self) -> Fraction:
        """σ². With no residual degrees of freedom the fit is perfect, and this is taken as 0."""
        if self.N == self.K:
            return Fraction(0)
        return statistics.residual_variance(self.RSS, self.N, self.K)


def inverse_over(A: Matrix[Fraction], columns: Sequence[int]) -> Matrix[Fraction]:
    """The inverse of A's submatrix on `columns`, padded with zeros to the size of A.

    >>> inverse_over(Matrix([[1, 2], [2, 4]]), [1]).to(float)
    Matrix([[0.0, 0.0], [0.0, 0.25]])
    """
    if not columns:
        return A * 0
    identity = Matrix.identity(len(A))
    pick = Matrix.unchecked(identity[j] for j in columns)
    return pick.T @ (pick @ A @ pick.T).inverse() @ pick
