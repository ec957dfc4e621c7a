"""This module recognises records, which are rows that carry the names of their columns."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sized
from typing import cast

from .foreign import index_of, type_has
from .names import require_distinct

Record = Mapping[object, object]


def as_record(row: object) -> Record | None:
    """Return a row as a mapping from its names to its values, or None if it has no names.

    Mappings, named tuples, dataclasses, database rows and series labelled with text all have them.
    """
    if type(row) in (list, tuple, float, int):
        return None
    if isinstance(row, (dict, Mapping)):
        return row
    if type_has(row, "_fields"):
        return record_of(getattr(row, "_fields", ()), row)
    if (index := index_of(row)) is not None:
        is_named = not type_has(row, "columns") and all(isinstance(k, str) for k in index)
        # Iterating over a series widens float32 to float, but iterating over its array does not.
        return record_of(index, getattr(row, "array", row)) if is_named else None
    # A dataclass with a length, as Vector is, holds its values and does not name them.
    if dataclasses.is_dataclass(row) and not isinstance(row, (type, Sized)):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    if fields := getattr(getattr(row, "dtype", None), "names", None):  # This is a NumPy record.
        return {name: cast("Record", row)[name] for name in fields}
    if type_has(row, "keys") and callable(cast("Record", row).keys):
        keys = list(cast("Record", row).keys())
        return record_of(keys, [cast("Record", row)[key] for key in keys])
    return None


def record_of(names: Iterable[object], row: object) -> Record:
    """Return the row's values under these names, of which no two may be the same."""
    keys = list(names)
    record = dict(zip(keys, cast("Iterable[object]", row)))
    if len(record) < len(keys):
        require_distinct(list(map(str, keys)))
    return record


def cursor_names(rows: object) -> list[str] | None:
    """Return the names of a database cursor's columns, or None for anything but a cursor."""
    if not type_has(rows, "fetchone"):
        return None
    return [column[0] for column in getattr(rows, "description", None) or ()] or None
