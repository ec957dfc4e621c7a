"""This module writes an explanation's numbers, matrices and tables, and shortens large ones."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Context, Inexact
from fractions import Fraction
from typing import NamedTuple

from ..linalg import Vector, total
from ..support.formatting import significant
from .passages import GAP, ROW_GAP, Grid, NumberTable

MOST_ROWS = 30
MOST_COLUMNS = 12
_SHOWN_BEFORE_DOTS = 6


def kept(count: int, most: int) -> list[int | None]:
    """The indices to show out of `count`, with one None in place of those left out.

    >>> kept(100, 12)
    [0, 1, 2, 3, 4, 5, None, 99]
    """
    if count <= most:
        return [*range(count)]
    return [*range(_SHOWN_BEFORE_DOTS), None, count - 1]


def elided(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The rows, with dots for their middle columns if there are too many."""
    columns = kept(len(rows[0]), MOST_COLUMNS)
    return [[GAP if j is None else row[j] for j in columns] for row in rows]


def products(a: Vector[Fraction], b: Vector[Fraction]) -> Vector[Fraction]:
    """The terms aᵢbᵢ of a sum, for a column of a table."""
    return Vector.unchecked(a_i * b_i for a_i, b_i in zip(a, b))


class NumberStyle(NamedTuple):
    """The way numbers are written: exactly if that is short, and otherwise to 6 digits."""

    prefers_decimals: bool  # Set for data with decimals, so that 4.6 is not shown as 23/5.

    def number(self, value: Fraction) -> str:
        """The number as text, for use outside a product.

        >>> [NumberStyle(False).number(Fraction(29, k)) for k in (2, 14, 14**4)]
        ['29/2', '29/14', '0.000754894']
        """
        fraction, decimal = self._short_fraction(value), _short_decimal(value)
        if self.prefers_decimals:
            return decimal or fraction or significant(value)
        return fraction or decimal or significant(value)

    def factor(self, value: Fraction) -> str:
        """The number as a factor of a product, in brackets if it is negative or a fraction."""
        text = self.number(value)
        return f"({text})" if text.startswith("-") or "/" in text else text

    def result(self, value: Fraction) -> str:
        """The number after an = or ≈ sign: "= 29/14 ≈ 2.0714", "= 3" or "≈ 0.123457"."""
        fraction, decimal = self._short_fraction(value), _short_decimal(value)
        if decimal is None:
            if fraction is None:
                return f"≈ {significant(value)}"
            return f"= {fraction} ≈ {significant(value, 5)}"
        if fraction is None or fraction == decimal or self.prefers_decimals:
            return f"= {decimal}"
        return f"= {fraction} = {decimal}"

    def matrix(self, rows: Sequence[Sequence[Fraction]], bar: int = 0) -> Grid:
        """A matrix, with dots if it is large. `bar` is the column where its right half starts."""
        shown = []
        for i in kept(len(rows), MOST_ROWS):
            if i is None:
                shown.append([ROW_GAP] * len(rows[0]))
            else:
                shown.append([self.number(value) for value in rows[i]])
        if bar == 0:
            return Grid(elided(shown))
        left = elided([row[:bar] for row in shown])
        right = elided([row[bar:] for row in shown])
        return Grid([a + b for a, b in zip(left, right)], bar=len(left[0]))

    def column(self, values: Iterable[Fraction]) -> Grid:
        """A vector, as a matrix of one column."""
        return self.matrix([[value] for value in values])

    def table(
        self, columns: Mapping[str, Vector[Fraction]], summed: Collection[str]
    ) -> NumberTable:
        """A table with a row for each observation, and a last row of the `summed` columns' sums."""
        rows = [["i", *columns]]
        for i in kept(max(map(len, columns.values())), MOST_ROWS):
            if i is None:
                rows.append([ROW_GAP] * len(rows[0]))
            else:
                rows.append([str(i + 1), *(self.number(each[i]) for each in columns.values())])
        sums = [self.number(total(columns[name])) if name in summed else "" for name in columns]
        return NumberTable(elided([*rows, ["Σ", *sums]]))

    def _short_fraction(self, value: Fraction) -> str | None:
        denominator_limit = 100 if self.prefers_decimals else 10_000
        if abs(value.numerator) < 100_000 and value.denominator < denominator_limit:
            return str(value)
        return None


DECIMALS = NumberStyle(prefers_decimals=True)
"""The style for gradient descent, whose learning rate is a decimal whatever the data are."""


def _short_decimal(value: Fraction) -> str | None:
    """The value as a decimal, if that ends within 12 digits and needs no exponent."""
    context = Context(12, traps=[])
    quotient = context.divide(value.numerator, value.denominator)
    if context.flags[Inexact] or not -7 < quotient.adjusted() < 12:
        return None
    return f"{quotient:f}"
