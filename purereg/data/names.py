"""This module makes up names for unnamed columns, and suggests names for misspelled ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from unicodedata import normalize

from ..errors import PureregError
from ..support.formatting import MOST_LISTED, listed, quoted


@lru_cache(maxsize=16)
def default_names(count: int) -> tuple[str, ...]:
    """Return the names for columns that came without any.

    >>> default_names(1), default_names(2)
    (('x',), ('x0', 'x1'))
    """
    return ("x",) if count == 1 else tuple(f"x{j}" for j in range(count))


def are_given_names(names: Sequence[str]) -> bool:
    """Tell whether there are names, and they are not those that `default_names` makes up."""
    return tuple(names) != default_names(len(names))


def separate_name(role: str) -> str:
    """Return the internal name for a column, such as y, that is passed as its own argument.

    It starts with a NUL, so it cannot clash with a real name.
    """
    return f"\0{role}"


def shown_name(name: str) -> str:
    """Return a column's name for people to read."""
    return name.lstrip("\0")


def place(name: str, names: Sequence[str]) -> str:
    """Return the words by which a message refers to a column of x, or to an argument such as y."""
    if name != shown_name(name):
        return shown_name(name)
    return f"column {quoted(name)}" if are_given_names(names) else f"x column {names.index(name)}"


def require_distinct(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        ((name, count),) = Counter(names).most_common(1)
        raise PureregError(f"{count} columns are named {quoted(name)}")


def folded(name: str) -> str:
    """Return a name without regard to letter case, spacing or the storage of accents."""
    return " ".join(normalize("NFC", name).casefold().split())


def hint(name: str, names: Collection[str], most: int = MOST_LISTED) -> str:
    """Return advice for someone who asked for a name that is not among these.

    >>> hint("Wgae", ["wage", "hours"])
    "did you mean 'wage'? There are 'wage', 'hours'"
    """
    from difflib import get_close_matches  # It loads slowly, and only a mistake needs it.

    spelled = {folded(own): own for own in names}
    near = get_close_matches(folded(name), spelled)
    near += [key for key in spelled if folded(name) in key and key not in near]
    everything = listed(map(quoted, names), most) or "none"
    if not near:
        return f"there are {everything}"
    suggestions = " or ".join(quoted(spelled[key]) for key in near[:3])
    return f"did you mean {suggestions}? There are {everything}"
