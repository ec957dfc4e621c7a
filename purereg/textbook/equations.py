"""This module has equations 1 to 26 of docs/spec.md, in that page's order and notation.

    N        the number of observations
    x        one predictor: a Vector with an entry for each observation
    X        the design matrix: a row (x₀, x₁, …, x_M) for each observation, with x₀ = 1
    X.T      its transpose. A loop over a Matrix gives its rows, so X.T gives the columns of X
    y        the targets: a Vector with an entry for each observation
    w        the coefficients (w₀, w₁, …, w_M), the intercept first
    ŷ        the fitted values: f(x, w) for each observation
    r        the residuals, y − f(x, w)
    rate     the learning rate η
    total    Σ, over the observations
    @        the matrix product; between two Vectors, Σ aᵢbᵢ
    matched  checks that two Vectors have one length, and brings them to one number type

`unchecked` builds a Vector or a Matrix of results, without the checks that input gets.
Wrong shapes are refused, and so is inverting a singular matrix. Nothing here verifies digits.
The equations left out (3 to 6, 8, 9, 11 and 12) are steps of a derivation, with nothing to compute.
Examples with data use the spec's: x = 1, 2, 4 and y = 2, 3, 8. Ints become exact Fractions.
"""

from __future__ import annotations

from ..linalg import Matrix, Scalar, Vector, matched, total

# The error and its gradient


