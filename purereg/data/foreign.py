"""What the arrays and series of other libraries say about their values. None is imported."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol, cast

from ..errors import ShapeError
from .column import Levels
from .levels import special_order, to_levels
from .numbers import to_numbers
from .rounding import Rounding

_COARSE_TYPES = {
    **dict.fromkeys(["float32", "float", "f"], Rounding.SINGLE),
    **dict.fromkeys(["float16", "halffloat"], Rounding.HALF),
}


class Index(Protocol):
    """The labels of a pandas object's rows."""

    def __iter__(self) -> Iterator[object]: ...
    def equals(self, other: object) -> bool: ...


class DeclaredType:
    """What a container knows of its values and they do not: float32 widened, or a category."""

    def __init__(self, container: object) -> None:
        # NumPy, pandas and Polars have a dtype, Arrow has a type, and array.array a typecode.
        found = (getattr(container, key, None) for key in ("dtype", "type", "typecode"))
        declared = next((each for each in found if each is not None), "")
        name = str(declared).lower().removeprefix("torch.").removesuffix("[pyarrow]")
        self._rounding = _COARSE_TYPES.get(name)
        self._categories = _categories(container, declared, name)

    def apply(self, cells: Sequence[object]) -> Sequence[object]:
        """The cells as a typed column, if the container's type adds to what they show."""
        if self._rounding:
            return to_numbers(cells, self._rounding)
        categories = self._categories
        if categories is None:
            return cells
        # Bins, such as (0, 5], are labelled as they print.
        bins = {each: str(each) for each in categories if hasattr(each, "closed")}
        names = [bins.get(each, each) for each in categories]
        allowed = {name for name in names if isinstance(name, str)}
        labels = to_levels([bins.get(cell, cell) for cell in cells], allowed).labels
        return Levels(labels, special_order(to_levels(names, allowed)))


def _categories(container: object, declared: object, name: str) -> Sequence[object] | None:
    """A category's levels in their owner's order, if there is one. None for any other type."""
    if name == "category" or name.startswith("enum("):
        return list(getattr(declared, "categories", ()))
    if name.startswith("dictionary<") and getattr(declared, "ordered", False):
        # Arrow keeps them with each chunk of the values.
        chunks = getattr(container, "chunks", [container])
        owners = (chunk for chunk in chunks if hasattr(chunk, "dictionary"))
        return [level for chunk in owners for level in chunk.dictionary.to_pylist()]
    return [] if name.startswith(("dictionary<", "categorical")) else None


def index_of(values: object) -> Index | None:
    """The index of a pandas series or frame."""
    index = getattr(values, "index", None)
    return cast("Index", index) if hasattr(index, "equals") else None


def require_same_index(containers: Mapping[str, object]) -> None:
    """Rows are paired by position, which is wrong if their labels say otherwise."""
    found = ((label, index_of(values)) for label, values in containers.items())
    indexes = [(label, index) for label, index in found if index is not None]
    for label, index in indexes[1:]:
        first_label, first = indexes[0]
        if not index.equals(first):
            raise ShapeError(
                f"{first_label} and {label} have different indexes, so their rows may not belong "
                "together. Align them; or, to pair rows by position, pass one as .to_numpy()"
            )


def as_record(row: object) -> Mapping[object, object] | None:
    """A row by its labels, if it is a mapping, a named tuple, or a series labelled with text."""
    if isinstance(row, Mapping):
        return row
    if isinstance(row, tuple) and hasattr(row, "_fields"):
        return dict(zip(row._fields, row))
    index = index_of(row)
    if index is None or not all(isinstance(label, str) for label in index):
        return None
    return dict(zip(index, cast("Iterable[object]", row)))
