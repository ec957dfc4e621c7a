"""Parsing arithmetic: inside I() and the functions of a formula, and for weights.

sum     = product, { ("+" | "-"), product }
product = signed, { ("*" | "/"), signed }
signed  = ("-" | "+"), signed  |  atom, [ "^", signed ]
atom    = number | name | function, "(", sum, ")" | "(", sum, ")"
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from ..data.names import hint
from ..data.numerals import parse_numeral
from ..errors import CellError, PureregError
from ..support.formatting import quoted
from ..support.limits import MAX_DEGREE, MAX_OPERATIONS
from .expression import (
    LEVEL_FUNCTIONS,
    NUMERIC_FUNCTIONS,
    Call,
    Constant,
    Expression,
    Name,
    Negation,
    Operation,
    gives_levels,
    operands,
    whole_exponent,
)
from .tokens import Token, Tokens

FindColumn = Callable[[str], str]
"""From a name as a formula has it to the data's own spelling. It raises if there is none."""

_PI = Constant(Fraction(math.pi), "pi")


def parse_expression(text: str, subject: str, find: FindColumn | None) -> Expression:
    """A whole text as one expression.

    >>> parse_expression("1/x", "weights", str).right
    Name(column='x')
    """
    tokens = Tokens(text, subject)
    expression = ArithmeticParser(tokens, find).expression()
    tokens.expect("end", "an operator")
    return expression


def parse_stored(text: str) -> Expression:
    """What `spelled` wrote. There a bare pi is the constant, and any other name a column."""
    return parse_expression(text, "an expression", None)


class ArithmeticParser:
    def __init__(self, tokens: Tokens, find: FindColumn | None) -> None:
        self._tokens = tokens
        self._find = find
        self._operations = 0

    def expression(self) -> Expression:
        """Any arithmetic."""
        return self._within_limits(self._sum)

    def atom(self) -> Expression:
        """A name or a call, which is all that a formula takes outside of brackets."""
        return self._within_limits(self._atom)

    def _within_limits(self, parse: Callable[[], Expression]) -> Expression:
        start, self._operations = self._tokens.current, 0
        expression = parse()
        if _factors(expression) > 2 * MAX_DEGREE:
            cause = f"this multiplies more values than the limit of {2 * MAX_DEGREE}"
            raise self._tokens.error(cause, start)
        return expression

    def _sum(self) -> Expression:
        left = self._product()
        while sign := self._tokens.take("+", "-"):
            left = self._operation(sign, left, self._product())
        return left

    def _product(self) -> Expression:
        left = self._signed()
        while sign := self._tokens.take("*", "/"):
            left = self._operation(sign, left, self._signed())
        return left

    def _signed(self) -> Expression:
        with self._tokens.nested():
            if sign := self._tokens.take("-", "+"):
                operand = self._number_valued(self._signed(), sign)
                return Negation(operand) if sign.kind == "-" else operand
            base = self._atom()
            if sign := self._tokens.take("^"):
                return self._operation(sign, base, self._signed())
            return base

    def _operation(self, sign: Token, left: Expression, right: Expression) -> Expression:
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            cause = f"an expression may have {MAX_OPERATIONS} operations, which is the limit"
            raise self._tokens.error(cause, sign)
        left, right = self._number_valued(left, sign), self._number_valued(right, sign)
        operation = Operation(sign.kind, left, right)
        if abs(whole_exponent(operation) or 0) > MAX_DEGREE:
            raise self._tokens.error(f"the power is past the limit of {MAX_DEGREE}", sign)
        return operation

    def _number_valued(self, operand: Expression, user: Token) -> Expression:
        if gives_levels(operand):
            raise self._tokens.error("month() and weekday() give levels, not numbers", user)
        return operand

    def _atom(self) -> Expression:
        tokens = self._tokens
        if tokens.is_call():
            return self._call()
        if token := tokens.take("name", "backquoted"):
            return self._named(token)
        if token := tokens.take("number"):
            return Constant(number_of(token, tokens), token.text)
        tokens.expect("(", "a column, a number or a bracket")
        inner = self._sum()
        tokens.expect(")", "an operator or ')'")
        return inner

    def _named(self, token: Token) -> Expression:
        """As in R, a column named pi hides the constant."""
        may_be_pi = (token.kind, token.text) == ("name", "pi")
        if self._find is None:
            return _PI if may_be_pi else Name(token.text)
        try:
            return Name(self._find(token.text))
        except PureregError as error:
            if may_be_pi:
                return _PI
            raise self._tokens.error(str(error), token) from None

    def _call(self) -> Expression:
        tokens = self._tokens
        name = tokens.expect("name", "a function")
        known = (*NUMERIC_FUNCTIONS, *LEVEL_FUNCTIONS)
        if name.text in ("factor", "poly"):
            raise tokens.error(f"{name.text}() can stand only as a term of its own", name)
        if name.text not in known:
            advice = hint(name.text, ["factor", "poly", *known], most=20)
            raise tokens.error(f"there is no function {quoted(name.text)}; {advice}", name)
        tokens.expect("(", "'('")
        argument = self._number_valued(self._sum(), name)
        tokens.expect(")", "an operator or ')'")
        return Call(name.text, argument)


def number_of(token: Token, tokens: Tokens) -> Fraction:
    """The exact value of a number's token."""
    try:
        return numeral_value(token.text)
    except CellError as error:
        raise tokens.error(error.cause, token) from None


def numeral_value(text: str) -> Fraction:
    mantissa, exponent = parse_numeral(text, ".", 0)
    return mantissa * Fraction(10) ** exponent


def _factors(expression: Expression) -> int:
    """The most values that are multiplied exactly anywhere in it, which bounds its digits."""
    counts = [_factors(operand) for operand in operands(expression)]
    exponent = whole_exponent(expression)
    if exponent is not None:
        return counts[0] * max(1, abs(exponent))
    if isinstance(expression, Operation) and expression.operator == "*":
        return sum(counts)
    return max(counts, default=1)
