"""This module counts the rows that a source read and dropped, and reports its bad columns."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import PureregError, refusal_of_columns
from ..support.formatting import listed, quoted
from .batch import Batch, Places
from .column import Levels, Variable
from .names import shown_name
from .vocabulary import Problem, Sightings, Vocabulary, sightings_of

DROPPED = "Dropped"
"""The note on incomplete rows begins with this word."""


class Findings(NamedTuple):
    """Findings are what one batch adds to the ledger. They can pass between processes."""

    rows: int
    dropped: int
    missing: Mapping[str, int]
    labels: Mapping[str, Sightings]
    problems: Sequence[Problem]
    """This lists the first cell that could not be read, in each column that has one."""

    @staticmethod
    def of(batch: Batch, problems: Sequence[Problem]) -> Findings:
        labels = {
            name: sightings_of(column, batch.gaps.get(name, ()), batch.positions)
            for name, column in batch.columns.items()
            if type(column) is Levels
        }
        dropped = len({row for rows in batch.gaps.values() for row in rows})
        missing = {name: len(rows) for name, rows in batch.gaps.items() if rows}
        return Findings(len(batch), dropped, missing, labels, problems)


class Ledger:
    """A ledger adds up the findings of all the batches so far."""

    def __init__(
        self,
        places: Places,
        variables: Collection[Variable],
        known: Mapping[str, Collection[str]],
        date_format: str | None = None,
        merges_versions: bool = False,
    ) -> None:
        self.rows_read = 0
        self.rows_dropped = 0
        self.missing: dict[str, int] = {}
        self._places = places
        self._names = [variable.name for variable in variables]
        self._vocabularies = {
            each.name: Vocabulary(
                each, known.get(each.name, ()), places, date_format, merges_versions
            )
            for each in variables
            if each.kind == "text"
        }

    def record(self, findings: Findings) -> None:
        """Take in the next batch, and refuse all its bad columns in one message."""
        of_labels = (self._vocabularies[name].add(seen) for name, seen in findings.labels.items())
        if problems := [*findings.problems, *filter(None, of_labels)]:
            raise self._refusal([*self._problems_over_all_rows(), *problems])
        self.rows_read += findings.rows
        self.rows_dropped += findings.dropped
        for name, count in findings.missing.items():
            self.missing[name] = self.missing.get(name, 0) + count

    def finish(self) -> None:
        """Refuse the columns of text that have turned out to be mostly numbers or dates."""
        if problems := self._problems_over_all_rows():
            raise self._refusal(problems)

    def _problems_over_all_rows(self) -> list[Problem]:
        found = (each.mostly_quantities() for each in self._vocabularies.values())
        return list(filter(None, found))

    def _refusal(self, problems: Iterable[Problem]) -> PureregError:
        places = self._places
        return refusal_of_columns(
            {
                quoted(column): places.refusal(position, places.column(column), cause)
                for position, column, cause in sorted(problems, key=lambda each: each.position)
            }
        )

    def require_complete_row(self) -> None:
        """Refuse a source that had rows, and lost them all to missing values."""
        if self.rows_read and self.rows_dropped == self.rows_read:
            raise PureregError(f"no row is complete. {self.dropped_note}")

    @property
    def dropped_note(self) -> str:
        """Return a sentence on the dropped rows. The columns with the most gaps come first."""
        names = sorted(filter(self.missing.get, self._names), key=lambda name: -self.missing[name])
        counts = listed(f"{shown_name(name)} ({self.missing[name]})" for name in names)
        share = f"{self.rows_dropped} of {self.rows_read} rows"
        return f"{DROPPED} {share} for missing values in: {counts}."
