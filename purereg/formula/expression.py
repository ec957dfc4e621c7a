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

_PRECEDENCE = {**dict.fromkeys(COMPARISONS, 0), "+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_NEGATION, _ATOM = 3, 5


class Name(NamedTuple):
    column: str


class Constant(NamedTuple):
    value: Fraction
    text: str


class Negation(NamedTuple):
    operand: Expression


class Operation(NamedTuple):
    operator: str
    left: Expression
    right: Expression


class Call(NamedTuple):
    function: str
    arguments: tuple[Expression, ...]


class LevelComparison(NamedTuple):
    """This node compares a column, month() or weekday() with a quoted level, by == or !=."""

    operator: str
    levels: Expression
    level: str


Expression = Union[Name, Constant, Negation, Operation, Call, LevelComparison]


def operands(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Operation):
        return expression.left, expression.right
    if isinstance(expression, Negation):
        return (expression.operand,)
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
    return list(dict.fromkeys(node.column for node in nodes(expression) if isinstance(node, Name)))


def use_in(expression: Expression | None, column: str) -> Use:
    """Return "levels" if the expression only compares the column with levels, else "quantity"."""
    parts = [] if expression is None else list(nodes(expression))
    compared = [part.levels for part in parts if isinstance(part, LevelComparison)]
    return "levels" if compared.count(Name(column)) == parts.count(Name(column)) else "quantity"


def days_of(expression: Expression) -> Iterator[Name]:
    """Return the columns whose dates would count as days here, which are those outside year()."""
    is_year = isinstance(expression, Call) and expression.function == "year"
    if isinstance(expression, Name):
        yield expression
    elif not is_year and not isinstance(expression, LevelComparison):
        for operand in operands(expression):
            yield from days_of(operand)


def integer_exponent(expression: Expression) -> int | None:
    """Return the k of a power such as x^2 or x^-1, if k is written as an integer."""
    if not isinstance(expression, Operation) or expression.operator != "^":
        return None
    sign, exponent = 1, expression.right
    if isinstance(exponent, Negation):
        sign, exponent = -1, exponent.operand
    if isinstance(exponent, Constant) and exponent.value.denominator == 1:
        return sign * exponent.value.numerator
    return None


def base_and_power(expression: Expression) -> tuple[Expression, int]:
    """Split I(x^2) into x and 2, so that one column is recognised however it was written."""
    if isinstance(expression, Call) and expression.function == "I":
        return base_and_power(expression.arguments[0])
    exponent = integer_exponent(expression)
    if exponent is not None and exponent > 0:
        base, inner = base_and_power(operands(expression)[0])
        return base, inner * exponent
    return expression, 1


def as_quotient(logarithm: Call) -> Operation:
    """Rewrite log(x, b) as a quotient. If b is 10 or 2, it equals log10(x) or log2(x) exactly."""
    x, base = logarithm.arguments
    function = "log2" if isinstance(base, Constant) and base.value == 2 else "log10"
    return Operation("/", Call(function, (x,)), Call(function, (base,)))


def has_base(expression: Call) -> bool:
    """Tell whether the call is a logarithm with a base of its own."""
    return expression.function == "log" and len(expression.arguments) == 2


def gives_levels(expression: Expression) -> bool:
    return isinstance(expression, Call) and expression.function in LEVEL_FUNCTIONS


def spelled(expression: Expression) -> str:
    """Return text that parses to this expression again.

    >>> spelled(Operation("*", Operation("+", Name("a"), Name("b c")), Negation(Name("d"))))
    '(a + `b c`)*-d'
    """
    if isinstance(expression, Name):
        return quoted_name(expression.column)
    if isinstance(expression, Constant):
        return expression.text
    if isinstance(expression, Call):
        return f"{expression.function}({', '.join(map(spelled, expression.arguments))})"
    if isinstance(expression, LevelComparison):
        level = _within('"', expression.level)
        return f"{spelled(expression.levels)} {expression.operator} {level}"
    if isinstance(expression, Negation):
        return f"-{_bracketed(expression.operand, _NEGATION)}"
    operator, own = expression.operator, _PRECEDENCE[expression.operator]
    if operator == "^":
        return f"{_bracketed(expression.left, _ATOM)}^{_bracketed(expression.right, _NEGATION)}"
    sign = operator if operator in "*/" else f" {operator} "
    left = _bracketed(expression.left, own + 1 if operator in COMPARISONS else own)
    return f"{left}{sign}{_bracketed(expression.right, own + 1)}"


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
    precedence = _ATOM
    if isinstance(expression, (Operation, LevelComparison)):
        precedence = _PRECEDENCE[expression.operator]
    elif isinstance(expression, Negation):
        precedence = _NEGATION
    return spelled(expression) if precedence >= least else f"({spelled(expression)})"
