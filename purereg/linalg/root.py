"""This module keeps square roots exact, so that a formula with √ in it is rounded only once."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, Protocol, TypeVar, overload

from .rounding import nearest, nearest_root

Exact = TypeVar("Exact", bound="ExactNumber")


class ExactNumber(Protocol):
    """A number type whose arithmetic and comparisons never round, such as Fraction."""

    def __add__(self: Exact, other: Exact | int, /) -> Exact: ...
    def __sub__(self: Exact, other: Exact | int, /) -> Exact: ...
    def __rsub__(self: Exact, other: int, /) -> Exact: ...
    def __mul__(self: Exact, other: Exact | int, /) -> Exact: ...
    def __rmul__(self: Exact, other: int, /) -> Exact: ...
    def __truediv__(self: Exact, other: Exact | int, /) -> Exact: ...
    def __rtruediv__(self: Exact, other: int, /) -> Exact: ...
    def __abs__(self: Exact) -> Exact: ...
    def __bool__(self) -> bool: ...
    def __lt__(self: Exact, other: Exact | int, /) -> bool: ...
    def __le__(self: Exact, other: Exact | int, /) -> bool: ...


@dataclass(frozen=True)
class Root(Generic[Exact]):
    """A number x that is held as x·|x|. Products and quotients of such numbers need no root.

    >>> x = Fraction(-3) / sqrt(Fraction(2)) * sqrt(Fraction(8))
    >>> print(x.signed_square, rounded(x))
    -36 -6.0
    """

    signed_square: Exact

    @property
    def square(self) -> Exact:
        """The exact square of the number."""
        return _size(self.signed_square)

    def __mul__(self, other: Root[Exact]) -> Root[Exact]:
        return Root(self.signed_square * other.signed_square)

    def __truediv__(self, other: Root[Exact]) -> Root[Exact]:
        return Root(self.signed_square / other.signed_square)

    def __rmul__(self, number: Exact) -> Root[Exact]:
        return Root(number * _size(number)) * self

    def __rtruediv__(self, number: Exact) -> Root[Exact]:
        return Root(number * _size(number)) / self


def _size(number: Exact) -> Exact:
    """The absolute value. The built-in `abs` would lose the number's type for mypy."""
    return number.__abs__()


def sqrt(number: Exact) -> Root[Exact]:
    """The exact root of a number that is not negative."""
    return Root(number)


@overload
def rounded(value: Fraction | Root[Fraction] | float) -> float: ...
@overload
def rounded(value: None) -> None: ...
def rounded(value: Fraction | Root[Fraction] | float | None) -> float | None:
    """The nearest float. An infinity stays as it is, and so does None, which means undefined."""
    if isinstance(value, Root):
        return nearest_root(*value.signed_square.as_integer_ratio())
    if isinstance(value, Fraction):
        return nearest(*value.as_integer_ratio())
    return value
