"""This module gathers a categorical column's labels over all rows, and finds mistakes in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse
from typing import NamedTuple
from unicodedata import normalize

from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_LEVELS
from .batch import Places
from .column import Levels, Variable
from .date_text import looks_like_date
from .kinds import kind_of_texts
from .levels import level_of, version_part
from .numbers import FOR_A_FILE
from .numerals import is_truth, unit_of


class Problem(NamedTuple):
    """A problem is the first fault in a column."""

    position: int
    column: str
    cause: str


class Sightings(NamedTuple):
    """Sightings are the labels that one batch holds."""

    counts: Counter[str]
    positions: dict[str, int]
    """This maps each label to the position of its first row."""


def sightings_of(column: Levels, gaps: Collection[int], positions: Sequence[int]) -> Sightings:
    """Return the column's labels. `gaps` are the rows in which the value is missing."""
    labels = column.labels
    counts = Counter(labels)
    for mark in {labels[row] for row in gaps}:
        del counts[mark]
    # Going backwards, the first position is the one that stays.
    return Sightings(counts, dict(zip(reversed(labels), reversed(positions))))


class Vocabulary:
    """A vocabulary gathers one column's labels. Those `known` from earlier data are trusted."""

    def __init__(
        self,
        variable: Variable,
        known: Collection[str],
        places: Places,
        date_format: str | None,
        merges_versions: bool,
    ) -> None:
        self._variable = variable
        self._known = known
        self._places = places
        self._date_format = date_format
        self._checks_versions = variable.is_by_value and not merges_versions
        self._counts: Counter[str] = Counter()
        self._positions: dict[str, int] = {}
        """This maps each label that is not known to the position of its first row."""
        self._versions: dict[str, str] = {}
        """This maps each level to its first spelling that could be a version number."""

    def add(self, sightings: Sightings) -> Problem | None:
        """Take in a batch's labels, and return the first fault that they show."""
        unseen = [each for each in sightings.counts if each not in self._counts]
        new = [each for each in unseen if each not in self._known]
        twins = None
        if new and not self._variable.is_declared:
            twins = near_twins([*self._known, *self._counts], new)
        self._counts.update(sightings.counts)
        self._positions.update({label: sightings.positions[label] for label in new})
        if self._checks_versions and (problem := self._one_number_or_two_versions(unseen)):
            return problem
        if len(self._positions) > MAX_LEVELS and not self._variable.is_declared:
            return self.mostly_quantities() or self._too_many()
        return twins and self._twins(*twins)

    def _one_number_or_two_versions(self, labels: Iterable[str]) -> Problem | None:
        for label in filter(lambda each: version_part(each) is not None, labels):
            other = self._versions.setdefault(level_of(label), label)
            if version_part(other) == version_part(label):
                continue
            if label in self._known:  # The message needs a row, and known labels have none.
                label, other = other, label
            remedy = (
                "To make them one level, pass numbers. To keep them apart, pass the column as "
                "strings in all its rows, including the first"
            )
            if self._places.is_file:
                remedy = (
                    f"Give {option('numeric_levels', 'text')} to keep them apart, or "
                    f"{option('numeric_levels', 'value')} to make them one level"
                )
                remedy += ", when you fit" if self._known else ""
            ambiguity = "are one number, but may be two versions or codes"
            return self._problem(label, f"and {self._with_place(other)} {ambiguity}. {remedy}")
        return None

    def mostly_quantities(self) -> Problem | None:
        """Return a fault if the labels of all the rows are mostly numbers or dates."""
        if self._variable.is_declared or not self._positions:
            return None
        counts = self._counts + Counter(list(self._known))
        kind = kind_of_texts(counts, self._date_format)
        if kind == "text":
            return None
        is_quantity = looks_like_date if kind == "date" else lambda text: unit_of(text) is not None
        first = next(iter(self._positions))
        label = next(filter(is_quantity, self._positions), first)
        word = next(filterfalse(is_quantity, self._positions), first)
        if is_truth(label):
            return None  # Python's strings "TRUE" and "FALSE" lose nothing as two levels.
        if not self._places.is_file:
            remedy = f"convert the column, or {self._declare()}. {FOR_A_FILE}"
            return self._problem(label, f"is text that looks like a {kind}; {remedy}")
        return self._problem(
            label,
            f"and most of the column are {kind}s, but it also has {quoted(word)}. "
            f"If that marks a missing value, give {option('missing', [word])}; if all are levels, "
            + self._declare(),
        )

    def _too_many(self) -> Problem:
        how = (
            f", as with {option('exclude', [self._variable.name])}" if self._places.is_file else ""
        )
        predicate = (
            f"takes the column past the limit of {MAX_LEVELS} levels. Leave the column out{how}"
        )
        return self._problem(list(self._positions)[MAX_LEVELS], predicate)

    def _twins(self, label: str, other: str) -> Problem:
        remedy = f"Spell them alike; or, if they are two levels, {self._declare()}"
        return self._problem(label, f"is nearly {self._with_place(other)}. {remedy}")

    def _declare(self) -> str:
        if self._places.is_file:
            return f"give {option('categorical', [self._variable.name])}"
        return "list it in categorical=, or in a formula wrap it in factor()"

    def _with_place(self, label: str) -> str:
        if label not in self._positions:
            return quoted(label)
        return f"{quoted(label)} of {self._places.row(self._positions[label])}"

    def _problem(self, label: str, predicate: str) -> Problem:
        return Problem(self._positions[label], self._variable.name, f"{quoted(label)} {predicate}")


def near_twins(earlier: Iterable[str], new: Iterable[str]) -> tuple[str, str] | None:
    """Return the first new level that may be an earlier one mistyped, and that earlier one.

    They may also be two levels, as the genotypes Aa and aa are, so only the user can tell.

    >>> near_twins(["north"], ["south", "North."])
    ('North.', 'north')
    """
    seen = {_plain_spelling(level): level for level in earlier}
    for level in new:
        twin = seen.setdefault(_plain_spelling(level), level)
        if twin != level:
            return level, twin
    return None


def _plain_spelling(level: str) -> str:
    return " ".join(normalize("NFKC", level).casefold().rstrip(".").split())
