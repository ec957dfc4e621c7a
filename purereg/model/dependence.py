"""This module describes a linear dependence among the columns in words."""

from __future__ import annotations

from collections.abc import Sequence

from ..exact.rank import Dependence
from ..formula.expression import Name
from ..formula.terms import ONE, Term, power_of
from ..support.caller import option
from ..support.formatting import linear_combination
from .state import State


def choices() -> str:
    """Return the other ways to deal with dependent columns."""
    drop, shortest = option("dependent", "drop"), option("dependent", "min-norm")
    return f"{drop} leaves out later columns, and {shortest} takes the smallest solution"


def instead_of_own_ones(state: State, dependence: Dependence) -> str:
    """Return advice on keeping a column of ones that repeats the intercept, if there is one."""
    relation = {state.coding.terms[j]: dependence.factors[j] for j in dependence.main}
    if relation != {ONE: 1}:
        return ""
    remedy = 'a formula that ends in "- 1"' if state.design.formula else option("intercept", False)
    return f", since the intercept has its own ones; or keep it, and give {remedy}"


def describe(state: State, dependence: Dependence) -> str:
    """Say which column depends on which others, and by what relation."""
    names, terms = state.coding.names, state.coding.terms
    term = terms[dependence.column]
    others = {terms[j]: dependence.factors[j] for j in dependence.main}
    parts = [(factor, None if other == ONE else names[other]) for other, factor in others.items()]
    relation = linear_combination(parts)
    nearly = " to within rounding" if dependence.RSS else ""
    return f"{_cause(state, term, list(others))}{nearly}: {names[term]} = {relation}"


def _cause(state: State, term: Term, others: Sequence[Term]) -> str:
    design = state.design
    expressions = design.expressions
    subject = f"term {state.coding.names[term]}"
    for base, expression in enumerate(expressions):
        if term == power_of(base) and isinstance(expression, Name):
            subject = design.place(expression)
    groups = {other.group for other in others if other != ONE}
    if not groups:
        is_zero = term.levels and not others
        return f"{subject} is 0 in every row" if is_zero else f"{subject} is constant"
    is_among_levels = all(not b.powers and len(b.categorical) == 1 for b in {term.group, *groups})
    if is_among_levels and len(groups - {term.group}) == 1:
        (other,) = groups - {term.group}
        own, earlier = (design.place(expressions[b.categorical[0]]) for b in (term.group, other))
        return f"{own} overlaps with {earlier}, as when the levels of one nest in the other"
    return f"{subject} is a linear combination of earlier columns"
