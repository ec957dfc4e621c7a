"""This module plots the fitted line and the error of a gradient descent, step by step."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import log10

from ..plot import Axis, Panel, Point
from ..support.formatting import significant
from ..support.progress import report
from ..textbook.equations import line
from .descent_run import DescentRun, RateTrial
from .problem import Problem

_MOST_DRAWN = 400


def lines_panel(problem: Problem, run: DescentRun) -> Panel:
    """Plot the data and the line at the first steps and the last.

    A diverging descent is cut off at the first step whose error is far above the start's.
    If the descent has not converged, plot the least-squares line too.
    """
    path = run.until_far_off()
    last = len(path) - 1
    steps = [*range(min(3, last)), last]
    named = {f"step {k:,}": run.units.original(path[k].to(Fraction)) for k in steps}
    if not run.has_converged:
        named["answer"] = problem.answer

    across, points = problem.scatter()
    ends = min(points)[0], max(points)[0]
    lines = [[(x, float(line(x, w.to(float)))) for x in ends] for w in named.values()]
    up = Axis(problem.fit.target, [y for marks in (points, *lines) for _, y in marks])
    panel = Panel(problem.titled("The line, step by step"), across, up, key=list(named))
    return panel.keyed_lines(lines).dots(points)


def error_panel(run: DescentRun) -> Panel:
    """A plot of log(E − minimum) by step, on which steady convergence is a straight line."""
    stride = len(run.path) // _MOST_DRAWN + 1
    points: list[Point] = []
    for number in [*range(0, run.step_count, stride), run.step_count]:
        report(f"drawing, step {number:,} of {run.step_count:,}")
        height = run.bowl.height(run.path[number])
        if height > 0:
            # Two logarithms, since the height itself may be beyond the float range.
            points.append((number, log10(height.numerator) - log10(height.denominator)))
    across = Axis("step", [0, run.step_count])
    up = Axis("log₁₀ of E above its minimum", [level for _, level in points] or [0])
    panel = Panel("Error by step", across, up)
    return panel.line(points) if len(points) > 1 else panel.dots(points)


def rates_panel(trials: Sequence[RateTrial]) -> Panel:
    """A plot of E by step for each rate. A diverging error runs off the top."""
    errors = trials[0].errors
    across, up = Axis("step", [0, len(errors) - 1]), Axis("E", [0, 2.5 * errors[0]])
    key = [f"{trial.verdict}, {significant(trial.rate)}" for trial in trials]
    panel = Panel("Error at three learning rates", across, up, key=key)
    return panel.keyed_lines(list(enumerate(trial.errors)) for trial in trials)
