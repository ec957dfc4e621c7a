"""The columns that a fitted model needs of a file."""

from __future__ import annotations

from collections.abc import Collection

from ..data.column import Use
from ..errors import PureregError
from ..formula.expression import Expression, Name, columns_of
from ..model import Fit
from ..model.fit_statistics import state_of
from ..table.options import Precedent


def target_of(model: Fit) -> Expression:
    """A model that was given y apart from its columns looks for a column named y."""
    outline = state_of(model).design.outline
    target = outline.target or Name("y")
    if outline.formula is None and any(
        Name(variable.name) == target for variable in state_of(model).design.variables
    ):
        raise PureregError(f"the model has a predictor with its target's name, {model.target}")
    return target


def weights_of(model: Fit) -> Expression | None:
    """The same for the weights, if they matter."""
    own = state_of(model).design.outline.weights
    return (own or Name("weights")) if state_of(model).counts.weighted_rows else None


def uses_of(model: Fit, *others: Expression | None) -> dict[str, Use]:
    """The model's variables, as it knows them, and the columns of these other expressions."""
    uses: dict[str, Use] = {}
    for variable in state_of(model).design.variables:
        uses[variable.name] = "levels" if variable.kind == "text" else variable.kind
    for expression in others:
        for column in columns_of(expression):
            uses.setdefault(column, "number" if isinstance(expression, Name) else "quantity")
    return uses


def precedent_of(model: Fit) -> Precedent:
    """What lets a file be read as the fitted one was."""
    state = state_of(model)
    levels: dict[str, Collection[str]] = {}
    for variable in state_of(model).design.variables:
        is_text = variable.kind == "text"
        levels[variable.name] = (
            frozenset(state.levels[state.design.bases[Name(variable.name)]]) if is_text else ()
        )
    return Precedent(state.conventions, levels)
