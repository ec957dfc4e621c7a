"""This module spells an option in a message as its reader types it, in Python or in a command."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Union

from .shell import command_line

OptionValue = Union[bool, str, list[str], list[int], None]

is_command: ContextVar[bool] = ContextVar("is_command", default=False)


@contextmanager
def as_command() -> Iterator[None]:
    """Within the block, this thread's messages spell options as on the command line."""
    token = is_command.set(True)
    try:
        yield
    finally:
        is_command.reset(token)


def option(name: str, value: OptionValue = None) -> str:
    """Spell an option, alone or with a value, as the caller would type it.

    >>> option("date_format"), option("skip", [2, 8]), option("header", False)
    ('date_format=', 'skip=[2, 8]', 'header=False')
    >>> with as_command():
    ...     option("date_format"), option("skip", [2, 8]), option("header", False)
    ('--date-format', '--skip 2 8', '--no-header')
    """
    if not is_command.get():
        return f"{name}={_literal(value)}"
    return command_line(option_words(name, value))


def option_words(name: str, value: OptionValue) -> list[str]:
    """Return the command-line words that give the option this value, before any quoting.

    >>> option_words("missing", ["n a"]), option_words("missing", ["-", "?"])
    (['--missing', 'n a'], ['--missing=-', '--missing=?'])
    """
    flag = name.replace("_", "-")
    if value is False:
        return [f"--no-{flag}"]
    if value is None or value is True:
        return [f"--{flag}"]
    words = [value] if isinstance(value, str) else [str(item) for item in value]
    if any(word.startswith("-") for word in words):
        # After a space, a value that starts with a hyphen would be taken for another option.
        return [f"--{flag}={word}" for word in words]
    return [f"--{flag}", *words]


def _literal(value: object) -> str:
    if value is None:
        return ""
    # JSON's strings and lists are valid Python, and have the double quotes that the docs use.
    return str(value) if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
