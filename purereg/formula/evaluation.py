"""The value of an expression in each row of a batch."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping

from ..data import arithmetic
from ..data.batch import Batch
from ..data.column import Column, Dates, Levels, Numbers
from ..data.dates import calendar_date
from ..errors import CellError
from .expression import Call, Constant, Expression, Name, Negation, Operation, shown, whole_exponent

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
    "exp": math.exp,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
}


def evaluate_in(batch: Batch, expression: Expression) -> Column:
    """The expression in each row of the batch. An error names the expression and its row."""
    try:
        return evaluate(expression, batch.columns, len(batch))
    except CellError as error:
        raise batch.located(error, shown(expression)) from None


def evaluate(expression: Expression, columns: Mapping[str, Column], rows: int) -> Column:
    """Numbers, dates or levels. A row that has no value raises a CellError.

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
    if isinstance(expression, Call):
        return _call(expression.function, evaluate_numbers(expression.argument, columns, rows))
    left = evaluate_numbers(expression.left, columns, rows)
    return _operation(expression, left, evaluate_numbers(expression.right, columns, rows))


def evaluate_numbers(expression: Expression, columns: Mapping[str, Column], rows: int) -> Numbers:
    """Where levels will not do. A date counts as its days."""
    column = evaluate(expression, columns, rows)
    if isinstance(column, Levels):
        raise CellError(0, "levels are not numbers")
    return column


def _operation(operation: Operation, left: Numbers, right: Numbers) -> Numbers:
    if operation.operator == "+":
        return arithmetic.plus(left, right)
    if operation.operator == "-":
        return arithmetic.plus(left, arithmetic.negated(right))
    if operation.operator == "*":
        return arithmetic.times(left, right)
    if operation.operator == "/":
        return arithmetic.quotient(left, right)
    exponent = whole_exponent(operation)
    if exponent is None:
        return arithmetic.float_power(left, right)
    if exponent < 0:
        return arithmetic.quotient(arithmetic.ones(len(left)), arithmetic.power(left, -exponent))
    return arithmetic.power(left, exponent)


def _call(function: str, argument: Numbers) -> Column:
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
