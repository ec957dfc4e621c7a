"""This module opens what the caller passed as a source, and reads its batches into sums."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import NamedTuple, Union, cast

from ..data.batch import Batch
from ..data.column import Variable
from ..data.container_source import ContainerSource
from ..data.containers import Data, Values, layout_of
from ..data.conventions import Conventions
from ..data.kinds import Use, strictest
from ..data.selection import with_levels
from ..data.source import File, Source, is_file
from ..errors import PureregError
from ..formula.design import Design
from ..formula.expression_reader import names_in_weights
from ..formula.roles import Roles, cluster_in, given_weights, rival_of_y, target_in, weights_in
from ..formula.spec import ModelSpec, completed
from .state import State

AnyData = Union[Data, File, Source]
"""The data may be containers, a path, an open text file or a `Source`."""

Weights = Union[Values, str, None]
"""Weights are a number for each row, a name or an expression, or None for the model's own."""


class Given(NamedTuple):
    """This record holds the arguments with which a caller hands over rows."""

    data: AnyData
    y: Values | None = None
    weights: Weights = None
    cluster: str | Values | None = None
    """The clusters are a column's name, or a label for each row."""

    @property
    def weights_text(self) -> str | None:
        return self.weights if isinstance(self.weights, str) else None

    @property
    def cluster_name(self) -> str | None:
        return self.cluster if isinstance(self.cluster, str) else None

    def open_first(
        self, spec: ModelSpec, conventions: Conventions
    ) -> AbstractContextManager[Source]:
        """Open the data as the first rows of a model."""
        if is_file(self.data):
            return self._open_file(spec.mentioned, (), conventions)
        names = spec.mentioned if spec.formula else spec.features or ()
        return nullcontext(self._as_source(names, spec.formula is None, conventions))

    def open_for(self, state: State) -> AbstractContextManager[Source]:
        """Open the data so that they are read as the state's own rows were."""
        design = state.design
        if is_file(self.data):
            return self._open_file(design.columns, design.names, state.conventions)
        return nullcontext(self._as_source(design.names, design.takes_bare_rows, state.conventions))

    def _as_source(
        self, names: Sequence[str], takes_bare_rows: bool, earlier: Conventions
    ) -> Source:
        """Wrap containers as a source. If their columns are unnamed, they take the `names`."""
        if isinstance(self.data, Source):
            return self.data
        layout = layout_of(cast("Data", self.data), self._separate(), names, takes_bare_rows)
        return ContainerSource(layout, earlier)

    def _open_file(
        self, names: Collection[str], fitted: Collection[str], earlier: Conventions
    ) -> AbstractContextManager[Source]:
        # A program that reads no file starts sooner without the file reader.
        from ..table.file_source import open_file
        from ..table.options import Reading

        if separate := self._separate():
            raise PureregError(f"for a file, {min(separate)} must be one of its columns")
        others = [*names_in_weights(self.weights_text or ""), self.cluster_name or ""]
        columns = [*names, *filter(None, others)]
        return open_file(cast("File", self.data), columns, Reading(), fitted, earlier)

    def _separate(self) -> dict[str, object]:
        """Return the columns that were given as values beside the data, by their roles."""
        if isinstance(self.y, str):
            raise PureregError(
                "y must be numbers, not a column's name; to use the data's own target column, "
                "leave y out"
            )
        beside = {"y": self.y, "weights": self.weights, "cluster": self.cluster}
        return {
            role: each for role, each in beside.items() if not isinstance(each, (str, type(None)))
        }


def first_state(spec: ModelSpec, source: Source, cluster: str | None = None) -> State | None:
    """Sum all the rows of a model's first source, which settles the kinds of its columns.

    Return None if it has no rows."""
    if not source.names:
        return None
    design = spec.design_for(source, cluster)
    roles = Roles(
        tuple(design.uses),
        target_in(source, design),
        design.weights or given_weights(source, None),
        cluster_in(source, cluster),
        rival=rival_of_y(source, design) if spec.formula else None,
    )
    uses = strictest([*design.uses.items(), *roles.uses.items()])
    wanted = with_levels(uses, map(source.find, spec.categorical))
    variables = source.choose(wanted, {}, roles.only_weights)
    design = completed(design, tuple(variables[name] for name in design.uses), spec.degree)
    state = summed(source, design, roles)
    source.ledger.require_complete_row()
    return state


def choose_as_fitted(source: Source, state: State, roles: Roles) -> Roles:
    """Tell the source to read a fitted design's columns, each as the kind that it was fitted as."""
    wanted: dict[str, Use | Variable] = dict(roles.uses)
    for variable in state.design.variables:
        # Levels that also serve as the target or as weights are read as the numbers that they are.
        if variable.kind != "text" or wanted.get(variable.name, "levels") == "levels":
            wanted[variable.name] = variable
    in_order = {**{name: wanted[name] for name in state.design.names}, **wanted}
    variables = source.choose(in_order, state.labels, roles.only_weights)
    if roles.cluster is None:
        return roles
    return roles._replace(is_cluster_by_value=variables[roles.cluster].is_by_value)


def read(
    state: State, given: Given, *, with_target: bool, with_weights: bool, is_aggregate: bool = False
) -> Iterator[Batch]:
    """Yield the complete rows of the given data, for a design that has been fitted.

    Set `is_aggregate` if the result combines all the rows, as a score does. A file is then checked
    for a totals row, and must have a complete row.
    """
    design = state.design
    with given.open_for(state) as source:
        if not source.names:
            return  # There are no rows, and so no columns either.
        source.seeks_totals &= is_aggregate
        cluster = cluster_in(source, given.cluster_name)
        target = rival = weights = None
        if with_target:
            target, rival = target_in(source, design), rival_of_y(source, design)
        if with_weights or given.weights is not None:
            is_weighted = state.counts.weighted_rows > 0
            weights = weights_in(source, design, given.weights_text, is_weighted)
        roles = Roles(design.names, target, weights, cluster, rival=rival)
        yield from map(choose_as_fitted(source, state, roles).observed, source.batches())
        if is_aggregate:
            source.ledger.require_complete_row()


def summed(source: Source, design: Design, roles: Roles) -> State | None:
    """Sum the chosen columns of every batch into a state. Return None if there are no rows."""
    total = None
    with closing(source.mapped(partial(_state_of, design, roles))) as parts:
        for part in parts:
            total = part if total is None else total + part
    if total is None or not source.ledger.rows_read:
        return None
    return State(total.design, total.sums, total.counts, source.notes, source.conventions)


def _state_of(design: Design, roles: Roles, batch: Batch) -> State:
    return State.of(design, roles.observed(batch))
