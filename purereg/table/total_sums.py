"""Whether a row's numbers sum up those of other rows, and by more than chance."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, prod
from typing import NamedTuple

from ..data.column import Numbers

# What it takes for sums alone to give a row away: several rows and long odds against chance;
# or many rows, a sum in every column, and fair odds.
_SEVERAL_ROWS, _LONG_ODDS = 6, 10**8
_MANY_ROWS, _FAIR_ODDS = 12, 10**3


def is_about(total: Fraction, parts: Fraction, rows: int, column: Numbers) -> bool:
    """Whether `total` is the sum `parts` of so many rows, which may each have been rounded."""
    rounding = Fraction(rows, 2 * column.denominator)
    return abs(total - parts) <= min(abs(total) / 100, rounding)


class Comparison(NamedTuple):
    """In one column: a row's value, and the sum of the other rows."""

    value: Fraction
    others: Fraction
    rows: int
    """How many others there are."""
    sample: Numbers
    """The first of them."""

    def is_near_sum(self) -> bool:
        return is_about(self.value, self.others, self.rows, self.sample)

    def is_near_mean(self) -> bool:
        return abs(self.value - self.others / self.rows) <= abs(self.value) / 100

    def is_telling_sum(self) -> bool:
        """An exact sum of several values, and not just the top of a series of doses."""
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
        """Roughly, against an exact sum by chance: the value, in steps of the column's values.

        Without negative values it is far less likely still, as one row must match all the others.
        """
        step = Fraction(gcd(*self.sample.numerators), self.sample.denominator)
        steps = int(abs(self.value) / step) if step else 1
        return steps if min(self.sample.numerators, default=0) < 0 else steps**3


def bear_out_a_label(comparisons: Sequence[Comparison], label: str) -> bool:
    """Whether the numbers show a summary, where the label or the lack of one suggests it."""
    sums = [each for each in comparisons if each.is_near_sum()]
    summaries = sum(each.is_near_sum() or each.is_near_mean() for each in comparisons)
    if "average" in label.lower():
        return summaries == len(comparisons)
    if any(each.odds() >= _LONG_ODDS for each in sums):
        return True  # The other columns may hold rates.
    if not label and len(sums) == 1 and sums[0].odds() < _FAIR_ODDS:
        return False  # A value may be missing beside 1, 2, 3.
    return bool(sums) and 2 * summaries > len(comparisons)


def are_no_accident(comparisons: Sequence[Comparison]) -> bool:
    """Whether exact sums alone give a row away. The doses 1, 2, 3, 4, 10 must not."""
    telling = [each for each in comparisons if each.is_telling_sum()]
    # Proportional columns have the same odds, and are one piece of evidence.
    odds = prod({each.odds() for each in telling})
    if len(telling) == len(comparisons) and telling[0].rows >= _MANY_ROWS:
        return odds >= _FAIR_ODDS
    return odds >= _LONG_ODDS
