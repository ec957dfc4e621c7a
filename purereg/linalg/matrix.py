"""This module defines the immutable `Matrix`, in which the textbook's equations are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, cast, overload

from ..errors import ShapeError
from ..support.caching import cached
from .display import as_latex, as_text
from .gauss_jordan import invert
from .refusals import Array, mismatch, require_one_list, unequal_inner_sizes
from .scalar import Number, OtherScalar, Scalar, checked, common_type, convert, sum_of_products
from .vector import UNORDERED, Vector

if TYPE_CHECKING:
    from .vector import Slice


@dataclass(frozen=True, init=False, repr=False)
class Matrix(Array, Generic[Scalar]):
    """A matrix of numbers of one type. They are checked once, when it is constructed.

    >>> Matrix([[1, 2], [3, 4]]).inverse() @ Vector([5, 6])
    Vector([Fraction(-4, 1), Fraction(9, 2)])
    """

    rows: tuple[tuple[Scalar, ...], ...]

    @overload
    def __init__(self: Matrix[Fraction], rows: Iterable[Iterable[int]]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Scalar]]) -> None: ...
    def __init__(self, rows: Iterable[Iterable[object]], *more: object) -> None:
        require_one_list(more)
        table = cast("list[list[Scalar]]", checked_rows(rows))
        number_type = common_type(number for row in table for number in row)
        converted = tuple(tuple(convert(number, number_type) for number in row) for row in table)
        object.__setattr__(self, "rows", converted)  # The one way to fill a frozen class.

    @staticmethod
    def unchecked(rows: Iterable[Iterable[OtherScalar]]) -> Matrix[OtherScalar]:
        """A matrix built without checks, for results computed from numbers already checked."""
        matrix: Matrix[OtherScalar] = object.__new__(Matrix)
        object.__setattr__(matrix, "rows", tuple(map(tuple, rows)))
        return matrix

    @staticmethod
    def identity(size: int) -> Matrix[Fraction]:
        """I, with ones on the diagonal and zeros elsewhere."""
        return Matrix([1 if i == j else 0 for j in range(size)] for i in range(size))

    # Arithmetic

    def transpose(self) -> Matrix[Scalar]:
        """Aᵀ, whose rows are the columns of A.

        >>> Matrix([[1.0, 2.0], [3.0, 4.0]]).transpose()
        Matrix([[1.0, 3.0], [2.0, 4.0]])
        """
        return Matrix.unchecked(zip(*self.rows))

    @cached
    def T(self) -> Matrix[Scalar]:
        """Short for `transpose()`. It is kept, since a descent needs it at every step."""
        return self.transpose()

    @overload
    def __matmul__(self, other: Vector[Scalar]) -> Vector[Scalar]: ...
    @overload
    def __matmul__(self, other: Matrix[Scalar]) -> Matrix[Scalar]: ...
    def __matmul__(self, other: Vector[Scalar] | Matrix[Scalar]) -> Vector[Scalar] | Matrix[Scalar]:
        """Entry i of Av is row i of A times v. Column j of AB is A times column j of B."""
        if not isinstance(other, (Vector, Matrix)):
            raise mismatch("multiply", self, other)
        if len(self.rows[0]) != len(other):
            raise unequal_inner_sizes(self.shape, other.shape)
        if isinstance(other, Matrix):
            return Matrix.unchecked(self @ column for column in other.T).T
        v = other.entries
        if type(self.rows[0][0]) is not type(v[0]):
            number_type = common_type([self[0, 0], v[0]])
            return self.to(number_type) @ other.to(number_type)
        return Vector.unchecked([sum_of_products(row, v) for row in self.rows])

    def __rmatmul__(self, v: Vector[Scalar]) -> Vector[Scalar]:
        """v @ A takes v as a row, so it is Aᵀv."""
        if not isinstance(v, Vector):
            raise mismatch("multiply", v, self)
        if len(v) != len(self):
            raise unequal_inner_sizes(v.shape, self.shape)
        return self.T @ v

    dot = __matmul__

    def inverse(self) -> Matrix[Scalar]:
        """A⁻¹, by Gauss-Jordan elimination. Raises SingularMatrixError if there is none.

        >>> Matrix([[1.0, 2.0], [2.0, 0.0]]).inverse()
        Matrix([[0.0, 0.5], [0.5, -0.25]])
        """
        return Matrix.unchecked(invert(self.rows))

    def __add__(self, other: Matrix[Scalar]) -> Matrix[Scalar]:
        self._require_same_shape("add", other)
        return Matrix.unchecked(a + b for a, b in zip(self, other))

    def __sub__(self, other: Matrix[Scalar]) -> Matrix[Scalar]:
        self._require_same_shape("subtract", other)
        return Matrix.unchecked(a - b for a, b in zip(self, other))

    def __mul__(self, factor: Scalar | int) -> Matrix[Scalar]:
        return Matrix.unchecked(row * factor for row in self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Scalar | int) -> Matrix[Scalar]:
        return Matrix.unchecked(row / divisor for row in self)

    def __neg__(self) -> Matrix[Scalar]:
        return Matrix.unchecked(-row for row in self)

    def hstack(self, other: Vector[Scalar] | Matrix[Scalar]) -> Matrix[Scalar]:
        """This matrix with a further column, or with the columns of another, on its right.

        >>> Matrix([[1.0], [1.0]]).hstack(Vector([5.0, 7.0]))
        Matrix([[1.0, 5.0], [1.0, 7.0]])
        """
        if not isinstance(other, (Vector, Matrix)):
            raise mismatch("stack", self, other)
        if len(self) != len(other):
            raise ShapeError(f"cannot stack {len(self)} rows beside {len(other)}")
        right = Matrix.unchecked([other]).T if isinstance(other, Vector) else other
        number_type = common_type([self[0, 0], right[0, 0]])
        pairs = zip(self.to(number_type).rows, right.to(number_type).rows)
        return Matrix.unchecked(a + b for a, b in pairs)

    def _require_same_shape(self, verb: str, other: Matrix[Scalar]) -> None:
        if not isinstance(other, Matrix):
            raise mismatch(verb, self, other)
        if self.shape != other.shape:
            raise ShapeError(f"cannot {verb} shapes {self.shape} and {other.shape}")

    # Access

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and the number of columns."""
        return len(self.rows), len(self.rows[0])

    @property
    def number_type(self) -> type[Scalar]:
        """The type of the entries: float, Fraction or Decimal."""
        return type(self.rows[0][0])

    def to(self, number_type: type[OtherScalar]) -> Matrix[OtherScalar]:
        """This matrix with its entries converted to another number type."""
        return Matrix.unchecked(row.to(number_type) for row in self)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vector[Scalar]]:
        """The rows. For the columns, iterate over the transpose."""
        return map(Vector.unchecked, self.rows)

    @overload
    def __getitem__(self, index: tuple[int, int]) -> Scalar: ...
    @overload
    def __getitem__(self, index: int | tuple[int, Slice] | tuple[Slice, int]) -> Vector[Scalar]: ...
    @overload
    def __getitem__(self, index: Slice | tuple[Slice, Slice]) -> Matrix[Scalar]: ...
    def __getitem__(
        self, index: int | Slice | tuple[int | Slice, int | Slice]
    ) -> Scalar | Vector[Scalar] | Matrix[Scalar]:
        """As in NumPy: A[i, j] is an entry, A[i] a row, A[:, j] a column, and A[0:2] a Matrix.

        >>> Matrix([[1.0, 2.0], [3.0, 4.0]])[:, 0]
        Vector([1.0, 3.0])
        """
        i, j = index if isinstance(index, tuple) else (index, slice(None))
        if not isinstance(i, slice):
            return Vector.unchecked(self.rows[i])[j]
        rows = [Vector.unchecked(row) for row in self.rows[i]]
        if not rows:
            raise ShapeError(f"the slice selects none of the {len(self)} rows")
        if isinstance(j, slice):
            return Matrix.unchecked(row[j] for row in rows)
        return Vector.unchecked(row[j] for row in rows)

    def tolist(self) -> list[list[Scalar]]:
        """The rows, as lists."""
        return [list(row) for row in self.rows]

    def __repr__(self) -> str:
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        return as_text(self.rows)

    def _repr_latex_(self) -> str | None:
        return as_latex(self.rows)


def checked_rows(rows: Iterable[object]) -> list[list[Number]]:
    """The rows as lists. Raises unless they hold finite numbers and have one nonzero length."""
    if not isinstance(rows, Iterable) or isinstance(rows, UNORDERED):
        raise ShapeError(f"a matrix needs a sequence of rows, not {type(rows).__name__}")
    table: list[list[Number]] = []
    for i, row in enumerate(rows):
        if not isinstance(row, Iterable) or isinstance(row, UNORDERED):
            raise ShapeError(f"row {i} is not a sequence of numbers; a column is [[1], [2], [3]]")
        numbers = [checked(value, f"row {i}, column {j}") for j, value in enumerate(row)]
        if table and len(numbers) != len(table[0]):
            raise ShapeError(f"row {i} has {len(numbers)} entries, row 0 has {len(table[0])}")
        table.append(numbers)
    if not table:
        raise ShapeError("there are no rows")
    if not table[0]:
        raise ShapeError("there are no columns")
    return table
