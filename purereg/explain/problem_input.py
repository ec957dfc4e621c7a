"""This module turns the x and y that are given to `explain` into a checked `Problem`."""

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
    """The problem for these data. They are fitted first, so bad data fail as they do in `fit`."""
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
        # Drop the remedies after "; or", which name options that `explain` lacks. Keep any note
        # that follows them.
        raise DependentColumnsError(
            re.sub(r"; or (?:keep it|\S*dependent)[^.]*", "", str(error))
        ) from None
    table = design_rows(state, read(state, Given(x, y), with_target=True, with_weights=False))
    matrix, target = Matrix([Fraction(1), *row] for row in table.x), Vector(table.y)
    has_decimals = any(value.denominator > 1 for row in (*matrix, target) for value in row)
    return Problem(matrix, target, fit, NumberStyle(has_decimals))
