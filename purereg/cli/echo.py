"""This module makes a file's cells safe for `predict` to write out again."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence

from ..data.numerals import NUMERAL, TO_SHAPE
from ..support.formatting import printable

# These are the characters in OWASP's page on CSV injection, except for tabs and line ends, which
# are stripped first. A spreadsheet that uses another separator may also start a cell after a
# semicolon, a tab or a line end.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[-+=@－＋＝＠])""")


def harmless(cell: str, mark: str) -> str:
    """Change a number's decimal `mark` to a point, and put an apostrophe before a formula.

    A spreadsheet then reads the formula as text. On a terminal, control characters are spelled out.

    >>> [harmless(cell, ",") for cell in ("-1,5", "=1+1", "a;@b")]
    ['-1.5', "'=1+1", "a;'@b"]
    """
    text = cell.strip()
    if NUMERAL[mark].fullmatch(text):
        return text.replace(mark, ".")
    text = _FORMULA_START.sub("'", text)
    return printable(text) if not text.isprintable() and sys.stdout.isatty() else text


def harmless_column(cells: Sequence[str], mark: str) -> Sequence[str]:
    """Make each cell `harmless`. A column of plain numbers is recognised in one step.

    >>> harmless_column(["-1,5", "2"], ","), harmless_column(["-1", "-1-1", "-1"], ".")
    (['-1.5', '2'], ['-1', "'-1-1", '-1'])
    """
    shapes = "\n".join(cells).translate(TO_SHAPE).split("\n")
    if len(shapes) == len(cells) and all(map(NUMERAL[mark].fullmatch, set(shapes))):
        return [cell.replace(mark, ".") for cell in cells]
    guarded = {cell: harmless(cell, mark) for cell in set(cells)}
    return [guarded[cell] for cell in cells]


def unused_name(name: str, taken: Sequence[str]) -> str:
    """Return the name, with underscores appended until it differs from those taken."""
    while name.lower() in map(str.lower, taken):
        name += "_"
    return name
