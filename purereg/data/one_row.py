"""A shortcut past the batches, for the single rows of plain numbers that services meet."""

from __future__ import annotations

from collections.abc import Sequence

_PLAIN = {int, float}


def plain_row(x: object, names: Sequence[str]) -> list[object] | None:
    """The values of these columns, if x is one row of just those, all ints and floats.

    None sends the caller the usual way, which takes all else and explains every mistake.

    >>> plain_row([{"b": 2, "a": 0.5}], ["a", "b"]), plain_row([[1, "2"]], ["a", "b"])
    ([0.5, 2], None)
    """
    if type(x) is dict and len(x) == len(names):
        columns = map(x.get, names)
        values = [each[0] if type(each) is list and len(each) == 1 else None for each in columns]
    elif type(x) is not list or len(x) != 1:
        return None
    elif type(x[0]) is dict and len(x[0]) == len(names):
        values = list(map(x[0].get, names))
    else:
        values = list(x[0]) if type(x[0]) in (list, tuple) else list(x)
    return values if len(values) == len(names) and _PLAIN.issuperset(map(type, values)) else None
