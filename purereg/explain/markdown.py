"""An explanation as Markdown, with its maths in the fenced LaTeX that GitHub renders."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..support.formatting import printable
from .document import (
    GAP,
    ROW_GAP,
    Figures,
    Grid,
    Heading,
    Listing,
    Maths,
    Paragraph,
    Passage,
    UserText,
    tokens,
)

_COMMANDS = {
    "Σ": r"\sum",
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


def to_markdown(title: str, blocks: Sequence[Passage]) -> str:
    """The whole document, less its figures."""
    parts = [_block(block) for block in blocks if not isinstance(block, Figures)]
    return "\n\n".join([f"# {title}", *parts]) + "\n"


def _block(block: Heading | Paragraph | Listing | Maths) -> str:
    if isinstance(block, Heading):
        return f"## {block.text}"
    if isinstance(block, Paragraph):
        return "".join(map(_words, block.parts))
    if isinstance(block, Listing):
        header, *body = block.rows
        flush_right = ["--:"] * len(header)
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, flush_right, *body])
    parts = [_grid(part) if isinstance(part, Grid) else _latex(part) for part in block.parts]
    if block.citation:
        parts.append(rf"\qquad \text{{{block.citation}}}")
    return f"```math\n{' '.join(parts)}\n```"


def _words(part: str | UserText) -> str:
    """The user's text goes in a code span, where links, mentions and maths are all left alone."""
    if isinstance(part, str):
        return part
    text = printable(part.text) or " "
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(map(len, re.findall("`+", text)))
    fence = "`" * (longest_run + 1)
    return f"{fence} {text} {fence}"


def _latex(typed: str) -> str:
    words: list[str] = []
    for base, below, above in tokens(typed):
        word = _COMMANDS.get(base, base)
        word = re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", word)  # As in 29/14.
        word = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", word)  # As in 1.5e-07.
        if below:
            word += f"_{{{below}}}"
        if above:
            word += f"^{{{above}}}"
        if word == "," and not words:  # A comma at the start parts two equations.
            word += r"\quad"
        words.append(word)
    return " ".join(words)


def _grid(grid: Grid) -> str:
    layout = ["r"] * len(grid.rows[0])
    if grid.bar:
        layout.insert(grid.bar, "|")
    body = r" \\ ".join(" & ".join(map(_latex, row)) for row in grid.rows)
    return r"\left[\begin{array}{" + "".join(layout) + "} " + body + r" \end{array}\right]"
