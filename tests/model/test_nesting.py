"""`compare` accepts only nested models, and `test` only what the data determine."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from purereg import PureregError, compare, fit_formula
from purereg.formula import spec
from purereg.model.design_rows import design_rows
from purereg.model.fit_statistics import state_of
from purereg.model.intake import Given, read

from ..exact.examples import relations

EFFECTS = ["a", "b", "g", "h", "a:b", "a:g", "a:h", "g:h", "a:g:h", "I(a + b)", "k", "factor(k)"]


def data_of(r, rows=40):
    data = {name: [r.randint(-20, 20) for _ in range(rows)] for name in "aby"}
    return {
        **data,
        **{n: r.choices(v, k=rows) for n, v in (("g", "pq"), ("h", "uvw"), ("k", [1, 2, 5]))},
    }


@pytest.fixture
def as_stored(monkeypatch):
    """Stored models may have formulas such as y ~ a:b + a:g, which a new fit refuses."""
    monkeypatch.setattr(spec, "require_margins", lambda _: None)
    yield
    spec.completed.cache_clear()


def columns_of(result, data):
    state = state_of(result)
    table = design_rows(state, read(state, Given(data), with_target=True, with_weights=False))
    return [[Fraction(1)] * len(table.y)] * table.intercept + list(zip(*table.x))


@pytest.mark.usefixtures("as_stored")
@pytest.mark.parametrize("seed", range(6))
def test_every_accepted_pair_is_nested(seed):
    r = random.Random(seed)
    data = data_of(r)
    fits = []
    for _ in range(30):
        formula = " + ".join(r.sample(EFFECTS, r.randint(1, 4))) + r.choice(["", "", " - 1"])
        fits.append(fit_formula(f"y ~ {formula}", data, dependent="drop"))
    accepted = 0
    for smaller, larger in combinations(sorted(fits, key=lambda each: each.rank), 2):
        try:
            test = compare(smaller, larger)
        except PureregError:
            continue
        both = columns_of(larger, data) + columns_of(smaller, data)
        assert len(both) - len(relations(both)) == larger.rank, (smaller.formula, larger.formula)
        assert test.f_statistic >= 0
        accepted += 1
    assert accepted > 10


@pytest.mark.usefixtures("as_stored")
def test_a_product_does_not_hold_its_part():
    data = data_of(random.Random(0))
    with pytest.raises(PureregError, match=r"not nested: the larger has no 'a'"):
        compare(fit_formula("y ~ a", data), fit_formula("y ~ a:b + a:g", data))
    assert compare(fit_formula("y ~ a", data), fit_formula("y ~ a:g", data)).numerator_df == 1


@pytest.mark.parametrize("levels", ["aabbcc", "ccbbaa", "bbaacc"])
def test_a_term_that_stands_in_for_a_dropped_one_is_not_tested(levels):
    data = {"t": [0, 0, 1, 1, 1, 1], "g": list(levels), "y": [1, 2, 4, 6, 9, 8]}
    result = fit_formula("y ~ t + g", data, dependent="drop")
    for restriction in ("t = 0", "1e-30*t = 0"):
        with pytest.raises(PureregError, match="do not determine"):
            result.test(restriction)
    lines = result.summary().splitlines()
    assert next(line for line in lines if line.startswith("t ")).endswith("†")
    assert any(line.startswith("† The data do not determine") for line in lines)


def test_a_dependence_within_rounding_spares_the_other_terms():
    r = random.Random(0)
    data = {name: [r.uniform(1, 9) for _ in range(9)] for name in "abcy"}
    data["c"] = [value * 1e-9 for value in data["c"]]
    data["total"] = [a + b for a, b in zip(data["a"], data["b"])]
    result = fit_formula("y ~ a + b + c + total", data, dependent="drop")
    plain = fit_formula("y ~ a + b + c", data)
    assert result.test("c = 0") == plain.test("c = 0")
    assert result.test("a + total = 1").f_statistic == plain.test("a = 1").f_statistic
    assert result.test("a = b").f_statistic == plain.test("a = b").f_statistic
    with pytest.raises(PureregError, match="do not determine"):
        result.test("a = 0")
