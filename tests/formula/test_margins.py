"""No formula that is accepted has a fit that depends on how its levels are named."""

import random

import pytest

from purereg import PureregError, fit_formula

EFFECTS = ["a", "g", "h", "a:b", "a:g", "a:h", "g:h", "a:g:h", "a:b:g", "poly(a, 2)", "b:factor(k)"]


@pytest.mark.parametrize("seed", range(3))
def test_a_formula_is_refused_or_is_the_same_under_other_names(seed):
    r, refused = random.Random(seed), 0
    data = {name: [r.randint(-20, 20) for _ in range(40)] for name in "aby"}
    data |= {"g": r.choices("pq", k=40), "h": r.choices("uvw", k=40), "k": r.choices([1, 2], k=40)}
    renamed = {**data, "k": [-k for k in data["k"]]}
    renamed |= {name: [chr(300 - ord(level)) for level in data[name]] for name in "gh"}
    for _ in range(120):
        formula = "y ~ " + " + ".join(r.sample(EFFECTS, r.randint(1, 3))) + r.choice(["", " - 1"])
        try:
            fit_formula(formula, data, dependent="drop")
        except PureregError as refusal:
            formula, refused = str(refusal).rpartition("Write ")[2], refused + 1
        first, second = (fit_formula(formula, each, dependent="drop") for each in (data, renamed))
        assert first.anova == second.anova, formula
    assert 0 < refused < 40


def test_the_refusal_shows_the_formula_to_write():
    data = {"a": [1, 2, 3], "b": [2, 1, 4], "g": list("pqp"), "y": [3, 5, 8]}
    with pytest.raises(PureregError, match=r"a:g is in .* without a. Write y ~ a:b \+ a:g \+ a$"):
        fit_formula("y ~ a:b + a:g", data)


def test_the_formula_to_write_keeps_a_sum_as_one_term():
    data = {"a": [1, 2, 3], "b": [2, 1, 4], "g": list("pqp"), "y": [3, 5, 8]}
    with pytest.raises(PureregError, match=r":g \+ I\(a \+ b\)$"):
        fit_formula("y ~ poly(a + b, 1):b + poly(a + b, 1):g", data)
