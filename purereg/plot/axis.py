"""This module finds the range of a plot's axis, and its ticks at round numbers or round dates."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Context, Decimal
from fractions import Fraction
from math import ceil, floor, log10

_EPOCH = datetime(1970, 1, 1)
# The spacings allowed between the ticks of a date axis.
_SECONDS = (1, 5, 15, 60, 300, 900, *(3600 * hours for hours in (1, 3, 6, 12, 24, 48, 168, 336)))
_MONTHS = (1, 2, 3, 6, *(12 * k * 10**e for e in range(5) for k in (1, 2, 5)))


class PlotRangeError(ValueError):
    """The error for values that are too large to draw."""


class Axis:
    """An axis that covers the values with a small margin. Dates are days since 1970-01-01."""

    def __init__(self, label: str, values: Iterable[float], is_date: bool = False) -> None:
        numbers = list(values)
        if not all(abs(value) < 1e307 for value in numbers):
            raise PlotRangeError(f"{label} has values too large to draw")
        low, high = min(numbers), max(numbers)
        margin = max((high - low) / 25, abs(high) * 1e-15, 1e-307) if high > low else abs(low) / 10
        self.label, self.is_date = label, is_date
        self.low, self.high = low - (margin or 1), high + (margin or 1)

    def share(self, value: float) -> float:
        """Where the value lies on the axis, from 0 at the low end to 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """The position and the label of each tick, at about `most` round values or fewer.

        >>> Axis("x", [0.12, 0.93]).ticks(5)
        [(0.2, '0.2'), (0.4, '0.4'), (0.6, '0.6'), (0.8, '0.8')]
        >>> [label for _, label in Axis("day", [19700, 19830], is_date=True).ticks(3)]
        ['2024-01', '2024-03']
        """
        if self.is_date and -719_000 < self.low < self.high < 2_932_000:  # The years 1 to 9999.
            return self._date_ticks(most)
        power = floor(log10((self.high - self.low) / most))
        unit = Fraction(10) ** power
        step = next(k for k in (1, 2, 5, 10) if k * unit * most >= self.high - self.low)
        multiples = self._multiples(step * unit)
        values = [Decimal(f"{k * step}e{power}").normalize(Context(40)) for k in multiples]
        is_plain = -7 < power < 6
        return [
            (float(v), f"{v:f}" if is_plain or not v else f"{v:e}".replace("+", "")) for v in values
        ]

    def _multiples(self, step: Fraction) -> range:
        return range(ceil(Fraction(self.low) / step), floor(Fraction(self.high) / step) + 1)

    def _date_ticks(self, most: int) -> list[tuple[float, str]]:
        days = (self.high - self.low) / most
        if days > 13:
            months = next(size for size in _MONTHS if 30.5 * size >= days)
            first, last = ((_EPOCH + timedelta(end)).year for end in (self.low, self.high))
            starts = [
                date(m // 12, m % 12 + 1, 1)
                for m in range(12 * first, 12 * last + 12)
                if m % months == 0
            ]
            ticks = [
                ((d - _EPOCH.date()).days, d.isoformat()[: 7 if months < 12 else 4]) for d in starts
            ]
            return [(float(at), text) for at, text in ticks if self.low <= at <= self.high]
        seconds = next(size for size in _SECONDS if size >= 86_400 * days)
        layout = "%Y-%m-%d" if seconds >= 86_400 else "%m-%d %H:%M" if seconds >= 60 else "%H:%M:%S"
        return [
            (k * seconds / 86_400, (_EPOCH + timedelta(seconds=k * seconds)).strftime(layout))
            for k in self._multiples(Fraction(seconds, 86_400))
        ]
