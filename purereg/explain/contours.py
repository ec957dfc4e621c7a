"""This module draws the path of gradient descent on contour plots, when there is one predictor."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import sqrt

from ..linalg import Vector
from ..plot import Axis, Panel, Point
from ..support.formatting import significant
from .bowl import Bowl
from .descent_run import TRIAL_STEPS, DescentRun, descent_in_floats
from .passages import Figures, indexed
from .problem import Problem

_MOST_DRAWN = 400
_FIRST_DRAWN_IN_FULL = 200
_FIRST_DOTTED = 40
_CONTOURS = 12
_CAPTION = "Each contour joins coefficients with equal E, and darker is lower."


def contour_figures(problem: Problem, run: DescentRun) -> Figures:
    """Draw the descent's path over the contours of the mean squared error E.

    If the descent ran on scaled columns, draw a second descent on the original columns beside it.
    """
    if not run.scaled:
        title = "The path over the contours of E"
        return Figures([_panel(title, "w", run.bowl, run.until_far_off())], _CAPTION)
    bowl = Bowl(problem.X, problem.answer)
    rate = bowl.good_rate()
    start = run.units.original(run.exact.start)
    descent = descent_in_floats(problem.X, problem.y, start, rate)
    path = list(islice(descent.path(), TRIAL_STEPS + 1))
    panels = [
        _panel("Contours of E on the original columns", "w", bowl, path),
        _panel("Contours of E on the scaled columns", "β", run.bowl, run.path),
    ]
    return Figures(
        panels,
        f"{_CAPTION} On the original columns, {TRIAL_STEPS} steps at the good rate "
        f"{significant(rate)} reach the valley's floor, and then hardly move along it. "
        "On the scaled ones the valley is a round bowl, and each step heads for the minimum.",
    )


def _panel(title: str, letter: str, bowl: Bowl, path: Sequence[Vector[float]]) -> Panel:
    stride = len(path) // _MOST_DRAWN + 1
    drawn = [*path[:_FIRST_DRAWN_IN_FULL], *path[_FIRST_DRAWN_IN_FULL:-1:stride], path[-1]]
    points = [(w[0], w[1]) for w in drawn]
    minimum = float(bowl.bottom[0]), float(bowl.bottom[1])
    across, up = _axes([*points, minimum], letter, size_of_x=sqrt(bowl.H[1, 1]))

    corners = [Vector([a, b]) for a in (across.low, across.high) for b in (up.low, up.high)]
    top = max(map(bowl.height, corners))
    # Fourth powers crowd the contours towards the bottom, where the path spends its time.
    heights = [top * Fraction(k, _CONTOURS) ** 4 for k in range(1, _CONTOURS)]

    panel = Panel(title, across, up)
    panel.contours(bowl.contour(height, limit=up.high - up.low) for height in heights)
    panel.line(points).dots(points[:_FIRST_DOTTED], accent=True).dots([minimum])
    return panel.labels({"start": points[0], "minimum": minimum})


def _axes(points: list[Point], letter: str, size_of_x: float) -> tuple[Axis, Axis]:
    """Return axes on which equal distances change the fitted values by equal amounts.

    That lets a narrow valley look narrow. A change of 1 in the slope counts as a change of
    `size_of_x`, the root mean square of x, in the intercept.
    """
    intercepts, slopes = zip(*points)
    span = max(max(intercepts) - min(intercepts), (max(slopes) - min(slopes)) * size_of_x) or 1
    half_width, half_height = 0.95 * span, 0.7 * span / size_of_x
    middle_x = (max(intercepts) + min(intercepts)) / 2
    middle_y = (max(slopes) + min(slopes)) / 2
    across = Axis(indexed(letter, 0), [middle_x - half_width, middle_x + half_width])
    up = Axis(indexed(letter, 1), [middle_y - half_height, middle_y + half_height])
    return across, up
