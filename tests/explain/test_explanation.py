import re
import sys
from xml.etree import ElementTree

import pytest

from purereg import PureregError
from purereg.cli import progress_line
from purereg.explain import explain

from ..support import EXAMPLES, reference
from .examples import HEIGHTS, METHODS, PLANE, X, Y

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("y", [[0, 0, 0], [5, 5, 5], [1, -2, 1], [3, 5, 7]])
@pytest.mark.parametrize("method", METHODS)
def test_degenerate_targets(method, y):
    page = explain([1, 2, 3], y, method).html()
    assert "least-squares answer" in page
    assert not re.search(r"\b(nan|inf)\b", page)


def test_a_real_file(cli):
    path = reference("real", "mtcars.csv")
    for method in METHODS[1:]:
        out = cli("explain", path, "--target", "mpg", "--features", "wt", "hp", "--method", method)
        assert all(w in out.out for w in ("w₀ ≈ 37.2273", "w₁ ≈ -3.87783", "w₂ ≈ -0.0317729"))


@pytest.mark.parametrize(
    ("method", "several", "figures"),
    [
        (METHODS[0], False, 1),
        (METHODS[1], False, 1),
        (METHODS[1], True, 1),
        (METHODS[2], False, 5),
        (METHODS[2], True, 3),
    ],
)
def test_every_format(method, several, figures):
    explanation = explain(*((PLANE, HEIGHTS) if several else (X, Y)), method)
    citations = re.findall(r"\((\d+)\)$", explanation.text(), re.MULTILINE)

    page = ElementTree.fromstring(explanation.html())
    assert [span.text for span in page.iter("span")] == [f"({k})" for k in citations]
    assert len(page.findall(f".//figure/{SVG}svg")) == figures
    assert page.findall(".//math/mtable")
    assert not re.search("<script|<link|src=|href=|url\\(", explanation.html())

    blocks = re.findall("```math\n(.*)\n```", explanation.markdown())
    assert len(blocks) == len(page.findall(".//div[@class='equation']"))
    assert re.findall(r"\\text\{\((\d+)\)\}", "".join(blocks)) == citations
    assert all(block.isascii() and block.count("{") == block.count("}") for block in blocks)


@pytest.mark.parametrize("method", METHODS)
def test_column_names_stay_text(method, cli, write):
    name = "<script>$a_b$ & `|*[x](y)"
    arguments = [
        "explain",
        write(f'{name},"y\x1b\n# z"\n1,2\n2,3\n4,8\n'),
        "--target",
        "y\x1b\n# z",
    ]
    text, markdown, html = (
        cli(*arguments, "--method", method, "--format", form).out
        for form in ("text", "markdown", "html")
    )
    assert name in " ".join(text.split())
    assert f"`` {name} ``" in markdown
    assert markdown.count("script") == 1
    assert name in [element.text for element in ElementTree.fromstring(html).iter("bdi")]
    assert not any("\x1b" in out or "\n# z" in out for out in (text, markdown, html))


@pytest.mark.parametrize(
    ("x", "y", "options", "words"),
    [
        (PLANE, HEIGHTS, {"method": "moment-system"}, "one predictor, not 2"),
        (X, Y, {"method": "newton"}, "method must be"),
        (X, Y, {"learning_rate": 0.1}, "only for"),
        (X, Y, {"start": [0, 0]}, 'give method="gradient-descent"'),
        (X, Y, {"method": METHODS[2], "start": [0, float("inf")]}, "the start"),
        (X, Y, {"method": METHODS[2], "start": [0, 1e300]}, "start nearer"),
        ([[1, x] for x in X], Y, {}, "Remove it, since the intercept has its own ones$"),
        (X, Y, {"method": METHODS[2], "learning_rate": 0}, "learning rate"),
        (X, Y, {"method": METHODS[2], "learning_rate": float("nan")}, "learning rate"),
        (X, Y, {"method": METHODS[2], "steps": 10**9}, "steps"),
        ([2, 2, 2], Y, {}, "constant"),
        ([1, None, 2], Y, {}, "row 1"),
        (range(60_000), range(60_000), {}, "too many"),
        (X, [10**400, 0, 0], {}, "float range"),
        ([10**400 * value for value in X], Y, {}, "too large"),
    ],
)
def test_refusals(x, y, options, words):
    with pytest.raises(PureregError, match=words):
        explain(x, y, **options)


@pytest.mark.parametrize(
    ("method", "activity"),
    [
        ("normal-equation", "multiplying matrices"),
        ("moment-system", "inverting a matrix, column 2 of 2"),
        ("gradient-descent", "descending, step 10"),
    ],
)
def test_progress_shows_only_on_a_terminal(cli, monkeypatch, method, activity):
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "REFRESH_SECONDS", 0)
    arguments = ("explain", EXAMPLES / "tiny.csv", "--target", "y", "--method", method)
    piped = cli(*arguments)
    assert piped.err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    watched = cli(*arguments)
    shown = [line.strip() for line in watched.err.split("\r")]
    assert activity in shown
    assert shown[-2:] == ["", ""]  # The line is wiped.
    assert watched.out == piped.out
