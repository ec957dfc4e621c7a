"""What is wrong with a file's columns, all of them in one message."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..data.date_text import NO_DATES, looks_like_date
from ..data.missing import SPREADSHEET_ERROR
from ..data.numerals import unit_of
from ..errors import CellError, PureregError, refusal_of_columns
from ..support.caller import option
from ..support.formatting import quoted
from .chunk import CellGrid
from .first_rows import is_value
from .plan import Field, Plan


class ColumnProblem(NamedTuple):
    """The first fault in a column."""

    line: int
    column: str
    cause: str


def bad_cell(plan: Plan, field: Field, cells: CellGrid, error: CellError) -> ColumnProblem:
    """The error with its place, and with the options that could settle it."""
    line = cells.lines[error.row]
    remedy = _remedy(plan, field, [column[error.row].strip() for column in cells.columns], line)
    cause = f"{error.cause}. {remedy}" if remedy else error.cause
    return ColumnProblem(line, plan.header.names[field.position], cause)


def refusal(problems: Sequence[ColumnProblem]) -> PureregError:
    """A line for each column, in the order of the file's lines."""
    errors = {
        quoted(column): PureregError(f"line {line}, column {quoted(column)}: {cause}")
        for line, column, cause in sorted(problems, key=lambda problem: problem.line)
    }
    return refusal_of_columns(errors)


def _remedy(plan: Plan, field: Field, row: Sequence[str], line: int) -> str:
    text = row[field.position]
    as_missing = option("missing", [text]) if len(text) <= 20 else option("missing")
    if SPREADSHEET_ERROR.fullmatch(text):
        return f"Correct it, or give {as_missing}"
    if _may_be_second_header(plan, field, row, line):
        return f"If this is a row of units or a second header, give {option('skip', [line])}"
    if field.kind == "date" and text.isdigit():
        return f"If the column holds numbers, give {option('date_format', NO_DATES)}"
    remedies = []
    if unit_of(text) is None and not looks_like_date(text):
        remedies.append(f"{as_missing} if it marks a missing value")
    if field.use == "anything" and not is_value(text):
        remedies.append(f"{option('categorical')} if the column holds levels")
    if len(row) > 1 and sum(map(bool, row)) == 1:
        remedies.append(f"{option('skip', [line])} if the line is no observation")
    return "Or give " + ", or ".join(remedies) if remedies else ""


def _may_be_second_header(plan: Plan, field: Field, row: Sequence[str], line: int) -> bool:
    if row[field.position] == plan.header.names[field.position]:
        return True
    is_near_top = line <= plan.header.lines_above_rows + 2
    return is_near_top and len(row) > 1 and not any(map(is_value, row))
