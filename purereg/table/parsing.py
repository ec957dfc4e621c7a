"""One chunk of a file, parsed by a plan. This needs nothing else, so any process can do it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..data.column import Column, Levels, Numbers
from ..data.date_text import parse_dates
from ..data.levels import parse_levels
from ..data.numerals import mark_of, parse_numbers, parse_truths
from ..data.source import Batch
from ..errors import CellError
from ..support.caching import cached
from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_LEVELS
from .chunk import CellGrid, Chunk
from .plan import Field, Plan, has_mark
from .problems import ColumnProblem, bad_cell
from .totals import Tally
from .vocabulary import Sightings, sightings_of


class Findings(NamedTuple):
    """What the reader must gather from every chunk to judge the file as a whole."""

    rows: int
    dropped: int
    missing: Mapping[str, int]
    words: Mapping[str, Sightings]
    """For each column that was found to be text."""
    problems: Sequence[ColumnProblem]
    tally: Tally | None

    @property
    def is_refused(self) -> bool:
        """Whether the reader is sure to refuse the chunk, so that no work should be spent on it."""
        has_too_many = any(len(seen.counts) > MAX_LEVELS for seen in self.words.values())
        return bool(self.problems) or has_too_many


@dataclass
class Parsed:
    """A chunk's rows. If it is to be refused, none of them counts as complete."""

    cells: CellGrid
    """Every row as text, the incomplete ones too."""
    columns: Mapping[str, Column]
    """Every row of the used columns, with a stand-in where a value is missing."""
    gaps: Mapping[str, Sequence[int]]
    """For each of those columns, the rows in which its value is missing."""
    findings: Findings

    @cached
    def batch(self) -> Batch:
        """The rows that have a value in every used column."""
        return self.complete(self.columns)

    def complete(self, names: Collection[str]) -> Batch:
        """These columns, in the rows that have a value in each of them."""
        if self.findings.is_refused:
            return Batch({}, {}, (), True)
        batch = Batch({name: self.columns[name] for name in names}, {}, self.cells.lines, True)
        incomplete = {row for name in names for row in self.gaps[name]}
        if not incomplete:
            return batch
        return batch.take([row for row in range(len(batch)) if row not in incomplete])


def parse(plan: Plan, chunk: Chunk) -> Parsed | None:
    """None if the chunk has only empty rows."""
    return parse_cells(plan, chunk.split(plan.header))


def parse_cells(plan: Plan, cells: CellGrid) -> Parsed | None:
    """The same for a chunk that is split already."""
    if not cells.lines:
        return None
    columns: dict[str, Column] = {}
    gaps: dict[str, list[int]] = {}
    words: dict[str, Sightings] = {}
    problems = []
    for field in plan.fields:
        try:
            column, gaps[field.name] = _parse_column(plan, field, cells.columns[field.position])
        except CellError as error:
            problems.append(bad_cell(plan, field, cells, error))
            continue
        columns[field.name] = column
        if field.kind == "text" and isinstance(column, Levels):
            words[field.name] = sightings_of(column, gaps[field.name], cells.lines)
    tally = None
    if plan.seeks_totals:
        tally = Tally.of(plan, cells, _summed_columns(plan, columns))
        # "Total" among numbers is better told as a totals row than as a bad cell.
        tally.labels.refuse(among=[problem.line for problem in problems])
    dropped = len({row for rows in gaps.values() for row in rows})
    missing = {name: len(rows) for name, rows in gaps.items() if rows}
    findings = Findings(len(cells.lines), dropped, missing, words, problems, tally)
    return Parsed(cells, columns, gaps, findings)


def _parse_column(plan: Plan, field: Field, cells: Sequence[str]) -> tuple[Column, list[int]]:
    """The column, and the rows where it is missing."""
    if field.kind == "date":
        return parse_dates(cells, field.date_ways, plan.missing)
    if field.kind == "truth":
        return parse_truths(cells, plan.missing)
    if field.kind != "number":
        return parse_levels(cells, plan.mark or ".", plan.missing, field.known_levels)
    if plan.mark is None:
        _refuse_any_mark(plan, cells)
    return parse_numbers(cells, plan.mark or ".", plan.missing)


def _refuse_any_mark(plan: Plan, cells: Sequence[str]) -> None:
    """No number has shown the decimal mark for sure, so each that has one is in doubt."""
    if not has_mark("".join(cells)):
        return
    for row, text in enumerate(map(str.strip, cells)):
        if (mark := mark_of(text)) and text not in plan.missing:
            raise CellError(
                row,
                f"{quoted(text)} could have a decimal mark or a thousands separator. Give "
                f"{option('decimal', mark)} if it is a decimal mark; else remove the separators",
            )


def _summed_columns(plan: Plan, columns: Mapping[str, Column]) -> dict[int, Numbers]:
    """By position, those in which a totals row would hold a sum."""
    found = {
        field.position: columns.get(field.name)
        for field in plan.fields
        if field.kind == "number" and field.name not in plan.weights
    }
    return {position: column for position, column in found.items() if isinstance(column, Numbers)}
