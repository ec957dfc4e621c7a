"""This module represents arithmetic on named columns as a tree, and writes it back as text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, Union

from ..data.kinds import Use

PLAIN_NAME = re.compile(r"(?:[^\W\d]|\.(?=[^\W\d]))[\w.]*")

NUMERIC_FUNCTIONS = (
    *("I", "log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos"),
    *("pmax", "pmin", "year"),
)
LEVEL_FUNCTIONS = ("month", "weekday")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

NEGATION = "unary -"

_PRECEDENCE = {**dict.fromkeys(COMPARISONS, 0), "+": 1, "-": 1, "*": 2, "/": 2, NEGATION: 3, "^": 4}
_ATOM = 5


class Name(NamedTuple):
    """This node is a column of the data."""

    column: str


class Constant(NamedTuple):
    """This node is a number, with the text in which it was written."""

    value: Fraction
    text: str


class Call(NamedTuple):
    """This node applies a function, such as log, or an operator, such as +, to its arguments."""

    function: str
    arguments: tuple[Expression, ...]


class LevelComparison(NamedTuple):
    """This node compares a column, month() or weekday() with a quoted level, by == or !=."""

    operator: str
    levels: Expression
    level: str


Expression = Union[Name, Constant, Call, LevelComparison]


def function_of(expression: Expression) -> str | None:
    """Return the function or operator that is applied last, if the expression is a call."""
    return expression.function if isinstance(expression, Call) else None


def operands(expression: Expression) -> tuple[Expression, ...]:
    """Return the expressions that stand directly within this one."""
    if isinstance(expression, LevelComparison):
        return (expression.levels,)
    return expression.arguments if isinstance(expression, Call) else ()


def nodes(expression: Expression) -> Iterator[Expression]:
    """Yield the expression and every expression within it, from left to right."""
    yield expression
    for operand in operands(expression):
        yield from nodes(operand)


def columns_of(expression: Expression | None) -> list[str]:
    """Return the names of the columns that the expression reads, each once."""
    if expression is None:
        return []
    if isinstance(expression, Name):
        return [expression.column]
    return list(dict.fromkeys(name for each in operands(expression) for name in columns_of(each)))


def use_in(expression: Expression, column: str) -> Use:
    """Return "levels" if the expression only compares the column with levels, else "quantity"."""
    parts = list(nodes(expression))
    compared = [part.levels for part in parts if isinstance(part, LevelComparison)]
    return "levels" if compared.count(Name(column)) == parts.count(Name(column)) else "quantity"


def days_of(expression: Expression) -> Iterator[Name]:
    """Yield the columns whose dates count as days.

    A column is passed over where it stands inside year() or inside a comparison with a level."""
    if isinstance(expression, Name):
        yield expression
    elif isinstance(expression, Call) and expression.function != "year":
        for operand in expression.arguments:
            yield from days_of(operand)


def integer_exponent(expression: Expression) -> int | None:
    """Return the k of a power such as x^2 or x^-1, if k is written as an integer."""
    if function_of(expression) != "^":
        return None
    sign, exponent = 1, operands(expression)[1]
    if function_of(exponent) == NEGATION:
        sign, exponent = -1, operands(exponent)[0]
    if isinstance(exponent, Constant) and exponent.value.denominator == 1:
        return sign * exponent.value.numerator
    return None


def base_and_power(expression: Expression) -> tuple[Expression, int]:
    """Split I(x^2) into x and 2, so that one column is recognised however it was written."""
    if function_of(expression) == "I":
        return base_and_power(operands(expression)[0])
    exponent = integer_exponent(expression)
    if exponent is not None and exponent > 0:
        base, inner = base_and_power(operands(expression)[0])
        return base, inner * exponent
    return expression, 1


def without_own_base(call: Call) -> Call:
    """Rewrite log(x, b) as a quotient, and leave any other call as it is.

    If b is 10 or 2, the quotient equals log10(x) or log2(x) exactly.
    """
    if call.function != "log" or len(call.arguments) == 1:
        return call
    x, base = call.arguments
    function = "log2" if isinstance(base, Constant) and base.value == 2 else "log10"
    return Call("/", (Call(function, (x,)), Call(function, (base,))))


def gives_levels(expression: Expression) -> bool:
    """Tell whether the expression is month() or weekday()."""
    return function_of(expression) in LEVEL_FUNCTIONS


def has_operator(expression: Expression) -> bool:
    """Tell whether an operator is applied last, so that a formula would need I() around it."""
    return _precedence(expression) < _ATOM


def spelled(expression: Expression) -> str:
    """Return text that parses to this expression again.

    >>> spelled(Call("*", (Call("+", (Name("a"), Name("b c"))), Call(NEGATION, (Name("d"),)))))
    '(a + `b c`)*-d'
    """
    if isinstance(expression, Name):
        return quoted_name(expression.column)
    if isinstance(expression, Constant):
        return expression.text
    if isinstance(expression, LevelComparison):
        level = _within('"', expression.level)
        return f"{spelled(expression.levels)} {expression.operator} {level}"
    if not has_operator(expression):
        return f"{expression.function}({', '.join(map(spelled, expression.arguments))})"
    operator, own = expression.function, _precedence(expression)
    if operator == NEGATION:
        return f"-{_bracketed(expression.arguments[0], own)}"
    left, right = expression.arguments
    if operator == "^":
        return f"{_bracketed(left, _ATOM)}^{_bracketed(right, _PRECEDENCE[NEGATION])}"
    sign = operator if operator in ("*", "/") else f" {operator} "
    least_on_left = own + 1 if operator in COMPARISONS else own
    return f"{_bracketed(left, least_on_left)}{sign}{_bracketed(right, own + 1)}"


def shown(expression: Expression) -> str:
    """Return the expression as a summary shows it, where a lone column has no back-quotes."""
    return expression.column if isinstance(expression, Name) else spelled(expression)


def quoted_name(column: str) -> str:
    """Return a column's name as a formula must write it."""
    is_plain = PLAIN_NAME.fullmatch(column) and column != "pi"
    return column if is_plain else back_quoted(column)


def back_quoted(column: str) -> str:
    return _within("`", column)


def _within(quote: str, text: str) -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote


def _bracketed(expression: Expression, least: int) -> str:
    """Spell the expression, in brackets if it binds less tightly than `least`."""
    text = spelled(expression)
    return text if _precedence(expression) >= least else f"({text})"


def _precedence(expression: Expression) -> int:
    if isinstance(expression, LevelComparison):
        return _PRECEDENCE[expression.operator]
    return _PRECEDENCE.get(function_of(expression) or "", _ATOM)
