"""The data to explain, and the opening and the ending that all methods share."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from ..linalg import Matrix, Vector
from ..model import Fit
from ..model.fit_statistics import state_of
from ..plot import Axis, Panel
from ..support.formatting import counted
from ..support.progress import report
from ..textbook import hypothesis, mean_squared_error
from .document import GAP, Figures, Heading, Passage, UserText, indexed, maths, say
from .notation import MOST_COLUMNS, MOST_ROWS, NumberStyle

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

    def opening(self) -> Iterator[Passage]:
        """What the letters stand for, how to read the numbers, and the model."""
        rows, terms = self.X.shape
        yield say(f"There are N = {counted(rows, 'observation')}. ", *self._legend())
        for note in self.fit.notes:
            yield say(UserText(note))
        if any(variable.kind == "date" for variable in state_of(self.fit).design.variables):
            yield say("Dates are days since 1970-01-01.")
        yield say(
            "Numbers are exact while they are short, and else shown to 6 digits. Numbers in round "
            "brackets cite the equations of purereg's specification."
        )
        if rows > MOST_ROWS or terms > MOST_COLUMNS:
            yield say("Dots stand for rows and columns that are not shown. All are used.")
        yield self._hypothesis()

    def ending(self, w: Vector[Fraction]) -> Iterator[Passage]:
        """The answer w, its error and its picture."""
        yield Heading("The least-squares answer")
        for j, value in enumerate(w):
            yield maths(f"{indexed('w', j)} {self.show.result(value)}")
        report("taking the error of the answer")
        error = self.show.result(mean_squared_error(self.X, self.y, w))
        yield maths(f"E(w) = Σr²/N {error}", equation=1)
        yield Figures([self._picture(w)])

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
        N = len(self.y)
        shown = range(0, N, ceil(N / _MOST_POINTS))
        observed = [float(self.y[i]) for i in shown]
        fitted = [float(hypothesis(self.X[i], w)) for i in shown]
        target = self.fit.target
        if self.is_line:
            title = "Data, line and residuals"
            across = [float(self.X[i, 1]) for i in shown]
            x_axis = Axis(
                self.fit.names[1], across, state_of(self.fit).design.variables[0].kind == "date"
            )
        else:
            title = "Observed against fitted"
            across = fitted
            x_axis = Axis(f"fitted {target}", fitted)
        if len(shown) < N:
            title += f" ({len(shown)} of {N:,})"

        data_points = list(zip(across, observed))
        line_points = list(zip(across, fitted))
        panel = Panel(title, x_axis, Axis(target, observed + fitted))
        panel.guides(zip(data_points, line_points))
        panel.line([min(line_points), max(line_points)])
        return panel.dots(data_points)
