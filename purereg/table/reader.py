"""Reading the chosen columns of a sheet, in batches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from ..data.column import Use
from ..data.source import Batch, Source
from ..errors import DependentColumnsError, PureregError
from ..support.formatting import listed
from ..support.progress import report
from .chunk import Chunk
from .parsing import Findings, Parsed, parse_cells
from .plan import Plan, make_plan
from .problems import ColumnProblem, refusal
from .sheet import Sheet
from .totals import Tally
from .vocabulary import Vocabulary


class Reader(Source):
    """A sheet's rows, read once. The counts are complete when the batches end.

    `uses` names the columns to read, in any spelling that the header allows. `left_out` is for
    the notes, and a totals row need not sum the columns of the `weights`.
    """

    def __init__(
        self,
        sheet: Sheet,
        uses: Mapping[str, Use],
        left_out: Mapping[str, str] | None = None,
        weights: Collection[str] = (),
        is_for_fitting: bool = False,
    ) -> None:
        self.sheet = sheet
        self.names = tuple(uses)
        self.left_out = dict(left_out or {})
        self.plan = make_plan(sheet, uses, is_for_fitting and not sheet.reading.all_rows, weights)
        self.rows_read = 0
        self.rows_dropped = 0
        self.missing: Counter[str] = Counter()
        self._is_for_fitting = is_for_fitting
        self._tally: Tally | None = None
        self._vocabularies = {
            field.name: Vocabulary(field.name, sheet.reading.date_format)
            for field in self.plan.fields
            if field.kind == "text"
        }

    def batches(self, names: Sequence[str]) -> Iterator[Batch]:
        """The complete rows of all used columns."""
        return (parsed.batch for parsed in self.parsed() if len(parsed.batch))

    def parsed(self) -> Iterator[Parsed]:
        """Every chunk, with its incomplete rows too."""
        for chunk in self.sheet.chunks(is_last_pass=True):
            if parsed := parse_cells(self.plan, self.sheet.split(chunk)):
                self.record(parsed.findings)
                yield parsed
        self.finish()

    def chunks(self) -> Iterator[tuple[Plan, Chunk]]:
        """For `parse` in other processes. Pass its findings to `record` in order, then `finish`."""
        return ((self.plan, chunk) for chunk in self.sheet.chunks(is_last_pass=True))

    def record(self, findings: Findings) -> None:
        """Take in the next chunk's findings, and refuse the file if it has bad columns."""
        of_words = (self._vocabularies[name].add(seen) for name, seen in findings.words.items())
        _refuse_any([*findings.problems, *of_words])
        self.rows_read += findings.rows
        self.rows_dropped += findings.dropped
        self.missing.update(findings.missing)
        if findings.tally:
            self._tally = self._tally.then(findings.tally) if self._tally else findings.tally
        share = self.sheet.text.share_read()
        report(f"{self.rows_read:,} rows" + ("" if share is None else f", {share:.0%}"))

    def finish(self) -> None:
        """Make the checks that only the whole file allows."""
        _refuse_any(vocabulary.finish() for vocabulary in self._vocabularies.values())
        if self._tally:
            self._tally.refuse_total()
        if self._is_for_fitting:
            self.require_complete_row()

    def require_complete_row(self) -> None:
        """At the end of the file."""
        if self.rows_dropped == self.rows_read:
            raise PureregError(f"no row is complete. {self._dropped()}")

    @contextmanager
    def naming_gaps(self) -> Iterator[None]:
        """If the rows do not determine the fit in the block, say which columns cost the others."""
        try:
            yield
        except DependentColumnsError as error:
            if not self.rows_dropped:
                raise
            raise DependentColumnsError(f"{error}. {self._dropped()}") from None

    @property
    def notes(self) -> tuple[str, ...]:
        """What was dropped and left out, in sentences."""
        notes = []
        if not self.sheet.header.has_names:
            notes.append("The file has no header, so its columns are named V1, V2 and so on.")
        if self.rows_dropped:
            notes.append(self._dropped())
        if self.left_out:
            reasons = ", ".join(f"{name} ({why})" for name, why in self.left_out.items())
            notes.append(f"Left out: {reasons}.")
        return tuple(notes)

    def _dropped(self) -> str:
        """The columns with the most gaps come first."""
        names = sorted(self.names, key=lambda name: -self.missing[name])
        counts = listed(f"{name} ({self.missing[name]})" for name in names if self.missing[name])
        return (
            f"Dropped {self.rows_dropped} of {self.rows_read} rows for missing values in: {counts}."
        )


def _refuse_any(problems: Iterable[ColumnProblem | None]) -> None:
    found = [problem for problem in problems if problem]
    if found:
        raise refusal(found)
