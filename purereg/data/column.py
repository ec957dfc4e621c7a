"""This module defines the typed columns in which data travel from their source to the sums."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, compress, repeat
from math import frexp, hypot, inf, lcm
from typing import Generic, Literal, NamedTuple, TypeVar, Union, overload

Kind = Literal["number", "date", "text"]


class Variable(NamedTuple):
    """A variable is a column of the data, as a model knows it."""

    name: str
    kind: Kind
    order: tuple[str, ...] = ()
    """This holds the declared order of the levels. It is empty if that is their sorted order."""
    is_declared: bool = False
    """This is true if the user declared the column categorical. Any label is then a level."""
    is_by_value: bool = False
    """This is true if the labels are numbers, so that 4 and 4.0 are one level."""


Key = TypeVar("Key")


@dataclass(repr=False)
class Numbers(Sequence[Fraction]):
    """This column holds exact numbers, numerators[i] / denominator. It is never changed."""

    numerators: list[int]
    denominator: int
    bits: int
    """The Euclidean length of the numerators, √Σ numerators², is below 2^bits."""
    roundings: bytes = b""
    """This holds each row's `Rounding`. It may be empty if no value is rounded."""
    name: str = ""

    @staticmethod
    def of(numerators: list[int], denominator: int = 1, roundings: bytes = b"") -> Numbers:
        """Return the column of these numerators, and work out its `bits`."""
        length = bound_on_length(numerators)
        if length < inf:
            _, bits = frexp(length)
        else:
            bits = max(map(int.bit_length, numerators)) + len(numerators).bit_length()
        return Numbers(numerators, denominator, bits, roundings)

    @staticmethod
    def exactly(values: Iterable[float | Fraction]) -> Numbers:
        """Make a column of computed values, to which the limits on input do not apply."""
        ratios = [value.as_integer_ratio() for value in values]
        denominator = lcm(*{bottom for _, bottom in ratios})
        return Numbers.of([top * (denominator // bottom) for top, bottom in ratios], denominator)

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, self.numerators, repeat(self.denominator))

    @overload
    def __getitem__(self, index: int) -> Fraction: ...
    @overload
    def __getitem__(self, index: slice[int | None]) -> Numbers: ...
    def __getitem__(self, index: int | slice[int | None]) -> Fraction | Numbers:
        if isinstance(index, slice):
            return self.take(range(len(self))[index])
        return Fraction(self.numerators[index], self.denominator)

    def __repr__(self) -> str:
        return f"<{len(self)} {type(self).__name__.lower()} of {self.name!r}>"

    def take(self, rows: Sequence[int]) -> Numbers:
        """Return the column of these rows, of which none may be listed twice."""
        roundings = bytes(_picked(self.roundings, rows)) if self.roundings else b""
        return replace(self, numerators=_picked(self.numerators, rows), roundings=roundings)

    def over(self, denominator: int) -> list[int]:
        """Return the numerators over `denominator`, which is a multiple of the column's own."""
        factor = denominator // self.denominator
        return self.numerators if factor == 1 else [top * factor for top in self.numerators]


@dataclass(repr=False)
class Dates(Numbers):
    """This column holds instants, as days since 1970-01-01 in UTC."""

    calendar_days: Sequence[int] = ()
    """This holds, for each row, the day on the calendar of its own time zone."""

    @staticmethod
    def at(days: Numbers, calendar_days: Sequence[int]) -> Dates:
        """Make a column of dates. Times count as exact, however they were written."""
        return Dates(days.numerators, days.denominator, days.bits, b"", days.name, calendar_days)

    def take(self, rows: Sequence[int]) -> Dates:
        numerators, days = _picked(self.numerators, rows), _picked(self.calendar_days, rows)
        return replace(self, numerators=numerators, calendar_days=days)


@dataclass
class Levels(Sequence[str]):
    """This column holds the label of each row's category."""

    labels: list[str]
    is_declared: bool = False
    is_by_value: bool = False
    """`is_declared` and `is_by_value` mean the same as in `Variable`.

    They are stored here so that a column from `read_table` is fitted as it was read.
    """

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice[int | None]) -> Levels: ...
    def __getitem__(self, index: int | slice[int | None]) -> str | Levels:
        if isinstance(index, slice):
            return replace(self, labels=self.labels[index])
        return self.labels[index]

    def take(self, rows: Sequence[int]) -> Levels:
        """Return the column of these rows."""
        return replace(self, labels=_picked(self.labels, rows))


Column = Union[Numbers, Levels]


@dataclass
class Split(Generic[Key]):
    """A split stores columns, such as a variable's dummies, that have one nonzero per row at most.

    In row i, the column with the key keys[codes[i]] holds values[i], and the others hold 0.
    """

    keys: Sequence[Key]
    codes: Sequence[int]
    values: Numbers


def bound_on_length(values: Sequence[float]) -> float:
    """Return a little more than √Σ value². It is NaN or infinite if any value is, or is too large.

    >>> round(bound_on_length([3, -4]), 3), bound_on_length([10**400])
    (5.005, inf)
    """
    try:
        return 1.001 * hypot(*values)  # The margin covers the rounding within hypot.
    except OverflowError:
        return inf


def rows_where(flags: Sequence[object]) -> list[int]:
    """Return the positions of the flags that are true.

    >>> rows_where([0, 5, 0, 2])
    [1, 3]
    """
    return list(compress(range(len(flags)), flags))


def joined_numbers(parts: Sequence[Numbers]) -> Numbers:
    """Return one column of the parts' rows, in order."""
    denominator = lcm(*(part.denominator for part in parts))
    numerators = list(chain.from_iterable(part.over(denominator) for part in parts))
    roundings = b"".join(part.roundings or bytes(len(part)) for part in parts)
    column = replace(Numbers.of(numerators, denominator, roundings), name=parts[0].name)
    days = [day for part in parts if isinstance(part, Dates) for day in part.calendar_days]
    return Dates.at(column, days) if days else column


def joined(parts: Sequence[Column]) -> Column:
    """Return the parts' rows as one column, in order. The parts are all of one kind."""
    numeric = [part for part in parts if isinstance(part, Numbers)]
    if numeric:
        return joined_numbers(numeric)
    first, *_ = levels = [part for part in parts if isinstance(part, Levels)]
    return replace(first, labels=[label for part in levels for label in part])


def _picked(values: Sequence[Key], rows: Iterable[int]) -> list[Key]:
    return list(map(values.__getitem__, rows))
