"""X and y written out as Fractions, for the parts that work row by row."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ..formula.columns import term_columns
from ..formula.observations import Observations
from ..formula.terms import ONE
from .state import State


class DesignRows(NamedTuple):
    names: list[str]
    """Of the columns of x."""
    x: list[list[Fraction]]
    """By rows, without the column of ones."""
    y: list[Fraction]
    weights: list[Fraction] | None
    intercept: bool


def design_rows(state: State, batches: Iterable[Observations]) -> DesignRows:
    """The rows of weight above 0, with a column for each of the state's terms."""
    names = {term: name for term, name in state.coding.names.items() if term != ONE}
    x: list[list[Fraction]] = []
    y: list[Fraction] = []
    weights: list[Fraction] = []
    for observations in filter(len, (each.counted() for each in batches)):
        columns = term_columns(state.design, observations, state.levels)
        for i in range(len(observations)):
            row = {term: column[i] for term, column in columns.whole.items()}
            row.update({split.keys[split.codes[i]]: split.values[i] for split in columns.splits})
            x.append([row.get(term, Fraction(0)) for term in names])
        y += observations.target or ()
        weights += observations.weights or ()
    return DesignRows(list(names.values()), x, y, weights or None, state.design.outline.intercept)
