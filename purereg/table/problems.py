"""This module words the error for a cell that cannot be parsed, with the options that may help.

parsing.py calls `bad_cell` for the first such cell of a column in each chunk.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..data.date_text import NO_DATES, looks_like_date
from ..data.missing import SPREADSHEET_ERROR
from ..data.numerals import unit_of
from ..data.vocabulary import Problem
from ..errors import CellError
from ..support.caller import option
from .chunk import CellGrid
from .first_rows import is_value
from .other_lines import advice_on_skipping
from .plan import Field, Plan


def bad_cell(plan: Plan, field: Field, cells: CellGrid, error: CellError) -> Problem:
    """The cell's error, with its line, its column and the likely remedies."""
    header, line = plan.header, cells.lines[error.row]
    row = [column[error.row].strip() for column in cells.columns]
    sentences = [error.cause]
    is_near_top = line <= header.lines_above_rows + 2
    are_units = is_near_top and len(row) > 1 and not any(map(is_value, row))
    is_own_name = row[field.position] == header.names[field.position]
    is_second_header = are_units or is_own_name or header.has_same_names(row)
    if not is_second_header:
        sentences += _remedies_for_cell(field, row[field.position])
    if is_second_header or _may_be_a_note(row):
        sentences.append(advice_on_skipping(line, zip(cells.lines, zip(*cells.columns)), header))
    return Problem(line, header.labels[field.position], ". ".join(sentences))


def _may_be_a_note(row: Sequence[str]) -> bool:
    return not any(map(is_value, row)) or (len(row) > 1 and sum(map(bool, row)) == 1)


def _remedies_for_cell(field: Field, text: str) -> list[str]:
    as_missing = option("missing", [text]) if len(text) <= 20 else option("missing")
    if SPREADSHEET_ERROR.fullmatch(text):
        return [f"Correct it, or give {as_missing}"]
    if field.variable.kind == "date" and text.isdigit():
        return [f"If the column holds numbers, give {option('date_format', NO_DATES)}"]
    remedies = []
    if unit_of(text) is None and not looks_like_date(text):
        remedies.append(f"{as_missing} if it marks a missing value")
    if field.may_be_levels and not is_value(text):
        remedies.append(f"{option('categorical')} if the column holds levels")
    return ["Or give " + ", or ".join(remedies)] if remedies else []
