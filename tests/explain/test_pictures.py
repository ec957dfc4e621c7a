"""The pictures of a descent. `python -m tests.explain.test_pictures` redraws the walkthrough's."""

import csv
import re
from xml.etree import ElementTree

import pytest

from purereg.explain import explain
from purereg.explain.passages import Figures
from purereg.plot import figure

from ..support import EXAMPLES, ROOT

SVG = "{http://www.w3.org/2000/svg}"
FILES = {
    "The residuals as squares": "squares.svg",
    "The line, step by step": "lines.svg",
    "Error at three learning rates": "rates.svg",
    "Contours of E on the original columns": "valley.svg",
    "Contours of E on the scaled columns": "bowl.svg",
}


def pictures():
    """The pictures of the descent on people.csv, by the names of their files."""
    rows = list(csv.DictReader((EXAMPLES / "people.csv").read_text().splitlines()[1:]))
    heights, weights = ([int(row[name]) for row in rows] for name in ("height", "weight"))
    blocks = explain({"height": heights}, weights, "gradient-descent").passages
    panels = [panel for block in blocks if isinstance(block, Figures) for panel in block.panels]
    drawn = {FILES[each.title]: figure([each]) for each in panels if each.title in FILES}
    # A list has no name to give the target.
    return {name: text.replace(">y</text>", ">weight</text>") for name, text in drawn.items()}


@pytest.mark.parametrize("name", FILES.values())
def test_the_walkthrough_shows_what_explain_draws(name):
    assert (ROOT / "docs" / "walkthrough" / name).read_text(encoding="utf-8") == pictures()[name]


def test_the_squares_are_square_and_as_large_as_the_residuals():
    outlines = re.findall(r"M\S+ ([\d.]+)V([\d.]+)h(-?[\d.]+)V", pictures()["squares.svg"])
    heights = [abs(float(top) - float(bottom)) for top, bottom, _ in outlines]
    assert [abs(float(width)) for *_, width in outlines] == pytest.approx(heights)
    residuals = [0.25, 2.45, 2.35, 2.95, 4.85, 1.25, 2.55, 2.85]  # In size, from −93.5 + 0.95x.
    assert heights == pytest.approx([r * heights[4] / 4.85 for r in residuals], abs=0.2)


@pytest.mark.parametrize("name", ["valley.svg", "bowl.svg"])
def test_the_start_and_the_minimum_are_named_inside_the_frame(name):
    frame = ElementTree.fromstring(pictures()[name]).find(f".//{SVG}svg")
    labels = frame.findall(f"{SVG}text")
    assert [label.text for label in labels] == ["start", "minimum"]
    for label in labels:
        assert 30 < float(label.get("x")) < float(frame.get("width")) - 30
        assert 12 < float(label.get("y")) < float(frame.get("height"))


if __name__ == "__main__":
    for file_name, svg in pictures().items():
        (ROOT / "docs" / "walkthrough" / file_name).write_text(svg, encoding="utf-8")
