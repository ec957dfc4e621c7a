"""This module reads a syntax tree as a formula in R's notation, and expands it into effects.

During the expansion an effect is a set of integers, which number the factors as they first appear.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from ..errors import FormulaError
from ..support.limits import MAX_TERMS
from .expression import Name, columns_of, gives_levels, shown, spelled
from .expression_reader import FindColumn, expression_of
from .factors import Effect, Factor, factor_of, integer_power
from .syntax import BACK_QUOTES, Node, Written, parse

_Effects = list[frozenset[int]]

# This limits the pairs of effects that are multiplied. MAX_TERMS alone does not bound that work,
# since many pairs may give the same effect.
_MOST_PRODUCTS = 2_000_000


@lru_cache(maxsize=16)
def parse_formula(text: str) -> tuple[Node, Node]:
    """Return the trees of the target and of the terms."""
    if "~" not in text:
        raise Written(text, "the formula").error("expected '~' after the target, as in y ~ x", 0)
    tree = parse(text, "the formula")
    if [operator.kind for operator in tree.operators] != ["~"]:
        culprit = tree.operators[-1] if tree.operators else tree
        raise culprit.error("expected one '~' between the target and the terms, as in y ~ x")
    target, terms = tree.operands
    return target, terms


class Expansion:
    """An expansion has a formula's `target`, its `effects` in R's order, and its `intercept`.

    `dot` holds the columns that a "." stands for, unless the target uses them.

    >>> effects = Expansion("y ~ . - c + a:b", str, dot=["a", "b", "c", "y"]).effects
    >>> [[factor.expression.column for factor in effect] for effect in effects]
    [['a'], ['b'], ['a', 'b']]
    """

    def __init__(self, formula: str, find: FindColumn, dot: Sequence[str]) -> None:
        target, terms = parse_formula(formula)
        self.target = expression_of(target, find)
        if gives_levels(self.target) or not columns_of(self.target):
            raise target.error("the target must be numbers from a column")
        self.intercept = True
        self._find = find
        self._dot = [column for column in dot if column not in columns_of(self.target)]
        self._factors: dict[Factor, int] = {}
        self._products = 0

        found = self._sum(terms, is_subtracted=False)
        factors = list(self._factors)
        # R puts single factors first, then pairs, and so on.
        self.effects: tuple[Effect, ...] = tuple(
            tuple(factors[i] for i in sorted(effect)) for effect in sorted(found, key=len)
        )
        if (Factor(self.target),) in self.effects:
            raise terms.error(f"{shown(self.target)} is the target and cannot be a term")

    def _sum(self, node: Node, is_subtracted: bool) -> _Effects:
        summands = [(node, node)]
        if node.kind == "sum":
            summands = [(node, node.operands[0]), *node.steps()]
        effects: dict[frozenset[int], None] = {}
        for operator, summand in summands:
            is_negative, summand = _without_sign(summand)
            is_minus = (operator.kind == "-") != is_negative
            own = self._summand(summand, is_subtracted != is_minus)
            if is_minus:
                for effect in own:
                    self._subtract(effect, effects, summand)
            else:
                effects.update(dict.fromkeys(own))
            _require_few(len(effects), summand)
        return list(effects)

    def _summand(self, node: Node, is_subtracted: bool) -> _Effects:
        if (node.kind, node.text) not in (("number", "0"), ("number", "1")):
            return self._effects(node, is_subtracted)
        self.intercept = (node.text == "1") != is_subtracted
        return []

    def _subtract(
        self, effect: frozenset[int], effects: dict[frozenset[int], None], node: Node
    ) -> None:
        """Remove an effect from `effects`.

        As in R, removing an absent effect does nothing. But removing a single factor is an error
        if the model has some of its terms in another form, as in poly(x, 2) - x.
        """
        if effect in effects:
            del effects[effect]
        elif len(effect) == 1:
            factors = list(self._factors)
            singles = (factors[min(other)] for other in effects if len(other) == 1)
            if any(single.overlaps(factors[min(effect)]) for single in singles):
                cause = "the model has this in another form; subtract it as it was written there"
                raise node.error(cause)

    def _effects(self, node: Node, is_subtracted: bool) -> _Effects:
        if node.kind in ("name", "backquoted", "call"):
            return [self._single(factor_of(node, self._find))]
        if node.kind == ".":
            _require_few(len(self._dot), node)
            return [self._single(Factor(Name(column))) for column in self._dot]
        if node.kind == "brackets":
            return self._sum(node.operands[0], is_subtracted)
        if node.kind == "power":
            return self._power(node, is_subtracted)
        if node.kind in ("product", "interaction"):
            return self._product(node, is_subtracted)
        if node.kind == "number":
            raise node.error(
                "a number can only add or remove the intercept, as in - 1. Put arithmetic inside "
                f"I(). {BACK_QUOTES}"
            )
        if node.kind == "comparison":
            raise node.operators[0].error("put a comparison inside I(), as in I(x > 0)")
        culprit = node.operators[0] if node.operators else node
        raise culprit.error("expected a column, a function or a bracket")

    def _product(self, node: Node, is_subtracted: bool) -> _Effects:
        """Expand a product: a:b is the interaction alone, and a*b is a + b + a:b."""
        left = self._effects(node.operands[0], is_subtracted)
        lone_factors = _lone_factors(node.operands[0], left)
        for operator, operand in node.steps():
            if operator.kind == "/":
                raise operator.error(
                    f"write a quotient as I(a/b), and b within a as a + a:b. {BACK_QUOTES}"
                )
            right = self._effects(operand, is_subtracted)
            if twice := lone_factors & _lone_factors(operand, right):
                raise self._times_itself(min(twice), operand)
            lone_factors |= _lone_factors(operand, right)
            products = self._multiplied(left, right, operator)
            left = (
                _distinct(chain(left, right, products), operator)
                if operator.kind == "*"
                else products
            )
        return left

    def _times_itself(self, number: int, node: Node) -> FormulaError:
        """Return the error for a factor multiplied by itself, which R would silently drop."""
        name = spelled(list(self._factors)[number].expression)
        return node.error(f"{name} is multiplied by itself; to square a number, write {name}^2")

    def _power(self, node: Node, is_subtracted: bool) -> _Effects:
        """Expand the power of one factor, or a sum's interactions up to that order."""
        (base, exponent), (operator,) = node.operands, node.operators
        if base.kind in ("name", "backquoted", "call"):
            factor = factor_of(base, self._find)
            if factor.powers != (1,):
                raise operator.error("a categorical term or a poly() cannot be raised to a power")
            return [
                self._single(factor._replace(powers=(integer_power(exponent, factor.expression),)))
            ]
        crossed = effects = self._effects(base, is_subtracted)
        if len(effects) < 2 and not has_dot(base):
            # R would drop the power without a word.
            raise operator.error("to raise this to a power, write x^2 or I(…)^2")
        for _ in range(integer_power(exponent) - 1):
            crossed = self._multiplied(effects, crossed, operator)
        return crossed

    def _single(self, factor: Factor) -> frozenset[int]:
        return frozenset([self._factors.setdefault(factor, len(self._factors))])

    def _multiplied(self, left: _Effects, right: _Effects, operator: Node) -> _Effects:
        self._products += len(left) * len(right)
        if self._products > _MOST_PRODUCTS:
            raise operator.error(
                f"this is too large to expand; it multiplies over {_MOST_PRODUCTS:,} pairs of terms"
            )
        return _distinct((a | b for a in left for b in right), operator)


