from datetime import datetime
from fractions import Fraction

import pytest

from purereg.data.date_text import looks_like_date, parse_dates
from purereg.errors import CellError


def days(*parts):
    return Fraction(int((datetime(*parts) - datetime(1970, 1, 1)).total_seconds()), 86_400)


@pytest.mark.parametrize(
    ("spellings", "moment"),
    [
        ("2024/01/25|2024.1.25|20240125|25.1.2024|1/25/2024|1/25/24|25-01-2024", (2024, 1, 25)),
        ("Jan 25, 2024|25 January 2024|25-Jan-24|Thu, 25 Jan 2024|25JAN2024", (2024, 1, 25)),
        ("January 25th, 2024|2024-Jan-25|25. Jan. 2024", (2024, 1, 25)),
        ("2024-09|2024/9|09/2024|Sept 2024|September 2024", (2024, 9, 1)),
        ("20240125T130500|20240125130500|1/25/2024 1:05 PM|25.01.2024 13:05", (2024, 1, 25, 13, 5)),
        ("Thu, 25 Jan 2024 13:05:00 GMT|2024/01/25 14:05:00 +0100", (2024, 1, 25, 13, 5)),
        ("1/25/2024 13:05 pm|1/25/2024 01:05 pm", (2024, 1, 25, 13, 5)),
        ("1/25/99 12:05 am|25JAN1999:00:05:00", (1999, 1, 25, 0, 5)),
    ],
)
def test_common_spellings(spellings, moment):
    for text in spellings.split("|"):
        assert looks_like_date(text), text
        assert list(parse_dates([text])[0]) == [days(*moment)], text


@pytest.mark.parametrize(
    "text",
    [
        "01/03/2020",
        "13/01/20",
        "Jan-20",
        "3. März 2020",
        "Mon Jan  6 10:00:00 UTC 2020",
    ],
)
def test_a_date_that_is_not_clear_names_the_option(text):
    assert looks_like_date(text)
    with pytest.raises(CellError, match="date_format="):
        parse_dates([text])


@pytest.mark.parametrize("time", ["45:00 pm", "24:00 pm", "13:00 am"])
def test_an_hour_that_no_clock_shows_is_refused(time):
    with pytest.raises(CellError, match=time):
        parse_dates([f"31/12/2020 {time}"])


def test_what_is_no_date():
    others = "2024|202401|20241301|12345678|1.2.3|18-24|2019-20|May|12:30|2020Q1|1/2|20.5"
    assert [text for text in others.split("|") if looks_like_date(text)] == []


@pytest.mark.parametrize(
    ("text", "way"),
    [("25-Jan-55", "dmy"), ("17.06.47", "dmy"), ("6/17/40", "%m/%d/%y"), ("680617", "%y%m%d")],
)
def test_a_year_of_uncertain_century_is_refused(text, way):
    with pytest.raises(CellError, match="century"):
        parse_dates([text], [way])


def test_the_years_around_the_uncertain_ones_are_read():
    days, _ = parse_dates(["31/12/39", "01/01/69"], ["%d/%m/%y"])
    assert list(days) == [25566, -365]
    assert list(parse_dates(["2047-06-17"])[0]) == [28291]
