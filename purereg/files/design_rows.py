"""A file's design matrix, whole, for handing to another solver."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import reduce
from operator import add
from typing import TYPE_CHECKING

from ..formula.design import Design
from ..formula.observations import observe
from ..model.design_rows import DesignRows, design_rows
from ..model.state import State
from ..table.options import Reading, ReadingOptions
from ..table.sheet import Path
from .choice import ModelChoice

if TYPE_CHECKING:
    from typing import Unpack


def read_design(
    path: Path,
    formula: str | None = None,
    *,
    target: str | None = None,
    features: Sequence[str] | None = None,
    exclude: Collection[str] = (),
    categorical: Collection[str] = (),
    degree: int = 1,
    intercept: bool = True,
    weights: str | None = None,
    **reading: Unpack[ReadingOptions],
) -> DesignRows:
    """The rows that `fit_file` would fit with these options. Dependent columns are no error."""
    choice = ModelChoice(
        formula, target, features, exclude, categorical, degree, intercept, weights
    )
    with choice.open(path, Reading(**reading)) as (outline, reader):
        batches = list(reader.batches(reader.names))
    design = Design.of(outline, batches[0])
    observed = [observe(design, batch, {}, outline.target, outline.weights) for batch in batches]
    state = reduce(add, (State.of(design, observations) for observations in observed))
    state.require_rows()
    return design_rows(state, observed)
