"""Data that are all numbers, read whole."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from ..errors import CellError, PureregError
from .cells import Cells, as_numbers
from .column import Numbers, joined_numbers
from .containers import Data, open_source
from .source import Batch


def numeric_columns(
    x: Data, apart: Mapping[str, object]
) -> tuple[list[Numbers], dict[str, Numbers]]:
    """The columns of x, and those given apart from it, such as y.

    >>> columns, apart = numeric_columns([[1, 2], [3, 4]], {"y": [5, 6]})
    >>> [column.numerators for column in columns], apart["y"].numerators
    ([[1, 3], [2, 4]], [5, 6])
    """
    source = open_source(x, apart)
    own: dict[str, list[Numbers]] = defaultdict(list)
    others: dict[str, list[Numbers]] = defaultdict(list)
    for batch in source.batches(source.names):
        for name, cells in batch.columns.items():
            own[name].append(_located(cells, batch, batch.place(name)))
        for role, cells in batch.apart.items():
            others[role].append(_located(cells, batch, role))
    if not own:
        raise PureregError("there are no rows")
    joined_others = {role: joined_numbers(parts) for role, parts in others.items()}
    return list(map(joined_numbers, own.values())), joined_others


def _located(cells: Cells, batch: Batch, subject: str) -> Numbers:
    try:
        return as_numbers(cells)
    except CellError as error:
        raise batch.located(error, subject) from None
