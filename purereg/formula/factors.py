"""This module defines a factor, which is one part of a product in a formula, and parses it."""

from __future__ import annotations

from typing import NamedTuple

from ..data.levels import tidy
from ..support.limits import MAX_DEGREE
from .expression import Expression, base_and_power, columns_of, gives_levels
from .expression_reader import FACTOR_FUNCTIONS, FindColumn, expression_of, keyword_value, number_of
from .syntax import Node


class Factor(NamedTuple):
    """A factor stands for an expression's powers, or else for its levels."""

    expression: Expression
    powers: tuple[int, ...] = (1,)
    """An empty tuple marks a categorical factor."""
    baseline: str | None = None
    """The other levels are measured against this one. None means the first level."""
    is_from_degree: bool = False
    """This is true if `degree` gave the powers. A two-valued column then keeps only power 1."""

    def overlaps(self, other: Factor) -> bool:
        """Tell whether the two factors may give some of the same terms."""
        if not self.powers or not other.powers:
            return self.expression == other.expression
        return not self._bases_and_powers().isdisjoint(other._bases_and_powers())

    def _bases_and_powers(self) -> set[tuple[Expression, int]]:
        """Return each column as a base and a power, so that I(x^2) and x^2 are the same."""
        base, inner = base_and_power(self.expression)
        return {(base, inner * power) for power in self.powers}


Effect = tuple[Factor, ...]
"""An effect is one product in the expanded formula. So a*b has three: a, b and a:b."""


def powers_up_to(degree: int) -> tuple[int, ...]:
    return tuple(range(1, degree + 1))


def factor_of(node: Node, find: FindColumn) -> Factor:
    """Read a name or a call as a factor."""
    if node.kind == "call" and node.text == "poly":
        factor = _poly(node, find)
    elif node.kind == "call" and node.text in FACTOR_FUNCTIONS:
        argument, *others = node.operands
        factor = Factor(expression_of(argument, find), (), _baseline(others) if others else None)
    else:
        expression = expression_of(node, find)
        factor = Factor(expression, () if gives_levels(expression) else (1,))
    if not columns_of(factor.expression):
        raise node.error("this is a constant; a term needs a column")
    return factor


def _poly(call: Node, find: FindColumn) -> Factor:
    """Read poly(x, 3), in which R's raw=TRUE may follow the degree."""
    if len(call.operands) < 2:
        raise call.error("expected a degree, as in poly(x, 3)")
    argument, degree, *others = call.operands
    expression = expression_of(argument, find)
    if gives_levels(expression):
        raise call.error("levels have no powers")
    raw = [keyword_value(other, "raw") for other in others]
    if [value and value.text for value in raw] not in ([], ["TRUE"], ["T"]):
        raise others[0].error("poly() gives plain powers, so only raw=TRUE may follow")
    highest = integer_power(keyword_value(degree, "degree") or degree, expression)
    return Factor(expression, powers_up_to(highest))


def _baseline(arguments: list[Node]) -> str:
    value = keyword_value(arguments[0], "baseline")
    if value is None or len(arguments) > 1:
        raise arguments[-1].error('expected baseline="…"')
    sign, level = (value.text, value.operands[0]) if value.kind == "signed" else ("", value)
    if level.kind not in ("string", "number"):
        raise level.error('expected a number, or a level in quotes, as in baseline="north"')
    return tidy(sign + level.text)


def integer_power(exponent: Node, expression: Expression | None = None) -> int:
    """Return the exponent's value, if it is an integer to which the expression may be raised."""
    value = number_of(exponent) if exponent.kind == "number" else 0
    if value.denominator > 1 or not 1 <= value <= MAX_DEGREE:
        raise exponent.error(
            f"expected a whole number from 1 to the limit of {MAX_DEGREE}; "
            "put a fractional or negative power inside I(), as in I(x^0.5)"
        )
    if expression is not None and base_and_power(expression)[1] * value > MAX_DEGREE:
        raise exponent.error(f"the power is past the limit of {MAX_DEGREE}")
    return value.numerator
