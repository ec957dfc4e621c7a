"""This module renders an explanation as aligned plain text."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import fill

from ..support.formatting import aligned, printable, text_width
from .passages import Figures, Grid, Heading, Maths, NumberTable, Paragraph, Passage, UserText

_WIDTH = 88


def to_text(title: str, passages: Sequence[Passage]) -> str:
    """The explanation as plain text, without its figures."""
    lines = [title, "=" * len(title)]
    was_one_line = False
    for passage in passages:
        if isinstance(passage, Figures):
            continue
        passage_lines = _rendered(passage)
        # Single lines of maths stand together. All else is set off by an empty line.
        is_one_line = isinstance(passage, Maths) and len(passage_lines) == 1
        if not (is_one_line and was_one_line):
            lines.append("")
        lines += passage_lines
        was_one_line = is_one_line
    return "\n".join(lines) + "\n"


def _rendered(passage: Heading | Paragraph | NumberTable | Maths) -> list[str]:
    if isinstance(passage, Heading):
        return [passage.text, "-" * len(passage.text)]
    if isinstance(passage, Paragraph):
        words = "".join(map(_words, passage.parts))
        return [fill(words, _WIDTH, break_long_words=False, break_on_hyphens=False)]
    if isinstance(passage, NumberTable):
        return [f"  {line}" for line in aligned(passage.rows, left=0)]
    boxes = [_grid(part) if isinstance(part, Grid) else [part] for part in passage.parts]
    return _side_by_side([*boxes, [f"   {passage.citation}"]])


def _words(part: str | UserText) -> str:
    return part if isinstance(part, str) else printable(part.text)


def _grid(grid: Grid) -> list[str]:
    rows = [list(row) for row in grid.rows]
    if grid.bar:
        for row in rows:
            row.insert(grid.bar, "|")
    return [f"[ {line} ]" for line in aligned(rows, left=0)]


def _side_by_side(boxes: Sequence[Sequence[str]]) -> list[str]:
    """The lines of boxes in a row, each box centred on the tallest."""
    height = max(map(len, boxes))
    lines = [" "] * height
    for box in boxes:
        blank = " " * text_width(box[0])
        above = (height - 1) // 2 - (len(box) - 1) // 2
        below = height - above - len(box)
        padded = [blank] * above + list(box) + [blank] * below
        lines = [f"{line} {addition}" for line, addition in zip(lines, padded)]
    return [line.rstrip() for line in lines]
