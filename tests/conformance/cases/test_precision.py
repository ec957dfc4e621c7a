"""Rounding to the candidate's format."""

import random
from fractions import Fraction

from purereg.conformance.cases.precision import FLOAT32

from ...candidates import single


def test_rounding_to_float32_is_done_once():
    r = random.Random(0)
    for value in (r.gauss(0, 1) * 10.0 ** r.randint(-47, 37) for _ in range(2000)):
        assert FLOAT32.round(value) == single(value)
    tie = 1 + Fraction(1, 2**24)
    assert (FLOAT32.round(tie), FLOAT32.round(tie + Fraction(1, 2**80))) == (1, 1 + 2**-23)
