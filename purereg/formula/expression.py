"""Arithmetic on named columns, as a tree, and its one spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Union

PLAIN_NAME = re.compile(r"(?:[^\W\d]|\.(?=[^\W\d]))[\w.]*")

NUMERIC_FUNCTIONS = ("I", "log", "log2", "log10", "exp", "sqrt", "abs", "sin", "cos", "year")
LEVEL_FUNCTIONS = ("month", "weekday")

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_NEGATION, _ATOM = 3, 5


@dataclass(frozen=True)
class Name:
    column: str


@dataclass(frozen=True)
class Constant:
    value: Fraction
    text: str


@dataclass(frozen=True)
class Negation:
    operand: Expression


@dataclass(frozen=True)
class Operation:
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Call:
    function: str
    argument: Expression


Expression = Union[Name, Constant, Negation, Operation, Call]


def operands(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Operation):
        return expression.left, expression.right
    if isinstance(expression, Negation):
        return (expression.operand,)
    return (expression.argument,) if isinstance(expression, Call) else ()


def nodes(expression: Expression) -> Iterator[Expression]:
    """The expression and all within it, from left to right."""
    yield expression
    for operand in operands(expression):
        yield from nodes(operand)


def columns_of(expression: Expression | None) -> list[str]:
    """The names of the columns that it reads, each once."""
    if expression is None:
        return []
    return list(dict.fromkeys(node.column for node in nodes(expression) if isinstance(node, Name)))


def days_of(expression: Expression) -> Iterator[Name]:
    """The columns that, if they hold dates, count as their days here: all outside of year()."""
    if isinstance(expression, Name):
        yield expression
    elif not isinstance(expression, Call) or expression.function != "year":
        for operand in operands(expression):
            yield from days_of(operand)


def whole_exponent(expression: Expression) -> int | None:
    """The k of a power such as x^2 or x^-1, where k is written as a whole number."""
    if not isinstance(expression, Operation) or expression.operator != "^":
        return None
    sign, exponent = 1, expression.right
    if isinstance(exponent, Negation):
        sign, exponent = -1, exponent.operand
    if isinstance(exponent, Constant) and exponent.value.denominator == 1:
        return sign * exponent.value.numerator
    return None


def base_and_power(expression: Expression) -> tuple[Expression, int]:
    """I(x^2) as x and 2, so that one column is known as one however it was written."""
    if isinstance(expression, Call) and expression.function == "I":
        return base_and_power(expression.argument)
    exponent = whole_exponent(expression)
    if exponent is not None and exponent > 0:
        base, inner = base_and_power(operands(expression)[0])
        return base, inner * exponent
    return expression, 1


def gives_levels(expression: Expression) -> bool:
    return isinstance(expression, Call) and expression.function in LEVEL_FUNCTIONS


def spelled(expression: Expression) -> str:
    """Text that parses to this expression again.

    >>> spelled(Operation("*", Operation("+", Name("a"), Name("b c")), Negation(Name("d"))))
    '(a + `b c`)*-d'
    """
    if isinstance(expression, Name):
        return quoted_name(expression.column)
    if isinstance(expression, Constant):
        return expression.text
    if isinstance(expression, Call):
        return f"{expression.function}({spelled(expression.argument)})"
    if isinstance(expression, Negation):
        return f"-{_bracketed(expression.operand, _NEGATION)}"
    operator, own = expression.operator, _PRECEDENCE[expression.operator]
    if operator == "^":
        return f"{_bracketed(expression.left, _ATOM)}^{_bracketed(expression.right, _NEGATION)}"
    sign = f" {operator} " if operator in "+-" else operator
    return f"{_bracketed(expression.left, own)}{sign}{_bracketed(expression.right, own + 1)}"


def shown(expression: Expression) -> str:
    """As a summary names it, where a lone column needs no back-quotes."""
    return expression.column if isinstance(expression, Name) else spelled(expression)


def quoted_name(column: str) -> str:
    """A column's name as a formula must write it."""
    is_plain = PLAIN_NAME.fullmatch(column) and column != "pi"
    return column if is_plain else back_quoted(column)


def back_quoted(column: str) -> str:
    escaped = column.replace("\\", "\\\\").replace("`", "\\`")
    return f"`{escaped}`"


def _bracketed(expression: Expression, least: int) -> str:
    """In brackets if it binds less tightly than `least`."""
    precedence = _ATOM
    if isinstance(expression, Operation):
        precedence = _PRECEDENCE[expression.operator]
    elif isinstance(expression, Negation):
        precedence = _NEGATION
    return spelled(expression) if precedence >= least else f"({spelled(expression)})"
