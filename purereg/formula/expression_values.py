"""This module evaluates an expression in each row of a batch."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from operator import eq, ge, gt, le, lt, ne

from ..data import arithmetic
from ..data.batch import Batch
from ..data.column import Column, Dates, Levels, Numbers
from ..data.dates import calendar_date
from ..data.levels import levels_of, value_of
from ..data.numerals import is_truth
from ..errors import CellError
from ..support.formatting import quoted
from .expression import (
    Call,
    Constant,
    Expression,
    LevelComparison,
    Name,
    Negation,
    Operation,
    as_quotient,
    has_base,
    integer_exponent,
    shown,
)

CALENDAR_ORDER = {
    "month": (
        *("January", "February", "March", "April", "May", "June", "July"),
        *("August", "September", "October", "November", "December"),
    ),
    "weekday": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
}

_IN_FLOATS: dict[str, Callable[[float], float]] = {
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "log1p": math.log1p,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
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
    """Evaluate to numbers, dates or levels. A row that has no value raises a CellError.

    >>> square = Operation("*", Name("x"), Name("x"))
    >>> evaluate(square, {"x": Numbers.of([2, 3])}, rows=2).numerators
    [4, 9]
    """
    if isinstance(expression, Name):
        return columns[expression.column]
    if isinstance(expression, Constant):
        return Numbers.of([expression.value.numerator] * rows, expression.value.denominator)
    if isinstance(expression, Negation):
        return arithmetic.negated(evaluate_numbers(expression.operand, columns, rows))
    if isinstance(expression, LevelComparison):
        return _compared_levels(expression, evaluate(expression.levels, columns, rows))
    if isinstance(expression, Call) and has_base(expression):
        return evaluate(as_quotient(expression), columns, rows)
    if isinstance(expression, Call):
        arguments = (evaluate_numbers(each, columns, rows) for each in expression.arguments)
        return _call(expression.function, *arguments)
    left = evaluate_numbers(expression.left, columns, rows)
    return _operation(expression, left, evaluate_numbers(expression.right, columns, rows))


def evaluate_numbers(expression: Expression, columns: Mapping[str, Column], rows: int) -> Numbers:
    """Evaluate to numbers, and refuse levels. A date counts as its number of days."""
    column = evaluate(expression, columns, rows)
    if isinstance(column, Levels):
        raise CellError(0, "levels are not numbers")
    return column


def _operation(operation: Operation, left: Numbers, right: Numbers) -> Numbers:
    if operation.operator in _HOLDS:
        return _compared_numbers(_HOLDS[operation.operator], left, right)
    if operation.operator == "+":
        return arithmetic.plus(left, right)
    if operation.operator == "-":
        return arithmetic.plus(left, arithmetic.negated(right))
    if operation.operator == "*":
        return arithmetic.times(left, right)
    if operation.operator == "/":
        return arithmetic.quotient(left, right)
    exponent = integer_exponent(operation)
    if exponent is None:
        return arithmetic.float_power(left, right)
    if exponent < 0:
        return arithmetic.quotient(arithmetic.ones(len(left)), arithmetic.power(left, -exponent))
    return arithmetic.power(left, exponent)


def _compared_numbers(holds: Callable[[float, float], bool], a: Numbers, b: Numbers) -> Numbers:
    """Return 1 in the rows where the comparison holds, and 0 in the others.

    Rounded values are compared as floats, so that the float 0.1 equals the decimal 0.1.
    """
    difference = arithmetic.plus(a, arithmetic.negated(b))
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


def _call(function: str, argument: Numbers, *others: Numbers) -> Column:
    if function in ("pmax", "pmin"):
        return arithmetic.chosen(max if function == "pmax" else min, argument, *others)
    if function == "I":
        return argument
    if function == "abs":
        return arithmetic.absolute(argument)
    if function in _IN_FLOATS:
        return arithmetic.in_floats(_IN_FLOATS[function], function, argument)
    if not isinstance(argument, Dates):
        raise CellError(0, f"{function}() needs a column of dates, not numbers")
    dates = list(map(calendar_date, argument.calendar_days))
    if function == "year":
        return Numbers.of([date.year for date in dates])
    names = CALENDAR_ORDER[function]
    if function == "month":
        return Levels([names[date.month - 1] for date in dates])
    return Levels([names[date.weekday()] for date in dates])
