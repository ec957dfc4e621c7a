"""This module cuts the caller's containers, in any layout, into pieces of named columns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol, Union, cast

from ..errors import PureregError, ShapeError
from ..support.formatting import quoted
from . import names as naming
from .cells import Cells
from .foreign import fields_of_structs, index_of, require_eager, require_same_index, type_has
from .pieces import is_sequence, pieces, side_by_side
from .records import Record, as_record, cursor_names, record_of


class Frame(Protocol):
    """This protocol is as much of a data frame as purereg looks at."""

    @property
    def columns(self) -> Iterable[object]: ...


Values = Iterable[object]
Data = Union[Values, Mapping[str, Values], Frame]
"""Data are named columns, a frame, records, rows without names, or the values of one column."""

Piece = tuple[range, dict[str, Cells]]
"""A piece is a range of row numbers, with each column's cells in those rows."""


class Layout(ABC):
    """A layout reads x together with any columns that came as `separate` arguments, such as y."""

    names: tuple[str, ...]
    is_named = True
    must_match = False
    """When this is set, a record is refused if it has a column that the first rows lack."""
    allows_gaps = False
    """When this is set, a field that a record lacks is a missing value, as in JSON."""

    def __init__(self, x: object, separate: Mapping[str, object]) -> None:
        self.separate = {
            naming.separate_name(role): single_column(each) for role, each in separate.items()
        }
        self._x = x
        self._given = separate

    @abstractmethod
    def pieces(self, names: Sequence[str]) -> Iterator[Piece]:
        """Yield these columns of x and the separate ones, a bounded number of rows at a time."""

    def container(self, name: str) -> object:
        """Return the object that holds a column's cells and may know their type."""
        return self.separate.get(name, self._x)

    def row_labels(self) -> Sequence[object] | None:
        """Return the index of the first pandas object that was given."""
        for holder in (self._x, *self._given.values(), *map(self.container, self.names[:1])):
            if (index := index_of(holder)) is not None:
                return index
        return None

    def _beside(
        self, streams: Mapping[str, Iterator[Cells]]
    ) -> Iterator[tuple[range, list[Cells], dict[str, Cells]]]:
        """Yield each piece's row numbers, its part of each stream, and the separate columns."""
        others = {
            role: pieces(each, role) for role, each in zip(self._given, self.separate.values())
        }
        for rows, current in side_by_side({**streams, **others}):
            flat = map(flattened, current[len(streams) :])
            yield rows, current[: len(streams)], dict(zip(self.separate, flat))


def layout_of(
    x: Data, separate: Mapping[str, object], names: Sequence[str] = (), takes_bare_rows: bool = True
) -> Layout:
    """Return the layout that x has.

    `names` are the columns that a model needs. Rows without names take them in order.
    """
    require_eager({"x": x, **separate})
    columns = columns_by_name(x)
    if _is_one_record(x, columns, names):
        x, columns = [x], None
        separate = {role: each if is_sequence(each) else [each] for role, each in separate.items()}
    require_same_index({"x": x, **separate})
    if columns is not None:
        return _Columns(x, separate, columns)
    remaining = pieces(x, "x")
    if labels := cursor_names(x):
        remaining = (
            [as_record(row) or record_of(labels, row) for row in piece] for piece in remaining
        )
    first = next(remaining, ())
    stream = chain([first], remaining)
    if first and (record := as_record(first[0])) is not None:
        mappings = (row for row in first if isinstance(row, (dict, Mapping)))
        keys = {str(key): key for key in dict.fromkeys(chain(record, *mappings))}
        # A model fitted to unnamed columns takes fields by position, which a mapping's fields lack.
        has_order = bool(labels) or not isinstance(first[0], Mapping)
        if has_order and not naming.are_given_names(names) and len(names) == len(keys):
            keys = keys if names[0] in keys else dict(zip(names, record))
        return _Records(x, separate, stream, keys)
    if first and not takes_bare_rows:
        raise PureregError(
            f"a formula needs named columns, here {quoted(list(names))}: give a mapping, a frame "
            "or records"
        )
    return _BareRows(x, separate, stream, names)


