"""The hypothesis, its mean squared error, and the gradient of that error."""

from __future__ import annotations

from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import total


def hypothesis(row: Vector[Scalar], w: Vector[Scalar]) -> Scalar:
    """Equations 2, 20 and 21: f(x, w) = Σⱼ wⱼxⱼ.

    >>> hypothesis(Vector([1.0, 3.0]), Vector([0.5, 2.0]))
    6.5
    """
    return w.dot(row)


def residuals(x: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Vector[Scalar]:
    """rᵢ = y⁽ⁱ⁾ − f(x⁽ⁱ⁾, w), which is y less equation M1.

    >>> residuals(Matrix([[1, 1], [1, 3]]), Vector([2, 6]), Vector([0.0, 1.0]))
    Vector([1.0, 3.0])
    """
    return y - Vector(hypothesis(row, w) for row in x)


def mean_squared_error(x: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Scalar:
    """Equation 1: E(w) = (1/N) Σ rᵢ².

    >>> mean_squared_error(Matrix([[1, 1], [1, 3]]), Vector([2, 6]), Vector([0.0, 1.0]))
    5.0
    """
    return total(r * r for r in residuals(x, y, w)) / len(y)


def gradient(x: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Vector[Scalar]:
    """Equations 7, 10 and 22: ∂E/∂wⱼ = (−2/N) Σ xⱼ⁽ⁱ⁾ rᵢ.

    >>> gradient(Matrix([[1, 1], [1, 3]]), Vector([2, 6]), Vector([0.0, 1.0]))
    Vector([-4.0, -10.0])
    """
    n, r = len(y), residuals(x, y, w)
    return Vector(-2 * total(row[j] * ri for row, ri in zip(x, r)) / n for j in range(len(w)))
