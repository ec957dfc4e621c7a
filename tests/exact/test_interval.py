import random
from fractions import Fraction

import pytest

from purereg.exact.interval import Interval
from purereg.exact.real import Real, rounded


def test_interval_arithmetic_gives_the_tightest_enclosure():
    r = random.Random(0)

    def ends(interval):
        return [Fraction(interval.low, interval.scale), Fraction(interval.high, interval.scale)]

    for _ in range(300):
        a, b = (Interval.around(r.randint(-9, 9), r.randint(0, 5), r.randint(1, 7)) for _ in "ab")
        pairs = [(u, v) for u in ends(a) for v in ends(b)]
        results = [(a - b, [u - v for u, v in pairs]), (a * b, [u * v for u, v in pairs])]
        results.append((abs(a), [*map(abs, ends(a)), *([0] if a.low <= 0 <= a.high else [])]))
        if b.low > 0 or b.high < 0:
            results.append((a / b, [u / v for u, v in pairs]))
        else:
            with pytest.raises(ZeroDivisionError):
                a / b
        for interval, corners in results:
            assert ends(interval) == [min(corners), max(corners)]


def test_rounding_and_comparing_wait_for_a_narrow_interval():
    def towards(value):
        return Real(lambda stage: Interval.around(value, max(0, 3 - stage), 3))

    assert rounded(1 / towards(1)) == 3
    assert [(1 / towards(1) * towards(value)).sign() for value in (-1, 0, 1)] == [-1, 0, 1]
    assert towards(1) < towards(2) <= towards(2) == 2 * towards(1)
    assert not towards(0)
    with pytest.raises(ZeroDivisionError):
        rounded(1 / towards(0))


@pytest.mark.parametrize("seed", range(20))
def test_a_shortened_interval_holds_the_long_one_closely(seed):
    r = random.Random(seed)
    low, scale = r.randint(-(2**900), 2**900), r.getrandbits(r.choice([100, 900, 2000])) + 1
    short = Interval(low, low + 9, scale).shortened(64)
    assert Fraction(short.low, short.scale) <= Fraction(low, scale)
    assert Fraction(short.high, short.scale) >= Fraction(low + 9, scale)
    assert (short.high - short.low) << 60 <= abs(short.low)
