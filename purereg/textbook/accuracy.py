"""The check that keeps rounded arithmetic from returning a wrong answer quietly."""

from __future__ import annotations

from fractions import Fraction

from ..errors import DependentColumnsError, PureregError, SingularMatrixError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import roundoff

USE_FIT = "use purereg.fit, which is exact"


def exact(vector: Vector[Scalar]) -> Vector[Fraction]:
    return Vector(Fraction(value) for value in vector)


def exactly(matrix: Matrix[Scalar]) -> Matrix[Fraction]:
    return Matrix(exact(row) for row in matrix)


def trusted_inverse(a: Matrix[Scalar], n: int) -> Matrix[Scalar]:
    """The inverse of XᵀX, if the rounding of its sums over n rows leaves it two good digits."""
    try:
        inverse = a.inverse()
        for j in reversed(range(len(a))):
            if not 0 <= 100 * n * roundoff(a[j, j]) * Fraction(a[j, j] * inverse[j, j]) < 1:
                raise SingularMatrixError(j)
    except SingularMatrixError as error:
        raise DependentColumnsError(
            f"the column of w{error.column} depends on the earlier ones, exactly or too nearly "
            f"for this number type; {USE_FIT} and says how"
        ) from None
    return inverse


def sizes(x: Matrix[Fraction], y: Vector[Fraction]) -> list[Fraction]:
    """For each column, the coefficient at which it alone would span the range of y."""
    spread = max(y) - min(y) or abs(y[0]) or Fraction(1)
    return [spread / max(map(abs, column)) for column in x.T]


def has_digits(w: Vector[Fraction], miss: Vector[Fraction], size: list[Fraction], d: int) -> bool:
    """Whether each wⱼ is within `miss` to d digits.

    Under 10⁻¹² of its size a coefficient counts as 0, which has no digits. It must be negligible.
    """
    return all(
        abs(e) * 10**d <= abs(wj) or (abs(wj + e) * 10**12 <= s and abs(e) * 10 ** (d + 3) <= s)
        for wj, e, s in zip(w, miss, size)
    )


def require_six_digits(
    x: Matrix[Fraction], y: Vector[Fraction], inverse: Matrix[Fraction], w: Vector[Fraction]
) -> None:
    """By equation M7, w misses the answer by (XᵀX)⁻¹Xᵀr. Take r exactly and look."""
    if not has_digits(w, inverse @ (x.T @ (y - x @ w)), sizes(x, y), 6):
        raise PureregError(f"rounding leaves under 6 correct digits on these data; {USE_FIT}")
