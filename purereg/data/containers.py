"""The caller's data, in whatever Python containers, as a source of batches."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol, Union, cast

from ..errors import CellError, ShapeError
from ..support.formatting import quoted
from .cells import Cells
from .foreign import DeclaredType, as_record, require_same_index
from .names import default_names, hint, require_distinct
from .pieces import is_sequence, pieces, side_by_side
from .source import Batch, Source


class Frame(Protocol):
    """A data frame, as far as purereg looks at one."""

    @property
    def columns(self) -> Iterable[object]: ...


Values = Iterable[object]
Data = Union[Values, Mapping[str, Values], Frame, Source]
"""Named columns, a frame, records, bare rows, or the values of one column."""


def open_source(x: Data, apart: Mapping[str, object], names: Sequence[str] = ()) -> Source:
    """x, with the columns given `apart` from it. Bare rows take the `names`, if there are any."""
    if isinstance(x, Source):
        return x
    if names and isinstance(x, Mapping) and x and not any(map(_is_collection, x.values())):
        x = [x]  # One record.
    require_same_index({"x": x, **apart})
    columns = columns_by_name(x)
    if columns is not None:
        return _Columns(columns, apart)
    # One row of a frame is a series too, and its labels tell it from a column.
    if _are_chosen(names) and names[0] in (as_record(x) or ()):
        x = [x]
    remaining = pieces(x, "x")
    first = next(remaining, ())
    stream = chain([first], remaining)
    record = as_record(first[0]) if first else None
    if record is not None and _goes_by_labels(first[0], record, names):
        return _Records(stream, record, apart)
    return _BareRows(stream, DeclaredType(x), names, apart)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _are_chosen(names: Sequence[str]) -> bool:
    return tuple(names) != default_names(len(names))


def _goes_by_labels(row: object, record: Mapping[object, object], names: Sequence[str]) -> bool:
    """A named tuple is also a bare row, and so is a series for a model that has no names."""
    if isinstance(row, tuple):
        return any(name in record for name in names)
    return isinstance(row, Mapping) or not names or _are_chosen(names)


def columns_by_name(x: object) -> dict[str, Values] | None:
    """The columns of a mapping, a data frame or an array of records. None for anything else."""
    if type(x) is list:
        return None
    if isinstance(x, Mapping):
        keys = list(x)
    elif hasattr(x, "column_names"):  # Arrow's `columns` are the arrays themselves.
        keys = list(x.column_names)
    elif hasattr(x, "columns"):
        keys = list(x.columns)
    elif fields := getattr(getattr(x, "dtype", None), "names", None):
        keys = list(fields)
    else:
        return None
    require_distinct([str(key) for key in keys])
    return {str(key): cast("Mapping[object, Values]", x)[key] for key in keys}


def single_column(values: object) -> object:
    """The one column of a frame that has only one. Anything else stays as it is."""
    columns = None if isinstance(values, Mapping) else columns_by_name(values)
    return next(iter(columns.values())) if columns and len(columns) == 1 else values


def name_of(values: object) -> str | None:
    """The name that a series, or the one column of a frame, carries."""
    name = getattr(single_column(values), "name", None)
    if len(names := getattr(values, "column_names", [])) == 1:
        name = names[0]  # Arrow's columns do not know their own.
    return name if isinstance(name, str) and name else None


def reusable(x: Data) -> Data:
    """x in a form that can be read twice, which a generator cannot."""
    if isinstance(x, Mapping):
        return {name: list(c) if isinstance(c, Iterator) else c for name, c in x.items()}
    if isinstance(x, Iterator):
        return [value for piece in pieces(x, "x") for value in piece]
    return x


def require_columns(names: Iterable[str], present: Collection[str]) -> None:
    for name in names:
        if name not in present:
            raise ShapeError(f"the data have no column {quoted(name)}; {hint(name, present)}")


class _Columns(Source):
    """A mapping from name to column, or a frame."""

    def __init__(self, columns: Mapping[str, Values], apart: Mapping[str, object]) -> None:
        if not columns:
            raise ShapeError("x has no columns")
        self._columns = columns
        self._apart = apart
        self.names = tuple(columns)

    def batches(self, names: Sequence[str]) -> Iterator[Batch]:
        require_columns(names, self._columns)
        # Even a model of no column needs the number of rows.
        chosen = {f"column {name!r}": self._columns[name] for name in names or self.names[:1]}
        require_same_index({**chosen, **self._apart})
        streams = {label: pieces(column, label) for label, column in chosen.items()}
        types = [DeclaredType(column) for column in chosen.values()]
        for rows, current, apart in _beside(streams, self._apart):
            yield _typed(Batch(dict(zip(names, current)), apart, rows), types)


class _Records(Source):
    """Rows that carry their columns' names, as dicts do."""

    def __init__(
        self, stream: Iterator[Cells], first: Mapping[object, object], apart: Mapping[str, object]
    ) -> None:
        self._stream = stream
        self._apart = apart
        self._keys = {str(key): key for key in first}
        self.names = tuple(self._keys)

    def batches(self, names: Sequence[str]) -> Iterator[Batch]:
        for rows, (piece,), apart in _beside({"x": self._stream}, self._apart):
            require_columns(names, self._keys)
            records = [self._checked(row, number, names) for number, row in zip(rows, piece)]
            columns = {name: [record[self._keys[name]] for record in records] for name in names}
            yield Batch(columns, apart, rows)

    def _checked(self, row: object, number: int, names: Sequence[str]) -> Mapping[object, object]:
        record = as_record(row)
        if record is None:
            raise ShapeError(f"x, row {number}: {quoted(row)} is not a record, as row 0 is")
        for name in names:
            if self._keys[name] not in record:
                raise ShapeError(f"x, row {number}: the record has no {quoted(name)}")
        if self.must_match and len(record) > len(self._keys):
            extra = next(key for key in record if str(key) not in self._keys)
            raise ShapeError(f"x, row {number}: {quoted(extra)} is not in row 0")
        return record


