"""Predicting and adding one row of plain numbers, without the cost of setting up a batch.

Each function gives None for anything unusual, and otherwise just what the usual way would.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import isinf

from ..data.column import Numbers
from ..data.numbers import to_numbers
from ..data.one_row import plain_row
from ..data.rounding import Rounding
from ..errors import CellError
from ..exact.fast.one_row import outer_product
from ..exact.real import rounded
from ..formula.design import Design
from ..formula.terms import ONE, TARGET
from .solution import Solution
from .state import Counts, State


def predict_one(solution: Solution, x: object) -> float | None:
    """Equation 21."""
    design = solution.state.design
    row = _exact_row(design, x, [1.0] if design.intercept else [])
    if row is None:
        return None
    fitted = rounded(solution.coefficients.dot(dict(enumerate(row.numerators)), row.denominator))
    return None if isinf(fitted) else fitted


def state_of_one_row(design: Design, x: object, y: object) -> State | None:
    """The sums and counts of one row of weight 1."""
    if type(y) is not list or len(y) != 1 or type(y[0]) not in (int, float):
        return None
    if design.is_target_transformed or design.weights is not None:
        return None
    row = _exact_row(design, x, [1.0, *y])
    if row is None:
        return None
    sums = outer_product((ONE, TARGET, *design.plain_terms), row)
    rounded_bases = (base for base, rounding in enumerate(row.roundings[2:]) if rounding)
    counts = Counts(1, rounded={(base, Rounding.DOUBLE): 1 for base in rounded_bases})
    return State(design, sums, counts)


def _exact_row(design: Design, x: object, leading: Sequence[object]) -> Numbers | None:
    values = plain_row(x, design.names) if design.plain_terms else None
    if values is None:
        return None
    try:
        return to_numbers([*leading, *values])
    except CellError:
        return None
