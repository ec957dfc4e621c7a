"""The words of a column that nobody declared categorical, gathered over the whole file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..data.column import Levels
from ..data.levels import levels_of
from ..data.words import first_quantity, kind_of_texts, near_twins
from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_LEVELS
from .problems import ColumnProblem


class Sightings(NamedTuple):
    """The levels in one chunk."""

    counts: Counter[str]
    lines: dict[str, int]
    """Where each first stands."""


def sightings_of(column: Levels, gaps: Collection[int], lines: Sequence[int]) -> Sightings:
    """`gaps` are the rows in which the value is missing."""
    levels = levels_of(column)
    counts = Counter(levels)
    for mark in {levels[row] for row in gaps}:
        del counts[mark]
    # Going backwards, the first line is the one that stays.
    return Sightings(counts, dict(zip(reversed(levels), reversed(lines))))


class Vocabulary:
    """Of one column. Its first rows showed it to be text, and later ones may show otherwise."""

    def __init__(self, column: str, date_format: str | None) -> None:
        self._column = column
        self._date_format = date_format
        self._counts: Counter[str] = Counter()
        self._lines: dict[str, int] = {}

    def add(self, sightings: Sightings) -> ColumnProblem | None:
        """Take in a chunk's levels. A problem is one too many, or one spelled in two ways."""
        new = [level for level in sightings.counts if level not in self._counts]
        twins = near_twins(self._counts, new) if new else None
        self._counts.update(sightings.counts)
        self._lines.update({level: sightings.lines[level] for level in new})
        if len(self._counts) > MAX_LEVELS:
            return self._problem(
                list(self._counts)[MAX_LEVELS],
                f"takes it past the limit of {MAX_LEVELS} levels. Leave the column out, as with "
                f"{option('exclude', [self._column])}",
            )
        if twins:
            level, other = twins
            return self._problem(
                level,
                f"is nearly {quoted(other)} of line {self._lines[other]}. Spell them alike; or, "
                f"if they are two levels, give {option('categorical', [self._column])}",
            )
        return None

    def finish(self) -> ColumnProblem | None:
        """A problem is that most of the column has turned out to be numbers or dates."""
        kind = kind_of_texts(self._counts, self._date_format)
        if kind == "text":
            return None
        word = next(iter(self._counts))
        return self._problem(
            first_quantity(self._counts, kind) or word,
            f"and most of the column are {kind}s, but it begins with {quoted(word)}. If that "
            f"marks a missing value, give {option('missing', [word])}; if all are levels, give "
            f"{option('categorical', [self._column])}",
        )

    def _problem(self, level: str, predicate: str) -> ColumnProblem:
        return ColumnProblem(self._lines[level], self._column, f"{quoted(level)} {predicate}")
