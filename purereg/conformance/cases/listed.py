"""This module lists the test cases that are small enough to write out by hand.

Each has a description of the fault that it catches, or of what makes its data hard. A w in that
description is the true answer.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .case import Case

_LINE, _LINE_Y = [[1], [2], [4]], [2, 3, 8]
_FIVE, _FIVE_Y = [[1], [2], [3], [4], [5]], [2, 4, 5, 4, 5]
_PLANE, _PLANE_Y = [[1, 2], [2, 1], [3, 5], [4, 3], [5, 8], [6, 4]], [3, 4, 9, 7, 15, 12]


def _case(
    name: str,
    catches: str,
    x: Sequence[Sequence[float]],
    y: Sequence[float],
    weights: Sequence[float] = (),
    intercept: bool = True,
) -> Case:
    return Case(name, catches, list(map(list, x)), list(y), intercept, list(weights) or None)


def _weighted(name: str, catches: str, weights: Sequence[float]) -> Case:
    return _case(f"weights/{name}", catches, _FIVE, _FIVE_Y, weights)


def _origin(name: str, catches: str, x: Sequence[Sequence[float]], y: Sequence[float]) -> Case:
    return _case(f"origin/{name}", catches, x, y, intercept=False)


def _plane(name: str, catches: str, third: Sequence[float], intercept: bool = True) -> Case:
    x = [[*row, value] for row, value in zip(_PLANE, third)]
    return _case(f"dependent/{name}", catches, x, _PLANE_Y, intercept=intercept)


def written_out() -> Iterator[Case]:
    """Yield the cases that are written out, not yet rounded to a precision."""
    yield _case("hand/three-points", "any slip in the basics: w = (−1/2, 29/14)", _LINE, _LINE_Y)
    yield _case("hand/five-points", "swapped coefficients: w = (11/5, 3/5)", _FIVE, _FIVE_Y)
    yield _case("hand/plane", "mixed-up columns", _PLANE, _PLANE_Y)
    yield _case("hand/falling", "a lost sign", _LINE, [9, 4, -3])
    yield _case("hand/negative-x", "a lost sign in x", [[-5], [-3], [-2], [-1]], [1, 4, 4, 7])
    yield _case("hand/centred", "a division by the mean of x", [[-1], [0], [1]], [1, 2, 6])
    yield _case("hand/flat", "a division by a slope of 0", [[1], [2], [3]], [1, 4, 1])
    yield _case(
        "hand/all-zero-solution", "a division by a solution of 0", [[1], [2], [3]], [1, -2, 1]
    )
    yield _case("hand/repeated-x", "rows merged by their x", [[1], [1], [1], [3]], [1, 2, 6, 5])
    yield _case("hand/repeated-rows", "duplicates removed", [[0], [0], [1], [3]], [1, 1, 4, 5])
    yield _case("hand/zero-row", "a row of zeros taken for padding", [[0], [1], [3]], [0, 3, 4])
    yield _case("hand/unsorted", "x sorted without y", [[4], [1], [9], [2]], [8, 2, 7, 3])
    yield _case("hand/tenths", "truncation to integers", [[0.1], [0.2], [0.7]], [0.3, 0.1, 0.9])
    yield _case(
        "hand/groups",
        "indicator columns mishandled: w = (2, 3, 7)",
        [[0, 0], [0, 0], [1, 0], [1, 0], [0, 1], [0, 1]],
        [1, 3, 4, 6, 8, 10],
    )

    yield _weighted("whole", "weights ignored, squared or rooted", [1, 2, 3, 4, 5])
    yield _weighted("fractions", "weights truncated to integers", [0.5, 0.25, 1.5, 0.125, 2.5])
    yield _weighted("ones", "a weighted path that differs from the plain one", [1] * 5)
    yield _weighted("equal", "N in place of the sum of the weights", [4] * 5)
    yield _weighted("one-zero", "a row of weight 0 counted, or divided by", [1, 2, 0, 1, 3])
    yield _weighted("first-zero", "a running mean that starts at weight 0", [0, 1, 2, 1, 3])
    yield _weighted("one-heavy", "an unweighted mean used for centring", [1, 1, 1, 1, 1000])
    yield _case(
        "weights/origin",
        "weights ignored when there is no intercept",
        _LINE,
        _LINE_Y,
        [3, 1, 2],
        False,
    )

    yield _origin("line", "an intercept fitted anyway: w = 40/21", _LINE, _LINE_Y)
    yield _origin("plane", "columns centred anyway", _PLANE, _PLANE_Y)
    yield _origin("one-row", "code that needs at least two rows", [[4]], [3])
    yield _origin("mean", "a constant column refused: w is the mean", [[1], [1], [1]], _LINE_Y)
    yield _origin("ones-last", "the caller's ones mishandled", [[1, 1], [2, 1], [4, 1]], _LINE_Y)
    yield _origin(
        "zero-pivot",
        "elimination on X itself with no row swap",
        [[0, 1], [1, 0], [1, 1]],
        [1, 2, 4],
    )
    yield _origin(
        "on-axis",
        "cancellation in a Householder reflection of the wrong sign",
        [[1, 1], [1e-9, 0], [0, 1]],
        [1, 5, 2],
    )
    tiny = 1e-8
    x = [[1.0, 1.0], [tiny, 0.0], [0.0, tiny]]
    yield _origin("laeuchli", "an XᵀX that rounds to singular", x, [3, tiny, 2 * tiny])

    yield _case("perfect/line", "a division by a residual of 0", _FIVE, [3, 5, 7, 9, 11])
    yield _case("perfect/two-points", "a division by 0 degrees of freedom", [[1], [3]], [2, 8])
    yield _case("perfect/constant-y", "a division by the spread of y", _LINE, [7, 7, 7])
    yield _case("perfect/zero-y", "a division by the length of y", _LINE, [0, 0, 0])
    yield _case("perfect/identity", "an intercept that is not quite 0", _LINE, [1, 2, 4])
    yield _case("perfect/idle-column", "a slope that is not quite 0", _PLANE, [3, 5, 7, 9, 11, 13])

    yield _plane("copy", "a repeated column", [1, 2, 3, 4, 5, 6])
    yield _plane("multiple", "one quantity in two units", [12, 24, 36, 48, 60, 72])
    yield _plane("sum", "a total beside its parts", [3, 3, 8, 7, 13, 10])
    yield _plane("shift", "a dependence that goes through the intercept", [11, 12, 13, 14, 15, 16])
    yield _plane("constant", "a constant beside the intercept", [5] * 6)
    yield _plane("tenths", "a constant whose mean rounds to something else", [0.1] * 6)
    yield _plane("zeros", "a column of length 0", [0] * 6)
    yield _plane("origin", "a dependence with no intercept", [-1, 1, -2, 1, -3, 2], False)
    yield _case("dependent/vertical", "a division by a spread of 0", [[2], [2], [2]], _LINE_Y)
    yield _case(
        "dependent/every-level",
        "an indicator for every level beside the intercept",
        [[1, 0], [1, 0], [0, 1], [0, 1], [0, 1]],
        _FIVE_Y,
    )
    yield _case(
        "dependent/by-weights",
        "a dependence that only the weights of 0 make",
        [[1], [1], [1], [4]],
        [1, 2, 6, 5],
        [1, 2, 1, 0],
    )

    yield _case("few-rows/one", "a line through one point", [[2]], [3])
    yield _case("few-rows/two", "a plane through two points", _PLANE[:2], [3, 4])
    yield _case("few-rows/origin", "one row for two slopes", [[1, 2]], [5], intercept=False)
    yield _case("few-rows/by-weights", "one row left by the weights", _LINE, _LINE_Y, [0, 2, 0])
