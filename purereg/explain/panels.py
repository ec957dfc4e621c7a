"""The two pictures of a descent: its error by step, and its path over the contours."""

from __future__ import annotations

from fractions import Fraction
from math import log10

from ..linalg import Vector
from ..plot import Axis, Panel, Point
from ..support.progress import report
from .document import indexed
from .walk import Walk

_MOST_DRAWN = 400
_FIRST_DRAWN_IN_FULL = 200
_FIRST_DOTTED = 40
_CONTOURS = 12
# A diverging path is drawn only until its error is this many times the start's.
_FAR_OFF = 30


def error_panel(walk: Walk) -> Panel:
    """E above its minimum, on a logarithmic scale, where steady progress is a straight line."""
    stride = len(walk.path) // _MOST_DRAWN + 1
    points: list[Point] = []
    for number in [*range(0, walk.step_count, stride), walk.step_count]:
        report(f"drawing, step {number:,} of {walk.step_count:,}")
        height = walk.bowl.height(walk.path[number])
        if height > 0:
            # In two parts, since the height itself may be beyond the float range.
            points.append((number, log10(height.numerator) - log10(height.denominator)))
    across = Axis("step", [0, walk.step_count])
    up = Axis("log₁₀ of E above its minimum", [level for _, level in points] or [0])
    panel = Panel("Error by step", across, up)
    return panel.line(points) if len(points) > 1 else panel.dots(points)


def path_panel(walk: Walk) -> Panel:
    """The path of two coefficients, over the contours of E."""
    near = _near_the_start(walk)
    stride = len(near) // _MOST_DRAWN + 1
    drawn = [*near[:_FIRST_DRAWN_IN_FULL], *near[_FIRST_DRAWN_IN_FULL:-1:stride], near[-1]]
    points = [(w[0], w[1]) for w in drawn]
    bottom = walk.bowl.bottom.to(float)
    goal = (bottom[0], bottom[1])
    across, up = _axes([*points, goal], walk.letter)

    corners = [Vector([a, b]) for a in (across.low, across.high) for b in (up.low, up.high)]
    top = max(map(walk.bowl.height, corners))
    # Fourth powers crowd the contours towards the bottom, where the path spends its time.
    heights = [top * Fraction(k, _CONTOURS) ** 4 for k in range(1, _CONTOURS)]

    panel = Panel("The path over the contours of E", across, up)
    panel.guides([walk.bowl.contour(height) for height in heights])
    panel.line(points)
    panel.dots(points[:_FIRST_DOTTED], accent=True)
    return panel.dots([goal])


def _near_the_start(walk: Walk) -> list[Vector[float]]:
    """The path, up to its first point that is far off."""
    if walk.has_safe_rate:  # Then the error only falls.
        return walk.path
    start_error = walk.in_floats.step(0, walk.path[0]).error
    for number, w in enumerate(walk.path):
        if walk.in_floats.step(number, w).error > _FAR_OFF * start_error:
            return walk.path[: number + 1]
    return walk.path


def _axes(points: list[Point], letter: str) -> tuple[Axis, Axis]:
    """Axes of about one scale, so that each step is seen to cross a contour squarely."""
    xs, ys = zip(*points)
    half_height = 0.7 * max(max(xs) - min(xs), max(ys) - min(ys))
    half_width = 1.4 * half_height
    middle_x = (max(xs) + min(xs)) / 2
    middle_y = (max(ys) + min(ys)) / 2
    across = Axis(indexed(letter, 0), [middle_x - half_width, middle_x + half_width])
    up = Axis(indexed(letter, 1), [middle_y - half_height, middle_y + half_height])
    return across, up
