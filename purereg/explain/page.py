"""An explanation as one HTML page with MathML and SVG. It needs no script and no network."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ..plot import figure
from ..support.formatting import printable
from .document import Grid, Heading, Listing, Maths, Paragraph, Passage, UserText, tokens

# Brackets are borders, since stretched ones need a maths font that the reader may not have.
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 57rem; margin: auto; padding: 1rem }
h1 { line-height: 1.2 }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #8886 }
p { overflow-wrap: anywhere }
.wide { overflow-x: auto; display: flex; align-items: center; gap: 2em; padding: .3em 0 }
.wide > * { flex: none }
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
"""


def to_html(title: str, blocks: Sequence[Passage]) -> str:
    """The whole page."""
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
        *map(_block, blocks),
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"


def _block(block: Passage) -> str:
    if isinstance(block, Heading):
        return f"<h2>{block.text}</h2>"
    if isinstance(block, Paragraph):
        return f"<p>{''.join(map(_words, block.parts))}</p>"
    if isinstance(block, Listing):
        header, *body = block.rows
        rows = _row(header, "th") + "".join(_row(row, "td") for row in body)
        return f'<div class="wide"><table>{rows}</table></div>'
    if isinstance(block, Maths):
        parts = [_grid(part) if isinstance(part, Grid) else _mathml(part) for part in block.parts]
        line = f"<math>{''.join(parts)}</math>"
        if block.citation:
            line += f'<span class="cite">{block.citation}</span>'
        return f'<div class="wide">{line}</div>'
    pictures = [figure([panel]) for panel in block.panels]
    return f"<figure>{''.join(pictures)}</figure>"


def _row(cells: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _words(part: str | UserText) -> str:
    if isinstance(part, str):
        return escape(part)
    # bdi keeps a right-to-left name from reordering the sentence around it.
    return f"<b><bdi>{escape(printable(part.text))}</bdi></b>"


def _mathml(typed: str) -> str:
    elements: list[str] = []
    before = "("  # At the start, as after a bracket, a minus is a sign.
    for base, below, above in tokens(typed):
        element = _element(base, is_sign=before in "(=≈←")
        if below:
            element = f"<msub>{element}<mn>{below}</mn></msub>"
        if above:
            element = f"<msup>{element}<mrow>{_mathml(above)}</mrow></msup>"
        if base == "," and not elements:  # A comma at the start parts two equations.
            element += '<mspace width="1em"/>'
        elements.append(element)
        before = base
    return "".join(elements)


def _element(base: str, is_sign: bool) -> str:
    if base[0].isdigit():
        return _number(base)
    if base == "-":
        return '<mo form="prefix">−</mo>' if is_sign else "<mo>−</mo>"
    if base in "Σ∂()/":
        return f'<mi mathvariant="normal">{base}</mi>'
    return f"<mi>{base}</mi>" if base.isalpha() else f"<mo>{base}</mo>"


def _number(text: str) -> str:
    if "e" in text:
        digits, exponent = text.split("e")
        power = _mathml(str(int(exponent)))
        return f"<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn><mrow>{power}</mrow></msup>"
    if "/" in text:
        top, bottom = text.split("/")
        return f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"
    return f"<mn>{text}</mn>"


def _grid(grid: Grid) -> str:
    rows = []
    for row in grid.rows:
        cells = [f"<mtd>{_mathml(text)}</mtd>" for text in row]
        if grid.bar:
            cells[grid.bar] = f'<mtd class="bar">{_mathml(row[grid.bar])}</mtd>'
        rows.append(f"<mtr>{''.join(cells)}</mtr>")
    return f"<mtable>{''.join(rows)}</mtable>"
