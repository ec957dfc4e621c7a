"""This module judges whether a row holds the sums of the other rows, and not just by chance.

totals.py uses this on the first and the last rows of a file.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, prod
from typing import NamedTuple

from ..data.column import Numbers

# Sums alone mark a totals row if there are several rows and long odds against a coincidence,
# or many rows, a sum in every column, and fair odds.
_SEVERAL_ROWS, _LONG_ODDS = 6, 10**8
_MANY_ROWS, _FAIR_ODDS = 12, 10**3


def is_about(total: Fraction, parts: Fraction, rows: int, column: Numbers) -> bool:
    """Whether `total` equals the sum `parts`, allowing for the rounding of `rows` values."""
    rounding = Fraction(rows, 2 * column.denominator)
    return abs(total - parts) <= min(abs(total) / 100, rounding)


class Comparison(NamedTuple):
    """A suspect row's value in one column, and the sum of the other rows in that column."""

    value: Fraction
    others: Fraction
    rows: int
    """The number of other rows."""
    sample: Numbers
    """This column's values at the top of the file, without the suspect row."""

    def is_near_sum(self) -> bool:
        return is_about(self.value, self.others, self.rows, self.sample)

    def is_near_mean(self) -> bool:
        return abs(self.value - self.others / self.rows) <= abs(self.value) / 100

    def is_telling_sum(self) -> bool:
        """Whether the value is an exact sum of several others, and not the last of a series."""
        # A sum that was taken in floats is as good as exact.
        if abs(self.value - self.others) > abs(self.value) / 10**12:
            return False
        sizes = [abs(value) for value in self.sample if value]
        if len(sizes) < _SEVERAL_ROWS:
            return False
        growth = abs(self.value) / max(sizes)
        # Where each value doubles the one before, the last is about the sum of the others.
        return growth > 3 or (len(sizes) >= _MANY_ROWS and not 1.8 < growth < 2.2)

    def odds(self) -> int:
        """The rough odds against an exact sum by chance: the value over the column's resolution.

        The odds are cubed if no value is negative, since one row is then seldom as large as all the
        others together.
        """
        step = Fraction(gcd(*self.sample.numerators), self.sample.denominator)
        steps = int(abs(self.value) / step) if step else 1
        return steps if min(self.sample.numerators, default=0) < 0 else steps**3


def bear_out_a_label(comparisons: Sequence[Comparison], label: str) -> bool:
    """Whether the numbers confirm that a row with a suggestive or empty label is a summary."""
    sums = [each for each in comparisons if each.is_near_sum()]
    summaries = sum(each.is_near_sum() or each.is_near_mean() for each in comparisons)
    may_hold_means = label and "total" not in label.lower()
    if may_hold_means and summaries == len(comparisons):
        return True
    if any(each.odds() >= _LONG_ODDS for each in sums):
        return True  # The other columns may hold rates.
    if not label and len(sums) == 1 and sums[0].odds() < _FAIR_ODDS:
        return False  # One small sum, like the 3 in the column 1, 2, 3, may be chance.
    return bool(sums) and 2 * summaries > len(comparisons)


def are_no_accident(comparisons: Sequence[Comparison]) -> bool:
    """Whether exact sums alone show that a row is a total. The doses 1, 2, 3, 4, 10 do not."""
    telling = [each for each in comparisons if each.is_telling_sum()]
    # Proportional columns have the same odds, and are one piece of evidence.
    odds = prod({each.odds() for each in telling})
    if len(telling) == len(comparisons) and telling[0].rows >= _MANY_ROWS:
        return odds >= _FAIR_ODDS
    return odds >= _LONG_ODDS
