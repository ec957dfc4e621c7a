"""Whether one model's terms can be made of another's, as far as their expressions show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..support.limits import MAX_TERMS
from .design import Design
from .expression import (
    Call,
    Expression,
    Name,
    Negation,
    Operation,
    columns_of,
    whole_exponent,
)
from .terms import Block, Term

Monomial = frozenset[tuple[Expression, int]]
"""A product of powers of expressions that are themselves no sums or products."""


def meaning(design: Design, term: Term) -> frozenset[tuple[Expression, int | str]]:
    """The term in words that two designs share: its expressions, with their powers or levels."""
    parts: list[tuple[int, int | str]] = [*term.powers, *term.levels]
    return frozenset((design.expressions[base], choice) for base, choice in parts)


def spans(larger: Design, terms: Sequence[Term], smaller: Design, term: Term) -> bool:
    """Whether the larger design's terms span this term of the smaller.

    They do if it is a sum of products that the larger has, where any function of a variable comes
    free with that variable's levels: factor(x) spans x, and a + b spans I(a + b).
    """
    blocks = {each.block for each in terms}
    own_levels = [smaller.expressions[base] for base, _ in term.levels]
    whole = _as_written(smaller, term.block)

    def is_spanned(monomial: Monomial) -> bool:
        return any(_covers(larger, block, monomial, own_levels) for block in blocks)

    return is_spanned(whole) or all(map(is_spanned, _multiplied_out(whole)))


def _covers(larger: Design, block: Block, monomial: Monomial, levels: Iterable[Expression]) -> bool:
    categorical = {larger.expressions[base] for base in block.categorical}

    def comes_free(expression: Expression) -> bool:
        return expression in categorical or categorical.issuperset(
            map(Name, columns_of(expression))
        )

    rest = frozenset(pair for pair in monomial if not comes_free(pair[0]))
    written = _as_written(larger, block)
    return all(map(comes_free, levels)) and (rest == written or {rest} == _multiplied_out(written))


def _as_written(design: Design, block: Block) -> Monomial:
    return frozenset((design.expressions[base], power) for base, power in block.powers)


def _multiplied_out(powers: Iterable[tuple[Expression, int]]) -> set[Monomial]:
    """The monomials of the product, without their constant factors."""
    powers = list(powers)
    product: set[Monomial] = {frozenset()}
    for expression, power in powers:
        monomials = _monomials(expression)
        for _ in range(power):
            if len(product) * len(monomials) > 10 * MAX_TERMS:
                return {_times((), powers)}  # No model could hold them all.
            product = {_times(a, b) for a in product for b in monomials}
    return product


def _monomials(expression: Expression) -> set[Monomial]:
    if not columns_of(expression):
        return {frozenset()}
    if isinstance(expression, Negation):
        return _monomials(expression.operand)
    if isinstance(expression, Call) and expression.function == "I":
        return _monomials(expression.argument)
    if isinstance(expression, Operation):
        left, right, exponent = expression.left, expression.right, whole_exponent(expression)
        if expression.operator in "+-":
            return _monomials(left) | _monomials(right)
        if expression.operator == "*" or (expression.operator == "/" and not columns_of(right)):
            return _multiplied_out([(left, 1), (right, 1)])
        if exponent is not None and exponent >= 0:
            return _multiplied_out([(left, exponent)])
    return {frozenset([(expression, 1)])}


def _times(a: Iterable[tuple[Expression, int]], b: Iterable[tuple[Expression, int]]) -> Monomial:
    powers: Counter[Expression] = Counter()
    for expression, power in (*a, *b):
        powers[expression] += power
    return frozenset(powers.items())
