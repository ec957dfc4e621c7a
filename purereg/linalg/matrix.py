"""Matrix: an immutable stack of row vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, cast, overload

from ..errors import ShapeError
from .gauss_jordan import invert
from .scalar import Scalar, checked, common_zero, convert
from .vector import Vector


@dataclass(frozen=True, init=False, repr=False)
class Matrix(Generic[Scalar]):
    """Rows of equal length, of finite numbers of one type.

    >>> Matrix([[1, 2], [3, 4]]).inverse() @ Vector([5, 6])
    Vector([Fraction(-4, 1), Fraction(9, 2)])
    """

    rows: tuple[Vector[Scalar], ...]

    @overload
    def __init__(self: Matrix[Fraction], rows: Iterable[Iterable[int]]) -> None: ...
    @overload
    def __init__(self, rows: Iterable[Iterable[Scalar]]) -> None: ...
    def __init__(self, rows: Iterable[Iterable[object]]) -> None:
        table = []
        for i, row in enumerate(rows):
            if not isinstance(row, Iterable):
                raise ShapeError(f"row {i} is not a sequence of numbers")
            table.append([checked(value, f"row {i}, column {j}") for j, value in enumerate(row)])
            if len(table[i]) != len(table[0]):
                raise ShapeError(f"row {i} has {len(table[i])} entries, row 0 has {len(table[0])}")
        if not table:
            raise ShapeError("there are no rows")
        zero = cast("Scalar", common_zero(value for row in table for value in row))
        vectors = tuple(Vector([convert(value, zero) for value in row]) for row in table)
        object.__setattr__(self, "rows", vectors)

    @staticmethod
    def identity(size: int) -> Matrix[Fraction]:
        return Matrix([int(i == j) for j in range(size)] for i in range(size))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vector[Scalar]]:
        return iter(self.rows)

    @overload
    def __getitem__(self, index: int) -> Vector[Scalar]: ...
    @overload
    def __getitem__(self, index: tuple[int, int]) -> Scalar: ...
    def __getitem__(self, index: int | tuple[int, int]) -> Vector[Scalar] | Scalar:
        return self.rows[index[0]][index[1]] if isinstance(index, tuple) else self.rows[index]

    def __repr__(self) -> str:
        return f"Matrix({[list(row) for row in self]})"

    def __add__(self, other: Matrix[Scalar]) -> Matrix[Scalar]:
        self._require(self.shape == other.shape, "add", other)
        return Matrix(a + b for a, b in zip(self, other))

    def __sub__(self, other: Matrix[Scalar]) -> Matrix[Scalar]:
        self._require(self.shape == other.shape, "subtract", other)
        return Matrix(a - b for a, b in zip(self, other))

    def __mul__(self, factor: Scalar | int) -> Matrix[Scalar]:
        return Matrix(row * factor for row in self)

    @overload
    def __matmul__(self, other: Vector[Scalar]) -> Vector[Scalar]: ...
    @overload
    def __matmul__(self, other: Matrix[Scalar]) -> Matrix[Scalar]: ...
    def __matmul__(self, other: Vector[Scalar] | Matrix[Scalar]) -> Vector[Scalar] | Matrix[Scalar]:
        self._require(self.shape[1] == len(other), "multiply", other)
        if isinstance(other, Vector):
            return Vector(row.dot(other) for row in self)
        columns = other.transpose()
        return Matrix([row.dot(column) for column in columns] for row in self)

    def transpose(self) -> Matrix[Scalar]:
        return Matrix([row[j] for row in self] for j in range(self.shape[1]))

    @property
    def T(self) -> Matrix[Scalar]:
        return self.transpose()

    def inverse(self) -> Matrix[Scalar]:
        if self.shape[0] != self.shape[1]:
            raise ShapeError(f"cannot invert shape {self.shape}: it is not square")
        return Matrix(invert([row.entries for row in self]))

    __rmul__ = __mul__

    def _require(self, fits: bool, verb: str, other: Vector[Scalar] | Matrix[Scalar]) -> None:
        if not fits:
            raise ShapeError(f"cannot {verb} shapes {self.shape} and {other.shape}")
