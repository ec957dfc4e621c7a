"""This module turns a date into exact days since 1970-01-01. A time with no zone is UTC."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from fractions import Fraction
from math import floor, gcd
from typing import NamedTuple

from ..errors import CellError
from ..support.formatting import quoted
from .column import Dates, Numbers

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
ISO_DATE = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)"
    r"(?:[T ](\d\d):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,18}))?)?"
    r" ?(?:Z|UTC|([-+])(\d\d)(?::?([0-5]\d))?)?)?",
    re.A,
)
_EPOCH = datetime(1970, 1, 1)
_EPOCH_ORDINAL = _EPOCH.toordinal()
_TICKS_A_SECOND = 10**18
_TICKS_A_DAY = 86_400 * _TICKS_A_SECOND


class Instant(NamedTuple):
    """An instant is a local time since 1970-01-01 and its offset from UTC, both in attoseconds."""

    clock: int
    offset: int = 0


def is_date(value: object) -> bool:
    """Tell whether the value is a `date`, a `datetime`, a `Timestamp` or a `datetime64`."""
    return isinstance(value, date) or type(value).__name__ == "datetime64"


def to_dates(values: Sequence[object]) -> Dates:
    """Convert date and time objects to a column.

    >>> list(to_dates([date(1970, 1, 3), datetime(1970, 1, 1, 6)]))
    [Fraction(2, 1), Fraction(1, 4)]
    """
    instants = []
    for row, value in enumerate(values):
        instant = instant_of_object(value)
        if instant is None:
            raise CellError(row, f"{quoted(value)} is not a date")
        instants.append(instant)
    return dates_of(instants)


def day_of(instant: Instant) -> int:
    """Return the instant's date in its own time zone, as days since 1970-01-01."""
    return instant.clock // _TICKS_A_DAY


def calendar_date(day: int) -> date:
    """Return the date that is this many days after 1970-01-01."""
    return date.fromordinal(_EPOCH_ORDINAL + day)


def iso_text(days: Fraction) -> str:
    """Write an instant as ISO text in UTC. At midnight the time is left out.

    >>> iso_text(Fraction(2)), iso_text(Fraction(1, 4))
    ('1970-01-03', '1970-01-01T06:00:00')
    """
    seconds, ticks = divmod(floor(days * _TICKS_A_DAY), _TICKS_A_SECOND)
    text = (_EPOCH + timedelta(seconds=seconds)).isoformat()
    return f"{text}.{ticks:018}".rstrip("0") if ticks else text.removesuffix("T00:00:00")


def dates_of(instants: Sequence[Instant]) -> Dates:
    """Return the instants as a column."""
    ticks = [clock - offset for clock, offset in instants]
    common = gcd(_TICKS_A_DAY, *ticks)
    days = Numbers.of([tick // common for tick in ticks], _TICKS_A_DAY // common)
    return Dates.at(days, list(map(day_of, instants)))


def instant_of_object(value: object) -> Instant | None:
    """Return the instant of a date or time object, or None for any other value."""
    # NaT, the missing time of NumPy and pandas, equals nothing.
    if not is_date(value) or value != value:
        return None
    if isinstance(value, datetime):
        seconds = value.hour * 3600 + value.minute * 60 + value.second
        nanoseconds = seconds * 10**9 + value.microsecond * 1000 + getattr(value, "nanosecond", 0)
        offset = value.utcoffset()
        return Instant(_midnight(value) + nanoseconds * 10**9, _ticks(offset) if offset else 0)
    if isinstance(value, date):
        return Instant(_midnight(value))
    # A datetime64 prints as ISO text, cut short after its unit.
    text = str(value)
    return instant_of_iso(text + "0000-01-01T00:00"[len(text) :])


def _midnight(day: date) -> int:
    return (date.toordinal(day) - _EPOCH_ORDINAL) * _TICKS_A_DAY


def _ticks(duration: timedelta) -> int:
    return duration // timedelta(microseconds=1) * 10**12


def instant_of_iso(text: str) -> Instant | None:
    """Return the instant of an ISO date or time that exists, or None for any other text."""
    match = ISO_DATE.fullmatch(text)
    if not match:
        return None
    year, month, day, hour, minute, second, fraction, sign, *zone = match.groups("0")
    try:
        clock = datetime(int(year), int(month), int(day), int(hour), int(minute), int(second))
    except ValueError:
        return None
    elapsed = clock - _EPOCH
    ticks = (elapsed.days * 86_400 + elapsed.seconds) * _TICKS_A_SECOND
    if fraction != "0":
        ticks += int(fraction.ljust(18, "0"))
    if sign == "0":  # There is no offset.
        return Instant(ticks)
    hours, minutes = map(int, zone)
    offset = (hours * 3600 + minutes * 60) * _TICKS_A_SECOND
    return Instant(ticks, -offset if sign == "-" else offset) if hours < 24 else None
