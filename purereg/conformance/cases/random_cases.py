"""This module generates the random cases that `check --random` adds to the suite."""

from __future__ import annotations

from .case import Case
from .precision import Precision
from .synthetic import Dice, powers, scaled, shifted

_KINDS = ("plain", "integer", "near-dependent", "polynomial", "offset", "scaled", "plain")
_NOISES = (0, 1e-6, 0.01, 1, 10)


def random_case(seed: int, number: int, precision: Precision) -> Case:
    """Generate a small case of a random kind, which depends only on the arguments."""
    dice = Dice(f"{seed}-{number}")
    columns = dice.integer(1, 6)
    rows = columns + dice.integer(1, 30)
    x = dice.rows(rows, columns)
    kind = _KINDS[dice.integer(0, len(_KINDS) - 1)]
    if kind == "integer":
        x = dice.integer_rows(rows, columns)
    elif kind == "near-dependent" and columns > 1:
        bits = dice.integer(1, precision.bits * 3 // 4)
        x = dice.near_dependent(rows, columns, bits, graded=dice.integer(0, 1) == 1)
    elif kind == "polynomial":
        x = powers([4 * dice.uniform() for _ in x], columns)
    intercept = dice.integer(0, 3) > 0
    y = dice.target(x, _NOISES[dice.integer(0, len(_NOISES) - 1)], intercept)
    decades = precision.bits // 5
    if kind == "offset":
        x = shifted(x, 10 ** dice.integer(1, decades))
    elif kind == "scaled":
        exponents = [dice.integer(-decades, decades) for _ in range(columns)]
        x = [scaled(row, exponents) for row in x]
    weights = [dice.integer(1, 40) / 8 for _ in x] if dice.integer(0, 3) == 0 else None
    case = Case(f"random/{seed}-{number}", "whatever chance finds", x, y, intercept, weights)
    return case.rounded(precision)
