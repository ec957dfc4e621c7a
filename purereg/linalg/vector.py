"""Vector: an immutable column of numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, cast, overload

from ..errors import ShapeError
from .scalar import Scalar, checked, common_zero, convert, total


@dataclass(frozen=True, init=False, repr=False)
class Vector(Generic[Scalar]):
    """Finite numbers of one type.

    >>> 2 * Vector([1.0, 2.0]) - Vector([0.5, 0.5])
    Vector([1.5, 3.5])
    """

    entries: tuple[Scalar, ...]

    @overload
    def __init__(self: Vector[Fraction], entries: Iterable[int]) -> None: ...
    @overload
    def __init__(self, entries: Iterable[Scalar]) -> None: ...
    def __init__(self, entries: Iterable[object]) -> None:
        numbers = [checked(value, f"entry {i}") for i, value in enumerate(entries)]
        if not numbers:
            raise ShapeError("a vector needs at least one entry")
        zero = cast("Scalar", common_zero(numbers))
        object.__setattr__(self, "entries", tuple(convert(value, zero) for value in numbers))

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self.entries)

    def __getitem__(self, index: int) -> Scalar:
        return self.entries[index]

    def __repr__(self) -> str:
        return f"Vector({list(self)})"

    def __add__(self, other: Vector[Scalar]) -> Vector[Scalar]:
        return Vector(a + b for a, b in self._pairs(other, "add"))

    def __sub__(self, other: Vector[Scalar]) -> Vector[Scalar]:
        return Vector(a - b for a, b in self._pairs(other, "subtract"))

    def __mul__(self, factor: Scalar | int) -> Vector[Scalar]:
        factors = cast("Vector[Scalar]", Vector([factor] * len(self)))
        return Vector(a * b for a, b in self._pairs(factors, "scale"))

    def dot(self, other: Vector[Scalar]) -> Scalar:
        """Σ aᵢbᵢ.

        >>> Vector([1, 2]).dot(Vector([3, 4]))
        Fraction(11, 1)
        """
        return total(a * b for a, b in self._pairs(other, "multiply"))

    __rmul__ = __mul__
    __matmul__ = dot

    def _pairs(self, other: Vector[Scalar], verb: str) -> Iterable[tuple[Scalar, Scalar]]:
        if not isinstance(other, Vector) or self.shape != other.shape:
            shape = getattr(other, "shape", type(other).__name__)
            raise ShapeError(f"cannot {verb} shapes {self.shape} and {shape}")
        if type(self[0]) is type(other[0]):
            return zip(self, other)
        both = Vector([*self, *other]).entries
        return zip(both[: len(self)], both[len(self) :])
