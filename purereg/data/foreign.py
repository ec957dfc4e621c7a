"""This module reads the types and indexes of other libraries' arrays, without importing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import methodcaller
from typing import NamedTuple, Protocol, cast

from ..errors import PureregError, ShapeError
from .input_rounding import Rounding
from .levels import special_order, to_levels
from .names import require_distinct

_COARSE_TYPES = {
    **dict.fromkeys(["float32", "float", "f"], Rounding.SINGLE),
    **dict.fromkeys(["float16", "halffloat"], Rounding.HALF),
}
_dask_graph = methodcaller("__dask_graph__")


def type_has(value: object, attribute: str) -> bool:
    """Tell whether the value's type has an attribute.

    The value itself is not asked, because a pandas frame also offers its columns as attributes."""
    # Looking for an absent attribute is slow, and the commonest container needs no look.
    return type(value) is not list and hasattr(type(value), attribute)


class DeclaredType(NamedTuple):
    """This record holds what a container knows about its values that they do not show."""

    rounding: Rounding = Rounding.DOUBLE
    """This is the precision that the floats had before Python widened them."""
    categories: Sequence[object] | None = None
    """This lists the categories in their declared order.

    It is empty for a Polars `Categorical` or an unordered Arrow dictionary, whose levels are to be
    sorted. It is None if the column is not categorical.
    """

    @staticmethod
    def of(container: object) -> DeclaredType:
        if type(container) is list:
            return _PLAIN
        declared = _type_of(container)
        # Polars' arrays and Arrow's lists have the type of their entries within their own.
        entry = getattr(declared, "inner", getattr(declared, "value_type", declared))
        rounding = _COARSE_TYPES.get(_name_of_type(entry), Rounding.DOUBLE)
        return DeclaredType(rounding, _categories(container, declared))

    def labelled(self, cells: Sequence[object]) -> list[object]:
        """Return the cells, with each bin such as (0, 5] as the text that it prints as."""
        return [str(cell) if hasattr(cell, "closed") else cell for cell in cells]

    @property
    def labels(self) -> list[str]:
        """Return the categories as levels.

        A category that looks like a missing value is a level all the same.
        """
        names = self.labelled(self.categories or ())
        return to_levels(names, [name for name in names if isinstance(name, str)]).labels

    @property
    def order(self) -> tuple[str, ...]:
        """Return the declared order of the levels, or () if it is their sorted order."""
        return special_order(self.labels) if self.categories else ()


_PLAIN = DeclaredType()


def _type_of(container: object) -> object:
    """Return the type that a container declares for its values, or "" if it declares none."""
    # NumPy, pandas and Polars have a dtype, Arrow has a type, and array.array a typecode.
    keys = (key for key in ("dtype", "type", "typecode") if type_has(container, key))
    declared = getattr(container, next(keys, ""), "")
    return getattr(declared, "pyarrow_dtype", declared)


def _name_of_type(declared: object) -> str:
    """Return a type's name, which in NumPy is the same for either byte order."""
    return str(getattr(declared, "name", declared)).lower().removeprefix("torch.")


def _categories(container: object, declared: object) -> Sequence[object] | None:
    name = _name_of_type(declared)
    if name == "category" or name.startswith("enum("):
        return list(getattr(declared, "categories", ()))
    if name.startswith("dictionary<") and getattr(declared, "ordered", False):
        # Arrow keeps the categories with each chunk of the values, and pandas wraps Arrow's array.
        unwrap = getattr(getattr(container, "array", None), "__arrow_array__", lambda: container)
        chunks = getattr(unwrap(), "chunks", [container])
        owners = (chunk for chunk in chunks if hasattr(chunk, "dictionary"))
        return [level for chunk in owners for level in chunk.dictionary.to_pylist()]
    return [] if name.startswith(("dictionary<", "categorical")) else None


class _Field(Protocol):
    name: str


class _Structs(Protocol):
    struct: _Structs

    def field(self, name: str) -> Iterable[object]: ...
    def flatten(self) -> Iterable[Iterable[object]]: ...


def fields_of_structs(container: object) -> dict[str, Iterable[object]] | None:
    """Return the columns of an array of structs, with their own types, or else None."""
    declared = _type_of(container)
    if not _name_of_type(declared).startswith(("struct(", "struct<")):
        return None
    fields = cast("Iterable[_Field]", getattr(declared, "fields", declared))
    names, structs = [field.name for field in fields], cast("_Structs", container)
    require_distinct(names)
    if type_has(container, "struct"):  # Polars and pandas have this, and Arrow has not.
        return {name: structs.struct.field(name) for name in names}
    return dict(zip(names, structs.flatten()))


def index_of(values: object) -> Sequence[object] | None:
    """Return the labels of the rows of a pandas series or frame."""
    index = getattr(values, "index", None) if type_has(values, "iloc") else None
    return cast("Sequence[object]", index) if hasattr(index, "equals") else None


def require_same_index(containers: Mapping[str, object]) -> None:
    """Refuse rows whose labels say that pairing them by position is wrong."""
    found = ((label, index_of(values)) for label, values in containers.items())
    indexes = [(label, index) for label, index in found if index is not None]
    for label, index in indexes[1:]:
        first_label, first = indexes[0]
        if not getattr(index, "equals", index.__eq__)(first):
            raise ShapeError(
                f"{first_label} and {label} have different indexes, so their rows may not belong "
                "together. Align them; or, to pair rows by position, pass one as .to_numpy()"
            )


def require_eager(containers: Mapping[str, object]) -> None:
    """Refuse a lazy frame, which holds a plan for its rows and not the rows."""
    for label, values in containers.items():
        if type_has(values, "collect"):
            raise PureregError(f"{label} is lazy; call its collect() and pass the result")
        if type_has(values, "__dask_graph__") and _dask_graph(values) is not None:
            raise PureregError(f"{label} is lazy; call its compute() and pass the result")


class _FineTime(datetime):
    """This datetime also holds the nanoseconds that Python's own type has no room for."""

    nanosecond = 0


class _PolarsSeries(Protocol):
    dtype: object

    def __iter__(self) -> Iterator[datetime | None]: ...
    def __floordiv__(self, divisor: int) -> _PolarsSeries: ...
    def __mul__(self, factor: int) -> _PolarsSeries: ...
    def to_physical(self) -> _PolarsSeries: ...
    def to_list(self) -> list[int]: ...
    def cast(self, dtype: object) -> _PolarsSeries: ...


def with_nanoseconds(piece: object) -> Sequence[object]:
    """Return a Polars series' times with their nanoseconds, which iterating over it drops."""
    series = cast("_PolarsSeries", piece)
    counts = series.to_physical()
    times: list[object] = []
    for time, count in zip((counts // 1000 * 1000).cast(series.dtype), counts.to_list()):
        if isinstance(time, datetime):
            fine = _FineTime.combine(time.date(), time.timetz())
            fine.nanosecond = count % 1000
        times.append(fine if isinstance(time, datetime) else time)
    return times
