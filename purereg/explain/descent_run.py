"""This module runs gradient descent for an explanation, and records its path as a `DescentRun`.

It chooses the scaling, and any learning rate, start or number of steps that the caller left out.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import islice, takewhile, tee
from typing import NamedTuple

from ..errors import ConvergenceError, PureregError
from ..linalg import Matrix, Vector
from ..support.progress import report
from ..textbook.correct_digits import all_finite, verify
from ..textbook.descent import Descent, StoppingRule
from ..textbook.equations import residuals
from ..textbook.observations import read_observations
from ..textbook.scaling import Units
from .bowl import Bowl, two_digits
from .problem import Problem
from .scaled_columns import ScaledColumns

MAX_STEPS = 100_000
TRIAL_STEPS = 20
"""The number of steps shown of a descent that diverges, or that is run only for comparison."""
# By default a descent stops at the first of two limits, on steps and on multiplications.
_USUAL_STEPS = 10_000
_USUAL_WORK = 50_000_000
# Roundness is λmin/λmax of XᵀX. Below this value, the descent takes thousands of steps.
_LEAST_ROUNDNESS = Fraction(1, 200)
# A diverging path is drawn only until its error is this many times the start's.
_FAR_OFF = 30


class DescentRun(NamedTuple):
    """One run of gradient descent: its settings, and the coefficients at every step."""

    exact: Descent[Fraction]  # For the first steps, which a reader can then check by hand.
    in_floats: Descent[float]
    scaled: ScaledColumns | None  # Set if the descent runs on scaled columns.
    units: Units  # Converts the descent's coefficients to the original units.
    given_start: Vector[Fraction] | None  # The caller's start, in the original units.
    bowl: Bowl
    path: list[Vector[float]]  # The start, and the coefficients after each step in floats.
    has_converged: bool

    @property
    def step_count(self) -> int:
        """The number of updates made."""
        return len(self.path) - 1

    @property
    def has_safe_rate(self) -> bool:
        """Whether the learning rate is one at which the descent converges."""
        return self.exact.rate < self.bowl.rate_limit

    @property
    def lacks_scaling(self) -> bool:
        """Whether the columns would have been scaled, had the caller not given a rate."""
        return not self.scaled and self.bowl.roundness < _LEAST_ROUNDNESS

    @property
    def letter(self) -> str:
        """The symbol for the coefficients: w, or β if the columns are scaled."""
        return "β" if self.scaled else "w"

    @property
    def predictor(self) -> str:
        """The symbol for the predictors: x, or z if they are scaled."""
        return "z" if self.scaled else "x"

    def until_far_off(self) -> list[Vector[float]]:
        """The path, up to its first point whose error is far above the start's."""
        if self.has_safe_rate:  # At a safe rate the error only falls.
            return self.path
        start_error = self.in_floats.step(0, self.path[0]).error
        for number, w in enumerate(self.path):
            if self.in_floats.step(number, w).error > _FAR_OFF * start_error:
                return self.path[: number + 1]
        return self.path


class RateTrial(NamedTuple):
    """The error at the start and after each of a few steps, at one learning rate."""

    verdict: str
    rate: Fraction
    errors: list[float]


def run_descent(
    problem: Problem,
    learning_rate: Fraction | None,
    given_start: Vector[Fraction] | None,
    max_steps: int | None,
) -> DescentRun:
    """Run the descent, choosing the scaling and whichever settings the caller has not given."""
    X, y, answer = problem.X, problem.y, problem.answer
    report("finding the learning rate")
    scaled, units, bowl = None, Units.unchanged(len(answer)), Bowl(X, answer)
    if learning_rate is None and bowl.roundness < _LEAST_ROUNDNESS:
        scaled = ScaledColumns(X)
        X, units = scaled.Z, scaled.units
        bowl = Bowl(X, units.scaled(answer))
    rate = learning_rate or bowl.good_rate()
    if given_start is not None:
        start = units.scaled(given_start)
    elif learning_rate is None:
        start = _start_that_moves(X, y)
    else:
        start = Vector([0] * len(answer))  # As in the solvers, so that the two can be compared.
    if max_steps is None:
        max_steps = _affordable_steps(X) if rate < bowl.rate_limit else TRIAL_STEPS

    exact, in_floats = Descent(X, y, start, rate), descent_in_floats(X, y, start, rate)
    path, has_converged = _follow(problem, in_floats, units, max_steps)
    return DescentRun(exact, in_floats, scaled, units, given_start, bowl, path, has_converged)


