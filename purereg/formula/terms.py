"""This module defines `Term`, which identifies one column of X, and `TermGroup`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Powers = tuple[tuple[int, int], ...]
"""A product of powers, such as x²·z, is stored as sorted pairs (base, power).

A base is a variable or expression of the model, such as x or log(z), given by its index in
`Design.bases`.
"""


class Term(NamedTuple):
    """A term is a product of powers, times the dummy variable of each of its levels."""

    powers: Powers = ()
    levels: tuple[tuple[int, str], ...] = ()
    """The levels are pairs (base, level), in order of the bases."""

    @property
    def group(self) -> TermGroup:
        return TermGroup(self.powers, tuple(base for base, _ in self.levels))


class TermGroup(NamedTuple):
    """A term group is the set of terms that differ only in their levels.

    They share one product of powers and the same categorical bases.
    """

    powers: Powers
    categorical: tuple[int, ...]


ONE = Term()
TARGET = Term(((-1, 1),))
"""The target y is summed like a term. It is not in `Design.bases`, so it has the base −1."""

KnownLevels = Mapping[int, Sequence[str]]
"""This maps each categorical base to the levels that the rows have shown, in order."""


def power_of(base: int, power: int = 1) -> Term:
    return Term(((base, power),))
