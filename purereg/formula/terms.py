"""A term, which is the key of one column of X, and the blocks in which terms come."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Powers = tuple[tuple[int, int], ...]
"""A product of powers, as (base, power) in order of the bases. `Design.bases` numbers them."""


class Term(NamedTuple):
    """A product of powers, in the rows that have these levels, and 0 in the others."""

    powers: Powers = ()
    levels: tuple[tuple[int, str], ...] = ()
    """As (base, level), in order of the bases."""

    @property
    def block(self) -> Block:
        return Block(self.powers, tuple(base for base, _ in self.levels))


class Block(NamedTuple):
    """The terms of one product of powers, for every combination of these bases' levels."""

    powers: Powers
    categorical: tuple[int, ...]


ONE = Term()
TARGET = Term(((-1, 1),))

KnownLevels = Mapping[int, Sequence[str]]
"""For each categorical base, the levels that the rows have shown, in order."""


def power_of(base: int, power: int = 1) -> Term:
    return Term(((base, power),))
