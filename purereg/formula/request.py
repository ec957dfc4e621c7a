"""Finding a design's columns, its target and its weights in what the caller passed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Union

from ..data.containers import Data, Values, open_source
from ..data.source import Source
from ..errors import PureregError
from .arithmetic import parse_weights
from .design import Design
from .expression import Expression, Name, columns_of, shown
from .formula import among
from .observations import Observations, observe
from .outline import Outline
from .terms import KnownLevels

Weights = Union[Values, str, None]
"""A number for each row; or a column's name or an expression; or else the model's own."""


@dataclass
class Roles:
    """Where a batch's target and weights come from, if they are not given apart."""

    target: Expression | None
    weights: Expression | None

    def columns(self, predictors: Sequence[str]) -> Sequence[str]:
        """All that must be read."""
        if self.target is None and self.weights is None:
            return predictors
        others = [*columns_of(self.target), *columns_of(self.weights)]
        return list(dict.fromkeys([*predictors, *others]))


@dataclass
class Request:
    """The caller's data, and what is needed of them beside the predictors."""

    data: Data
    y: Values | None = None
    weights: Weights = None
    needs_target: bool = False
    takes_weights: bool = False
    """Then the model's own weights are used, if the data have their columns."""
    needs_weights: bool = False
    """Then it is an error if they do not: assuming 1 would be quietly wrong."""
    cluster: str | Values | None = None
    """A column's name, or a label for each row."""

    def open(self, names: Sequence[str]) -> Source:
        """`names` are for bare rows."""
        if isinstance(self.data, (str, PathLike)):
            raise PureregError(
                "the data must be rows or columns; for a file, use fit_file or read_table"
            )
        apart: dict[str, object] = {} if self.y is None else {"y": self.y}
        if self.weights is not None and not isinstance(self.weights, str):
            apart["weights"] = self.weights
        if self.cluster is not None and not isinstance(self.cluster, str):
            apart["cluster"] = self.cluster
        return open_source(self.data, apart, names)

    def roles(self, outline: Outline, source: Source) -> Roles:
        present = source.names if source.is_named else ()
        return Roles(self._target(outline, present), self._weights(outline, source))

    def read(self, design: Design, levels: KnownLevels) -> Iterator[Observations]:
        """The batches, for a design that has been fitted."""
        source = self.open(design.names)
        roles = self.roles(design.outline, source)
        names = roles.columns(design.names)
        if isinstance(self.cluster, str):
            names = list(dict.fromkeys([*names, self.cluster]))
        for batch in source.batches(names):
            if isinstance(self.cluster, str):
                batch.apart = {**batch.apart, "cluster": batch.columns[self.cluster]}
            yield observe(design, batch, levels, roles.target, roles.weights)

    def _target(self, outline: Outline, present: Collection[str]) -> Expression | None:
        target = outline.target
        if self.y is not None and not isinstance(target, (Name, type(None))):
            raise PureregError(
                f"the target is {shown(target)}, so y could be on either scale. "
                "Leave y out, and give its column with the others"
            )
        if self.y is not None or not self.needs_target:
            return None
        if target is None or isinstance(target, Name):
            name = "y" if target is None else target.column
            # A predictor of the same name is not the target, unless a formula made it so.
            is_predictor = outline.formula is None and name in outline.uses
            if is_predictor or name not in present:
                raise PureregError(f"y must be given, or the data must have the column {name!r}")
            return Name(name)
        return target

    def _weights(self, outline: Outline, source: Source) -> Expression | None:
        if isinstance(self.weights, str):
            return parse_weights(self.weights, among(source.names))
        if self.weights is not None or not self.takes_weights:
            return None
        own = outline.weights
        if own is not None and set(columns_of(own)) <= set(source.names):
            return own
        if self.needs_weights:
            which = "" if own is None else f", {shown(own)}"
            raise PureregError(f"the fit is weighted, so this needs the rows' weights too{which}")
        return None
