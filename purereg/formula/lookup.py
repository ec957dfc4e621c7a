"""This module finds a term by a name that a user wrote."""

from __future__ import annotations

import re
from collections import defaultdict

from ..data.names import hint
from ..errors import PureregError
from ..support.formatting import quoted
from .coding import Coding
from .expression import back_quoted

_PARTS = re.compile(r'\[.*?\]|".*?"|`.*?`|\S')
"""This matches a level in brackets, a quoted text, or any other character that is not a space."""


def spellings(coding: Coding) -> dict[str, list[int]]:
    """Return each way to write a term, with the positions of all the terms that it could mean.

    In these spellings, back-quotes mean a column of the data. That distinguishes a column named
    "intercept" or "x^2" from the constant or the square of x.
    """
    found = defaultdict(list)
    for position, (term, name) in enumerate(coding.names.items()):
        for spelling in {name, *coding.other_names[term]}:
            found[spelling].append(position)
    return dict(found)


def effect_spellings(coding: Coding) -> dict[str, list[int]]:
    """Return each effect's name, plain and in back-quotes, with the positions of its terms.

    An effect is one part of the expanded formula, such as g, whose terms may be g[u] and g[v]."""
    positions = {term: position for position, term in enumerate(coding.terms)}
    return {
        spelling: [positions[term] for term in effect.terms]
        for effect in coding.effects
        for spelling in (effect.name, back_quoted(effect.name))
        if effect.terms
    }


def pattern(spelling: str) -> re.Pattern[str]:
    """Return a pattern for the spelling. If it has a "(", spaces may be added or left out.

    They may not within a level or a quoted name, where they can tell two terms apart.
    """
    if "(" not in spelling:
        return re.compile(re.escape(spelling))
    return re.compile(r"\s*".join(map(re.escape, _PARTS.findall(spelling))))


def find_term(coding: Coding, name: str) -> int:
    """Return the position of the one term of that name."""
    if not isinstance(name, str):
        raise PureregError(f"a term's name must be text, not {type(name).__name__}")
    known = spellings(coding)
    matching = (each for each in known if pattern(each).fullmatch(name))
    spelling = name if name in known else next(matching, None)
    if spelling is None:
        raise PureregError(no_such_term(coding, name))
    return only_position(spelling, known[spelling])


def only_position(spelling: str, positions: list[int]) -> int:
    if len(positions) > 1:
        raise PureregError(
            f"{len(positions)} terms are named {quoted(spelling)}. Write a column in back-quotes, "
            "a power as I(x^2), and the constant as (Intercept)"
        )
    return positions[0]


def no_such_term(coding: Coding, name: str) -> str:
    if name in coding.baselines:
        return (
            f"{name} is a baseline, which has no coefficient: other levels are measured against it"
        )
    return f"there is no term {quoted(name)}; {hint(name, list(coding.names.values()))}"
