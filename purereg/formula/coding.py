"""This module lists and names a design's terms by R's rules, once its levels are known."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..data.levels import value_of
from ..data.names import hint
from ..errors import PureregError
from ..support.formatting import quoted
from .design import Design
from .expression import Expression, Name, back_quoted, has_operator, shown, spelled
from .factors import Effect, Factor
from .terms import ONE, KnownLevels, Term


class Coded(NamedTuple):
    """This record holds an effect, with those of its terms that no earlier effect gave.

    An effect is one part of the expanded formula, such as a or a:b."""

    effect: Effect
    name: str
    terms: Sequence[Term]


class Coding:
    """A coding lists a design's terms.

    `two_valued` lists the bases (see `Design.bases`) that have at most two values. The option
    `degree` adds no powers of them.
    """

    def __init__(self, design: Design, levels: KnownLevels, two_valued: Collection[int]) -> None:
        self._design = design
        self._levels = levels
        self._two_valued = two_valued
        self.names: dict[Term, str] = {ONE: "intercept"} if design.intercept else {}
        """This maps every term, in order, to its name. Two terms may have the same name."""
        self.other_names: dict[Term, Sequence[str]] = {ONE: ["(Intercept)"]}
        """This maps each term to the other ways in which a user may write it."""
        self.baselines: dict[str, None] = {}
        """These are the names of the levels that others are measured against."""
        self.unpowered: list[str] = []
        """These are the names of the columns that `degree` skipped."""
        self.effects: list[Coded] = []
        for effect, contrasted in zip(design.effects, design.contrasted):
            self._add(effect, contrasted)
        self.terms = tuple(self.names)

    def _add(self, effect: Effect, contrasted: Collection[Factor]) -> None:
        choices = [self._choices(factor, factor in contrasted) for factor in effect]
        terms = []
        # In R's order, the first factor changes fastest.
        for backwards in product(*reversed(choices)):
            chosen = list(zip(effect, reversed(backwards)))
            term = self._term(chosen)
            if term not in self.names:
                self.names[term] = ":".join(_name(*each) for each in chosen)
                self.other_names[term] = _other_names(chosen)
                terms.append(term)
        name = ":".join(_effect_name(factor, each) for factor, each in zip(effect, choices))
        self.effects.append(Coded(effect, name, terms))

    def _choices(self, factor: Factor, is_contrasted: bool) -> Sequence[int | str]:
        """Return the factor's powers, or the levels that get a term."""
        base = self._design.base_of(factor)
        if factor.is_from_degree and base in self._two_valued:
            self.unpowered.append(shown(factor.expression))
            return (1,)
        if factor.powers:
            return factor.powers
        levels = self._levels[base]
        baseline = _baseline(factor, levels, self._design.is_by_value(base))
        # A lone level keeps its term, to be refused as constant rather than vanish.
        if not is_contrasted or len(levels) == 1:
            return [baseline, *(level for level in levels if level != baseline)]
        self.baselines[_name(factor, baseline)] = None
        return [level for level in levels if level != baseline]

    def _term(self, chosen: Sequence[tuple[Factor, int | str]]) -> Term:
        design = self._design
        powers = design.powers((factor, k) for factor, k in chosen if isinstance(k, int))
        levels = {design.base_of(factor): k for factor, k in chosen if isinstance(k, str)}
        return Term(powers, tuple(sorted(levels.items())))


@lru_cache(maxsize=16)
def fixed_coding(design: Design) -> Coding:
    """Return the coding of a design whose terms do not depend on the rows."""
    return Coding(design, {}, ())


def _baseline(factor: Factor, levels: Sequence[str], is_by_value: bool) -> str:
    if factor.baseline is None:
        return levels[0]
    if factor.baseline in levels:
        return factor.baseline
    same_value = [level for level in levels if value_of(level) == value_of(factor.baseline)]
    if is_by_value and same_value:
        return same_value[0]
    raise PureregError(
        f"the baseline {quoted(factor.baseline)} is not a level of {shown(factor.expression)}; "
        f"{hint(factor.baseline, levels)}"
    )


def _name(factor: Factor, choice: int | str) -> str:
    name = _operand(factor.expression)
    if isinstance(choice, str):
        return f"{name}[{choice}]"
    return name if choice == 1 else f"{name}^{choice}"


def _other_names(chosen: Sequence[tuple[Factor, int | str]]) -> list[str]:
    """Return a term's other spellings: as in a formula, or with its two factors swapped."""
    if len(chosen) == 2:
        return [f"{_name(*chosen[1])}:{_name(*chosen[0])}"]
    (factor, choice), *others = chosen
    if others or not isinstance(factor.expression, Name):
        return []
    column = back_quoted(factor.expression.column)
    if isinstance(choice, str):
        return [f"{column}[{choice}]"]
    return [column] if choice == 1 else [f"{column}^{choice}", f"I({_name(factor, choice)})"]


def _effect_name(factor: Factor, choices: Sequence[int | str]) -> str:
    if not factor.powers:
        return _operand(factor.expression)
    if len(choices) == 1:
        return _name(factor, choices[0])
    return f"poly({shown(factor.expression)}, {len(choices)})"


def _operand(expression: Expression) -> str:
    return f"I({spelled(expression)})" if has_operator(expression) else shown(expression)
