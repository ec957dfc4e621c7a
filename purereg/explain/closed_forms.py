"""This module writes the worked steps for the moment system and for the normal equation."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ..linalg import Matrix, Pivot, eliminate
from ..support.progress import report
from ..textbook import equations
from .notation import NumberStyle, products
from .passages import Heading, Passage, indexed, maths, say
from .problem import Problem


def moment_system_passages(problem: Problem) -> Iterator[Passage]:
    """The passages that work a problem with one predictor through equations 13 to 17."""
    x, y, show = problem.X[:, 1], problem.y, problem.show
    A, B = equations.moment_sums(x, y)
    w = equations.moment_system(x, y)
    (N, sum_x), (_, sum_xx) = A
    sum_y, sum_xy = B
    yield from problem.opening()

    yield Heading("The sums")
    columns = {"x": x, "y": y, "x²": products(x, x), "xy": products(x, y)}
    yield show.table(columns, summed=columns)

    def filled(left: Fraction, first: Fraction, second: Fraction) -> str:
        return f"{show.number(left)} = w₀·{show.factor(first)} + w₁·{show.factor(second)}"

    yield Heading("The two equations")
    yield say("At the minimum both derivatives of the error are zero, (11) and (12). So:")
    yield maths("Σy = w₀N + w₁Σx", equation=13)
    yield maths(filled(sum_y, N, sum_x))
    yield maths("Σxy = w₀Σx + w₁Σx²", equation=14)
    yield maths(filled(sum_xy, sum_x, sum_xx))

    yield Heading("In matrix form")
    yield maths("A =", show.matrix(A.rows), ", B =", show.column(B), equation=15)
    yield maths("B = Aw", equation=16)
    yield say("Gauss-Jordan elimination gives the inverse.")
    inverse = show.matrix(A.inverse().rows)
    yield maths("A⁻¹ =", inverse)
    yield maths("w = A⁻¹B =", inverse, show.column(B), "=", show.column(w), equation=17)
    yield from problem.ending(w)


def normal_equation_passages(problem: Problem) -> Iterator[Passage]:
    """The passages that work through equation 26, with every row operation of the inverse."""
    X, y, show = problem.X, problem.y, problem.show
    report("multiplying matrices")
    A = X.T @ X
    report("solving the normal equation")
    w = equations.normal_equation(X, y)
    yield from problem.opening()

    yield Heading("The matrices")
    yield say("X has a row for each observation. Its first column is all ones, for the intercept.")
    yield maths("X =", show.matrix(X.rows), ", y =", show.column(y))
    yield say("At the minimum the gradient (M6) is zero, so XᵀXw = Xᵀy (M7).")
    yield maths("XᵀX =", show.matrix(A.rows))
    yield maths("Xᵀy =", show.column(X.T @ y))

    yield Heading("Gauss-Jordan elimination")
    yield say("Put the identity beside XᵀX, and turn the left half into it. Rows count from 0.")
    size = len(A)
    augmented = [[*left, *right] for left, right in zip(A, Matrix.identity(size))]
    yield maths(show.matrix(augmented, bar=size))
    for pivot in eliminate(A.rows):
        report(f"writing the elimination, column {pivot.column + 1} of {size}")
        yield from _row_operations(pivot, show)

    yield Heading("The solution")
    yield say("The right half is now the inverse.")
    yield maths("(XᵀX)⁻¹ =", show.matrix([row[size:] for row in pivot.rows]))  # The last pivot's.
    yield maths("w = (XᵀX)⁻¹Xᵀy =", show.column(w), equation=26)

    yield Heading("The check")
    yield say(
        "By (22), the residuals are at right angles to every column at the minimum, and only there."
    )
    report("checking the residuals")
    r = equations.residuals(X, y, w)
    yield maths("r = y - Xw =", show.column(r), ", Xᵀr =", show.column(X.T @ r))
    yield from problem.ending(w)


def _row_operations(pivot: Pivot[Fraction], show: NumberStyle) -> Iterator[Passage]:
    pivot_row = indexed("R", pivot.column)
    yield say(
        f"Column {pivot.column}: the pivot is {show.number(pivot.value)}, in row "
        f"{pivot.found_in_row}. It is the entry of greatest size from row {pivot.column} down."
    )
    if pivot.found_in_row != pivot.column:
        yield maths(f"{pivot_row} ↔ {indexed('R', pivot.found_in_row)}")
    yield maths(f"{pivot_row} ← {pivot_row} / {show.factor(pivot.value)}")
    for i, factor in enumerate(pivot.factors):
        if factor != 0:
            row = indexed("R", i)
            yield maths(f"{row} ← {row} - {show.factor(factor)}·{pivot_row}")
    yield maths(show.matrix(pivot.rows, bar=len(pivot.rows)))
