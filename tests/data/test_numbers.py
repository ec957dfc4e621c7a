import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg.data.input_rounding import Rounding
from purereg.data.numbers import to_numbers

from ..support import EXTREME_KINDS


@pytest.mark.parametrize("kind", sorted(EXTREME_KINDS))
def test_columns_keep_exact_values_within_their_bits(kind):
    r = random.Random(kind)
    for size in [1, 1, 1, 2, 2, 3, 5, 40] * 5:
        values = [EXTREME_KINDS[kind](r) for _ in range(size)]
        column = to_numbers(values)
        assert [Fraction(n, column.denominator) for n in column.numerators] == values
        assert sum(n * n for n in column.numerators) < 4**column.bits


@pytest.mark.parametrize(
    "exponent",
    [*range(-1074, 1024, 37), *range(-130, -120), 126, 127, 128, -548, -547, 52, 53, 399, 400],
)
def test_floats_with_every_bit_set(exponent):
    values = [math.nextafter(2.0**exponent, 0), -(2.0**exponent)]
    column = to_numbers(values)
    assert [Fraction(n, column.denominator) for n in column.numerators] == values
    assert sum(n * n for n in column.numerators) < 4**column.bits


def test_floats_at_every_boundary_of_the_fast_conversion():
    for exponent in range(-1021, 1024):
        below = math.nextafter(2.0**exponent, 0)
        for values in ([below], [below, 0.1], [below, *[0.1] * 100]):
            column = to_numbers(values)
            assert list(column[:2]) == values[:2]


def test_numbers_at_the_limits_are_taken():
    for value in (Decimal("0." + "7" * 1000), Fraction(9 * 10**1002 + 1, 100), Decimal("1e-1000")):
        column = to_numbers([value])
        assert Fraction(column.numerators[0], column.denominator) == value


def test_what_is_known_to_be_free_of_rounding():
    free = [10**30, True, Fraction(1, 3), 2.0**53 - 1, -7.0, Decimal(10**30), Decimal("2.0")]
    rounded = [0.5, 2.0**53, -(2.0**53), Decimal("0.1"), Decimal("1e30")]
    expected = [Rounding.NONE] * len(free) + [Rounding.DOUBLE] * len(rounded)
    assert list(to_numbers(free + rounded).roundings) == expected
    assert [any(to_numbers([value]).roundings) for value in free + rounded] == expected
    single = to_numbers([0.5, 2.0**24 - 1, 2.0**24], Rounding.SINGLE)
    assert list(single.roundings) == [Rounding.SINGLE, Rounding.NONE, Rounding.SINGLE]


@pytest.mark.parametrize("bits", [0, 1, 53, 54, 64, 1020, 1023, 1024, 1025, 3000])
@pytest.mark.parametrize("rows", [1, 2, 4, 5, 4096])
def test_integers_around_a_power_of_two_stay_within_their_bits(bits, rows):
    for top in (2**bits - 1, 2**bits, -(2**bits) - 1):
        assert rows * top**2 < 4 ** to_numbers([top] * rows).bits
