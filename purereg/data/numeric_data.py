"""This module reads data that are all numbers into memory at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import CellError, PureregError
from .column import Numbers, joined_numbers
from .container_source import ContainerSource
from .containers import Data, layout_of


def numeric_columns(
    x: Data, separate: Mapping[str, object], names: Sequence[str] = ()
) -> tuple[dict[str, Numbers], dict[str, Numbers]]:
    """Return x's columns (only `names`, if given), and the `separate` columns, such as y.

    >>> columns, separate = numeric_columns([[1, 2], [3, 4]], {"y": [5, 6]})
    >>> [column.numerators for column in columns.values()], separate["y"].numerators
    ([[1, 3], [2, 4]], [5, 6])
    """
    source = ContainerSource(layout_of(x, separate, names))
    own = names or source.useful_columns((), intercept=True)
    source.choose(dict.fromkeys([*own, *source.separate], "number"), {})
    batches = list(source.batches())
    if not batches:
        raise PureregError("there are no rows")

    def joined(name: str) -> Numbers:
        parts = (batch.columns[name] for batch in batches)
        return joined_numbers([part for part in parts if isinstance(part, Numbers)])

    return {name: joined(name) for name in own}, dict(zip(separate, map(joined, source.separate)))


class NumericRows(NamedTuple):
    """These rows hold exact numbers. y is 0 and the weight is 1 where none were given."""

    names: Sequence[str]
    x: Sequence[Sequence[Fraction]]
    y: Sequence[Fraction]
    weights: Sequence[Fraction]


def numeric_rows(x: Data, y: object, weights: object, names: Sequence[str] = ()) -> NumericRows:
    """Return the rows of x, or only its columns of these names, beside y and the weights."""
    given = {"y": y, "weights": weights}
    columns, separate = numeric_columns(x, {k: v for k, v in given.items() if v is not None}, names)
    rows = list(zip(*columns.values()))
    if "weights" in separate:
        require_no_negative_weight(separate["weights"])
    targets = separate.get("y", [Fraction(0)] * len(rows))
    return NumericRows(
        list(columns), rows, targets, separate.get("weights", [Fraction(1)] * len(rows))
    )


def require_no_negative_weight(weights: Numbers) -> None:
    if min(weights.numerators, default=0) < 0:
        row = next(row for row, weight in enumerate(weights.numerators) if weight < 0)
        raise CellError(row, "a weight cannot be negative", "weights")
