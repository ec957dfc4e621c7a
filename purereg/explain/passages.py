"""This module defines an explanation's passages: headings, paragraphs, tables, maths, figures.

The code that explains a method yields them, and text.py, markdown.py and page.py render them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Union

from ..plot import Panel

# GAP stands for columns that are not shown, and ROW_GAP for rows.
GAP = "…"
ROW_GAP = "⋮"

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁻¹²ᵀ", "0123456789-12T")
_TOKEN = re.compile(
    r"""
    ( \d[\d.]* (?: e[-+]\d+ | /\d+ )? | \S )  # A number, as 1.5e-07 or 29/14, or one symbol.
    ( [₀-₉]* )
    ( [⁻¹²ᵀ]* )
    """,
    re.VERBOSE,
)


class UserText(NamedTuple):
    """Text from the user, such as a column name. Renderers must never treat it as markup."""

    text: str


class Heading(NamedTuple):
    """The title of a section."""

    text: str


class Paragraph(NamedTuple):
    """Running text."""

    parts: Sequence[str | UserText]


class NumberTable(NamedTuple):
    """A table of numbers. The first row is the header."""

    rows: Sequence[Sequence[str]]


class Grid(NamedTuple):
    """A matrix, with a rule before column `bar` if it is augmented."""

    rows: Sequence[Sequence[str]]
    bar: int = 0


class Maths(NamedTuple):
    """One line of maths. Its strings are plain Unicode, such as "XᵀX" or "w₀ = -1/2"."""

    parts: Sequence[str | Grid]
    citation: str = ""  # The number of an equation in docs/spec.md, such as "(17)".


class Figures(NamedTuple):
    """Pictures side by side. Only HTML shows them."""

    panels: Sequence[Panel]
    caption: str = ""


Passage = Union[Heading, Paragraph, NumberTable, Maths, Figures]


def say(*parts: str | UserText) -> Paragraph:
    """A paragraph that joins the given parts."""
    return Paragraph(parts)


def maths(*parts: str | Grid, equation: int | None = None) -> Maths:
    """A line of maths, which cites an equation of the specification if its number is given."""
    return Maths(parts, "" if equation is None else f"({equation})")


def indexed(symbol: str, index: int) -> str:
    """The symbol with a subscript.

    >>> indexed("w", 10)
    'w₁₀'
    """
    return symbol + str(index).translate(_SUBSCRIPTS)


def tokens(text: str) -> Iterator[tuple[str, str, str]]:
    """Each number or symbol, with its subscript and its superscript.

    >>> list(tokens("w₁₀ = 29/14 A⁻¹"))
    [('w', '10', ''), ('=', '', ''), ('29/14', '', ''), ('A', '', '-1')]
    """
    for base, subscript, superscript in _TOKEN.findall(text):
        yield base, subscript.translate(_PLAIN), superscript.translate(_PLAIN)
