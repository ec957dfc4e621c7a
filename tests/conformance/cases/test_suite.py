"""The default cases."""

import hashlib
import math

import pytest

from purereg.conformance.cases.precision import FLOAT32, FLOAT64
from purereg.conformance.cases.suite import suite
from purereg.conformance.cases.synthetic import float_product, float_quotient, float_sum
from purereg.testing import cases

from ...candidates import single


@pytest.mark.parametrize("precision", [FLOAT64, FLOAT32], ids=["float64", "float32"])
def test_the_suite_is_large_and_described(precision):
    problems = suite(precision)
    assert len({case.id for case in problems}) == len(problems) >= 150
    assert all(case.catches for case in problems)
    sent = [v for c in problems for row in (*c.x, c.y, c.weights or []) for v in row]
    assert all(type(v) is float and math.isfinite(v) for v in sent)
    assert all(single(v) == v for v in sent) == (precision == FLOAT32)


@pytest.mark.parametrize(
    ("name", "digest"), [("float64", "ee3276a83364d245"), ("float32", "4b6c7e1621040547")]
)
def test_the_first_cases_keep_their_ids_and_data(name, digest):
    """Users' lists of known failures and exported vectors refer to them."""
    lines = [case.line() for case in cases(precision=name) if "/line-" not in case.id]
    assert len(lines) == 193
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16] == digest


def test_the_generators_arithmetic_rounds_once():
    """Each exact result is so near a tie that rounding it first to 64 bits goes the wrong way."""
    assert float_sum(1.0, 2.0**-53 + 2.0**-80) == 1 + 2.0**-52
    assert float_product(1 + 2.0**-27, 1 + 2.0**-26 + 2.0**-52) == 1 + 3 * 2.0**-27 + 2.0**-51
    assert float_quotient(1.0, 1 - 2.0**-53) == 1 + 2.0**-52
