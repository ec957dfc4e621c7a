"""This module holds the data to explain, with the opening and ending that all methods share."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ..linalg import Matrix, Vector
from ..model import Fit
from ..model.fit_statistics import state_of
from ..plot import Axis, Panel, Point
from ..support.formatting import counted
from ..support.progress import report
from ..textbook.equations import hypothesis, mean_squared_error
from .notation import MOST_COLUMNS, MOST_ROWS, NumberStyle
from .passages import GAP, Figures, Heading, Passage, UserText, indexed, maths, say

_MOST_POINTS = 250


class Problem(NamedTuple):
    """The design matrix with its ones, the target, their exact fit, and how to write numbers."""

    X: Matrix[Fraction]
    y: Vector[Fraction]
    fit: Fit
    show: NumberStyle

    @property
    def is_line(self) -> bool:
        """Whether there is just one predictor."""
        return self.X.shape[1] == 2

    @property
    def answer(self) -> Vector[Fraction]:
        """The exact least-squares coefficients w*."""
        return Vector(self.fit.exact_coefficients)

    def opening(self) -> Iterator[Passage]:
        """The opening passages: what the symbols mean, how numbers are shown, and the model."""
        rows, terms = self.X.shape
        yield say(f"There are N = {counted(rows, 'observation')}. ", *self._legend())
        for note in self.fit.notes:
            yield say(UserText(note))
        if any(variable.kind == "date" for variable in state_of(self.fit).design.variables):
            yield say("Dates are days since 1970-01-01.")
        yield say(
            "Numbers are exact while they are short, and else shown to 6 digits, so a check by "
            "hand may differ in the last places. Numbers in round brackets cite the equations of "
            "purereg's specification, docs/spec.md."
        )
        if rows > MOST_ROWS or terms > MOST_COLUMNS:
            yield say("Dots stand for rows and columns that are not shown. All are used.")
        yield self._hypothesis()

    def ending(self, w: Vector[Fraction], lead: str = "") -> Iterator[Passage]:
        """The closing passages: the answer w, its error and a plot of its residuals."""
        yield Heading("The least-squares answer")
        if lead:
            yield say(lead)
        for j, value in enumerate(w):
            yield maths(f"{indexed('w', j)} {self.show.result(value)}")
        report("taking the error of the answer")
        error = self.show.result(mean_squared_error(self.X, self.y, w))
        yield maths(f"E(w) = Σr²/N {error}", equation=1)
        caption = (
            "Each square has a residual for its side. No other w makes the total area of all the "
            "rows' squares less."
        )
        yield Figures([self._picture(w)], caption)

    def scatter(self) -> tuple[Axis, list[Point]]:
        """The x axis and the data points to draw, for a problem with one predictor."""
        points = [(float(self.X[i, 1]), float(self.y[i])) for i in self._drawn_rows()]
        is_date = state_of(self.fit).design.variables[0].kind == "date"
        return Axis(self.fit.names[1], [x for x, _ in points], is_date), points

    def titled(self, title: str) -> str:
        """The title, followed by the number of rows drawn if the picture shows only a sample."""
        drawn, N = len(self._drawn_rows()), len(self.y)
        return title if drawn == N else f"{title} ({drawn} of {N:,})"

    def _drawn_rows(self) -> range:
        return range(0, len(self.y), ceil(len(self.y) / _MOST_POINTS))

    def _legend(self) -> Iterator[str | UserText]:
        for j, name in enumerate(self.fit.names[1:], start=1):
            letter = "x" if self.is_line else indexed("x", j)
            yield from (f"{letter} is the column ", UserText(name), ", ")
        yield from ("and y is the column ", UserText(self.fit.target), ".")

    def _hypothesis(self) -> Passage:
        if self.is_line:
            return maths("f(x, w) = w₀ + w₁x", equation=2)
        products = [indexed("w", j) + indexed("x", j) for j in range(1, self.X.shape[1])]
        if len(products) > 3:
            products = [products[0], GAP, products[-1]]
        return maths("f(x, w) = " + " + ".join(["w₀", *products]), equation=20)

    def _picture(self, w: Vector[Fraction]) -> Panel:
        rows, target = self._drawn_rows(), self.fit.target
        observed = [float(self.y[i]) for i in rows]
        fitted = [float(hypothesis(self.X[i], w)) for i in rows]
        if self.is_line:
            across, points = self.scatter()
        else:
            across, points = Axis(f"fitted {target}", fitted), list(zip(fitted, observed))
        on_the_line = [(x, f) for (x, _), f in zip(points, fitted)]

        title = self.titled("The residuals as squares")
        panel = Panel(title, across, Axis(target, observed + fitted))
        panel.squares(zip(points, on_the_line))
        return panel.line([min(on_the_line), max(on_the_line)]).dots(points)
