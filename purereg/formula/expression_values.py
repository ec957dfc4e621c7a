"""This module evaluates an expression in each row of a batch."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import eq, ge, gt, le, lt, ne

from ..data import arithmetic
from ..data.batch import Batch
from ..data.column import Column, Dates, Levels, Numbers
from ..data.dates import MONTHS, calendar_date
from ..data.levels import levels_of, value_of
from ..data.numerals import is_truth
from ..errors import CellError
from ..support.formatting import quoted
from .expression import (
    NEGATION,
    Call,
    Constant,
    Expression,
    LevelComparison,
    Name,
    integer_exponent,
    shown,
    without_own_base,
)

CALENDAR_ORDER = {
    "month": MONTHS,
    "weekday": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
}

_IN_FLOATS: dict[str, Callable[[float], float]] = {
    name: getattr(math, name)
    for name in ("log", "log2", "log10", "log1p", "exp", "sqrt", "sin", "cos")
}

_OF_ONE_COLUMN: dict[str, Callable[[Numbers], Numbers]] = {
    "I": lambda column: column,
    NEGATION: arithmetic.negated,
    "abs": arithmetic.absolute,
}

_OF_TWO_COLUMNS: dict[str, Callable[[Numbers, Numbers], Numbers]] = {
    "+": arithmetic.plus,
    "-": arithmetic.minus,
    "*": arithmetic.times,
    "/": arithmetic.quotient,
    "^": arithmetic.float_power,
    "pmax": partial(arithmetic.chosen, max),
    "pmin": partial(arithmetic.chosen, min),
}

_HOLDS: dict[str, Callable[[float, float], bool]] = {
    "==": eq,
    "!=": ne,
    "<": lt,
    "<=": le,
    ">": gt,
    ">=": ge,
}


def evaluate_in(batch: Batch, expression: Expression) -> Column:
    """Evaluate the expression in the batch. An error names the expression and its row."""
    try:
        return evaluate(expression, batch.columns, len(batch))
    except CellError as error:
        raise batch.located(error, shown(expression)) from None


def evaluate(expression: Expression, columns: Mapping[str, Column], rows: int) -> Column:
    """Evaluate to numbers, dates or levels. Raise a CellError if a row's result is undefined.

    >>> square = Call("*", (Name("x"), Name("x")))
    >>> evaluate(square, {"x": Numbers.of([2, 3])}, rows=2).numerators
    [4, 9]
    """
    if isinstance(expression, Name):
        return columns[expression.column]
    if isinstance(expression, Constant):
        return Numbers.of([expression.value.numerator] * rows, expression.value.denominator)
    if isinstance(expression, LevelComparison):
        return _compared_levels(expression, evaluate(expression.levels, columns, rows))
    call = without_own_base(expression)
    return _applied(call, [evaluate_numbers(each, columns, rows) for each in call.arguments])


def evaluate_numbers(expression: Expression, columns: Mapping[str, Column], rows: int) -> Numbers:
    """Evaluate to numbers, and refuse levels. A date counts as its number of days."""
    column = evaluate(expression, columns, rows)
    if isinstance(column, Levels):
        raise CellError(0, "levels are not numbers")
    return column


def _applied(call: Call, arguments: Sequence[Numbers]) -> Column:
    """Apply a call's function to the values of its arguments."""
    function, first = call.function, arguments[0]
    if (exponent := integer_exponent(call)) is not None:
        return arithmetic.power(first, exponent)
    if function in _OF_ONE_COLUMN:
        return _OF_ONE_COLUMN[function](first)
    if function in _OF_TWO_COLUMNS:
        return _OF_TWO_COLUMNS[function](*arguments)
    if function in _IN_FLOATS:
        return arithmetic.in_floats(_IN_FLOATS[function], function, first)
    if function in _HOLDS:
        return _compared_numbers(_HOLDS[function], *arguments)
    return _of_calendar(function, first)


def _compared_numbers(holds: Callable[[float, float], bool], a: Numbers, b: Numbers) -> Numbers:
    """Return 1 in the rows where the comparison holds, and 0 in the others.

    Rounded values are compared as floats, so that the float 0.1 equals the decimal 0.1.
    """
    difference = arithmetic.minus(a, b)
    truths = [holds(top, 0) for top in difference.numerators]
    if any(difference.roundings):
        in_floats = map(holds, arithmetic.to_floats(a), arithmetic.to_floats(b))
        rows = zip(truths, in_floats, difference.roundings)
        truths = [nearly if is_rounded else exactly for exactly, nearly, is_rounded in rows]
    return Numbers.of(list(map(int, truths)))


def _compared_levels(comparison: LevelComparison, column: Column) -> Numbers:
    """Return 1 in the rows where the comparison with a level holds, and 0 in the others.

    A row is refused if it spells that level differently, such as 1.0 for 1.
    """
    labels, level = levels_of(column, is_by_value=False), comparison.level
    if is_truth(level):  # All spellings of true are one level, as are those of false.
        labels, level = list(map(value_of, labels)), value_of(level)
    for label in dict.fromkeys(labels):
        if label != level and value_of(label) == value_of(level):
            cause = f"{quoted(label)} is {quoted(level)} spelled otherwise; compare with a number"
            raise CellError(labels.index(label), cause)
    is_wanted = comparison.operator == "=="
    return Numbers.of([int((label == level) == is_wanted) for label in labels])


def _of_calendar(function: str, argument: Numbers) -> Column:
    """Return each date's year, month or weekday."""
    if not isinstance(argument, Dates):
        raise CellError(0, f"{function}() needs a column of dates, not numbers")
    dates = list(map(calendar_date, argument.calendar_days))
    if function == "year":
        return Numbers.of([date.year for date in dates])
    names = CALENDAR_ORDER[function]
    if function == "month":
        return Levels([names[date.month - 1] for date in dates])
    return Levels([names[date.weekday()] for date in dates])
