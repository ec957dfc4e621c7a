"""From the caller's x and y to the problem to explain."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ..data.containers import Data, Values, name_of, reusable
from ..errors import DependentColumnsError, PureregError
from ..formula.spec import ModelSpec
from ..linalg import Matrix, Vector
from ..model.design_rows import design_rows
from ..model.fitting import state_of_rows
from ..model.intake import Given, read
from ..model.rank_rule import RankRule
from ..model.regression import solved
from .notation import NumberStyle
from .problem import Problem

MAX_TERMS, MAX_CELLS = 30, 100_000


def read_problem(x: Data, y: Values, names: Iterable[str] | None, notes: Sequence[str]) -> Problem:
    """The exact fit goes first, so that bad data get the same refusals as they do there."""
    spec = ModelSpec.of(target=name_of(y), features=names)
    x, y = reusable(x), list(y) if isinstance(y, Iterator) else y
    state = replace(state_of_rows(spec, Given(x, y)), notes=tuple(notes))
    rows, terms = state.counts.observations, len(state.coding.terms)
    if terms > MAX_TERMS or rows * terms > MAX_CELLS:
        raise PureregError(
            f"{rows:,} rows of {terms} terms are too many to explain: the limits are {MAX_TERMS} "
            f"terms and {MAX_CELLS:,} numbers in X. Choose fewer, or use fit"
        )
    try:
        fit = solved(state, RankRule())
    except DependentColumnsError as error:
        # The remedies after "; or" are options that explain lacks. A note on lost rows may follow.
        raise DependentColumnsError(
            re.sub(r"; or (?:keep it|\S*dependent)[^.]*", "", str(error))
        ) from None
    table = design_rows(state, read(state, Given(x, y), with_target=True, with_weights=False))
    matrix, target = Matrix([Fraction(1), *row] for row in table.x), Vector(table.y)
    has_decimals = any(value.denominator > 1 for row in (*matrix, target) for value in row)
    return Problem(matrix, target, fit, NumberStyle(has_decimals))
