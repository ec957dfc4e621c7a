"""Advice is tested by following it."""

import random
import re
from fractions import Fraction

import pytest

from purereg import PureregError
from purereg.errors import ConvergenceError, DependentColumnsError

from ..support import Oracle
from .examples import X, Y, descent


def follow_the_advice(x, y, failure, options):
    """Each piece must give the true answer. Returns the learning rates that were advised."""
    rows = [row if isinstance(row, list) else [row] for row in x]
    rates = []
    for advice in re.findall(r"It converges with (.*?)\.(?: |$)", str(failure)):
        changes = {"learning_rate": None}
        for name, value in re.findall(r"(\w+)=([-+.\de]+)", advice):
            changes[name] = int(value) if name == "max_steps" else float(value)
        w = descent(x, y, **{**options, **changes})
        assert list(w) == pytest.approx(list(map(float, Oracle(rows, y).w)), rel=1e-6, abs=0)
        rates.append(changes["learning_rate"])
    # No learning rate is named outside that advice.
    assert str(failure).count("learning_rate") == len(rates)
    return rates


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        # λmax = 4 + √130/3, so the limit is 0.12820.
        ({"learning_rate": 0.1284}, "diverged"),
        ({"learning_rate": 1e300}, "overflowed at step 1"),
        ({"learning_rate": 1e-6, "max_steps": 50}, "did not converge in max_steps=50"),
        ({"learning_rate": 0.096, "max_steps": 50}, "did not converge in max_steps=50"),
        ({"learning_rate": Fraction(1, 10**900)}, "stopped moving"),
    ],
)
def test_a_failed_descent_names_a_rate_that_converges(options, cause):
    with pytest.raises(ConvergenceError, match=cause) as caught:
        descent(X, Y, **options)
    # 9/10 of 1 over the larger row sum of H, which is 28/3.
    assert follow_the_advice(X, Y, caught.value, options) == [0.096, None]


def test_too_few_steps_on_scaled_columns():
    with pytest.raises(ConvergenceError) as caught:
        descent(X, Y, max_steps=5)
    assert follow_the_advice(X, Y, caught.value, {"max_steps": 5}) == [None]


@pytest.mark.parametrize("rate", [None, 0.055, 1.0])
def test_no_rate_is_advised_for_dependent_columns(rate):
    with pytest.raises(DependentColumnsError, match="w2 depends") as caught:
        descent([[1, 1], [2, 2], [4, 4]], Y, rate)
    assert "rate" not in str(caught.value).lower()


@pytest.mark.parametrize(
    ("offset", "cause"), [(2000, r"Rates up to 2\.2e-07 do not diverge"), (1.7e9, "too nearly")]
)
def test_only_scaling_is_advised_where_any_rate_would_crawl(offset, cause):
    x = [offset + value for value in X]
    with pytest.raises(PureregError, match=cause) as caught:
        descent(x, Y, 0.1)
    assert follow_the_advice(x, Y, caught.value, {}) == [None]


@pytest.mark.parametrize("seed", range(8))
def test_advice_holds_on_random_data(seed):
    r = random.Random(seed)
    x = [[r.gauss(1, 1), r.gauss(0, 2)] for _ in range(9)]
    y = [r.gauss(5, 3) for _ in x]
    options = {"learning_rate": 10 ** r.uniform(-4, 2), "max_steps": r.randint(1, 20)}
    with pytest.raises(ConvergenceError) as caught:
        descent(x, y, **options)
    assert len(follow_the_advice(x, y, caught.value, options)) == 2
