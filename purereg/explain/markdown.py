"""This module renders an explanation as Markdown, with maths in the LaTeX that GitHub shows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..support.formatting import printable
from .passages import (
    GAP,
    ROW_GAP,
    Figures,
    Grid,
    Heading,
    Maths,
    NumberTable,
    Paragraph,
    Passage,
    UserText,
    tokens,
)

_COMMANDS = {
    "Σ": r"\sum",
    "β": r"\beta",
    "η": r"\eta",
    "λ": r"\lambda",
    "√": r"\surd",
    "∂": r"\partial",
    "·": r"\cdot",
    "≈": r"\approx",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
    GAP: r"\cdots",
    ROW_GAP: r"\vdots",
}


def to_markdown(title: str, passages: Sequence[Passage]) -> str:
    """The explanation as a Markdown document, without its figures."""
    parts = [_rendered(passage) for passage in passages if not isinstance(passage, Figures)]
    return "\n\n".join([f"# {title}", *parts]) + "\n"


def _rendered(passage: Heading | Paragraph | NumberTable | Maths) -> str:
    if isinstance(passage, Heading):
        return f"## {passage.text}"
    if isinstance(passage, Paragraph):
        return "".join(map(_words, passage.parts))
    if isinstance(passage, NumberTable):
        header, *body = passage.rows
        flush_right = ["--:"] * len(header)
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, flush_right, *body])
    parts = [_grid(part) if isinstance(part, Grid) else _latex(part) for part in passage.parts]
    if passage.citation:
        parts.append(rf"\qquad \text{{{passage.citation}}}")
    return f"```math\n{' '.join(parts)}\n```"


def _words(part: str | UserText) -> str:
    """A paragraph's part as Markdown. User text goes in a code span, so that it is not markup."""
    if isinstance(part, str):
        return part
    text = printable(part.text) or " "
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(map(len, re.findall("`+", text)))
    fence = "`" * (longest_run + 1)
    return f"{fence} {text} {fence}"


def _latex(text: str) -> str:
    words: list[str] = []
    for base, subscript, superscript in tokens(text):
        word = _COMMANDS.get(base, base)
        word = re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", word)  # As in 29/14.
        word = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", word)  # As in 1.5e-07.
        if subscript:
            word += f"_{{{subscript}}}"
        if superscript:
            word += f"^{{{superscript}}}"
        if word == "," and not words:  # A leading comma separates two equations.
            word += r"\quad"
        words.append(word)
    return " ".join(words)


def _grid(grid: Grid) -> str:
    layout = ["r"] * len(grid.rows[0])
    if grid.bar:
        layout.insert(grid.bar, "|")
    body = r" \\ ".join(" & ".join(map(_latex, row)) for row in grid.rows)
    return r"\left[\begin{array}{" + "".join(layout) + "} " + body + r" \end{array}\right]"
