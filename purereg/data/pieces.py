"""This module cuts any sequence of values into pieces of bounded length."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import methodcaller
from typing import cast

from ..errors import PureregError, ShapeError
from .cells import Cells
from .foreign import type_has, with_nanoseconds

PIECE_ROWS = 4096

_NOT_SEQUENCES = (str, bytes, Mapping, set, frozenset)


def is_sequence(values: object) -> bool:
    """Tell whether iterating gives values in their order. A dict would give its keys."""
    if type(values) in (list, tuple):
        return True
    if not isinstance(values, Iterable) or isinstance(values, _NOT_SEQUENCES):
        return False
    is_sparse = type_has(values, "toarray")
    return not is_sparse and getattr(values, "ndim", 1) != 0


def require_sequence(values: object, label: str) -> Iterable[object]:
    """Return the values, if they are a sequence. `label` is what a message calls them."""
    if not is_sequence(values):
        raise PureregError(f"{label} must be a dense sequence, not {type(values).__name__}")
    return cast("Iterable[object]", values)


def pieces(values: object, label: str) -> Iterator[Cells]:
    """Return the values, PIECE_ROWS at a time. An array's numbers become Python numbers."""
    if isinstance(values, list):
        return _slices(values)
    sequence = require_sequence(values, label)
    if getattr(getattr(values, "dtype", None), "time_unit", None) == "ns":
        return map(with_nanoseconds, _slices(cast("Cells", values)))
    if type_has(values, "to_pylist"):  # This is an Arrow array.
        return map(methodcaller("to_pylist"), _slices(cast("Cells", values)))
    if _has_plain_list(values):
        return map(methodcaller("tolist"), _slices(cast("Cells", values)))
    if isinstance(sequence, Sequence) and not isinstance(sequence, deque):
        return _slices(sequence)
    # A generator may refill one list for every row, so each is copied as it passes.
    remaining = (value.copy() if hasattr(value, "copy") else value for value in sequence)
    return iter(lambda: list(islice(remaining, PIECE_ROWS)), [])


def side_by_side(streams: Mapping[str, Iterator[Cells]]) -> Iterator[tuple[range, list[Cells]]]:
    """Yield a range of row numbers and those rows' piece of every stream, until the streams end."""
    start = 0
    while True:
        current = [next(stream, ()) for stream in streams.values()]
        lengths = list(map(len, current))
        if len(set(lengths)) > 1:
            raise _unequal_lengths(dict(zip(streams, lengths)), start)
        if not lengths[0]:
            return
        yield range(start, start + lengths[0]), current
        start += lengths[0]


def _slices(values: Cells) -> Iterator[Cells]:
    return (values[at : at + PIECE_ROWS] for at in range(0, len(values), PIECE_ROWS))


def _has_plain_list(values: object) -> bool:
    """Tell whether `tolist` is safe.

    It is not for NumPy's times, which it turns into integers with no unit.
    """
    is_array = type_has(values, "tolist") and hasattr(values, "shape")
    holds_times = getattr(getattr(values, "dtype", None), "kind", "") in ("m", "M")
    return is_array and not hasattr(values, "iloc") and not holds_times


def _unequal_lengths(lengths: Mapping[str, int], start: int) -> ShapeError:
    def described(label: str) -> str:
        # The rest of a longer stream is not counted: it may have no end.
        bound = "at least " if lengths[label] == PIECE_ROWS else ""
        return f"{label} has {bound}{start + lengths[label]}"

    first = next(iter(lengths))
    odd = next(label for label in lengths if lengths[label] != lengths[first])
    return ShapeError(f"unequal lengths: {described(first)} rows and {described(odd)}")
