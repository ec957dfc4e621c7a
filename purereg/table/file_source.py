"""This module reads a delimited file as a `Source` of typed batches.

Everything that fits, scores or predicts from a file opens it with `open_file`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from ..data.batch import Batch
from ..data.column import Variable
from ..data.conventions import DEFAULT_CONVENTIONS, Conventions
from ..data.ledger import Ledger
from ..data.source import File, KnownLabels, Result, Source, Wanted
from ..errors import PureregError
from ..support.caller import option
from ..support.progress import report
from .chunk import Chunk
from .jobs import ordered_map
from .layout import Sought
from .lines import open_text
from .options import Reading
from .other_lines import OtherLines
from .parsing import ChunkFindings, Parsed, parse
from .plan import Plan, make_plan
from .sheet import Sheet
from .totals import Tally
from .usefulness import reasons_to_leave_out


class FileSource(Source):
    """An open file that gives typed batches. Its `notes` account for lines that were not used."""

    plan: Plan

    def __init__(self, sheet: Sheet) -> None:
        own = sheet.reading.conventions()
        super().__init__(own._replace(drops_missing=sheet.earlier.drops_missing))
        self.sheet = sheet
        self.names = sheet.header.labels
        self.other_lines = OtherLines(0, 0, 0, 0)
        """The counts of the lines that are not rows. They are set when the last row is read."""
        self.jobs = 1
        """The number of processes that `mapped` uses."""
        self.seeks_totals = not sheet.reading.all_rows
        """Whether to refuse a totals row. Prediction need not, as it treats each row alone."""
        self.is_read_again = False
        """Whether another pass may follow, so that the text of a pipe must be kept."""
        self._is_first_pass = True

    def find(self, name: str) -> str:
        position = self.sheet.header.find(name)
        return name and self.names[position]

    def no_target(self, remedy: str) -> PureregError:
        """The error for a request that names no target. It lists the columns to choose from."""
        return PureregError(f"give {remedy}; the columns are {self.sheet.header.listing()}")

    def useful_columns(self, named: Collection[str], intercept: bool) -> list[str]:
        header = self.sheet.header
        reasons = reasons_to_leave_out(self.sheet, named, intercept)
        self.left_out = {self.names[position]: reason for position, reason in reasons.items()}
        useful = [position for position in range(len(self.names)) if position not in reasons]
        for position in useful:
            if not header.names[position] and self.names[position] not in named:
                raise PureregError(
                    f"line {header.line}: column {position + 1} has values but no name; "
                    f"name it, or choose columns with {option('features')}"
                )
        return [self.find(self.names[position]) for position in useful]  # Refuses a duplicate.

    def choose(
        self, wanted: Wanted, known: KnownLabels, weights: Collection[str] = ()
    ) -> Mapping[str, Variable]:
        reading = self.sheet.reading
        if reading.numeric_levels and self._is_first_pass and "levels" not in wanted.values():
            raise PureregError(
                f"{option('numeric_levels')} has no effect: it applies only when you fit, and to "
                "a column that is declared categorical"
            )
        self._is_first_pass = False
        self.plan = make_plan(self.sheet, wanted, known, self.seeks_totals, weights)
        variables = {field.variable.name: field.variable for field in self.plan.fields}
        merges_versions = reading.numeric_levels == "value" or self.sheet.earlier.merges_versions
        self.ledger = Ledger(
            self.plan.places, variables.values(), known, reading.date_format, merges_versions
        )
        self._tally: Tally | None = None
        self._continuing_lines = 0
        return variables

    def batches(self) -> Iterator[Batch]:
        return (parsed.batch for parsed in self.parsed())

    def parsed(self) -> Iterator[Parsed]:
        """Each batch, with its cells as they were written."""
        for chunk in self._chunks():
            if parsed := parse(self.plan, self.sheet.split(chunk)):
                self._record(parsed.findings)
                yield parsed
        self._finish()

    def mapped(self, work: Callable[[Batch], Result]) -> Generator[Result, None, None]:
        if self.jobs == 1:
            yield from super().mapped(work)
            return
        outcomes = ordered_map(partial(_parse_and_work, self.plan, work), self._chunks(), self.jobs)
        with closing(outcomes):
            for findings, outcome in filter(None, outcomes):
                self._record(findings)
                if isinstance(outcome, PureregError):
                    raise outcome
                yield outcome
        self._finish()

    def _chunks(self) -> Iterator[Chunk]:
        return self.sheet.chunks(is_last_pass=not self.is_read_again)

    def _record(self, findings: ChunkFindings) -> None:
        """Add one chunk's findings to those of the file, and report progress."""
        self.ledger.record(findings.of_batch)
        self._continuing_lines += findings.continuing_lines
        if findings.tally:
            self._tally = self._tally.then(findings.tally) if self._tally else findings.tally
        share = self.sheet.text.share_read()
        report(f"{self.ledger.rows_read:,} rows" + ("" if share is None else f", {share:.0%}"))

    def _finish(self) -> None:
        """Make the checks that need every row, and count the lines that were not rows."""
        self.ledger.finish()
        if self._tally:
            self._tally.refuse_total()
        lines, rows = self.sheet.text.latest_pass, self.ledger.rows_read
        self.other_lines = OtherLines.of(lines, self.sheet.header, rows, self._continuing_lines)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if not self.sheet.header.has_names:
            notes.append("The file has no header, so its columns are named V1, V2 and so on.")
        if any(self.other_lines):
            notes.append(self.other_lines.note(self.sheet.header))
        return (*notes, *super().notes)


def _parse_and_work(
    plan: Plan, work: Callable[[Batch], Result], chunk: Chunk
) -> tuple[ChunkFindings, Result | PureregError] | None:
    """Parse a chunk in a worker process, and apply `work` to its batch.

    An error from `work` is returned, not raised, so that the parent checks the findings first, as
    it does with a single process.
    """
    parsed = parse(plan, chunk.split(plan.header))
    if parsed is None:
        return None
    if parsed.findings.of_batch.problems:
        return parsed.findings, PureregError("some cells cannot be read")
    try:
        return parsed.findings, work(parsed.batch)
    except PureregError as refusal:
        return parsed.findings, refusal


@contextmanager
def open_file(
    file: File,
    names: Collection[str],
    reading: Reading,
    fitted: Collection[str] = (),
    earlier: Conventions = DEFAULT_CONVENTIONS,
) -> Iterator[FileSource]:
    """Open a path, "-" for standard input, or an open text file, and seek `names` in its header.

    If the file is read for a fitted model, `fitted` has the names of that model's variables, and
    `earlier` has its conventions.
    """
    with ExitStack() as closing_later:
        text = open_text(file, reading, closing_later)
        yield FileSource(Sheet(text, Sought(names, fitted), reading, earlier))