def names_in(formula: str) -> list[str]:
    """Return the names that a formula writes out, in their order, and each once."""
    parts = [part for tree in parse_formula(formula) for part in tree.walk()]
    # In raw=TRUE and the like, neither side is a column.
    keywords = {word for part in parts if part.kind == "relation" for word in part.walk()}
    names = (part for part in parts if part.kind in ("name", "backquoted") and part not in keywords)
    return list(dict.fromkeys(part.text for part in names))


def has_dot(node: Node) -> bool:
    """Tell whether a "." stands anywhere in this part of a formula."""
    return any(part.kind == "." for part in node.walk())


def _lone_factors(node: Node, effects: _Effects) -> frozenset[int]:
    """Return the factors of an operand that is a single effect, or else an empty set.

    They serve to refuse x*x. A sum is exempt, since (a + b)*(a + c) repeats a factor on purpose.
    """
    return effects[0] if len(effects) == 1 and not has_dot(node) else frozenset()


def _without_sign(node: Node) -> tuple[bool, Node]:
    """Return whether a minus stands before the summand, and the summand without it.

    The parser reads -a:b as (-a):b, as in arithmetic, but in a formula it means -(a:b).
    """
    if node.kind == "signed":
        is_negative, rest = _without_sign(node.operands[0])
        return is_negative != (node.text == "-"), rest
    if node.kind not in ("product", "interaction"):
        return False, node
    is_negative, first = _without_sign(node.operands[0])
    return is_negative, node._replace(operands=(first, *node.operands[1:]))


def _distinct(effects: Iterable[frozenset[int]], node: Node) -> _Effects:
    """Remove repeated effects, and refuse too many before all of them are made."""
    found: dict[frozenset[int], None] = {}
    for effect in effects:
        found[effect] = None
        _require_few(len(found), node)
    return list(found)


def _require_few(count: int, node: Node) -> None:
    if count > MAX_TERMS:
        raise node.error(f"this makes more terms than the limit of {MAX_TERMS}")
