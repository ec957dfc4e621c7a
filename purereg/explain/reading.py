"""From the caller's x and y to the problem to explain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..data.containers import Data, Values, name_of, reusable
from ..errors import DependentColumnsError, PureregError
from ..formula.request import Request
from ..linalg import Matrix, Vector
from ..model.accumulator import options_of, summed
from ..model.dependence import choices
from ..model.design_rows import design_rows
from ..model.rank_rule import RankRule
from ..model.regression import solved
from .notation import NumberStyle
from .problem import Problem

MAX_TERMS, MAX_CELLS = 30, 100_000


def read_problem(x: Data, y: Values, names: Iterable[str] | None, notes: Sequence[str]) -> Problem:
    """The exact fit goes first, so that bad data get the same refusals as they do there."""
    options = options_of(True, names, 1, (), name_of(y))
    x, y = reusable(x), list(y) if isinstance(y, Iterator) else y
    state = replace(summed(options, x, y, None), notes=tuple(notes))
    rows, terms = state.counts.observations, len(state.coding.terms)
    if terms > MAX_TERMS or rows * terms > MAX_CELLS:
        raise PureregError(
            f"{rows:,} rows of {terms} terms are too many to explain: the limits are {MAX_TERMS} "
            f"terms and {MAX_CELLS:,} numbers in X. Choose fewer, or use fit"
        )
    try:
        fit = solved(state, RankRule())
    except DependentColumnsError as error:
        # The other remedies are options that explain lacks.
        cause = str(error).removesuffix(f"; or {choices()}")
        raise DependentColumnsError(cause.partition("; or keep it, and give")[0]) from None
    table = design_rows(state, Request(x, y).read(state.design, state.levels))
    matrix, target = Matrix([Fraction(1), *row] for row in table.x), Vector(table.y)
    has_decimals = any(value.denominator > 1 for row in (*matrix, target) for value in row)
    return Problem(matrix, target, fit, NumberStyle(has_decimals))
