"""Parsing linear restrictions, which are written with the terms' names.

    restriction = sum, { "=", sum }
    sum         = product, { ("+" | "-"), product }
    product     = signed, { ("*" | "/"), signed }
    signed      = ("-" | "+"), signed  |  term | number | "(", sum, ")"

A name may hold any signs, as a:g[18-24] does, so the longest name that fits is taken.
"""

from __future__ import annotations

import re
from fractions import Fraction

from ..errors import CellError, FormulaError, PureregError
from ..support.limits import MAX_FORMULA_LENGTH, MAX_NESTING
from .arithmetic_parser import numeral_value
from .coding import Coding
from .lookup import no_such_term, only_position, pattern, spellings
from .tokens import NUMBER, pointing_error

Linear = dict[int, Fraction]
"""Σ factor·coefficient + constant, by the terms' positions, and with the constant at CONSTANT."""
CONSTANT = -1

_NUMBER = re.compile(rf"{NUMBER}(?![\w.])")
_END_OF_NAME = re.compile(r"(?![\w.^:[(])")
_UNKNOWN_NAME = re.compile(r"(?:\[[^]]*\]|[^\s=+*/-])+")


class RestrictionParser:
    def __init__(self, coding: Coding) -> None:
        self._coding = coding
        self._spellings = spellings(coding)
        self._text, self._at = "", 0

    def parse(self, text: str) -> list[Linear]:
        """The forms that the text says are 0. With no "=", that is the text itself."""
        if not isinstance(text, str) or len(text) > MAX_FORMULA_LENGTH:
            raise FormulaError('a restriction must be one short text, such as "a = 2*b"')
        self._text, self._at = text, 0
        sides = [self._sum(0)]
        while self._take("="):
            self._take("=")  # As in "a == b".
            sides.append(self._sum(0))
        if text[self._at :].strip():
            raise self._error("expected +, -, *, / or =")
        return [_plus(left, right, -1) for left, right in zip(sides, sides[1:] or [{}])]

    def _sum(self, depth: int) -> Linear:
        total = self._product(depth)
        while sign := self._take("+-"):
            total = _plus(total, self._product(depth), 1 if sign == "+" else -1)
        return total

    def _product(self, depth: int) -> Linear:
        left = self._signed(depth)
        while sign := self._take("*/"):
            start = self._at
            right = self._signed(depth)
            if sign == "*" and _is_constant(left):
                left, right = right, left
            if not _is_constant(right):
                raise self._error("a restriction must be linear in the coefficients", start)
            if sign == "/" and not right:
                raise self._error("division by 0", start)
            number = right.get(CONSTANT, Fraction(0))
            left = _plus({}, left, number if sign == "*" else 1 / number)
        return left

    def _signed(self, depth: int) -> Linear:
        if depth > MAX_NESTING:
            raise self._error(f"this is nested more deeply than the limit of {MAX_NESTING}")
        self._pass_spaces()
        number = _NUMBER.match(self._text, self._at)
        name, end = self._longest_name()
        # A column may be named "2", and must then be written in back-quotes.
        if number and number.end() >= end:
            self._at = number.end()
            return _plus({}, {CONSTANT: self._value(number)}, 1)
        if end > self._at:
            return self._term(name, end)
        if sign := self._take("+-"):
            return _plus({}, self._signed(depth + 1), 1 if sign == "+" else -1)
        if self._take("("):
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise self._error("expected ')'")
            return inner
        unknown = _UNKNOWN_NAME.match(self._text, self._at)
        cause = no_such_term(self._coding, unknown[0]) if unknown else "expected a term or a number"
        raise self._error(cause)

    def _longest_name(self) -> tuple[str, int]:
        """The name that reaches furthest from here, and where it ends."""
        best, furthest = "", self._at
        for name in self._spellings:
            is_near = self._text.startswith(name[:1], self._at)
            match = is_near and pattern(name).match(self._text, self._at)
            if match and match.end() > furthest and _END_OF_NAME.match(self._text, match.end()):
                best, furthest = name, match.end()
        return best, furthest

    def _term(self, name: str, end: int) -> Linear:
        try:
            position = only_position(name, self._spellings[name])
        except PureregError as error:
            raise self._error(str(error)) from None
        self._at = end
        return {position: Fraction(1)}

    def _value(self, number: re.Match[str]) -> Fraction:
        try:
            return numeral_value(number[0])
        except CellError as error:
            raise self._error(error.cause, number.start()) from None

    def _take(self, signs: str) -> str:
        """Pass any spaces, and then one of these signs, if it is there."""
        self._pass_spaces()
        sign = self._text[self._at : self._at + 1]
        if sign not in signs:
            return ""
        self._at += len(sign)
        return sign

    def _pass_spaces(self) -> None:
        while self._text[self._at : self._at + 1].isspace():
            self._at += 1

    def _error(self, cause: str, start: int | None = None) -> FormulaError:
        at = self._at if start is None else start
        return pointing_error("the restriction", self._text, at, cause)


def _plus(left: Linear, right: Linear, factor: Fraction | int) -> Linear:
    """left + factor·right, without zeros."""
    total = dict(left)
    for position, value in right.items():
        total[position] = total.get(position, 0) + factor * value
    return {position: value for position, value in total.items() if value}


def _is_constant(form: Linear) -> bool:
    return form.keys() <= {CONSTANT}
