"""Running the textbook's descent for a reader: which rate, on which columns, and how far."""

from __future__ import annotations

from contextlib import suppress
from decimal import ROUND_DOWN, Context
from fractions import Fraction
from itertools import chain, islice
from math import cos, sin, sqrt, tau
from typing import NamedTuple

from ..errors import ConvergenceError, PureregError
from ..linalg import Matrix, Vector
from ..linalg.scalar import total
from ..plot import Point
from ..textbook import Step
from ..textbook.accuracy import exact, exactly
from ..textbook.descent import converge, descend
from ..textbook.scaling import Units, safe_rate, standardise
from .problem import Problem

MAX_STEPS = 100_000
_STEPS_WHEN_DIVERGING = 20
# Unasked, stop after about this many multiplications, or this many steps.
_PATIENCE, _USUAL_STEPS = 25_000_000, 10_000
# A step that removes less than this share of the distance makes the raw columns too slow to watch.
_CRAWL = Fraction(1, 200)


def largest_eigenvalue(a: Matrix[Fraction]) -> Fraction:
    """Of a positive definite matrix, to about 9 digits. In a high power of it, no other counts.

    >>> round(largest_eigenvalue(Matrix([[2, 1], [1, 2]])), 9)
    Fraction(3, 1)
    """
    size = sum(a[j, j] for j in range(len(a)))
    power = first = Matrix([float(entry / size) for entry in row] for row in a)
    for _ in range(32):
        power = power @ power
        power *= 1 / _trace(power)
    return Fraction(_trace(first @ power)) * size


def _trace(a: Matrix[float]) -> float:
    return total(a[j, j] for j in range(len(a)))


class Bowl:
    """The shape of the error: E(w) = E(w*) + dᵀHd, with d = w − w* and H = XᵀX/N."""

    def __init__(self, x: Matrix[Fraction], bottom: Vector[Fraction]) -> None:
        self.bottom = bottom
        self._h = x.T @ x * Fraction(1, len(x))
        self.rate_limit = 1 / largest_eigenvalue(self._h)
        """Descent converges exactly when the learning rate is below this."""

    def slowest_shrink(self, rate: Fraction) -> Fraction:
        """The share of the distance that a step removes along the flattest direction."""
        return 2 * rate / largest_eigenvalue(self._h.inverse())

    def height(self, w: Vector[Fraction]) -> Fraction:
        """E(w) − E(w*)."""
        return (w - self.bottom).dot(self._h @ (w - self.bottom))

    def contour(self, height: Fraction) -> list[Point]:
        """An ellipse, for two coefficients: dᵀHd = a(d₀ + d₁b/a)² + (c − b²/a)d₁²."""
        (a, b), (_, c) = self._h
        along, up = sqrt(height / a), sqrt(height / (c - b * b / a))
        turns = [tau * k / 180 for k in range(181)]
        offsets = [(along * cos(t) - up * sin(t) * float(b / a), up * sin(t)) for t in turns]
        return [(float(self.bottom[0]) + d0, float(self.bottom[1]) + d1) for d0, d1 in offsets]


class Walk(NamedTuple):
    x: Matrix[Fraction]
    y: Vector[Fraction]
    units: Units | None
    """Set if x and y are the scaled columns."""
    bowl: Bowl
    rate: Fraction
    steps: list[Step[float]]
    has_converged: bool


def walk(problem: Problem, learning_rate: Fraction | None, most_steps: int | None) -> Walk:
    x, y, units = problem.x, problem.y, None
    answer = Vector(problem.fit.exact_coefficients)
    bowl, rate = Bowl(x, answer), learning_rate or _round_safe_rate(x)
    if not learning_rate and bowl.slowest_shrink(rate) < _CRAWL:
        z, t, units = standardise(x, y, intercept=True)
        x, y = exactly(z), exact(t)
        bowl, rate = Bowl(x, units.scaled(answer)), _round_safe_rate(x)
    if most_steps is None:
        affordable = min(_USUAL_STEPS, _PATIENCE // (len(y) + 20) // (len(answer) + 4))
        most_steps = affordable if rate < bowl.rate_limit else _STEPS_WHEN_DIVERGING

    floats = Matrix(map(float, row) for row in x)
    stream = descend(floats, Vector(map(float, y)), float(rate), Vector([0.0] * len(answer)))
    steps, has_converged = [next(stream)], True
    try:
        judged = converge(chain(steps[:1], stream), floats, problem.x, problem.y, most_steps, units)
        steps.extend(islice(judged, 1, None))
    except PureregError:
        # The solver gives up on a hopeless descent at once, but the reader wants to see it go on.
        has_converged = False
        with suppress(ConvergenceError):
            steps.extend(islice(stream, most_steps + 1 - len(steps)))
    return Walk(x, y, units, bowl, rate, steps, has_converged)


def _round_safe_rate(x: Matrix[Fraction]) -> Fraction:
    """Cut to two digits, for arithmetic by hand."""
    return Fraction(Context(2, ROUND_DOWN).divide(*safe_rate(x).as_integer_ratio()))
