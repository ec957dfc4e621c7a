"""This module decides from their expressions whether one model's terms span another's.

A base is a variable or expression of a model, such as x or log(z), given by its index. A group is
a set of terms that differ only in their levels, such as x:g[a] and x:g[b].
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from ..support.limits import MAX_TERMS
from .design import Design
from .expression import (
    NEGATION,
    Expression,
    Name,
    columns_of,
    function_of,
    integer_exponent,
    operands,
)
from .terms import ONE, Term, TermGroup

Monomial = frozenset[tuple[Expression, int]]
"""A monomial is a product of powers of expressions.

Once it is multiplied out, none of those expressions is a sum or a product."""


def meaning(design: Design, term: Term) -> frozenset[tuple[Expression, int | str]]:
    """Return a key for a term that is the same in every design.

    The key holds the term's expressions, each with its power or level.
    """
    parts: list[tuple[int, int | str]] = [*term.powers, *term.levels]
    return frozenset((design.expressions[base], choice) for base, choice in parts)


def is_made_of(
    larger: Design,
    summed: Sequence[Term],
    smaller: Design,
    term: Term,
    is_spanned: Callable[[Sequence[Term]], bool],
) -> bool:
    """Tell whether a term of the smaller design is a linear combination of the larger's columns.

    `summed` lists the larger design's columns whose sums of products are stored.

    The term is multiplied out, and each product must match a group of the `summed` columns. So the
    terms a and b give I(a + b). The dummy columns of a categorical variable give any function of
    it, so factor(x) gives x. `summed` includes the baselines' columns, which are not in X, so
    `is_spanned` must confirm that each sum of columns used here lies in the span of X.
    """
    by_group: dict[TermGroup, list[Term]] = {group: [] for group in (ONE.group, *larger.groups)}
    for column in summed:
        by_group.get(column.group, []).append(column)
    levels = {smaller.expressions[base]: level for base, level in term.levels}

    def is_made(monomial: Monomial) -> bool:
        for group, columns in by_group.items():
            deciding = _deciding_bases(larger, group, monomial, levels)
            if deciding is not None:
                groups = _grouped(larger, columns, deciding, levels)
                if all(map(is_spanned, groups)):
                    return True
        return False

    written = _as_written(smaller, term.group)
    return is_made(written) or all(map(is_made, _multiplied_out(written)))


def _deciding_bases(
    larger: Design, group: TermGroup, monomial: Monomial, levels: Iterable[Expression]
) -> set[int] | None:
    """Return the categorical bases whose levels determine the ratio of the monomial to a column.

    `levels` holds the categorical expressions of the smaller design's term. The monomial is first
    multiplied by that term's dummy variable for each of them. The column is any column of the
    group, and the ratio is taken only in the rows that have that column's levels.
    Return None if the group's levels do not determine that ratio.
    """
    categorical = {larger.expressions[base]: base for base in group.categorical}

    def fixed_by(expression: Expression) -> set[int] | None:
        parts = [expression] if expression in categorical else map(Name, columns_of(expression))
        bases = [categorical.get(part) for part in parts]
        return None if None in bases else {base for base in bases if base is not None}

    rest = frozenset(pair for pair in monomial if fixed_by(pair[0]) is None)
    written = _as_written(larger, group)
    if rest != written and {rest} != _multiplied_out(written):
        return None
    deciding: set[int] = set()
    for expression in [*levels, *(expression for expression, _ in monomial - rest)]:
        if (bases := fixed_by(expression)) is None:
            return None
        deciding |= bases
    return deciding


def _grouped(
    larger: Design, columns: Iterable[Term], deciding: set[int], levels: Mapping[Expression, str]
) -> Iterable[list[Term]]:
    """Keep the columns that match `levels`, and group them by the `deciding` bases' levels."""
    groups = defaultdict(list)
    for column in columns:
        if all(levels.get(larger.expressions[base], own) == own for base, own in column.levels):
            groups[tuple(pair for pair in column.levels if pair[0] in deciding)].append(column)
    return groups.values()


def _as_written(design: Design, group: TermGroup) -> Monomial:
    return frozenset((design.expressions[base], power) for base, power in group.powers)


def _multiplied_out(powers: Iterable[tuple[Expression, int]]) -> set[Monomial]:
    """Return the monomials of the product, without their constant factors."""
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
    function, arguments = function_of(expression), operands(expression)
    if function in ("I", NEGATION, "+", "-"):
        return {monomial for each in arguments for monomial in _monomials(each)}
    if function == "*" or (function == "/" and not columns_of(arguments[1])):
        return _multiplied_out((each, 1) for each in arguments)
    exponent = integer_exponent(expression)
    if exponent is not None and exponent >= 0:
        return _multiplied_out([(arguments[0], exponent)])
    return {frozenset([(expression, 1)])}


def _times(a: Iterable[tuple[Expression, int]], b: Iterable[tuple[Expression, int]]) -> Monomial:
    powers: Counter[Expression] = Counter()
    for expression, power in (*a, *b):
        powers[expression] += power
    return frozenset(powers.items())
