"""This module renders an explanation as one HTML page with MathML and SVG, and no scripts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from ..plot import figure
from ..support.formatting import printable
from .passages import Grid, Heading, Maths, NumberTable, Paragraph, Passage, UserText, tokens

# A line may wrap before a relation, a plus or a minus that stands between spaces.
_BREAK = re.compile(r"(?= [=≈+-] )")

# CSS borders draw a matrix's brackets, since tall brackets need a font that the reader may lack.
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 57rem; margin: auto; padding: 1rem }
h1 { line-height: 1.2 }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #8886 }
p { overflow-wrap: anywhere }
.equation { display: flex; align-items: center; gap: 1em; padding: .45em 0 }
.pieces { display: flex; flex-wrap: wrap; align-items: baseline; row-gap: .3em; min-width: 0 }
.wide { max-width: 100%; overflow: auto hidden; padding: .3em 0 }
.cite { margin-left: auto; opacity: .7 }
math { font-size: 1.1em; math-style: compact }
mfrac > mn { font-size: .85em }
mtable { border: solid; border-width: 0 1.5px; border-radius: 5px; margin: 0 .25em }
mtd { text-align: right; text-align: -webkit-right; padding: .25em .5em }
mtd.bar { border-left: 1px solid #888 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: .15em .7em; border-bottom: 1px solid #8884 }
td { white-space: nowrap }
figure { display: flex; flex-wrap: wrap; gap: .5rem; margin: 1rem 0 }
figure > svg { max-width: 100%; height: auto }
figcaption { width: 100% }
@media (max-width: 30rem) { table, mtable { font-size: .8rem } th, td { padding: .15em .5em } }
"""


def to_html(title: str, passages: Sequence[Passage]) -> str:
    """The explanation as an HTML document."""
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8"/>',
        '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
        f"<title>{title}</title>",
        f"<style>{_STYLE}</style>",
        "</head>",
        "<body>",
        f"<h1>{title}</h1>",
        *map(_rendered, passages),
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _rendered(passage: Passage) -> str:
    if isinstance(passage, Heading):
        return f"<h2>{passage.text}</h2>"
    if isinstance(passage, Paragraph):
        return f"<p>{''.join(map(_words, passage.parts))}</p>"
    if isinstance(passage, NumberTable):
        header, *body = passage.rows
        rows = _row(header, "th") + "".join(_row(row, "td") for row in body)
        return f'<div class="wide"><table>{rows}</table></div>'
    if isinstance(passage, Maths):
        line = f'<div class="pieces">{"".join(map(_pieces, passage.parts))}</div>'
        if passage.citation:
            line += f'<span class="cite">{passage.citation}</span>'
        return f'<div class="equation">{line}</div>'
    pictures = [figure([panel]) for panel in passage.panels]
    caption = f"<figcaption>{escape(passage.caption)}</figcaption>" if passage.caption else ""
    return f"<figure>{''.join(pictures)}{caption}</figure>"


def _pieces(part: str | Grid) -> str:
    """Maths as MathML in pieces, so that a narrow page can wrap it. Browsers do not wrap MathML.

    Only a matrix can still be too wide, so only a matrix gets a box that scrolls.
    """
    if isinstance(part, Grid):
        return f'<div class="wide"><math>{_grid(part)}</math></div>'
    return "".join(f"<math>{_mathml(text)}</math>" for text in _BREAK.split(part))


def _row(cells: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _words(part: str | UserText) -> str:
    if isinstance(part, str):
        return escape(part)
    # bdi keeps a right-to-left name from reordering the sentence around it.
    return f"<b><bdi>{escape(printable(part.text))}</bdi></b>"


def _mathml(text: str) -> str:
    elements: list[str] = []
    # A minus is unary at the start, so the text is read as if it followed "(".
    # A piece that begins with a binary minus is read as if it followed a number.
    before = "0" if text.startswith(" - ") else "("
    for base, subscript, superscript in tokens(text):
        element = _element(base, is_unary=before in "(=≈←")
        if subscript:
            element = f"<msub>{element}<mn>{subscript}</mn></msub>"
        if superscript:
            element = f"<msup>{element}<mrow>{_mathml(superscript)}</mrow></msup>"
        if base == "," and not elements:  # A leading comma separates two equations.
            element += '<mspace width="1em"/>'
        elements.append(element)
        before = base
    return "".join(elements)


def _element(base: str, is_unary: bool) -> str:
    if base[0].isdigit():
        return _number(base)
    if base == "-":
        return '<mo form="prefix">−</mo>' if is_unary else '<mo form="infix">−</mo>'
    if base in "Σ∂√()/":
        return f'<mi mathvariant="normal">{base}</mi>'
    return f"<mi>{base}</mi>" if base.isalpha() else f'<mo form="infix">{base}</mo>'


def _number(text: str) -> str:
    if "e" in text:
        digits, exponent = text.split("e")
        power = _mathml(str(int(exponent)))
        return f"<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mrow>{power}</mrow></msup>"
    if "/" in text:
        numerator, denominator = text.split("/")
        return f"<mfrac><mn>{numerator}</mn><mn>{denominator}</mn></mfrac>"
    return f"<mn>{text}</mn>"


def _grid(grid: Grid) -> str:
    rows = []
    for row in grid.rows:
        cells = [f"<mtd>{_mathml(text)}</mtd>" for text in row]
        if grid.bar:
            cells[grid.bar] = f'<mtd class="bar">{_mathml(row[grid.bar])}</mtd>'
        rows.append(f"<mtr>{''.join(cells)}</mtr>")
    return f"<mtable>{''.join(rows)}</mtable>"
