"""This module holds the one rule for reading a date that is written as text.

A *way* to read a date is an order of day, month and year, or a format for `datetime.strptime`.
A text is a date only if all the ways that fit it agree.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timezone

from ..errors import CellError, PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .column import Dates, rows_where
from .dates import (
    ISO_DATE,
    MONTHS,
    Instant,
    calendar_date,
    dates_of,
    day_of,
    instant_of_iso,
    instant_of_object,
)
from .missing import USUAL, Missing

ORDERS = ("dmy", "mdy", "ymd")
NO_DATES = "none"
"""This date format says that no column is to be read as dates."""

_MONTH_NUMBERS = {name[:end].lower(): n for n, name in enumerate(MONTHS, 1) for end in (3, 4, None)}

_YEAR = r"(?P<y>(?:1[5-9]|2[01])\d\d)"
_ANY_YEAR = r"(?P<y>\d{4}|\d\d)"
_NAMED = rf"(?P<m>{'|'.join(_MONTH_NUMBERS)})\.?"
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? +)?"
_FRACTION = r"(?P<fraction>[.,]\d{1,18})?"
_ZONE = r"(?P<zone> ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d))?"
_TIME = (
    rf"(?:(?:T|,? +|:)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d){_FRACTION})?"
    rf" ?(?P<half>[ap]m)?{_ZONE})?"
)
_BASIC_TIME = rf"(?:T?(?P<hour>\d\d)(?P<minute>\d\d)(?:(?P<second>\d\d){_FRACTION})?{_ZONE})?"

# The patterns stay text, since compiling them all would slow the start of every program.
_CLEAR_SPELLINGS = (
    rf"{_YEAR}(?P<gap>[-/.])(?P<m>\d\d?)(?P=gap)(?P<d>\d\d?){_TIME}",  # 2024/12/31
    rf"{_YEAR}(?P<m>\d\d)(?P<d>\d\d){_BASIC_TIME}",  # 20241231T235900
    rf"{_YEAR}[-/](?P<m>\d\d?)",  # 2024-12
    rf"(?P<m>\d\d?)[-/]{_YEAR}",  # 12/2024
    rf"{_WEEKDAY}{_DAY}[- /]?{_NAMED}[- /,]{{0,2}}{_ANY_YEAR}{_TIME}",  # 31-Dec-24
    rf"{_WEEKDAY}{_NAMED}[- /]{_DAY}[- /,]{{1,2}}{_ANY_YEAR}{_TIME}",  # December 31, 2024
    rf"{_YEAR}[- /]{_NAMED}(?:[- /]{_DAY}{_TIME})?",  # 2024-Dec-31
    rf"{_NAMED}[- /,]{{0,2}}{_YEAR}",  # Dec 2024
)
_NEEDS_ORDER = rf"(?P<a>\d\d?)(?P<gap>[-/.])(?P<b>\d\d?)(?P=gap)(?P<c>\d{{4}}|\d\d){_TIME}"
_NEEDS_FORMAT = (
    r"\d\d?[-/.]\d\d?[-/.]\d{4}.*|\d{4}[-/]\d\d[-/]\d\d(?:[T ].*)?|\d\d?/\d\d?/\d\d"
    r"|\d\d?\.?[ -]\D{3,20}[ -]\d{4}"  # 3. März 2020
    r"|.*\d:\d\d:\d\d.* \d{4}"  # Mon Jan  6 10:00:00 UTC 2020
    rf"|{_NAMED}-\d\d"  # Jan-20 is a month or a day
)
_PLAINLY_NO_DATE = re.compile(r"\D*|[A-Za-z_ ]+\d{1,3}|[-+]?\d{0,7}(?:[.,]\d*)?")
"""This matches words, names and short numbers, so that the slow patterns are seldom compiled."""
_FLAGS = re.ASCII | re.IGNORECASE
_LONGEST = 80
_SAMPLE_DATE = datetime(2024, 12, 24, tzinfo=timezone.utc)


def require_date_format(date_format: object) -> None:
    """Refuse a format that `strptime` cannot use, or that gives no year."""
    if date_format in (None, NO_DATES):
        return
    if isinstance(date_format, str):
        try:
            if _read_back(date_format).year == _SAMPLE_DATE.year:
                return
        except (ValueError, re.error):
            pass
    raise PureregError(
        f"{quoted(date_format)} is not a date format that gives a year. A format with a week "
        f"number needs a weekday too. Write it as in {option('date_format', '%d/%m/%Y')}"
    )


def require_every_part_read(date_format: str | None) -> None:
    """Refuse a valid format if `strptime` would match a part of it and then ignore that part."""
    if date_format is None or date_format == NO_DATES:
        return
    if "%p" in date_format and "%I" not in date_format:
        raise PureregError(f"in {quoted(date_format)}, %p has no effect; write the hour as %I")
    if _read_back(date_format).strftime(date_format) != _SAMPLE_DATE.strftime(date_format):
        raise PureregError(
            f"{quoted(date_format)} does not say which day is meant; a week needs its weekday too, "
            "and a weekday its week"
        )


def _read_back(date_format: str) -> datetime:
    """Write a sample date in this format, and read it again."""
    text = _SAMPLE_DATE.strftime(date_format)
    return datetime.strptime(text, date_format).replace(tzinfo=timezone.utc)


def instants_of(text: str, ways: Iterable[str]) -> dict[str, Instant]:
    """Return the instant that the text means under each of the `ways` that fits it.

    >>> list(instants_of("01/03/2020", ORDERS)), list(instants_of("13/03/2020", ORDERS))
    (['dmy', 'mdy'], ['dmy'])
    """
    if len(text) > _LONGEST:
        return {}
    clear = _clear_instant(text) if any(way in ORDERS for way in ways) else None
    found = {
        way: (clear or _in_order(text, way)) if way in ORDERS else _by_format(text, way)
        for way in ways
    }
    return {way: instant for way, instant in found.items() if instant}


def looks_like_date(text: str) -> bool:
    """Tell whether the text is a date in a common spelling, or one that needs a date format."""
    if len(text) > _LONGEST or _PLAINLY_NO_DATE.fullmatch(text):
        return False
    return bool(_match(_NEEDS_FORMAT, text) or instants_of(text, ORDERS))


def needs_order(text: str) -> bool:
    """Tell whether the text is spelled like 01/03/2020, a form that allows several orders."""
    return _match(_NEEDS_ORDER, text) is not None


def narrowed(ways: Sequence[str], texts: Iterable[str]) -> Sequence[str]:
    """Return the `ways` that fit all the texts. A text that none fits is refused later."""
    for text in texts:
        if len(ways) == 1:
            break
        ways = list(instants_of(text, ways)) or ways
    return ways


def parse_dates(
    cells: Sequence[str], ways: Sequence[str] = ORDERS, missing: Missing = USUAL
) -> tuple[Dates, list[int]]:
    """Return the column, and the rows where it is missing. The column holds 0 in those rows.

    >>> list(parse_dates(["3 Jan 1970", "1970-01-01T07:00+01:00"])[0])
    [Fraction(2, 1), Fraction(1, 4)]
    """
    texts = list(map(str.strip, cells))
    marks = missing.among(texts) | USUAL.among(texts)
    takes_iso = set(ways) <= set(ORDERS)

    def instant_of(text: str) -> Instant:
        if text in marks:
            return Instant(0)
        if takes_iso and (instant := instant_of_iso(text)):  # This is the usual case.
            return instant
        meanings = set(instants_of(text, ways).values())
        if len(meanings) != 1:
            raise CellError(texts.index(text), _why_not_a_date(text, ways, meanings))
        (instant,) = meanings
        if reason := _ambiguity_of_century(text, instant):
            raise CellError(texts.index(text), reason)
        return instant

    instants = {text: instant_of(text) for text in dict.fromkeys(texts)}
    gaps = rows_where([text in marks for text in texts]) if marks else []
    return dates_of(list(map(instants.__getitem__, texts))), gaps


def _why_not_a_date(text: str, ways: Sequence[str], meanings: Collection[Instant]) -> str:
    if meanings:
        example = "%d/%m/%Y"
        if parts := _match(_NEEDS_ORDER, text):
            example = parts["gap"].join(["%d", "%m", "%Y" if len(parts["c"]) == 4 else "%y"])
            example += " %H:%M" if parts["hour"] else ""
            example += ":%S" if parts["second"] else ""
        return (
            f"{quoted(text)} can be read as more than one date, and the column does not show "
            f"which. Give the order, as in {option('date_format', example)}"
        )
    if ways[0] not in ORDERS:
        return f"{quoted(text)} is not a date of the format {quoted(ways[0])}"
    if instants_of(text, ORDERS):
        return f"{quoted(text)} has its day and month in another order than the rest of the column"
    if ISO_DATE.fullmatch(text):
        return f"{quoted(text)} is not a date or time that exists"
    return f"{quoted(text)} is not a date in a known spelling; see {option('date_format')}"


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, _FLAGS)


def _clear_instant(text: str) -> Instant | None:
    if instant := instant_of_iso(text):
        return instant
    for spelling in _CLEAR_SPELLINGS:
        if parts := _match(spelling, text):
            return _instant(parts.groupdict(""))
    return None


def _in_order(text: str, order: str) -> Instant | None:
    parts = _match(_NEEDS_ORDER, text)
    if not parts:
        return None
    return _instant({**parts.groupdict(""), **dict(zip(order, parts.group("a", "b", "c")))})


def _instant(parts: dict[str, str]) -> Instant | None:
    """Build an instant from the groups of a matched pattern. A month alone means its first day."""
    year = _full_year(parts["y"])
    month = _MONTH_NUMBERS.get(parts["m"].lower()) or int(parts["m"])
    text = f"{year}-{month:02}-{int(parts.get('d') or 1):02}"
    if parts.get("hour"):
        hour, half = int(parts["hour"]), parts.get("half", "").lower()
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "pm" else 0)
        elif half == "am":
            return None
        zone = parts["zone"].upper().replace("GMT", "Z")
        text += f"T{hour:02}:{parts['minute']}:{parts['second'] or '00'}{parts['fraction']}{zone}"
    return instant_of_iso(text)


def _full_year(digits: str) -> str:
    """Expand a two-digit year as `strptime` does.

    `_ambiguity_of_century` finds the years whose century is in doubt.
    """
    if len(digits) != 2:
        return digits
    return f"{20 if digits < '69' else 19}{digits}"


def _ambiguity_of_century(text: str, instant: Instant) -> str | None:
    """Explain why a two-digit year is ambiguous, unless it stands for one of 1969 to 2039."""
    year = calendar_date(day_of(instant)).year
    if 2040 <= year < 2069 and str(year) not in text:
        return f"the century of {quoted(text)} is uncertain; write the years with four digits"
    return None


def _by_format(text: str, date_format: str) -> Instant | None:
    try:
        value = datetime.strptime(text, date_format)
    except ValueError:
        return None
    # strptime lets a field be short, so it would take 2020111 for a date under %Y%m%d.
    if text.isdigit() and len(text) != len(value.strftime(date_format)):
        return None
    return instant_of_object(value)
