"""This module defines a design, which is a model's effects with the kind of each column.

An effect is one product of factors in the expanded formula. So a*b has three: a, b and a:b.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..data.column import Variable
from ..data.kinds import Use, strictest
from ..data.names import folded, place
from ..data.selection import require_few_terms
from ..errors import PureregError
from ..support.caching import cached
from ..support.formatting import listed, quoted
from ..support.limits import MAX_LEVELS
from .expansion import names_in
from .expression import (
    Expression,
    Name,
    base_and_power,
    columns_of,
    days_of,
    function_of,
    gives_levels,
    shown,
    use_in,
)
from .expression_values import CALENDAR_ORDER
from .factors import Effect, Factor
from .terms import Powers, Term, TermGroup, power_of


@dataclass(frozen=True)
class Design:
    """A design says how terms are made from columns, both for fitting and for predicting."""

    effects: tuple[Effect, ...]
    intercept: bool
    target: Expression | None = None
    """The target is None if y was a separate argument that had no name."""
    weights: Expression | None = None
    formula: str | None = None
    """This is the formula as it was written, if there was one."""
    variables: tuple[Variable, ...] = ()
    """These are the predictors' columns. `with_variables` adds them once their kinds are known."""

    def factors(self) -> Iterator[Factor]:
        return (factor for effect in self.effects for factor in effect)

    @cached
    def uses(self) -> Mapping[str, Use]:
        """Return the predictors' columns, in order of appearance, and what each must be."""
        return strictest(
            (column, _use(factor, column))
            for factor in self.factors()
            for column in columns_of(factor.expression)
        )

    def with_variables(self, variables: tuple[Variable, ...]) -> Design:
        """Return the design with text taken as levels. Then g and factor(g) are one factor."""
        text = {Name(variable.name) for variable in variables if variable.kind == "text"}

        def settled(factor: Factor) -> Factor:
            is_text = factor.expression in text
            return factor._replace(powers=(), is_from_degree=False) if is_text else factor

        effects = (tuple(dict.fromkeys(map(settled, effect))) for effect in self.effects)
        return replace(self, effects=tuple(dict.fromkeys(effects)), variables=variables)

    @cached
    def names(self) -> tuple[str, ...]:
        """Return the names of the variables."""
        return tuple(variable.name for variable in self.variables)

    @property
    def columns(self) -> list[str]:
        """Return the names of the variables, and of the target's and the weights' columns."""
        return [*self.names, *columns_of(self.target), *columns_of(self.weights)]

    @property
    def target_name(self) -> str:
        return "y" if self.target is None else shown(self.target)

    @property
    def is_target_transformed(self) -> bool:
        return self.target is not None and not isinstance(self.target, Name)

    def dates_in_days(self) -> list[str]:
        """Return the date columns that some term takes as a number of days."""
        counted: set[Name] = set()
        for factor in self.factors():
            if factor.powers:
                counted.update(days_of(factor.expression))
        return [v.name for v in self.variables if v.kind == "date" and Name(v.name) in counted]

    @cached
    def bases(self) -> dict[Expression, int]:
        """Number the bases, which are the expressions that terms are powers or levels of."""
        distinct = dict.fromkeys(map(_base, self.factors()))
        return {expression: number for number, expression in enumerate(distinct)}

    @cached
    def expressions(self) -> tuple[Expression, ...]:
        """Return the bases, by their numbers."""
        return tuple(self.bases)

    @cached
    def computed(self) -> tuple[int, ...]:
        """Return the numeric bases that are not simply columns."""
        numeric = {self.base_of(factor) for factor in self.factors() if factor.powers}
        return tuple(
            base for base in sorted(numeric) if not isinstance(self.expressions[base], Name)
        )

    def base_of(self, factor: Factor) -> int:
        return self.bases[_base(factor)]

    @cached
    def categorical(self) -> dict[int, Sequence[str]]:
        """Return the bases that are taken as levels, each with its declared order."""
        orders = {Name(variable.name): variable.order for variable in self.variables}
        found: dict[int, Sequence[str]] = {}
        for factor in self.factors():
            base = factor.expression
            if not factor.powers:
                in_calendar = CALENDAR_ORDER.get(function_of(base) or "", ())
                found[self.bases[base]] = orders[base] if isinstance(base, Name) else in_calendar
        return found

    def is_by_value(self, base: int) -> bool:
        """Tell whether a categorical base's labels are compared by value, so that 4 is 4.0."""
        return self.expressions[base] not in self._levels_as_written

    @cached
    def _levels_as_written(self) -> set[Expression]:
        return {Name(v.name) for v in self.variables if v.kind == "text" and not v.is_by_value}

    @cached
    def groups(self) -> tuple[TermGroup, ...]:
        """Return the groups of terms whose columns go into the sums of products.

        The groups hold every level, because baselines are chosen later.

        Each categorical base also has a group to itself, which tells what levels there are.
        """
        groups = [TermGroup((), (base,)) for base in self.categorical]
        for effect in self.effects:
            groups += self.groups_of(effect)
        return tuple(dict.fromkeys(groups))

    def groups_of(self, effect: Effect) -> Iterator[TermGroup]:
        """Yield a term group for each choice of the powers of the effect's numeric factors."""
        categorical = sorted({self.base_of(factor) for factor in effect if not factor.powers})
        numeric = [factor for factor in effect if factor.powers]
        for powers in product(*(factor.powers for factor in numeric)):
            yield TermGroup(self.powers(zip(numeric, powers)), tuple(categorical))

    @cached
    def takes_bare_rows(self) -> bool:
        """Tell whether a row without names has only one meaning.

        A formula's variables stand in R's order of terms, which may not be the order as written.
        """
        if self.formula is None:
            return True
        own = dict.fromkeys(map(folded, self.names))
        written = [name for name in map(folded, names_in(self.formula)) if name in own]
        return not written or written == list(own)  # A "." alone has the order of the data.

    @cached
    def is_additive(self) -> bool:
        """Tell whether the model is a plain sum of its variables, such as a + b + g.

        Each must be a number, or text whose levels are compared as they are written.
        """
        factors = (Factor(Name(v.name), () if v.kind == "text" else (1,)) for v in self.variables)
        are_plain = not any(v.kind == "date" or v.is_by_value for v in self.variables)
        are_the_effects = self.effects == tuple((factor,) for factor in factors)
        return bool(self.effects) and are_plain and are_the_effects and self.takes_bare_rows

    @cached
    def plain_terms(self) -> tuple[Term, ...]:
        """Return each variable's term if the model is a plain sum of numeric variables, or ()."""
        is_plain = self.is_additive and not self.categorical
        return tuple(map(power_of, range(len(self.variables)))) if is_plain else ()

    @cached
    def contrasted(self) -> tuple[frozenset[Factor], ...]:
        """Return each effect's categorical factors whose baseline has no term, by R's rule.

        A factor's baseline is left out if its effect has no other factors, or if an earlier effect
        holds them all. With no intercept, the model's first categorical factor keeps its baseline.
        """
        has_constant = self.intercept
        earlier: list[frozenset[Factor]] = [frozenset()]
        found = []
        for effect in self.effects:
            factors = frozenset(effect)
            categorical = [factor for factor in effect if not factor.powers]
            if categorical and not has_constant:
                categorical, has_constant = categorical[1:], True
            contrasted = [f for f in categorical if _is_within(factors - {f}, earlier)]
            found.append(frozenset(contrasted))
            earlier.append(factors)
        return tuple(found)

    def require_small(self, level_counts: Mapping[int, int]) -> None:
        """Refuse too many levels or terms. The terms are counted without being made."""
        for expression, base in self.bases.items():
            if level_counts.get(base, 0) > MAX_LEVELS:
                subject = self.place(expression)
                raise PureregError(f"{subject} has more levels than the limit of {MAX_LEVELS}")

        def choices(factor: Factor, contrasted: frozenset[Factor]) -> int:
            if factor.powers:
                return len(factor.powers)
            levels = level_counts.get(self.base_of(factor), 1)
            return levels - 1 if factor in contrasted and levels > 1 else levels

        count = int(self.intercept)
        for effect, contrasted in zip(self.effects, self.contrasted):
            count += math.prod(choices(factor, contrasted) for factor in effect)
        require_few_terms(count)

    def is_consistent(self) -> bool:
        """Tell whether the variables are just those that the effects use, with text as levels."""
        uses = self.uses
        text = [variable.name for variable in self.variables if variable.kind == "text"]
        as_numbers = (f for f in self.factors() if f.powers)
        return (
            tuple(uses) == self.names
            and all(uses[name] == "levels" for name in text)
            and not any(gives_levels(factor.expression) for factor in as_numbers)
        )

    def powers(self, chosen: Iterable[tuple[Factor, int]]) -> Powers:
        """Return the product of these factors, each at one of its powers."""
        total: Counter[int] = Counter()
        for factor, power in chosen:
            base, inner = base_and_power(factor.expression)
            total[self.bases[base]] += inner * power
        return tuple(sorted(total.items()))

    def place(self, expression: Expression) -> str:
        """Return the words by which a message refers to a column or to an expression."""
        if isinstance(expression, Name) and expression.column in self.names:
            return place(expression.column, self.names)
        return shown(expression)

    def difference(self, other: Design) -> str | None:
        """Return the reason why two designs' sums cannot be combined, or None if they can."""
        if self._coded_variables != other._coded_variables:
            return f"different columns: {self._described()} and {other._described()}"
        if (_summed_effects(self), self.intercept) != (_summed_effects(other), other.intercept):
            return "different terms, degrees, baselines or intercepts"
        # A y that was given without a name may be any plain column.
        are_plain = not self.is_target_transformed and not other.is_target_transformed
        if self.target != other.target and not (are_plain and None in (self.target, other.target)):
            return f"different targets: {self.target_name} and {other.target_name}"
        # Without a formula, weights too may have been given without their name.
        are_known = all(each.weights or each.formula for each in (self, other))
        if are_known and self.weights != other.weights:
            names = (shown(each.weights) if each.weights else "none" for each in (self, other))
            return f"different weights: {' and '.join(names)}"
        return None

    def merged(self, other: Design, verb: str) -> Design:
        """Return the design of two sets of sums that are to be combined."""
        if self is other:
            return self
        if difference := self.difference(other):
            remedy = "; to take rows out, pass them to `remove`" if verb == "subtract" else ""
            raise PureregError(f"cannot {verb} moments of {difference}{remedy}")
        # Labels that were text on either side stay as they are written.
        variables = tuple(
            mine._replace(is_by_value=mine.is_by_value and theirs.is_by_value)
            for mine, theirs in zip(self.variables, other.variables)
        )
        target, weights = self.target or other.target, self.weights or other.weights
        both = replace(self, target=target, weights=weights, variables=variables)
        return self if both == self else both

    @cached
    def _coded_variables(self) -> list[tuple[object, ...]]:
        """Return what the sums depend on in each variable: its name, its kind and its order."""
        return [(variable.name, variable.kind, variable.order) for variable in self.variables]

    def _described(self) -> str:
        def described(variable: Variable) -> str:
            order = f", in the order {listed(variable.order, 4)}" if variable.order else ""
            return f"{quoted(variable.name)} ({variable.kind}{order})"

        return listed(map(described, self.variables))


def _use(factor: Factor, column: str) -> Use:
    if not isinstance(factor.expression, Name):
        return use_in(factor.expression, column)
    if not factor.powers:
        return "levels"
    return "anything" if factor.powers == (1,) or factor.is_from_degree else "quantity"


def _is_within(factors: frozenset[Factor], effects: Iterable[frozenset[Factor]]) -> bool:
    return any(factors <= effect for effect in effects)


def _summed_effects(design: Design) -> list[list[Factor]]:
    """Return the effects with `is_from_degree` cleared, since it does not change the sums."""
    return [[f._replace(is_from_degree=False) for f in effect] for effect in design.effects]


def _base(factor: Factor) -> Expression:
    return base_and_power(factor.expression)[0] if factor.powers else factor.expression
