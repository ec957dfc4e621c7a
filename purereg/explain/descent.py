"""Gradient descent: its first steps by hand, and then the whole of it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import hypot

from ..linalg import Vector
from ..support.formatting import counted, significant
from ..support.progress import report
from ..textbook import Step, residuals
from .document import Figures, Heading, Listing, Passage, indexed, maths, say
from .notation import NumberStyle, elided
from .panels import error_panel, path_panel
from .problem import Problem
from .walk import Walk

_STEPS_IN_FULL = 3
# Steps 0 to 5, then 10, 20, 50, 100 and so on.
_LISTED_STEPS = {0, 3, 4} | {digit * 10**power for power in range(6) for digit in (1, 2, 5)}
# A learning rate is typed as a decimal, whatever the data are.
_SHOW = NumberStyle(prefers_decimals=True)


def descent_blocks(problem: Problem, walk: Walk) -> Iterator[Passage]:
    """Algorithm 1, along the walk that it took."""
    yield from problem.opening()
    yield from _learning_rate(walk)

    exact_steps = walk.exact.steps()
    before = next(exact_steps)
    for after in islice(exact_steps, min(_STEPS_IN_FULL, walk.step_count)):
        report(f"writing step {after.number} in exact numbers")
        yield from _step(walk, before, after)
        before = after

    yield Heading("The whole descent")
    yield say(f"These steps are in floats. The distance is from {walk.letter} to the exact answer.")
    yield _listing(walk)
    yield say(_outcome(walk))
    if walk.units:
        yield say("In the original units, the last step is:")
        reached = walk.units.original(walk.path[-1].to(Fraction))
        yield maths("w ≈", _SHOW.column(reached))
    panels = [error_panel(walk)]
    if problem.is_line:
        panels.append(path_panel(walk))
    yield Figures(panels)
    yield from problem.ending(Vector(problem.fit.exact_coefficients))


def _learning_rate(walk: Walk) -> Iterator[Passage]:
    yield Heading("The learning rate")
    if walk.units:
        yield say(
            "On the columns as they are, even the best rate would crawl. So each column, and y, "
            "is first moved to mean 0 and scaled to standard deviation 1. Until the answer, x and "
            "y are the scaled ones, and their coefficients are v. Give a learning rate to watch "
            "the descent on the original columns."
        )
    limit = significant(walk.bowl.rate_limit)
    relation = "below" if walk.has_safe_rate else "not below"
    yield say(
        "The descent converges from every start exactly when η is below 1/λmax(XᵀX/N). Here that "
        f"largest safe learning rate is about {limit}, and η is {relation} it."
    )
    yield maths(f"η = {_SHOW.number(walk.exact.rate)}")


def _step(walk: Walk, before: Step[Fraction], after: Step[Fraction]) -> Iterator[Passage]:
    w, letter = before.coefficients, walk.letter
    r = residuals(walk.exact.X, walk.exact.y, w)
    yield Heading(f"Step {after.number}")
    yield maths(f"{letter} =", _SHOW.column(w), f", r = y - X{letter} =", _SHOW.column(r))
    yield maths(f"E = Σr²/N {_SHOW.result(before.error)}", equation=1)
    for j, slope in enumerate(before.gradient):
        summand, equation = _derivative(j, is_line=len(w) == 2)
        left = f"∂E/∂{indexed(letter, j)} = -2Σ{summand}/N"
        yield maths(f"{left} {_SHOW.result(slope)}", equation=equation)
    rate = _SHOW.factor(walk.exact.rate)
    for j, slope in enumerate(before.gradient):
        update = f"{indexed(letter, j)} ← {_SHOW.number(w[j])} - {rate}·{_SHOW.factor(slope)}"
        result = _SHOW.result(after.coefficients[j])
        yield maths(f"{update} {result}", equation=18 if j == 0 else 19)


def _derivative(j: int, is_line: bool) -> tuple[str, int]:
    """What ∂E/∂wⱼ sums, and the equation that says so."""
    if is_line:
        return ("r", 7) if j == 0 else ("xr", 10)
    return ("r", 22) if j == 0 else (f"{indexed('x', j)}r", 22)


def _listing(walk: Walk) -> Listing:
    """Steps with round numbers, and the last. Only the coefficients' columns may be left out."""
    size = len(walk.path[0])
    left = [["step", *(indexed(walk.letter, j) for j in range(size))]]
    right = [["E", "distance"]]
    for number, w in enumerate(walk.path):
        if number in _LISTED_STEPS or number == walk.step_count:
            error = walk.in_floats.step(number, w).error
            distance = hypot(*walk.bowl.offset(w))
            left.append([str(number), *map(significant, w)])
            right.append([significant(error), significant(distance, 3)])
    return Listing([a + b for a, b in zip(elided(left), right)])


def _outcome(walk: Walk) -> str:
    steps = counted(walk.step_count, "step")
    if walk.has_converged:
        return f"After {steps} the descent has converged: each coefficient but a 0 has 6 digits."
    if walk.has_safe_rate:
        return (
            f"After {steps} the descent has not converged. In exact arithmetic it would, given "
            "enough steps."
        )
    return (
        f"The descent diverges: along the steepest direction no step gains. It stops after {steps}."
    )
