"""The two closed forms. Each sets up B = Aw and takes w = A⁻¹B."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from ..errors import DependentColumnsError, PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import total
from .accuracy import USE_FIT, exact, exactly, require_six_digits, trusted_inverse
from .observations import Predictors, design

Sums = tuple[Matrix[Scalar], Vector[Scalar]]


@dataclass(frozen=True)
class System(Generic[Scalar]):
    """B = Aw, solved."""

    a: Matrix[Scalar]
    b: Vector[Scalar]
    inverse: Matrix[Scalar]
    w: Vector[Scalar]


def moment_sums(x: Matrix[Scalar], y: Vector[Scalar]) -> Sums[Scalar]:
    """Equations 13 to 16: A = [[N, Σx], [Σx, Σx²]] and B = (Σy, Σxy).

    >>> moment_sums(*design([1.0, 3.0], [2.0, 6.0]))
    (Matrix([[2.0, 4.0], [4.0, 10.0]]), Vector([8.0, 20.0]))
    """
    ones, xs = x.T
    n, sum_x, sum_y = total(ones), total(xs), total(y)
    sum_xx = total(xi * xi for xi in xs)
    sum_xy = total(xi * yi for xi, yi in zip(xs, y))
    return Matrix([[n, sum_x], [sum_x, sum_xx]]), Vector([sum_y, sum_xy])


def normal_sums(x: Matrix[Scalar], y: Vector[Scalar]) -> Sums[Scalar]:
    """The two sides of equation M7: A = XᵀX and B = Xᵀy.

    >>> normal_sums(*design([1.0, 3.0], [2.0, 6.0]))
    (Matrix([[2.0, 4.0], [4.0, 10.0]]), Vector([8.0, 20.0]))
    """
    return x.T @ x, x.T @ y


def solve(
    x: Matrix[Scalar],
    y: Vector[Scalar],
    sums: Callable[[Matrix[Scalar], Vector[Scalar]], Sums[Scalar]],
) -> System[Scalar]:
    """Equation 17: w = A⁻¹B.

    >>> solve(*design([0.0, 2.0], [1.0, 5.0]), moment_sums).inverse
    Matrix([[1.0, -0.5], [-0.5, 0.5]])
    """
    try:
        a, b = sums(x, y)
        inverse = trusted_inverse(a, len(y))
        w = inverse @ b
    except DependentColumnsError:
        raise
    except PureregError:
        raise PureregError(f"the sums overflow this number type; {USE_FIT}") from None
    require_six_digits(exactly(x), exact(y), exactly(inverse), exact(w))
    return System(a, b, inverse, w)


def moment_system(x: Predictors[Scalar], y: Iterable[Scalar]) -> Vector[Scalar]:
    """The line through one predictor, by equations 13 to 17.

    >>> moment_system([1, 2, 4], [2, 3, 8])
    Vector([Fraction(-1, 2), Fraction(29, 14)])
    """
    matrix, target = design(x, y)
    if matrix.shape[1] != 2:
        raise ShapeError(f"the moment system takes one predictor, not {matrix.shape[1] - 1}")
    return solve(matrix, target, moment_sums).w


def normal_equation(
    x: Predictors[Scalar], y: Iterable[Scalar], intercept: bool = True
) -> Vector[Scalar]:
    """Equation 26: w = (XᵀX)⁻¹Xᵀy.

    >>> normal_equation([[1, 0], [0, 1], [1, 1]], [1, 2, 3], intercept=False)
    Vector([Fraction(1, 1), Fraction(2, 1)])
    """
    return solve(*design(x, y, intercept), normal_sums).w
