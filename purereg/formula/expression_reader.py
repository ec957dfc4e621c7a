"""This module reads a syntax tree as arithmetic: in a function, as a target, or as weights."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from ..data.levels import tidy
from ..data.numerals import parse_numeral
from ..errors import CellError, PureregError
from ..support.formatting import quoted
from ..support.limits import MAX_DEGREE, MAX_OPERATIONS
from .expression import (
    LEVEL_FUNCTIONS,
    NEGATION,
    NUMERIC_FUNCTIONS,
    Call,
    Constant,
    Expression,
    LevelComparison,
    Name,
    back_quoted,
    function_of,
    gives_levels,
    integer_exponent,
    operands,
)
from .syntax import Node, parse

FindColumn = Callable[[str], str]
"""Such a function maps a formula's name to the data's spelling, or raises if there is none."""

FACTOR_FUNCTIONS = ("factor", "as.factor", "C")
"""These are three spellings of one function."""

_TERM_FUNCTIONS = (*FACTOR_FUNCTIONS, "poly")
_ARGUMENT_COUNTS = {"log": (1, 2), "pmax": (2,), "pmin": (2,)}
"""A function that is not listed here takes one argument."""

_PI = Constant(Fraction(math.pi), "pi")
_UNSPACED = re.compile(r"[^\s~+*:(),]+")


def parse_stored(text: str) -> Expression:
    """Parse text that `spelled` in expression.py wrote, in which a bare pi is the constant.

    >>> parse_stored("a/b")
    Call(function='/', arguments=(Name(column='a'), Name(column='b')))
    """
    return expression_of(parse(text, "an expression"), None)


def parse_weights(text: str, find: FindColumn) -> Expression:
    """Parse weights as a column's name, even one such as a/b, or else as an expression."""
    try:
        return Name(find(text))
    except PureregError:
        return expression_of(parse(text, "the weights"), find)


def names_in_weights(text: str) -> list[str]:
    """Return the names that the weights would need, as one column or as an expression."""
    try:
        parts = list(parse(text, "the weights").walk())
    except PureregError:
        parts = []
    return [text, *(part.text for part in parts if part.kind in ("name", "backquoted"))]


def expression_of(tree: Node, find: FindColumn | None) -> Expression:
    """Read the tree as arithmetic. Without `find`, every name but pi is a column as it stands."""
    operators = [operator for part in tree.walk() for operator in part.operators]
    if len(operators) > MAX_OPERATIONS:
        cause = f"an expression may have {MAX_OPERATIONS} operations, which is the limit"
        raise operators[MAX_OPERATIONS].error(cause)
    expression = _expression(tree, find)
    if _most_multiplied(expression) > 2 * MAX_DEGREE:
        raise tree.error(f"this multiplies more values than the limit of {2 * MAX_DEGREE}")
    return expression


def _expression(node: Node, find: FindColumn | None) -> Expression:
    if node.kind in ("name", "backquoted"):
        return _named(node, find)
    if node.kind == "number":
        return Constant(number_of(node), node.text)
    if node.kind == "brackets":
        return _expression(node.operands[0], find)
    if node.kind == "signed":
        operand = _numeric(node.operands[0], find)
        return Call(NEGATION, (operand,)) if node.text == "-" else operand
    if node.kind == "call":
        return _call(node, find)
    if node.kind == "comparison":
        return _comparison(node, find)
    if node.kind not in ("sum", "product", "power"):
        culprit = node.operators[0] if node.operators else node
        advice = "; to compare, write ==" if culprit.kind == "=" else ""
        raise culprit.error(f"{quoted(culprit.text)} cannot stand in arithmetic{advice}")
    left = _numeric(node.operands[0], find)
    for operator, right in node.steps():
        left = Call(operator.kind, (left, _numeric(right, find)))
        if abs(integer_exponent(left) or 0) > MAX_DEGREE:
            raise operator.error(f"the power is past the limit of {MAX_DEGREE}")
    return left


def _numeric(node: Node, find: FindColumn | None) -> Expression:
    expression = _expression(node, find)
    if gives_levels(expression):
        raise node.error("month() and weekday() give levels, not numbers")
    return expression


def _named(node: Node, find: FindColumn | None) -> Expression:
    """Resolve a name. As in R, a column named pi hides the constant."""
    may_be_pi = (node.kind, node.text) == ("name", "pi")
    if find is None:
        return _PI if may_be_pi else Name(node.text)
    try:
        return Name(find(node.text))
    except PureregError as error:
        if may_be_pi:
            return _PI
        raise node.error(_back_quoting(node, find) or str(error)) from None


def _back_quoting(node: Node, find: FindColumn) -> str | None:
    """Return advice to use back-quotes, if an unknown name is part of a column's name.

    For example, the column Mkt-RF is otherwise read as Mkt minus RF.
    """
    for word in _UNSPACED.finditer(node.written.text):
        if word.start() <= node.start < word.end():
            with suppress(PureregError):
                return f"a name with signs in it needs back-quotes: {back_quoted(find(word[0]))}"
    return None


def _comparison(node: Node, find: FindColumn | None) -> Expression:
    operator, *later = node.operators
    if later:
        raise later[0].error("comparisons cannot be chained; for a range, write (a < x)*(x < b)")
    left, right = node.operands
    if "string" not in (left.kind, right.kind):
        return Call(operator.kind, (_numeric(left, find), _numeric(right, find)))
    if operator.kind not in ("==", "!="):
        raise operator.error("a level in quotes can be compared only by == and !=")
    other, level = (left, right) if right.kind == "string" else (right, left)
    levels = _expression(other, find)
    if not isinstance(levels, Name) and not gives_levels(levels):
        raise other.error("only a column, month() and weekday() can be compared with a level")
    return LevelComparison(operator.kind, levels, tidy(level.text))


def _call(node: Node, find: FindColumn | None) -> Expression:
    function, known = node.text, (*NUMERIC_FUNCTIONS, *LEVEL_FUNCTIONS)
    if function in _TERM_FUNCTIONS:
        raise node.error(f"{function}() cannot stand in arithmetic or in another function")
    if function not in known:
        functions = ", ".join([*_TERM_FUNCTIONS, *known])
        raise node.error(f"there is no function {quoted(function)}; there are {functions}")
    counts = _ARGUMENT_COUNTS.get(function, (1,))
    if len(node.operands) not in counts:
        wanted = " or ".join(map(str, counts))
        raise node.error(f"the number of arguments of {function}() must be {wanted}")
    first, *others = node.operands
    if function == "log":
        others = [keyword_value(other, "base") or other for other in others]
    return Call(function, tuple(_numeric(argument, find) for argument in (first, *others)))


def keyword_value(argument: Node, keyword: str) -> Node | None:
    """Return the value, if the argument is written as keyword=value."""
    is_assignment = [operator.kind for operator in argument.operators] == ["="]
    return argument.operands[1] if is_assignment and argument.operands[0].text == keyword else None


def number_of(token: Node) -> Fraction:
    """Return the exact value of a number's token."""
    try:
        mantissa, exponent = parse_numeral(token.text, ".", 0)
    except CellError as error:
        raise token.error(error.cause) from None
    return mantissa * Fraction(10) ** exponent


def _most_multiplied(expression: Expression) -> int:
    """Return the greatest number of values that the expression multiplies together.

    Products are exact, so this bounds the number of digits in the result.
    """
    counts = [_most_multiplied(operand) for operand in operands(expression)]
    exponent = integer_exponent(expression)
    if exponent is not None:
        return counts[0] * max(1, abs(exponent))
    return sum(counts) if function_of(expression) == "*" else max(counts, default=1)