def residuals(X: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Vector[Scalar]:
    """r = y − f(x, w) for every observation.

    >>> X, y = Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8])
    >>> print(*residuals(X, y, w=Vector([0, 2])))
    0 -1 0
    """
    return y - fitted_values(X, w)


def mean_squared_error(X: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Scalar:
    """Equation 1: E(w) = (1/N) Σ r².

    >>> X, y = Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8])
    >>> print(mean_squared_error(X, y, w=Vector([0, 0])))
    77/3
    """
    N = len(y)
    r = residuals(X, y, w)
    return total([r_i * r_i for r_i in r]) / N  # (1)


def line(x_i: Scalar, w: Vector[Scalar]) -> Scalar:
    """Equation 2: f(x, w) = w₀·1 + w₁·x, at one value of the predictor.

    >>> line(4.0, w=Vector([3.0, 2.0]))
    11.0
    """
    one = w.number_type(1)
    return w @ Vector([one, x_i])  # (2)


def derivative(x_j: Vector[Scalar], r: Vector[Scalar]) -> Scalar:
    """Equations 7 and 10: (−2/N) Σ xⱼr is ∂E/∂w₀ if xⱼ is all ones, and ∂E/∂w₁ if it is x.

    >>> r = Vector([2, 3, 8])
    >>> print(derivative(Vector([1, 1, 1]), r), derivative(Vector([1, 2, 4]), r))
    -26/3 -80/3
    """
    N = len(r)
    return -2 * (x_j @ r) / N  # (7), (10)


# The moment system


def moment_sums(x: Vector[Scalar], y: Vector[Scalar]) -> tuple[Matrix[Scalar], Vector[Scalar]]:
    """Equations 13 to 16: the A and the B of B = Aw.

    >>> moment_sums(Vector([1.0, 2.0, 4.0]), Vector([2.0, 3.0, 8.0]))
    (Matrix([[3.0, 7.0], [7.0, 21.0]]), Vector([13.0, 40.0]))
    """
    x, y = matched(x, y)
    N = x.number_type(len(x))  # The count, as a number like the sums.
    sum_x = total(x)
    sum_y = total(y)
    sum_xx = x @ x
    sum_xy = x @ y
    # Each equation is kept as its left side b, and the factors a of w₀ and w₁ on its right.
    b_0, a_0 = sum_y, [N, sum_x]  # (13): Σy = w₀N + w₁Σx
    b_1, a_1 = sum_xy, [sum_x, sum_xx]  # (14): Σxy = w₀Σx + w₁Σx²
    B, A = Vector.unchecked([b_0, b_1]), Matrix.unchecked([a_0, a_1])  # (15), (16)
    return A, B


def moment_system(x: Vector[Scalar], y: Vector[Scalar]) -> Vector[Scalar]:
    """Equation 17: w = A⁻¹B, the line through one predictor.

    >>> print(*moment_system(Vector([1, 2, 4]), Vector([2, 3, 8])))
    -1/2 29/14
    """
    A, B = moment_sums(x, y)
    return A.inverse() @ B  # (17)


# Gradient descent


def line_step(
    x: Vector[Scalar] | list[Scalar],
    y: Vector[Scalar] | list[Scalar],
    w0: Scalar,
    w1: Scalar,
    rate: Scalar,
) -> tuple[Scalar, Scalar]:
    """Equations 18 and 19: the next w₀ and w₁ of a line. x and y may be plain lists.

    The residuals are taken first, so both updates read the same, previous line.

    >>> from fractions import Fraction
    >>> print(*line_step([1, 2, 4], [2, 3, 8], w0=0, w1=0, rate=Fraction(1, 20)))
    13/30 4/3
    """
    x, y = matched(Vector(x), Vector(y))
    N = len(y)
    r = [y_i - (w0 + w1 * x_i) for x_i, y_i in zip(x, y)]
    w0 = w0 - rate * (-2 * total(r) / N)  # (18)
    w1 = w1 - rate * (-2 * total([r_i * x_i for r_i, x_i in zip(r, x)]) / N)  # (19)
    return w0, w1


def update(w: Vector[Scalar], dE_dw: Vector[Scalar], rate: Scalar) -> Vector[Scalar]:
    """The update of Algorithm 1: wⱼ ← wⱼ − η ∂E/∂wⱼ for every j at once.

    >>> update(w=Vector([1.0, 1.0]), dE_dw=Vector([-8.0, 4.0]), rate=0.25)
    Vector([3.0, 0.0])
    """
    return w - dE_dw * rate


def descent_step(
    X: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar], rate: Scalar
) -> Vector[Scalar]:
    """One round of Algorithm 1, for any number of predictors: the gradient, and then the update.

    The derivatives are all taken first, so every update reads the same, previous w.

    >>> from fractions import Fraction
    >>> X, y = Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8])
    >>> print(*descent_step(X, y, w=Vector([0, 0]), rate=Fraction(1, 20)))
    13/30 4/3
    """
    dE_dw = gradient(X, y, w)
    return update(w, dE_dw, rate)


# Several predictors


def hypothesis(row: Vector[Scalar], w: Vector[Scalar]) -> Scalar:
    """Equations 20, 21, 23 and 24: f(x, w) = Σⱼ wⱼxⱼ, for one row (x₀, x₁, …, x_M) of X.

    It is one entry of X @ w. The other functions take all rows at once, with `fitted_values`.

    >>> print(hypothesis(Vector([1, 4, 5]), w=Vector([3, 2, 1])))
    16
    """
    return w @ row  # (20), (21), (23), (24)


def gradient(X: Matrix[Scalar], y: Vector[Scalar], w: Vector[Scalar]) -> Vector[Scalar]:
    """Equations 22 and 25: ∂E/∂wⱼ = (−2/N) Σ xⱼr, where xⱼ is column j of X.

    >>> X, y = Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8])
    >>> print(*gradient(X, y, w=Vector([0, 0])))
    -26/3 -80/3
    """
    r = residuals(X, y, w)
    return Vector.unchecked([derivative(x_j, r) for x_j in X.T])  # (22), (25)


# The matrix route


def fitted_values(X: Matrix[Scalar], w: Vector[Scalar]) -> Vector[Scalar]:
    """Equation M1: ŷ = Xw, the `hypothesis` of every row.

    >>> print(*fitted_values(Matrix([[1, 1], [1, 2], [1, 4]]), w=Vector([0, 2])))
    2 4 8
    """
    return X @ w  # (M1)


def normal_equation(X: Matrix[Scalar], y: Vector[Scalar]) -> Vector[Scalar]:
    """Equation 26: w = (XᵀX)⁻¹Xᵀy.

    >>> print(*normal_equation(Matrix([[1, 1], [1, 2], [1, 4]]), Vector([2, 3, 8])))
    -1/2 29/14
    """
    return (X.T @ X).inverse() @ (X.T @ y)  # (26)
