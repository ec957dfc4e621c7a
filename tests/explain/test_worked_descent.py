import random
import re
from math import sqrt
from statistics import fmean, pstdev

import pytest

from purereg.explain import explain

from ..support import EXAMPLES
from .examples import HEIGHTS, PLANE, X, Y, shows


def test_gradient_descent():
    # λmax(XᵀX) = 12 + √130, so the limit is 3 / (12 + √130) = 0.128196.
    shows(
        explain(X, Y, "gradient-descent", learning_rate=0.05),
        *("safe learning rate is about 0.128196, and η is below", "η = 0.05", "Step 1", "= 77/3"),
        *("= -26/3 ≈ -8.6667 (7)", "= -80/3 ≈ -26.667 (10)"),
        *("w₀ ← 0 - 0.05·(-26/3) = 13/30 ≈ 0.43333 (18)", "w₁ ← 0 - 0.05·(-80/3) = 4/3"),
        *("(19)", "Step 2", "53/30 7/30", "3.1 -0.1", "173/30 67/30", "= -71/45"),
        *("0 0 0 25.6667", "1 0.433333 1.33333", "-0.5 2.07143 0.214286", "has converged"),
    )


def test_several_predictors():
    answer = ("w₀ = 1/2", "w₁ = 3", "w₂ = 4", "= 1/4")
    descent = explain(PLANE, HEIGHTS, "gradient-descent", learning_rate=0.25)
    shows(descent, "= -8 (22)", "= -5.5 (22)", "= -6 (22)", "0.25·(-6) = 1.5", "converged", *answer)


def descend_on_people(cli, *options):
    columns = ("--target", "weight", "--features", "height")
    return cli("explain", EXAMPLES / "people.csv", *columns, "--method=gradient-descent", *options)


def test_heights_and_weights_by_hand():
    # The mean is 170 and the deviation 10. The weights sum to 544, and Σzy is 76.
    heights = [155, 159, 163, 169, 173, 175, 179, 187]
    shows(
        explain(heights, [54, 60, 59, 70, 66, 74, 74, 87], "gradient-descent"),
        *("Σ 1360", "m = Σx/N = 1360 / 8 = 170", "1 -15 225", "√(800 / 8) = 10", "[ -1.5 ]"),
        *("η = 0.25", "Step 1", "1 0 54 2916 -81", "Σ 544 37774 76"),
        *("β₀ ← 0 - 0.25·(-136) = 34 (18)", "β₁ ← 0 - 0.25·(-19) = 4.75 (19)"),
        *("β₀ ← 34 - 0.25·(-68) = 51 (18)", "has converged"),
        *("w₁ = β₁/s = 9.5 / 10 ≈ 0.95", "w₀ = β₀ - w₁m = 68 - 0.95·170 ≈ -93.5"),
    )


def test_scaled_coefficients_are_beta_in_every_format():
    explanation = explain([155, 159, 163, 169], [54, 60, 59, 70], "gradient-descent")
    assert "β₁ ←" in explanation.text()
    assert r"\beta_{1} \leftarrow" in explanation.markdown()
    assert "<mi>β</mi>" in explanation.html()


def test_a_start_is_in_the_files_units(cli):
    scaled = descend_on_people(cli, "--start", "-100", "0.5").out
    assert "β₀ = w₀ + w₁m = -15\n  β₁ = w₁s = 5\n" in scaled
    assert "f = -15 + 5·z" in scaled
    raw = descend_on_people(cli, "--start", "-100", "0.1", "--learning-rate=1e-5", "--steps=3").out
    assert "f = -100 + 0.1·x" in raw
    assert "give --start 0 0" in descend_on_people(cli, "--start", "1").err
    assert "--start -100 0.5" in descend_on_people(cli, "--start", "0,0").err


def random_people(seed):
    """Some have weights of mean 0, or columns that are standardised already."""
    r = random.Random(seed)
    x = [round(r.gauss(170, 9), 1) for _ in range(r.randint(5, 25))]
    y = [round(height - 100 + r.gauss(0, 5), 1) for height in x]
    if seed % 3 > 0:
        y = [value - fmean(y) for value in y]
    if seed % 3 > 1:
        x = [(value - fmean(x)) / pstdev(x) for value in x]
    return x, y


@pytest.mark.parametrize("seed", range(9))
def test_both_updates_have_work_and_neither_overshoots(seed):
    text = explain(*random_people(seed), "gradient-descent").text()
    assert "has converged" in text
    for equation in (7, 10):
        found = re.findall(rf"(\S+) +\({equation}\)$", text, re.MULTILINE)
        first, second, third = map(float, found)
        assert abs(first) > 0.1
        assert [second / first, third / second] == pytest.approx([0.5, 0.5], rel=1e-3)


@pytest.mark.parametrize("seed", range(0, 12, 3))
def test_each_line_of_arithmetic_gives_the_number_beside_it(seed):
    text = explain(*random_people(seed), "gradient-descent").text()
    lines = re.findall(r"[=←] ([-√(\d][-+·/√().\de ]*?) [=≈] (-?[\d.]+)(?: |$)", text, re.M)
    assert len(lines) >= 19  # Five in each step, and m, s, w₁ and w₀.
    for arithmetic, shown in lines:
        typed = arithmetic.replace("·", "*").replace("√", "sqrt")
        assert eval(typed, {"sqrt": sqrt}) == pytest.approx(float(shown), rel=1e-4)


def test_three_rates():
    # For x = ±1, H is I, so a step multiplies w − w* = (−3, −1) by 1 − 2η, and E by its square.
    shows(
        explain([-1, 1], [2, 4], "gradient-descent"),
        *("too small good too large", "η 0.012 0.25 1.1", "0 10 10 10", "1 9.52576 2.5 14.4"),
    )


def test_scaling_is_advised_only_where_leaving_out_the_rate_brings_it():
    advice = "give no rate"
    assert advice not in str(explain(X, Y, "gradient-descent", steps=3))
    assert advice in str(
        explain([160, 170, 190], Y, "gradient-descent", learning_rate=1e-6, steps=3)
    )
