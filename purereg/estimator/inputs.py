"""This module takes X, y and weights as scikit-learn does.

Some error messages are worded as scikit-learn's estimator checks require.
"""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import NamedTuple, cast

from ..data.column import Numbers
from ..data.containers import (
    Data,
    Values,
    all_cells,
    columns_by_name,
    layout_of,
    reusable,
    single_column,
)
from ..data.foreign import require_eager
from ..data.names import default_names
from ..data.numeric_data import numeric_columns
from ..data.pieces import is_sequence, require_sequence
from ..data.records import as_record
from ..data.selection import require_few_terms
from ..errors import PureregError, ShapeError
from .sklearn_errors import CellTypeError


class Features(NamedTuple):
    """Features hold X in a form that can be read again."""

    data: Data
    width: int
    names: Sequence[str] | None
    """These are the columns' labels, if all are strings. Otherwise columns go by position."""

    @staticmethod
    def of(x: Data) -> Features:
        """Read an array, a sparse matrix, a frame, a mapping of columns, records or rows."""
        if hasattr(x, "iloc") and hasattr(x, "columns") and not _are_names(x.columns):
            # Column labels that are not strings may repeat, as after pandas.concat.
            return _by_position([x.iloc[:, j] for j, _ in enumerate(x.columns)])
        require_eager({"X": x})
        data = reusable(densified(x))
        columns = columns_by_name(data)
        if columns is None:
            return _of_rows(data)
        if isinstance(data, Mapping) and not _are_names(data):
            return _by_position(list(columns.values()))
        return Features(columns, len(columns), list(columns))

    def for_model(self, names: Sequence[str], is_named: bool) -> Data:
        """Return the data for a model whose variables have these names."""
        if is_named and self.names is not None:
            return self.data
        if self.width != len(names):
            raise ShapeError(
                f"X has {self.width} features, but LinearRegression is expecting {len(names)} "
                "features as input"
            )
        if isinstance(self.data, Mapping):
            return dict(zip(names, self.data.values()))
        return self.data


def densified(values: Data) -> Data:
    """Convert a sparse matrix, or an object that offers to become an array, to an array."""
    if hasattr(values, "toarray") and hasattr(values, "shape") and callable(values.toarray):
        require_few_terms(values.shape[-1])  # Refuse before the array can fill the memory.
        values = values.toarray()
    elif hasattr(values, "__array__") and not hasattr(values, "__len__"):
        values = values.__array__()
    kind = getattr(getattr(values, "dtype", None), "kind", "")
    if kind == "c":
        raise PureregError("Complex data not supported")
    if kind == "O":
        for cell in getattr(values, "flat", ()):
            if isinstance(cell, Collection) and not isinstance(cell, str):
                name = type(cell).__name__
                raise CellTypeError(
                    f"a cell of an argument must be a string or a number, not {name}"
                )
    return values


def targets_of(y: Values | None) -> tuple[list[Numbers], bool]:
    """Return the columns of y, and whether it was flat. A pandas index is ignored."""
    if y is None:
        raise PureregError("LinearRegression requires y to be passed, but the target y is None")
    data = densified(y)
    if isinstance(data, Mapping) or columns_by_name(data) is None:
        rows = cast("Values", reusable(require_sequence(data, "y")))
        if not is_sequence(next(iter(rows), None)):
            return [_column(rows, "y")], True
        data = rows
    return list(numeric_columns(data, {})[0].values()), False


def sample_weights(weights: Values | float | None, rows: int) -> Numbers | None:
    """Return the rows' weights. One number stands for the weight of every row."""
    if weights is None:
        return None
    if isinstance(weights, Iterable) or hasattr(weights, "__array__"):
        weights = cast("Values", single_column(densified(cast("Values", weights))))
        if getattr(weights, "ndim", 1):
            return _column(require_sequence(weights, "sample_weight"), "sample_weight")
        weights = float(cast("float", weights))
    return _column([weights] * rows, "sample_weight")


def shaped_like(x: Data, values: Sequence[object], dtype: type | None = None) -> Sequence[float]:
    """Return the values as a NumPy array if x converts to one, or else unchanged."""
    sample = x.tocsr()[:1].toarray() if hasattr(x, "tocsr") and callable(x.tocsr) else x
    if hasattr(sample, "__array__") and find_spec("numpy"):  # Polars also works without NumPy.
        if "numpy" not in sys.modules:
            sample.__array__()  # This makes x's library load NumPy, which purereg never imports.
        values = sys.modules["numpy"].asarray(values, dtype=dtype)
    return cast("Sequence[float]", values)


def _are_names(labels: Iterable[object]) -> bool:
    return all(isinstance(label, str) for label in labels)


def _by_position(columns: Sequence[Values]) -> Features:
    return Features(dict(zip(default_names(len(columns)), columns)), len(columns), None)


def _of_rows(data: Data) -> Features:
    rows = require_sequence(data, "X")
    first = next(iter(rows), None)
    if first is None:
        raise ShapeError("X has no rows")
    if as_record(first) is not None:
        columns = all_cells(layout_of(rows, {}))
        return Features(columns, len(columns), list(columns))
    if not is_sequence(first):
        raise ShapeError(
            "X must have rows of values, but is flat. Reshape your data: [[v] for v in X] for one "
            "feature, or [X] for one row"
        )
    width = len(list(cast("Values", first)))
    if not width:
        shape = (len(list(rows)), 0)
        raise ShapeError(f"X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.")
    return Features(rows, width, None)


def _column(values: Values, name: str) -> Numbers:
    columns, _ = numeric_columns({name: values}, {})
    return columns[name]
