"""A file's own cells, as `predict` writes them out again."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence

from ..data.numerals import NUMERAL
from ..support.formatting import printable

# The signs are those of OWASP's page on CSV injection; its tab and line ends are stripped before.
# A spreadsheet set to another separator would begin a new cell after a semicolon, a tab or a line.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[-+=@－＋＝＠])""")
_DIGITS_AS_ZERO = str.maketrans("123456789", "000000000")


def harmless(cell: str, mark: str) -> str:
    """Numbers get a decimal point, and what a spreadsheet would run gets an apostrophe.

    On a terminal, control characters are spelled out.

    >>> [harmless(cell, ",") for cell in ("-1,5", "=1+1", "a;@b")]
    ['-1.5', "'=1+1", "a;'@b"]
    """
    text = cell.strip()
    if NUMERAL[mark].fullmatch(text):
        return text.replace(mark, ".")
    text = _FORMULA_START.sub("'", text)
    return printable(text) if not text.isprintable() and sys.stdout.isatty() else text


def harmless_column(cells: Sequence[str], mark: str) -> Sequence[str]:
    """Make each cell `harmless`. A column of plain numbers is recognised as a whole.

    >>> harmless_column(["-1,5", "2"], ","), harmless_column(["-1", "-1-1", "-1"], ".")
    (['-1.5', '2'], ['-1', "'-1-1", '-1'])
    """
    # Whether a cell is a number depends on where it has digits, and not on which they are.
    shapes = "\n".join(cells).translate(_DIGITS_AS_ZERO).split("\n")
    if len(shapes) == len(cells) and all(map(NUMERAL[mark].fullmatch, set(shapes))):
        return [cell.replace(mark, ".") for cell in cells]
    guarded = {cell: harmless(cell, mark) for cell in set(cells)}
    return [guarded[cell] for cell in cells]


def unused_name(name: str, taken: Sequence[str]) -> str:
    """The name, with as many underscores after it as it takes to be new."""
    while name.lower() in map(str.lower, taken):
        name += "_"
    return name
