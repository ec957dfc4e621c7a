"""Design: an outline, with the kind of each of its columns known."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from ..data.cells import kind_of
from ..data.column import Kind, Levels, Use
from ..data.names import place
from ..data.source import Batch
from ..errors import PureregError
from ..support.caching import cached
from ..support.formatting import listed, quoted
from ..support.limits import MAX_LEVELS
from .evaluation import CALENDAR_ORDER
from .expression import (
    Call,
    Expression,
    Name,
    base_and_power,
    columns_of,
    days_of,
    gives_levels,
    shown,
)
from .factors import Factor
from .outline import Options, Outline, Specification, no_use_for_degree, require_few_terms
from .terms import Block, Powers, Term, power_of


@dataclass(frozen=True)
class Variable:
    """A column of the data that the terms are made from."""

    name: str
    kind: Kind
    order: tuple[str, ...] = ()
    """The levels as their owner ordered them, if not as they sort."""
    is_declared: bool = False
    """Whether it was declared categorical, so that any label will do."""


@dataclass(frozen=True)
class Design:
    """The only place that knows how terms are made from columns, for fitting and predicting."""

    outline: Outline
    variables: tuple[Variable, ...]

    @staticmethod
    def of(outline: Outline, first: Batch, is_named: bool = True) -> Design:
        """The design for data that begin with this batch."""
        uses = outline.uses
        variables = tuple(_variable(name, use, first, is_named) for name, use in uses.items())
        return _design_of(outline, variables)

    @cached
    def names(self) -> tuple[str, ...]:
        """Of the variables."""
        return tuple(variable.name for variable in self.variables)

    @property
    def target_name(self) -> str:
        return "y" if self.outline.target is None else shown(self.outline.target)

    @property
    def is_target_transformed(self) -> bool:
        return self.outline.target is not None and not isinstance(self.outline.target, Name)

    def dates_in_days(self) -> list[str]:
        """The date columns that some term takes as a number of days."""
        counted: set[Name] = set()
        for factor in self.outline.factors():
            if factor.powers:
                counted.update(days_of(factor.expression))
        return [v.name for v in self.variables if v.kind == "date" and Name(v.name) in counted]

    @cached
    def bases(self) -> dict[Expression, int]:
        """The expressions that terms are powers or levels of, each with its number."""
        distinct = dict.fromkeys(map(_base, self.outline.factors()))
        return {expression: number for number, expression in enumerate(distinct)}

    @cached
    def expressions(self) -> tuple[Expression, ...]:
        """The bases, by their numbers."""
        return tuple(self.bases)

    @cached
    def computed(self) -> tuple[int, ...]:
        """The numeric bases that are not simply columns."""
        numeric = {self.base_of(factor) for factor in self.outline.factors() if factor.powers}
        return tuple(
            base for base in sorted(numeric) if not isinstance(self.expressions[base], Name)
        )

    def base_of(self, factor: Factor) -> int:
        return self.bases[_base(factor)]

    @cached
    def categorical(self) -> dict[int, Sequence[str]]:
        """The bases that are taken as levels, each with its declared order."""
        orders = {Name(variable.name): variable.order for variable in self.variables}
        found: dict[int, Sequence[str]] = {}
        for factor in self.outline.factors():
            base = factor.expression
            if not factor.powers and isinstance(base, Call):
                found[self.bases[base]] = CALENDAR_ORDER.get(base.function, ())
            elif not factor.powers:
                found[self.bases[base]] = orders[base] if isinstance(base, Name) else ()
        return found

    @cached
    def blocks(self) -> tuple[Block, ...]:
        """All that is summed. The baselines are chosen later, so every level is in it.

        Each categorical base also has a block to itself, which tells what levels there are.
        """
        blocks = [Block((), (base,)) for base in self.categorical]
        for effect in self.outline.effects:
            categorical = sorted({self.base_of(factor) for factor in effect if not factor.powers})
            numeric = [factor for factor in effect if factor.powers]
            for powers in product(*(factor.powers for factor in numeric)):
                blocks.append(Block(self.powers(zip(numeric, powers)), tuple(categorical)))
        return tuple(dict.fromkeys(blocks))

    @cached
    def plain_terms(self) -> tuple[Term, ...]:
        """The slopes' terms, if they are just the variables, all numbers. Otherwise none."""
        plain = tuple((Factor(Name(v.name)),) for v in self.variables if v.kind == "number")
        return tuple(map(power_of, range(len(plain)))) if self.outline.effects == plain else ()

    @cached
    def contrasted(self) -> tuple[frozenset[Factor], ...]:
        """For each effect, the categorical factors whose baseline has no term, by R's rule.

        A baseline is left out if an earlier effect holds all the other factors, and so stands in
        for it. With no intercept, the first categorical factor of all keeps its baseline.
        """
        has_constant = self.outline.intercept
        earlier: list[frozenset[Factor]] = [frozenset()]
        found = []
        for effect in self.outline.effects:
            factors = frozenset(effect)
            categorical = [factor for factor in effect if not factor.powers]
            if categorical and not has_constant:
                categorical, has_constant = categorical[1:], True
            contrasted = [f for f in categorical if _is_within(factors - {f}, earlier)]
            found.append(frozenset(contrasted))
            earlier.append(factors)
        return tuple(found)

    def require_small(self, level_counts: Mapping[int, int]) -> None:
        """Refuse too many levels or terms, by counting rather than by making them."""
        for expression, base in self.bases.items():
            if level_counts.get(base, 0) > MAX_LEVELS:
                subject = self.place(expression)
                raise PureregError(f"{subject} has more levels than the limit of {MAX_LEVELS}")

        def choices(factor: Factor, contrasted: frozenset[Factor]) -> int:
            if factor.powers:
                return len(factor.powers)
            levels = level_counts.get(self.base_of(factor), 1)
            return levels - 1 if factor in contrasted and levels > 1 else levels

        count = int(self.outline.intercept)
        for effect, contrasted in zip(self.outline.effects, self.contrasted):
            count += math.prod(choices(factor, contrasted) for factor in effect)
        require_few_terms(count)

    def is_consistent(self) -> bool:
        """Whether the variables are just those that the effects use, with text used as levels."""
        uses = self.outline.uses
        text = [variable.name for variable in self.variables if variable.kind == "text"]
        as_numbers = (f for f in self.outline.factors() if f.powers)
        return (
            tuple(uses) == self.names
            and all(uses[name] == "levels" for name in text)
            and not any(gives_levels(factor.expression) for factor in as_numbers)
        )

    def powers(self, chosen: Iterable[tuple[Factor, int]]) -> Powers:
        """The product of these factors, each at one of its powers."""
        total: Counter[int] = Counter()
        for factor, power in chosen:
            base, inner = base_and_power(factor.expression)
            total[self.bases[base]] += inner * power
        return tuple(sorted(total.items()))

    def place(self, expression: Expression) -> str:
        """How a message refers to a column of the design, or to an expression."""
        if isinstance(expression, Name) and expression.column in self.names:
            return place(expression.column, self.names)
        return shown(expression)

    def difference(self, other: Design) -> str | None:
        """What keeps two designs' sums from being combined, if anything."""
        mine, theirs = self.outline, other.outline
        if self._coded_variables != other._coded_variables:
            return f"different columns: {self._described()} and {other._described()}"
        if (_summed_effects(mine), mine.intercept) != (_summed_effects(theirs), theirs.intercept):
            return "different terms, degrees or intercepts"
        # A y that was given without a name may be any plain column.
        are_plain = not self.is_target_transformed and not other.is_target_transformed
        if mine.target != theirs.target and not (
            are_plain and None in (mine.target, theirs.target)
        ):
            return f"different targets: {self.target_name} and {other.target_name}"
        # Without a formula, weights too may have been given without their name.
        are_known = all(each.weights or each.formula for each in (mine, theirs))
        if are_known and mine.weights != theirs.weights:
            names = (shown(each.weights) if each.weights else "none" for each in (mine, theirs))
            return f"different weights: {' and '.join(names)}"
        return None

    def merged(self, other: Design, verb: str) -> Design:
        """The design of two sets of sums that are to be combined."""
        if self is other:
            return self
        if difference := self.difference(other):
            remedy = "; `remove` reads rows as these moments do" if verb == "subtract" else ""
            raise PureregError(f"cannot {verb} moments of {difference}{remedy}")
        mine, theirs = self.outline, other.outline
        target, weights = mine.target or theirs.target, mine.weights or theirs.weights
        outline = replace(mine, target=target, weights=weights)
        return self if outline == mine else Design(outline, self.variables)

    def could_come_from(self, specification: Specification) -> bool:
        """Whether the specification would have given this design for the same columns."""
        own = self.outline
        columns = list(self.names)
        if not isinstance(specification, Options):
            columns += columns_of(own.target) + columns_of(own.weights)
        try:
            outline = specification.outline(list(dict.fromkeys(columns)))
        except PureregError:
            return False
        return self.difference(Design(_settled(outline, self.variables), self.variables)) is None

    @cached
    def _coded_variables(self) -> list[tuple[object, ...]]:
        """Whether a column was declared categorical makes no difference to its sums."""
        return [(variable.name, variable.kind, variable.order) for variable in self.variables]

    def _described(self) -> str:
        def described(variable: Variable) -> str:
            order = f", in the order {listed(variable.order, 4)}" if variable.order else ""
            return f"{quoted(variable.name)} ({variable.kind}{order})"

        return listed(map(described, self.variables))


