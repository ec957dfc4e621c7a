import random
from decimal import Decimal

import pytest

from purereg.data.number_text import parse_numbers
from purereg.data.numerals import unit_of


@pytest.mark.parametrize("seed", range(20))
def test_numbers_equal_decimal(seed):
    r = random.Random(seed)
    formats = r.sample(
        ["{!r}", "{:.0f}", "{:.3f}", "{:+.1f}", " {:.5f} ", "{:e}", "{:.0f}.", "{:.120f}"],
        r.randint(1, 3),
    )
    cells = [r.choice(formats).format(r.gauss(0, 1) * 10 ** r.randint(-6, 17)) for _ in range(30)]
    cells += [".5", "-.25", "0e999999999"] * (seed % 2)
    assert list(parse_numbers(cells, ".")[0]) == list(map(Decimal, cells))


def test_units():
    units = {"1,234": "", "1'000": "", "(12.5)": "", "1.5D+03": "", "１．５": "", "€ 5": "€"}
    units |= {"5 €": "€", "R$ 3": "R$", "-$4": "$", "12%": "%", "<0.5": "<", "USD 5": "USD"}
    units |= {"3.5 km/h": "km/h", "20 °C": "°C", "5 m2": "m2"}
    assert {text: unit_of(text) for text in units} == units
    words = "Q1|A|Merc 240D|1st|TRUE|group 2|H2O|S01|4 Privet Drive, Surrey|18-24|1.2.3|12:30"
    assert [text for text in words.split("|") if unit_of(text) is not None] == []
