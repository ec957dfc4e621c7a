import math
import random
from fractions import Fraction

import pytest

from purereg.linalg.rounding import nearest, nearest_root, root_to_53_bits, to_53_bits

from ..support import is_nearest_root


def test_roots_are_correctly_rounded():
    r = random.Random(0)
    for _ in range(500):
        top, bottom = (r.getrandbits(r.randint(1, 2300)) + 1 for _ in "ab")
        assert is_nearest_root(nearest_root(top, bottom), Fraction(top, bottom))
        assert nearest_root(-top, bottom) == -nearest_root(top, bottom)


@pytest.mark.parametrize(("odd", "even"), [(2**53 + 1, 2**53), (2**53 + 3, 2**53 + 4)])
def test_roots_at_and_beside_a_tie(odd, even):
    fine = 10**60
    assert nearest_root(odd**2, 1) == even
    assert (nearest_root(odd**2 * fine - 1, fine), nearest_root(odd**2 * fine + 1, fine)) == (
        odd - 1,
        odd + 1,
    )


def test_rounding_at_the_ends_of_the_range():
    assert math.copysign(1, nearest(-1, 10**400)) == 1
    assert (nearest(1, 2**1075), nearest(3, 2**1076), nearest_root(0, 5)) == (0, 5e-324, 0)
    assert (nearest(2**1024, 1), nearest(-(2**1024), 1)) == (math.inf, -math.inf)


def test_the_root_of_one_over_a_square_is_positive():
    assert (nearest_root(1, 4), nearest_root(-1, 4)) == (0.5, -0.5)


@pytest.mark.parametrize("twos", [-5000, -1074, -1023, 0, 1023, 5000])
def test_rounding_to_53_bits_is_the_same_at_every_size(twos):
    r, unit = random.Random(twos), Fraction(2) ** twos
    for _ in range(100):
        value = Fraction(r.randint(-(10**30), 10**30), r.randint(1, 10**30))
        assert to_53_bits(*(value * unit).as_integer_ratio()) == Fraction(float(value)) * unit
        found = root_to_53_bits(*(abs(value) * unit**2).as_integer_ratio()) / unit
        assert float(found) == found
        assert is_nearest_root(float(found), abs(value))