def _variable(name: str, use: Use, first: Batch, is_named: bool) -> Variable:
    cells = first.columns[name]
    if use != "quantity" and isinstance(cells, Levels):
        return Variable(name, "text", cells.order, is_declared=True)
    if use == "levels":
        return Variable(name, "text", is_declared=True)
    kind = kind_of(cells)
    # In bare rows, text is taken for a mistake. Converting it to numbers then refuses it.
    if kind == "text" and (use == "quantity" or not is_named):
        return Variable(name, "number")
    return Variable(name, kind)


@lru_cache(maxsize=16)
def _design_of(outline: Outline, variables: tuple[Variable, ...]) -> Design:
    """Remembered, with all that it has worked out, for the next fit or batch of this shape."""
    design = Design(_settled(outline, variables), variables)
    if outline.has_degree and not design.outline.has_degree:
        raise no_use_for_degree()
    design.require_small({})
    return design


def _settled(outline: Outline, variables: Sequence[Variable]) -> Outline:
    """With text taken as levels. Then g and factor(g) are one factor."""
    text = {Name(variable.name) for variable in variables if variable.kind == "text"}
    if not text:
        return outline

    def settled(factor: Factor) -> Factor:
        if factor.expression not in text:
            return factor
        return replace(factor, powers=(), is_from_degree=False)

    effects = (tuple(dict.fromkeys(map(settled, effect))) for effect in outline.effects)
    return replace(outline, effects=tuple(dict.fromkeys(effects)))


def _is_within(factors: frozenset[Factor], effects: Iterable[frozenset[Factor]]) -> bool:
    return any(factors <= effect for effect in effects)


def _summed_effects(outline: Outline) -> list[list[Factor]]:
    """Where a power came from makes no difference to the sums."""
    return [[replace(f, is_from_degree=False) for f in effect] for effect in outline.effects]


def _base(factor: Factor) -> Expression:
    return base_and_power(factor.expression)[0] if factor.powers else factor.expression
