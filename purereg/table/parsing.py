"""This module parses one chunk of a file into a batch of typed columns, as a `Plan` directs.

`FileSource` calls `parse` for each chunk. `parse` needs only its arguments, so a worker can run it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..data.batch import Batch
from ..data.column import Column, Numbers
from ..data.date_text import parse_dates
from ..data.ledger import Findings
from ..data.levels import as_numerals, parse_levels
from ..data.number_text import parse_numbers, truths_as_digits
from ..data.numerals import mark_of
from ..errors import CellError
from ..support.caller import option
from ..support.formatting import quoted
from .chunk import CellGrid
from .plan import Field, Plan, has_mark
from .problems import bad_cell
from .totals import Tally


class ChunkFindings(NamedTuple):
    """What one chunk contributes to the checks that are made on the entire file."""

    of_batch: Findings
    tally: Tally | None
    continuing_lines: int


class Parsed(NamedTuple):
    """A chunk's rows, as text and as typed columns."""

    cells: CellGrid
    batch: Batch
    findings: ChunkFindings


def parse(plan: Plan, cells: CellGrid) -> Parsed | None:
    """The chunk's batch, or None if it has only empty rows."""
    if not cells.lines:
        return None
    columns: dict[str, Column] = {}
    gaps: dict[str, list[int]] = {}
    problems = []
    for field in plan.fields:
        name = field.variable.name
        try:
            columns[name], gaps[name] = _parse_column(plan, field, cells.columns[field.position])
        except CellError as error:
            problems.append(bad_cell(plan, field, cells, error))

    tally = None
    if plan.seeks_totals:
        tally = Tally.of(plan, cells, _summed_columns(plan, columns))
        # If a bad cell is in a row labelled "Total", report the totals row, which is the cause.
        tally.labels.refuse(among=[problem.position for problem in problems])
    batch = Batch(columns, cells.lines, plan.places, gaps)
    findings = ChunkFindings(Findings.of(batch, problems), tally, cells.continuing_lines)
    return Parsed(cells, batch, findings)


def _parse_column(plan: Plan, field: Field, cells: Sequence[str]) -> tuple[Column, list[int]]:
    """The typed column, and the indices of the rows with a missing value."""
    variable = field.variable
    if variable.kind == "date":
        return parse_dates(cells, field.date_ways, plan.missing)
    if variable.kind == "text":
        levels, gaps = parse_levels(cells, plan.missing, field.known_levels)
        if variable.is_by_value:
            has_decimal_commas = plan.mark == "," or bool(field.known_levels)
            levels = as_numerals(levels, field.known_levels, has_decimal_commas)
        return levels, gaps
    if plan.mark is None:
        _refuse_any_mark(plan, cells)
    if field.holds_truths:
        cells = truths_as_digits(cells)
    return parse_numbers(cells, plan.mark or ".", plan.missing)


def _refuse_any_mark(plan: Plan, cells: Sequence[str]) -> None:
    """Refuse a number with a point or a comma, in a file whose decimal mark is ambiguous."""
    if not has_mark("".join(cells)):
        return
    for row, text in enumerate(map(str.strip, cells)):
        if (mark := mark_of(text)) and text not in plan.missing:
            raise CellError(
                row,
                f"{quoted(text)} could have a decimal mark or a thousands separator. Give "
                f"{option('decimal', mark)} or {option('thousands', mark)} to say which",
            )


def _summed_columns(plan: Plan, columns: Mapping[str, Column]) -> dict[int, Numbers]:
    """The numeric columns in which a totals row would hold a sum, by position."""
    found = {
        field.position: columns.get(field.variable.name)
        for field in plan.fields
        if field.variable.kind == "number" and field.variable.name not in plan.weights
    }
    return {position: column for position, column in found.items() if isinstance(column, Numbers)}
