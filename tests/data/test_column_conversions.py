"""A column that is converted in one step equals its values converted one by one."""

import random
from decimal import Decimal
from fractions import Fraction
from math import ldexp

import pytest

from purereg.data.arithmetic import to_floats
from purereg.data.column import Numbers
from purereg.data.input_rounding import Rounding
from purereg.data.levels import to_levels
from purereg.data.numbers import _one_by_one, to_numbers
from purereg.errors import CellError

INTS = [0, 1, -7, 2**11 + 1, 2**24 + 1, 2**53 - 1, 2**53 + 1, 10**30, 10**400]
FLOATS = [0.0, 0.1, -2.0, 1e-300, 1e22, 2.0**53, True]
DECIMALS = [
    Decimal(text) for text in ("1.50", "-2.00", "7", "1e3", "1e20", "1e-90", "0e-500", "9" * 20)
]


@pytest.mark.parametrize("pool", [INTS + FLOATS, DECIMALS, INTS + DECIMALS])
@pytest.mark.parametrize("held_in", [Rounding.DOUBLE, Rounding.SINGLE])
def test_mixed_columns_keep_their_values_and_roundings(pool, held_in):
    rng = random.Random(0)
    for _ in range(500):
        values = rng.choices(pool, k=3)
        column = to_numbers(values, held_in)
        assert list(column) == list(map(Fraction, values))
        assert (column.roundings or bytes(3)) == _one_by_one(values, held_in).roundings
        assert sum(top * top for top in column.numerators) < 4**column.bits


@pytest.mark.parametrize("text", ["NaN", "sNaN", "Infinity", "1e999999999", "1e-999999999"])
def test_a_bad_decimal_is_refused_with_its_row(text):
    with pytest.raises(CellError) as refusal:
        to_numbers([Decimal("1.5"), Decimal(text), Decimal(text).copy_negate()])
    assert refusal.value.row == 1


@pytest.mark.parametrize("denominator", [1, 2**70, 10**20, 2**998, 2**1050])
def test_floats_are_the_nearest(denominator):
    rng = random.Random(0)
    tops = [rng.getrandbits(rng.randrange(1, 200)) for _ in range(200)]
    assert to_floats(Numbers.of(tops, denominator)) == [top / denominator for top in tops]


def test_repeated_numbers_get_their_labels_and_a_bad_one_its_row():
    assert to_levels([3, 10, 3]).labels == ["3", "10", "3"]
    with pytest.raises(CellError) as refusal:
        to_levels([0.5, 0.5, float("inf")])
    assert refusal.value.row == 2


@pytest.mark.parametrize("exponent", [-1074, -1020, -405, -395, -30, 0, 40, 395, 405])
@pytest.mark.parametrize("spread", [1, 5, 12, 200])
def test_floats_keep_their_last_bit_however_their_sizes_are_spread(exponent, spread):
    rng = random.Random(0)
    for rows in (1, 2, 40):
        # The last of a float's 53 bits is set in each, so too coarse a scale would lose it.
        odd = [rng.choice([-1, 1]) * (2**52 + rng.getrandbits(52) | 1) for _ in range(rows)]
        values = [ldexp(top, exponent + rng.randrange(spread) - 52) for top in odd]
        for column in (values, [*values, 0.0]):
            assert list(to_numbers(column)) == list(map(Fraction, column))
