"""This module finds a design's target, weights and clusters in a source."""

from __future__ import annotations

from typing import NamedTuple

from ..data.batch import Batch
from ..data.column import Levels, Numbers
from ..data.kinds import Use, strictest
from ..data.levels import levels_of
from ..data.names import separate_name
from ..data.numeric_data import require_no_negative_weight
from ..data.source import Source
from ..errors import CellError, PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .design import Design
from .expression import Expression, Name, columns_of, shown, use_in
from .expression_reader import parse_weights
from .expression_values import evaluate_in

_Y, _WEIGHTS, _CLUSTER = separate_name("y"), separate_name("weights"), separate_name("cluster")


def target_in(source: Source, design: Design) -> Expression:
    """Return y if it was given, or else the design's target, which defaults to the column y."""
    target = design.target or Name("y")
    if _Y in source.separate:
        if not isinstance(target, Name):
            raise PureregError(
                f"the target is {shown(target)}, so y could be on either scale. "
                "Leave y out, and give the untransformed target as a column beside the predictors"
            )
        return Name(_Y)
    if absence := _absence(source, design, target):
        raise PureregError(f"y must be given, or the data must have its column: {absence}")
    return target


def rival_of_y(source: Source, design: Design) -> Name | None:
    """Return the data's own target column if a separately given y must equal it, or else None.

    A caller may mistakenly pass weights as y. So a y that comes without weights must equal the
    data's target column, unless y is a series with the target's name.
    """
    target = design.target or Name("y")
    if _Y not in source.separate or _WEIGHTS in source.separate or not isinstance(target, Name):
        return None
    if target.column == source.y_name or target.column not in source.names:
        return None
    return None if _absence(source, design, target) else target


def given_weights(source: Source, text: str | None) -> Expression | None:
    """Return the weights that the caller gave, as numbers or as text."""
    if text is not None:
        return parse_weights(text, source.find)
    return Name(_WEIGHTS) if _WEIGHTS in source.separate else None


def weights_in(
    source: Source, design: Design, text: str | None, is_needed: bool
) -> Expression | None:
    """Return the given weights, or else the design's own if the data have their columns.

    If `is_needed`, absent weights are refused, since taking 1 for each would be quietly wrong. If
    they are needed and the design's weights had no name, a column named weights is used.
    """
    if given := given_weights(source, text):
        return given
    own = design.weights or (Name("weights") if is_needed else None)
    absence = own and _absence(source, design, own)
    if absence and is_needed:
        raise PureregError(
            f"the fit is weighted, so this needs the rows' weights too: {absence}. "
            f"Give them with {option('weights')}"
        )
    return None if absence else own


def cluster_in(source: Source, name: str | None) -> str | None:
    """Return the column that has the clusters' labels, if there are any."""
    if name is not None:
        return source.find(name)
    return _CLUSTER if _CLUSTER in source.separate else None


def _absence(source: Source, design: Design, expression: Expression) -> str | None:
    """Return the reason why the source cannot give the expression, or None if it can."""
    is_predictor = isinstance(expression, Name) and expression.column in design.uses
    if is_predictor and design.formula is None and expression != design.weights:
        return f"{quoted(shown(expression))} is the name of a predictor"
    try:
        for name in columns_of(expression):
            source.find(name)
    except PureregError as error:
        return str(error)
    return None


class Roles(NamedTuple):
    """Roles say what is read from each row beside the design's variables."""

    predictors: tuple[str, ...]
    target: Expression | None = None
    weights: Expression | None = None
    cluster: str | None = None
    is_cluster_by_value: bool = False
    rival: Name | None = None
    """This is the data's own target column, if a separately given y must equal it."""

    @property
    def uses(self) -> dict[str, Use]:
        """Return the columns of the target, the weights and the clusters, and what each must be."""
        needs: list[tuple[str, Use]] = [] if self.cluster is None else [(self.cluster, "levels")]
        for expression in filter(None, (self.target, self.weights, self.rival)):
            if isinstance(expression, Name):
                needs.append((expression.column, "number"))
            else:
                needs += [(column, use_in(expression, column)) for column in columns_of(expression)]
        return strictest(needs)

    @property
    def only_weights(self) -> set[str]:
        """Return the columns that serve as weights and not as predictors."""
        return set(columns_of(self.weights)).difference(self.predictors)

    def observed(self, with_gaps: Batch) -> Batch:
        """Return the batch's complete rows, with their target, weights and clusters."""
        batch = with_gaps.complete([*self.predictors, *self.uses]) if with_gaps.gaps else with_gaps
        weights, target = _numbers(batch, self.weights), _numbers(batch, self.target)
        if weights is not None:
            try:
                require_no_negative_weight(weights)
            except CellError as error:
                raise batch.located(error, "weights") from None
        if self.rival is not None and target is not None:
            _require_same(batch, target, self.rival)
        clusters = None
        if self.cluster is not None:
            clusters = Levels(levels_of(batch.columns[self.cluster], self.is_cluster_by_value))
        return batch.with_roles(target, weights, clusters)


def _numbers(batch: Batch, expression: Expression | None) -> Numbers | None:
    if expression is None:
        return None
    column = evaluate_in(batch, expression)
    if isinstance(column, Numbers):
        return column
    raise PureregError(f"{shown(expression)} is categorical, so it cannot be the target or weights")


def _require_same(batch: Batch, y: Numbers, rival: Name) -> None:
    for row, (given, own) in enumerate(zip(y, batch.columns[rival.column])):
        if given != own:
            cause = (
                f"the second argument is y, but the data have the target {quoted(rival.column)} "
                "with another value. If these are weights, give them as weights=; if they are a "
                "new y, leave that column out"
            )
            raise batch.located(CellError(row, cause), "y")
