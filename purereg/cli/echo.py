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


def unused_name(name: str, taken: Sequence[str]) -> str:
    """The name, with as many underscores after it as it takes to be new."""
    while name.lower() in map(str.lower, taken):
        name += "_"
    return name
