"""The columns that a fitted model needs of a file."""

from __future__ import annotations

from collections.abc import Collection

from ..data.column import Use
from ..errors import PureregError
from ..formula.expression import Expression, Name, columns_of
from ..model import Fit
from ..table.options import Precedent


def target_of(model: Fit) -> Expression:
    """A model that was given y apart from its columns looks for a column named y."""
    outline = model.recipe.state.design.outline
    target = outline.target or Name("y")
    if outline.formula is None and any(
        Name(variable.name) == target for variable in model.variables
    ):
        raise PureregError(f"the model has a predictor with its target's name, {model.target}")
    return target


def weights_of(model: Fit) -> Expression | None:
    """The same for the weights, if they matter."""
    own = model.recipe.state.design.outline.weights
    return (own or Name("weights")) if model.is_weighted else None


def uses_of(model: Fit, *others: Expression | None) -> dict[str, Use]:
    """The model's variables, as it knows them, and the columns of these other expressions."""
    uses: dict[str, Use] = {}
    for variable in model.variables:
        uses[variable.name] = "levels" if variable.kind == "text" else variable.kind
    for expression in others:
        for column in columns_of(expression):
            uses.setdefault(column, "number" if isinstance(expression, Name) else "quantity")
    return uses


def precedent_of(model: Fit) -> Precedent:
    """What lets a file be read as the fitted one was."""
    state = model.recipe.state
    levels: dict[str, Collection[str]] = {}
    for variable in model.variables:
        is_text = variable.kind == "text"
        levels[variable.name] = (
            frozenset(state.levels[state.design.bases[Name(variable.name)]]) if is_text else ()
        )
    return Precedent(model.recipe.conventions, levels)