class _BareRows(Source):
    """Rows without names, or a flat sequence, which is one column."""

    is_named = False

    def __init__(
        self,
        stream: Iterator[Cells],
        declared: DeclaredType,
        names: Sequence[str],
        apart: Mapping[str, object],
    ) -> None:
        self._declared = declared
        self._remaining = _beside({"x": stream}, apart)
        # The first batch is made at once, since it shows how many columns there are.
        self.names = tuple(names)
        self._first = self._next_batch()
        if self._first is None:
            self.names = ()

    def batches(self, names: Sequence[str]) -> Iterator[Batch]:
        batch = self._first
        while batch is not None:
            require_columns(names, self.names)
            yield batch
            batch = self._next_batch()

    def _next_batch(self) -> Batch | None:
        found = next(self._remaining, None)
        if found is None:
            return None
        rows, (piece,), apart = found
        columns = _transposed(piece, rows.start)
        self.names = self.names or default_names(len(columns))
        if len(columns) != len(self.names):
            raise ShapeError(
                f"x, row {rows.start}: expected {len(self.names)} columns, "
                f"{quoted(list(self.names))}, but there are {len(columns)}"
            )
        batch = Batch(dict(zip(self.names, columns)), apart, rows)
        return _typed(batch, [self._declared] * len(columns))


def _beside(
    streams: Mapping[str, Iterator[Cells]], apart: Mapping[str, object]
) -> Iterator[tuple[range, list[Cells], dict[str, Cells]]]:
    """For each batch: its rows' numbers, a piece of each stream, and one of each column apart."""
    others = {label: pieces(single_column(values), label) for label, values in apart.items()}
    for rows, current in side_by_side({**streams, **others}):
        yield rows, current[: len(streams)], dict(zip(others, current[len(streams) :]))


def _typed(batch: Batch, types: Sequence[DeclaredType]) -> Batch:
    columns = {}
    for (name, cells), declared in zip(batch.columns.items(), types):
        try:
            columns[name] = declared.apply(cells)
        except CellError as error:
            raise batch.located(error, batch.place(name)) from None
    return Batch(columns, batch.apart, batch.positions)


def _transposed(piece: Cells, start: int) -> list[Cells]:
    if not is_sequence(piece[0]):
        return [piece]
    if not set(map(type, piece)) <= {list, tuple}:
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
    if not is_sequence(row):
        raise ShapeError(f"x, row {number}: {quoted(row)} is not a row of values")
    return list(cast("Values", row))
