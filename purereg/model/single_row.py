"""This module is a shortcut that predicts, adds or removes one plain row without a batch.

Each function returns None for anything unusual. The caller then takes the usual way, which accepts
all other data and explains every mistake.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import isinf

from ..data.column import Numbers
from ..data.input_rounding import Rounding
from ..data.numbers import to_numbers
from ..errors import CellError
from ..exact.fast.one_row import outer_product, prediction
from ..formula.design import Design
from ..formula.terms import ONE, TARGET, Term, power_of
from .solution import Solution
from .state import Counts, State

_PLAIN = {int, float}


def predict_one(solution: Solution, x: object) -> float | None:
    """Predict one row as Σ wⱼxⱼ, which is equation 21 of docs/spec.md."""
    design = solution.state.design
    values = _single_row(x, design.names, allows_others=True) if design.is_additive else None
    if values is None:
        return None
    positions: Sequence[int] = range(len(solution.terms))
    if design.categorical:
        entries = _entries_with_levels(solution, values)
        if entries is None:
            return None
        positions, values = list(entries), list(entries.values())
    elif design.intercept:
        values = [1.0, *values]
    row = _exact_row(values)
    fitted = None if row is None else prediction(solution.coefficients, positions, row)
    return None if fitted is None or isinf(fitted) else fitted


def state_of_one_row(design: Design, x: object, y: object) -> State | None:
    """Return the sums and counts of one row of weight 1."""
    if type(y) is not list or len(y) != 1:
        return None
    if design.is_target_transformed or design.weights is not None:
        return None
    values = _single_row(x, design.names) if design.plain_terms else None
    row = None if values is None else _exact_row([1.0, *y, *values])
    if row is None:
        return None
    sums = outer_product((ONE, TARGET, *design.plain_terms), row)
    rounded_bases = (base for base, rounding in enumerate(row.roundings[2:]) if rounding)
    counts = Counts(1, rounded={(base, Rounding.DOUBLE): 1 for base in rounded_bases})
    return State(design, sums, counts)


def _single_row(
    x: object, names: Sequence[str], allows_others: bool = False
) -> list[object] | None:
    """Return the values of these columns, if x is one row.

    A row with names may have further columns only if `allows_others` is set.

    >>> _single_row([{"b": 2, "a": 0.5}], ["a", "b"]), _single_row([[1, 2], [3, 4]], ["a", "b"])
    ([0.5, 2], None)
    """
    if type(x) is dict and (allows_others or len(x) == len(names)):
        columns = map(x.get, names)
        values = [each[0] if type(each) is list and len(each) == 1 else None for each in columns]
    elif type(x) is not list or len(x) != 1:
        return None
    elif type(x[0]) is dict and (allows_others or len(x[0]) == len(names)):
        values = list(map(x[0].get, names))
    else:
        values = list(x[0]) if type(x[0]) in (list, tuple) else list(x)
    return values if len(values) == len(names) else None


def _entries_with_levels(solution: Solution, values: Sequence[object]) -> dict[int, object] | None:
    """Return the row of X by the terms' positions, if each level is spelled as the fit has it."""
    state, positions = solution.state, solution.positions
    entries: dict[Term, object] = {ONE: 1.0}
    for base, value in enumerate(values):
        if base not in state.levels:
            entries[power_of(base)] = value
        elif type(value) is str and value in state.levels[base]:
            entries[Term(levels=((base, value),))] = 1.0
        else:
            return None
    # A baseline has no position, and nor has the constant of a model without an intercept.
    return {positions[term]: value for term, value in entries.items() if term in positions}


def _exact_row(values: Sequence[object]) -> Numbers | None:
    try:
        return to_numbers(values) if _PLAIN.issuperset(map(type, values)) else None
    except CellError:
        return None