def _is_one_record(x: object, columns: Mapping[str, object] | None, names: Sequence[str]) -> bool:
    if columns is not None:
        used = [columns[name] for name in names if name in columns] or columns.values()
        return bool(used) and not any(map(_is_collection, used))
    # One row of a frame is a series, as a column is. Its labels tell the two apart.
    return naming.are_given_names(names) and not set(names).isdisjoint(as_record(x) or ())


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def columns_by_name(x: object) -> dict[str, Values] | None:
    """Return the columns of a mapping, a frame, an array of records or one record, or else None."""
    if type(x) is list:
        return None
    holder: object
    if index_of(x) is None and cursor_names(x) is None and (record := as_record(x)) is not None:
        keys, holder = list(record), record
    elif type_has(x, "column_names"):  # Arrow's `columns` are the arrays themselves.
        keys, holder = list(getattr(x, "column_names", ())), x
    elif hasattr(x, "columns") and (index_of(x) is None or type_has(x, "columns")):
        keys, holder = list(x.columns), x
    else:
        return fields_of_structs(x)
    naming.require_distinct([str(key) for key in keys])
    return {str(key): cast("Mapping[object, Values]", holder)[key] for key in keys}


def single_column(values: object) -> object:
    """Return the one column of a frame that has only one. Anything else stays as it is."""
    columns = None if isinstance(values, (list, tuple, Mapping)) else columns_by_name(values)
    return next(iter(columns.values())) if columns and len(columns) == 1 else values


def flattened(piece: Cells) -> Cells:
    """Unwrap rows of one value each, such as an n × 1 array has."""
    if not piece or not is_sequence(piece[0]):
        return piece
    rows = [list(cast("Values", row)) if is_sequence(row) else [row] for row in piece]
    return [row[0] if len(row) == 1 else row for row in rows]


def name_of(values: object) -> str | None:
    """Return the name that y carries, if it is a series or the one column of a frame."""
    if values is None or type(values) is list:
        return None
    require_eager({"y": values})
    name = getattr(single_column(values), "name", None)
    if type_has(values, "column_names") and len(columns := columns_by_name(values) or {}) == 1:
        name = next(iter(columns))  # Arrow's columns do not know their own names.
    return name if isinstance(name, str) and name else None


def all_cells(layout: Layout) -> dict[str, list[object]]:
    """Return all the raw cells of every column, including the separate ones, such as y."""
    layout.must_match = True
    columns: dict[str, list[object]] = {name: [] for name in (*layout.names, *layout.separate)}
    for _, piece in layout.pieces(layout.names):
        for name, cells in piece.items():
            columns[name] += cells
    return columns


def reusable(x: Data) -> Data:
    """Return x in a form that can be read twice, which a generator or a cursor cannot."""
    if isinstance(x, Mapping):
        return {name: list(c) if isinstance(c, Iterator) else c for name, c in x.items()}
    if cursor_names(x):
        return all_cells(layout_of(x, {}))
    if isinstance(x, Iterator):
        return [value for piece in pieces(x, "x") for value in piece]
    return x


class _Columns(Layout):
    """This layout reads a frame, or a mapping from names to columns."""

    def __init__(
        self, x: object, separate: Mapping[str, object], columns: Mapping[str, Values]
    ) -> None:
        super().__init__(x, separate)
        if not columns:
            raise ShapeError("x has no columns")
        self._columns = columns
        self.names = tuple(columns)

    def container(self, name: str) -> object:
        return self._columns[name] if name in self._columns else self.separate[name]

    def pieces(self, names: Sequence[str]) -> Iterator[Piece]:
        # If no column is asked for, the first is still read, to count the rows.
        chosen = {f"column {name!r}": self._columns[name] for name in names or self.names[:1]}
        require_same_index({**chosen, **self._given})
        streams = {label: pieces(column, label) for label, column in chosen.items()}
        for rows, current, separate in self._beside(streams):
            yield rows, {**dict(zip(names, current)), **separate}


