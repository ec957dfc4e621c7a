"""This module writes out X and y as Fractions, for `verify`, `explain` and `check --data`."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ..data.batch import Batch
from ..data.source import File
from ..formula.columns import term_columns
from ..formula.spec import ModelSpec
from ..formula.terms import ONE
from ..table.file_source import open_file
from ..table.options import Reading
from .intake import Given, first_state, read
from .state import State, require_state


class DesignRows(NamedTuple):
    names: list[str]
    """These are the names of the columns of x."""
    x: list[list[Fraction]]
    """This holds X by rows, without the column of ones."""
    y: list[Fraction]
    weights: list[Fraction] | None
    intercept: bool


def design_rows(state: State, batches: Iterable[Batch]) -> DesignRows:
    """Return the rows of weight above 0, with a column for each term but the intercept."""
    names = {term: name for term, name in state.coding.names.items() if term != ONE}
    zero = Fraction(0)
    x: list[list[Fraction]] = []
    y: list[Fraction] = []
    weights: list[Fraction] = []
    for batch in filter(len, (each.counted() for each in batches)):
        columns = term_columns(state.design, batch, state.levels)
        for i in range(len(batch)):
            row = {term: column[i] for term, column in columns.numeric.items()}
            row.update({split.keys[split.codes[i]]: split.values[i] for split in columns.splits})
            x.append([row.get(term, zero) for term in names])
        y += batch.target or ()
        weights += batch.weights or ()
    return DesignRows(list(names.values()), x, y, weights or None, state.design.intercept)


def read_design(file: File, spec: ModelSpec, reading: Reading) -> DesignRows:
    """Return the rows that `fit_file` would fit. Dependent columns are no error."""
    with open_file(file, spec.mentioned, reading) as source:
        source.is_read_again = True
        state = require_state(first_state(spec, source))
        state.require_rows()
        return design_rows(state, read(state, Given(source), with_target=True, with_weights=True))
