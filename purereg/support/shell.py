"""This module quotes the words of a command for cmd on Windows, and for sh elsewhere."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    """Join the words so that this system's shell splits them into the same words again.

    The exception is that cmd expands a variable such as %PATH%, even in quotes.
    """
    quote = _cmd_word if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, words))


def _cmd_word(word: str) -> str:
    """Quote a word for cmd. Unlike `subprocess.list2cmdline`, this also protects ^, & and |."""
    if re.fullmatch(r"[\w@%+=:,./\\-]+", word):
        return word
    # A backslash escapes the next character only in a run of backslashes that ends at a quote.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + escaped.replace('"', '""') + '"'
