import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from purereg import fit

X, Y = [1, 2, 4], [2, 3, 8]


def test_the_table_by_hand():
    """Slope 29/14, error √27/14, and t = 12.706 for 95% on one degree of freedom."""
    lines = fit({"hours": X}, Y).summary().splitlines()
    assert lines[0] == "y = -0.5 + 2.07143·hours"
    assert lines[4].split() == [
        "hours",
        "2.07143",
        "0.371154",
        "5.581",
        "0.113",
        "-2.64453",
        "6.78738",
    ]
    assert lines[6:8] == ["Rows used: 3", "R²: 0.9689, adjusted 0.9378"]
    assert lines[9] == "F: 31.1481 on 1 and 1 degrees of freedom, p: 0.113"


def test_nothing_small_shows_as_zero_and_nothing_imperfect_as_one():
    text = fit(range(200), [1e-20 * (k + 1e-5 * (-1) ** k) for k in range(200)]).summary()
    assert "9.99999998e-21·x" in text  # The slope is 1e-20·(1 − 1.5e-9), with an error of 1e-28.
    assert "p: <1e-300" in text
    assert "R²: 0.99999999999997" in text


def test_the_equation_works_as_printed_for_timestamps():
    text = fit([1.79e9 + v for v in X], Y).summary()
    intercept, slope = map(float, re.match(r"y = (\S+) \+ (\S+)·x", text).groups())
    assert intercept + slope * (1.79e9 + 7) == pytest.approx(14, abs=0.1)


def test_notes():
    x = {"a": [1, 2, 3, 4, 5, 6], "b": [1, 2, 3, 4, 5.1, 7]}
    text = fit(x, [1, 3, 2, 5, 4, 0], False, [1, 2, 1, 1, 1, 0]).summary()
    for part in ("R² (uncentred)", "Rows used: 5, weighted", "1 row of weight 0", "Strong collin"):
        assert part in text
    assert "collinearity" not in fit(X, Y).summary()


def test_repr_stays_short():
    rows = [[int(i == j) for j in range(30)] for i in range(31)]
    assert len(repr(fit(rows, range(31)))) < 80


def test_names_stay_text():
    name = "<script>&\x1b[2J"
    result = fit({name: X}, Y)
    assert "\x1b" not in result.summary()
    page = ElementTree.fromstring(result._repr_html_().replace("<br>", "<br/>"))
    assert [row[0].text for row in page.iter("tr")] == ["Term", "intercept", r"<script>&\x1b[2J"]


def test_the_digits_reach_the_standard_error():
    """The mean of u is 10¹² + 0.4, with an error of 0.1/√3. t* on 4 degrees of freedom is 2.776."""
    y = [10**12 + Fraction(tenths, 10) for tenths in (3, 4, 5, 2, 3, 4)]
    result = fit({"g": list("uuuvvv")}, y)
    equation, _, _, intercept, slope, *_ = result.summary().splitlines()
    assert equation == "y = 1000000000000.4 - 0.1·g[v]"
    _, estimate, *_, lower, upper = intercept.split()
    assert (estimate, lower, upper) == ("1000000000000.4", "1000000000000.24", "1000000000000.56")
    assert slope.split()[1:3] == ["-0.1", "0.0816497"]
    assert "estimate 1000000000000.4," in str(result.test("intercept"))
