"""This module standardises the predictors of an explained descent, and converts the result back.

`textbook.scaling.standardise` works in floats, and scales y too. The scaling here is exact, so that
a 0 shows as 0, and it leaves y alone, so that the reader sees the intercept move.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction

from ..linalg import Matrix, Vector, total
from ..support.progress import report
from ..textbook.scaling import Units
from .notation import DECIMALS, products
from .passages import Heading, Passage, indexed, maths, say


class ScaledColumn:
    """z = (x − m)/s, with the mean m and the standard deviation s, which is rounded to 6 digits.

    >>> print(ScaledColumn(Vector([10, 14])).z)
    [ -1  1 ]
    """

    def __init__(self, x: Vector[Fraction]) -> None:
        self.x = x
        self.mean = total(x) / len(x)
        self.deviations = Vector.unchecked(x_i - self.mean for x_i in x)
        variance = self.deviations @ self.deviations / len(x)
        context = Context(12, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
        square = context.divide(variance.numerator, variance.denominator)
        context.prec = 6
        self.scale = Fraction(context.sqrt(square))
        self.z = self.deviations / self.scale


class ScaledColumns:
    """The design matrix Z, which is X with each predictor standardised. Its coefficients are β."""

    def __init__(self, X: Matrix[Fraction]) -> None:
        self._columns: list[ScaledColumn] = []
        for j, x in enumerate(X.T[1:], start=1):
            report(f"scaling, column {j} of {X.shape[1] - 1}")
            self._columns.append(ScaledColumn(x))
        self.Z = Matrix.unchecked([X[:, 0], *(column.z for column in self._columns)]).T

        change = Matrix.identity(X.shape[1]).tolist()
        for j, column in enumerate(self._columns, start=1):
            change[0][j] = -column.mean / column.scale
            change[j][j] = 1 / column.scale
        self.units = Units(Vector([0] * len(change)), Matrix(change), Fraction(1))

    def passages(self) -> Iterator[Passage]:
        """The passages that work out each column's mean, deviations and scaled values."""
        yield Heading("Scaling the columns")
        yield say(
            "On the columns as they are, E is a long, narrow valley, and even the best learning "
            "rate would crawl along it. So take from each predictor x its mean m, and divide by "
            "its standard deviation s. The descent runs on these columns z, whose coefficients "
            "are β. To watch it on the original columns, give a learning rate. Each s is rounded "
            "to 6 digits, so the mean of z² may miss 1 in the last of them."
        )
        show = DECIMALS
        data = {self._symbol("x", j): each.x for j, each in enumerate(self._columns, start=1)}
        yield show.table(data, summed=data)
        for j, column in enumerate(self._columns, start=1):
            report(f"writing the scaling, column {j} of {len(self._columns)}")
            x, m, s, z = (self._symbol(letter, j) for letter in "xmsz")
            N, squares = len(column.x), products(column.deviations, column.deviations)
            filled = f"{show.factor(total(column.x))} / {N}"
            yield maths(f"{m} = Σ{x}/N = {filled} {show.result(column.mean)}")
            deviation, square = f"{x} - {m}", f"({x} - {m})²"
            yield show.table({deviation: column.deviations, square: squares}, summed=[square])
            relation = "=" if column.scale**2 * N == total(squares) else "≈"
            yield maths(
                f"{s} = √(Σ{square}/N) = √({show.factor(total(squares))} / {N}) "
                f"{relation} {show.number(column.scale)}"
            )
            yield maths(f"{z} = ({deviation})/{s} =", show.column(column.z))

    def start_passages(self, w: Vector[Fraction]) -> Iterator[Passage]:
        """The passages that convert a start w in the original units to the scaled β."""
        show, beta = DECIMALS, self.units.scaled(w)
        yield maths("w =", show.column(w))
        yield say("On the scaled columns the same start is:")
        moves = "".join(f" + {indexed('w', j)}{self._symbol('m', j)}" for j in range(1, len(w)))
        yield maths(f"β₀ = w₀{moves} {show.result(beta[0])}")
        for j in range(1, len(w)):
            product = indexed("w", j) + self._symbol("s", j)
            yield maths(f"{indexed('β', j)} = {product} {show.result(beta[j])}")

    def unscaling_passages(self, beta: Vector[Fraction]) -> Iterator[Passage]:
        """The passages that convert the last step's β back to w in the original units."""
        show, w = DECIMALS, self.units.original(beta)
        yield Heading("Back to the original units")
        yield say("Put z = (x - m)/s into the model, and collect the terms.")
        symbols, numbers = "β₀", show.number(beta[0])
        for j, column in enumerate(self._columns, start=1):
            quotient = f"{indexed('β', j)}/{self._symbol('s', j)}"
            filled = f"{show.factor(beta[j])} / {show.factor(column.scale)}"
            yield maths(f"{indexed('w', j)} = {quotient} = {filled} {show.result(w[j])}")
            symbols += f" - {indexed('w', j)}{self._symbol('m', j)}"
            numbers += f" - {show.factor(w[j])}·{show.factor(column.mean)}"
        yield maths(f"w₀ = {symbols} = {numbers} {show.result(w[0])}")

    def _symbol(self, letter: str, j: int) -> str:
        """The letter with the subscript j, or without one if there is only one predictor."""
        return letter if len(self._columns) == 1 else indexed(letter, j)