class _Records(Layout):
    """This layout reads rows that carry their columns' names. `keys` has each column's key."""

    def __init__(
        self,
        x: object,
        separate: Mapping[str, object],
        stream: Iterator[Cells],
        keys: Mapping[str, object],
    ) -> None:
        super().__init__(x, separate)
        if not keys:
            raise ShapeError("x has no columns")
        self._stream = stream
        self._keys = keys
        self._fields = set(keys.values())
        self.names = tuple(keys)

    def pieces(self, names: Sequence[str]) -> Iterator[Piece]:
        for rows, (piece,), separate in self._beside({"x": self._stream}):
            records = [self._checked(row, number, names) for number, row in zip(rows, piece)]
            columns = {name: [record.get(self._keys[name]) for record in records] for name in names}
            yield rows, {**columns, **separate}

    def _checked(self, row: object, number: int, names: Sequence[str]) -> Record:
        record = as_record(row)
        if record is None:
            raise ShapeError(f"x, row {number}: {quoted(row)} is not a record, as row 0 is")
        for name in names:
            if self._keys[name] not in record and not self.allows_gaps:
                raise ShapeError(f"x, row {number}: the record has no {quoted(self._keys[name])}")
        if self.must_match and not record.keys() <= self._fields:
            extra = next(key for key in record if key not in self._fields)
            raise ShapeError(f"x, row {number}: {quoted(extra)} is not in the first rows")
        return record


class _BareRows(Layout):
    """This layout reads rows without names, or a flat sequence as one column."""

    is_named = False

    def __init__(
        self,
        x: object,
        separate: Mapping[str, object],
        stream: Iterator[Cells],
        names: Sequence[str],
    ) -> None:
        super().__init__(x, separate)
        self.names = tuple(names)
        # The first piece is cut at once, since it shows how many columns there are.
        self._rest = map(self._cut, self._beside({"x": stream}))
        self._first = next(self._rest, None)
        if self._first is None:
            self.names = ()

    def pieces(self, names: Sequence[str]) -> Iterator[Piece]:
        return self._rest if self._first is None else chain([self._first], self._rest)

    def _cut(self, found: tuple[range, list[Cells], dict[str, Cells]]) -> Piece:
        rows, (piece,), separate = found
        columns = _transposed(piece, rows.start)
        self.names = self.names or naming.default_names(len(columns))
        if len(columns) != len(self.names):
            remedy = "" if is_sequence(piece[0]) else "; a single row is written [[a, b]]"
            raise ShapeError(
                f"x, row {rows.start}: expected {len(self.names)} columns, "
                f"{quoted(list(self.names))}, but there are {len(columns)}{remedy}"
            )
        return rows, {**dict(zip(self.names, columns)), **separate}


def _transposed(piece: Cells, start: int) -> list[Cells]:
    if not is_sequence(piece[0]):
        return [piece]
    if not set(map(type, piece)) <= {list, tuple}:
        require_same_index({f"row {number} of x": row for number, row in enumerate(piece, start)})
        piece = [_as_list(row, number) for number, row in enumerate(piece, start)]
    table = cast("Sequence[Cells]", piece)
    width = len(table[0])
    if not width:
        raise ShapeError("x has no columns")
    if set(map(len, table)) != {width}:
        odd = next(i for i, row in enumerate(table) if len(row) != width)
        raise ShapeError(f"x, row {start + odd}: {len(table[odd])} values, but {width} above")
    flat: list[object] = []
    for row in table:
        flat += row
    return [flat[j::width] for j in range(width)]


def _as_list(row: object, number: int) -> Cells:
    if as_record(row) is not None:
        raise ShapeError(f"x, row {number}: {quoted(row)} has names, but row 0 has none")
    if not is_sequence(row):
        raise ShapeError(f"x, row {number}: {quoted(row)} is not a row of values")
    return list(cast("Values", row))