def descent_in_floats(
    X: Matrix[Fraction], y: Vector[Fraction], start: Vector[Fraction], rate: Fraction
) -> Descent[float]:
    """The descent with all its numbers rounded, since exact ones grow longer at every step."""
    return Descent(X.to(float), y.to(float), start.to(float), float(rate))


def try_rates(run: DescentRun) -> list[RateTrial]:
    """The run's first steps again, at a rate that is too small, a good one and one too large."""
    good = run.bowl.good_rate()
    rates = {
        "too small": two_digits(good / 20),
        "good": good,
        "too large": two_digits(run.bowl.rate_limit * Fraction(11, 10)),
    }
    trials = []
    for verdict, rate in rates.items():
        report(f"trying a rate that is {verdict}")
        steps = islice(replace(run.in_floats, rate=float(rate)).steps(), TRIAL_STEPS + 1)
        trials.append(RateTrial(verdict, rate, [step.error for step in steps]))
    return trials


def _start_that_moves(X: Matrix[Fraction], y: Vector[Fraction]) -> Vector[Fraction]:
    """A start, all 0 or all about ±max|y|, chosen so that step 1 changes every coefficient.

    If none of the three does that, the start is all 0.
    """
    size = two_digits(max(map(abs, y))) or Fraction(1)
    starts = [Vector([value] * X.shape[1]) for value in (Fraction(0), size, -size)]
    for start in starts:
        r = residuals(X, y, start)
        # A coefficient hardly moves if its column is orthogonal to r, to within a thousandth.
        least = r @ r / 10**6
        if all((x_j @ r) ** 2 > least * (x_j @ x_j) for x_j in X.T):
            return start
    return starts[0]


def _follow(
    problem: Problem, descent: Descent[float], units: Units, max_steps: int
) -> tuple[list[Vector[float]], bool]:
    """The path up to the solver's stopping rule, and whether its end has 6 correct digits."""
    data = read_observations(problem.X, problem.y, intercept=False)  # X has its ones already.
    judged, recorded = tee(descent.path())
    try:
        rule = StoppingRule(descent, units, problem.X, problem.y)
        last = rule.last_step(judged, max_steps)
        w = units.original(last.coefficients.to(Fraction))
        verify(w.to(float), data, rule.inverse)
    except PureregError:
        # The solver gives up on a hopeless descent at once, but the reader wants to see it go on.
        return _until_overflow(descent, islice(recorded, max_steps + 1)), False
    return list(islice(recorded, last.number + 1)), True


def _until_overflow(descent: Descent[float], path: Iterable[Vector[float]]) -> list[Vector[float]]:
    """The points before the first whose error or gradient is beyond the float range."""
    points = list(takewhile(all_finite, path))
    while len(points) > 1:
        try:
            descent.step(len(points) - 1, points[-1])
        except ConvergenceError:
            points.pop()
        else:
            break
    return points


def _affordable_steps(X: Matrix[Fraction]) -> int:
    """The default limit on steps, which is lower for a large X so that the wait stays short."""
    rows, columns = X.shape
    work_per_step = 2 * (rows + 20) * (columns + 4)  # 20 and 4 allow for a step's overhead.
    return min(_USUAL_STEPS, _USUAL_WORK // work_per_step)
