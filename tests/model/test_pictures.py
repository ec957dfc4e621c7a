import random
from statistics import NormalDist
from xml.etree import ElementTree

import pytest

from purereg import PureregError, fit, fit_formula
from purereg.model.fit_statistics import covariance_of
from purereg.model.intake import Given
from purereg.model.plot_sample import PlotSample
from purereg.model.second_pass import counted_rows

SVG = "{http://www.w3.org/2000/svg}"


def panels(picture):
    """Each panel's texts, and its dots as (across, down)."""
    return [
        (
            [text.text for text in panel.iter(SVG + "text")],
            [(float(dot.get("cx")), float(dot.get("cy"))) for dot in panel.iter(SVG + "circle")],
        )
        for panel in ElementTree.fromstring(picture._repr_svg_()).findall(SVG + "g")
    ]


def test_a_weighted_fit_shows_its_true_outlier():
    r = random.Random(0)
    x = [10 ** (k / 10) for k in range(40)]
    y = [v * (2 + r.gauss(0, 0.01)) for v in x]
    y[4] *= 1.2  # Tiny beside the noise of the large values, yet 40 of its own deviations.
    data = {"x": x, "y": y}
    found = panels(fit_formula("y ~ x", data, "1/x^2").plot(data))
    texts, dots = found[1]
    assert "residual × √weight" in texts
    assert min(dots, key=lambda dot: dot[1]) == dots[4]
    assert all("row 4" in texts for texts, _ in found[1:])


@pytest.fixture(scope="module")
def long():
    r = random.Random(0)
    x = [r.uniform(0, 1000) for _ in range(9000)]
    y = [v + r.gauss(0, 1) for v in x]
    for row, size in [(1234, 40), (5000, -40), (8765, 41)]:
        y[row] += size
    return x, y, fit(x, y)


def test_sampling_keeps_and_names_every_outlier(long):
    x, y, result = long
    picture = result.plot(x, y)
    for texts, dots in panels(picture)[1:3]:
        assert {"row 1234", "row 5000", "row 8765"} <= set(texts)
        assert 1500 <= len(dots) <= 1850
    assert len(str(picture)) < 300_000


def test_sampled_ranks_stay_near_the_true_ones(long):
    x, y, result = long
    sample = PlotSample(covariance_of(result).solution)
    for rows in counted_rows(covariance_of(result).solution, Given(x, y)):
        sample.add(rows)
    standardised = result.standardised_residuals(x, y)
    true = {i: k for k, i in enumerate(sorted(range(9000), key=standardised.__getitem__), 1)}
    quantile = NormalDist().inv_cdf
    for rank, dot in sample.ranked():
        expected = quantile((true[dot.position] - 0.5) / 9000)
        assert quantile((rank - 0.5) / 9000) == pytest.approx(expected, abs=0.15)
        assert rank == true[dot.position] or 100 < true[dot.position] <= 8900


@pytest.mark.parametrize(
    ("formula", "title"),
    [
        ("log(y) ~ log(x + 3)", "Fit with 95% confidence band"),
        ("y ~ sqrt(x^2 - 1)", "Observed against fitted"),
        ("y ~ factor(x^2)", "Observed against fitted"),
        ("y ~ 1", "Observed against fitted"),
    ],
)
def test_the_first_panel_suits_the_model(formula, title):
    data = {"x": [-2, -1, 1, 2, 3], "y": [1, 3, 2, 5, 4]}
    assert title in panels(fit_formula(formula, data).plot(data))[0][0]


def test_saving(tmp_path):
    picture = fit([1, 2, 4], [2, 3, 8]).plot([1, 2, 4], [2, 3, 8])
    picture.save(tmp_path / "fit.svg")
    assert (tmp_path / "fit.svg").read_text(encoding="utf-8") == str(picture)
    with pytest.raises(PureregError, match=r"name it \.svg"):
        picture.save(tmp_path / "fit.png")
