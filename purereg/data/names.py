"""The names of columns: those that purereg makes up, and those that users misspell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from unicodedata import normalize

from ..errors import PureregError
from ..support.formatting import MOST_LISTED, listed, quoted


def default_names(count: int) -> tuple[str, ...]:
    """For columns that came without names.

    >>> default_names(1), default_names(2)
    (('x',), ('x0', 'x1'))
    """
    return ("x",) if count == 1 else tuple(f"x{j}" for j in range(count))


def are_chosen(names: Sequence[str]) -> bool:
    """Whether there are names, and they are not the made-up ones."""
    return tuple(names) != default_names(len(names))


def apart(role: str) -> str:
    """The name for a column such as y that is given beside the others. No real name has a NUL."""
    return f"\0{role}"


def shown_name(name: str) -> str:
    """A column's name for people to read."""
    return name.lstrip("\0")


def place(name: str, names: Sequence[str]) -> str:
    """How a message refers to one of these columns, or to one given apart from them."""
    if name != shown_name(name):
        return shown_name(name)
    return f"column {quoted(name)}" if are_chosen(names) else f"x column {names.index(name)}"


def require_distinct(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        ((name, count),) = Counter(names).most_common(1)
        raise PureregError(f"{count} columns are named {quoted(name)}")


def folded(name: str) -> str:
    """A name without regard to letter case, spacing or the storage of accents."""
    return " ".join(normalize("NFC", name).casefold().split())


def hint(name: str, names: Collection[str], most: int = MOST_LISTED) -> str:
    """What to tell someone who asked for a name that is not among these.

    >>> hint("Wgae", ["wage", "hours"])
    "did you mean 'wage'? There are 'wage', 'hours'"
    """
    from difflib import get_close_matches  # Slow to load, and needed only for a mistake.

    spelled = {folded(own): own for own in names}
    near = get_close_matches(folded(name), spelled)
    near += [key for key in spelled if folded(name) in key and key not in near]
    everything = listed(map(quoted, names), most) or "none"
    if not near:
        return f"there are {everything}"
    suggestions = " or ".join(quoted(spelled[key]) for key in near[:3])
    return f"did you mean {suggestions}? There are {everything}"
