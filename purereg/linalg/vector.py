"""This module defines the immutable `Vector`, in which the textbook's equations are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, NoReturn, cast, overload

from ..errors import ShapeError
from .display import as_latex, as_text
from .refusals import Array, mismatch, require_one_list
from .scalar import OtherScalar, Scalar, checked, common_type, convert, sum_of_products

if TYPE_CHECKING:
    Slice = slice[int | None]

# These can be iterated over, but a dict would give its keys, and a set has no order.
UNORDERED = (Mapping, set, frozenset)


@dataclass(frozen=True, init=False, repr=False)
class Vector(Array, Generic[Scalar]):
    """A vector of numbers of one type. They are checked once, when it is constructed.

    >>> 2 * Vector([1.0, 2.0]) - Vector([0.5, 0.5])
    Vector([1.5, 3.5])
    """

    entries: tuple[Scalar, ...]

    @overload
    def __init__(self: Vector[Fraction], entries: Iterable[int]) -> None: ...
    @overload
    def __init__(self, entries: Iterable[Scalar]) -> None: ...
    def __init__(self, entries: Iterable[object], *more: object) -> None:
        require_one_list(more)
        if not isinstance(entries, Iterable) or isinstance(entries, UNORDERED):
            raise ShapeError(f"a vector needs a sequence of numbers, not {type(entries).__name__}")
        numbers = [checked(value, f"entry {i}") for i, value in enumerate(entries)]
        if not numbers:
            raise ShapeError("a vector needs at least one entry")
        number_type = common_type(cast("list[Scalar]", numbers))
        converted = tuple(convert(number, number_type) for number in numbers)
        object.__setattr__(self, "entries", converted)  # The one way to fill a frozen class.

    @staticmethod
    def unchecked(entries: Iterable[OtherScalar]) -> Vector[OtherScalar]:
        """A vector built without checks, for results computed from numbers already checked."""
        vector: Vector[OtherScalar] = object.__new__(Vector)
        object.__setattr__(vector, "entries", tuple(entries))
        return vector

    # Arithmetic

    def __add__(self, other: Vector[Scalar]) -> Vector[Scalar]:
        a, b = matched(self, other, "add")
        return Vector.unchecked([a_i + b_i for a_i, b_i in zip(a.entries, b.entries)])

    def __sub__(self, other: Vector[Scalar]) -> Vector[Scalar]:
        a, b = matched(self, other, "subtract")
        return Vector.unchecked([a_i - b_i for a_i, b_i in zip(a.entries, b.entries)])

    def __neg__(self) -> Vector[Scalar]:
        return Vector.unchecked([-a_i for a_i in self.entries])

    def __mul__(self, factor: Scalar | int) -> Vector[Scalar]:
        a, c = self._matched_with_number(factor, "*")
        return Vector.unchecked([a_i * c for a_i in a.entries])

    def __truediv__(self, divisor: Scalar | int) -> Vector[Scalar]:
        a, c = self._matched_with_number(divisor, "/")
        return Vector.unchecked([a_i / c for a_i in a.entries])

    def __matmul__(self, other: Vector[Scalar]) -> Scalar:
        """The dot product Σ aᵢbᵢ.

        >>> Vector([1, 2]) @ Vector([3, 4])
        Fraction(11, 1)
        """
        if not isinstance(other, Vector) and isinstance(other, Array):
            return NotImplemented  # Python then asks the Matrix.
        a, b = matched(self, other, "multiply")
        return sum_of_products(a.entries, b.entries)

    def __rmatmul__(self, other: NoReturn) -> NoReturn:
        raise mismatch("multiply", other, self)

    def dot(self, other: Vector[Scalar]) -> Scalar:
        """NumPy's name for `@`."""
        return self @ other

    __rmul__ = __mul__

    @property
    def T(self) -> Vector[Scalar]:
        """The vector itself, as in NumPy, so that wᵀx can be written `w.T @ x`."""
        return self

    def _matched_with_number(self, value: object, operator: str) -> tuple[Vector[Scalar], Scalar]:
        """This vector and the number, in one number type."""
        if isinstance(value, Array):
            raise ShapeError(
                f"{operator} takes a number, not a {type(value).__name__}; write A @ B for a "
                "product, v @ v for a sum of squares, and A.inverse() @ b to solve"
            )
        number = cast("Scalar", checked(value, f"the number given to {operator}"))
        if type(number) is self.number_type:
            return self, number
        number_type = common_type([self[0], number])
        return self.to(number_type), convert(number, number_type)

    # Access

    @property
    def shape(self) -> tuple[int]:
        """The length, in a tuple like the shape of a matrix."""
        return (len(self),)

    @property
    def number_type(self) -> type[Scalar]:
        """The type of the entries: float, Fraction or Decimal."""
        return type(self.entries[0])

    def to(self, number_type: type[OtherScalar]) -> Vector[OtherScalar]:
        """This vector with its entries converted to another number type.

        >>> Vector([0.5]).to(Fraction)
        Vector([Fraction(1, 2)])
        """
        return Vector.unchecked(convert(entry, number_type) for entry in self)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self.entries)

    @overload
    def __getitem__(self, index: int) -> Scalar: ...
    @overload
    def __getitem__(self, index: Slice) -> Vector[Scalar]: ...
    def __getitem__(self, index: int | Slice) -> Scalar | Vector[Scalar]:
        """v[i] is an entry, and a slice such as v[1:] is a Vector."""
        if not isinstance(index, slice):
            return self.entries[index]
        if not self.entries[index]:
            raise ShapeError(f"the slice selects none of the {len(self)} entries")
        return Vector.unchecked(self.entries[index])

    def tolist(self) -> list[Scalar]:
        """The entries, as a list."""
        return list(self.entries)

    def __repr__(self) -> str:
        return f"Vector({self.tolist()})"

    def __str__(self) -> str:
        return as_text([self.entries])

    def _repr_latex_(self) -> str | None:
        return as_latex([[entry] for entry in self.entries])


def matched(
    a: Vector[Scalar], b: Vector[Scalar], verb: str = "pair"
) -> tuple[Vector[Scalar], Vector[Scalar]]:
    """Two vectors of one length, in one number type. `verb` names the operation in an error.

    >>> matched(Vector([1, 2]), Vector([0.5, 1.5]))
    (Vector([1.0, 2.0]), Vector([0.5, 1.5]))
    """
    if not (isinstance(a, Vector) and isinstance(b, Vector)):
        raise mismatch(verb, a, b)
    if len(a.entries) != len(b.entries):
        raise ShapeError(
            f"cannot {verb} shapes {a.shape} and {b.shape}; give equal lengths. If you are "
            "multiplying a row by the coefficients w, start the row with a 1 for the intercept"
        )
    if type(a.entries[0]) is type(b.entries[0]):
        return a, b
    number_type = common_type([a[0], b[0]])
    return a.to(number_type), b.to(number_type)
