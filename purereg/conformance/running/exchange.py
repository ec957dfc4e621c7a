"""This module exchanges cases and answers as files, for a solver that purereg cannot start.

A file has a line of JSON for each case or answer. A .csv file is a table, for a spreadsheet.
"""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ...errors import PureregError
from ...support.formatting import quoted
from ...support.writing import write_atomically
from ..cases.case import Case, NamedCase
from ..judging.answer import Answer, AnswerKey, parse_answer


def write_cases(path: str, cases: Sequence[NamedCase]) -> None:
    """Write one JSON line for each case or, in a CSV file, one line for each row of each case."""
    if not _is_table(path):
        write_atomically(path, "".join(f"{case.line()}\n" for case in cases))
        return
    fits = [case for case in cases if isinstance(case, Case)]
    if len(fits) < len(cases):
        raise _no_table_of_steps(path)
    widest = max((len(case.x[0]) for case in fits), default=0)
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["id", "intercept", "weight", "y", *(f"x{j + 1}" for j in range(widest))])
    for case in fits:
        blanks = [""] * (widest - len(case.x[0]))
        for weight, y, x in zip(case.row_weights, case.y, case.x):
            table.writerow([case.id, int(case.intercept), weight, y, *x, *blanks])
    write_atomically(path, text.getvalue())


def read_answers(path: str, ids: Collection[str], key: AnswerKey) -> dict[str, Answer]:
    """Read a file of answers by case id. Each answer needs one of `ids`, and no id may recur."""
    if _is_table(path) and key == "result":
        raise _no_table_of_steps(path)
    text = _read_text(path)
    numbered = _table_answers(path, text) if _is_table(path) else _line_answers(text, key)
    answers: dict[str, Answer] = {}
    for number, answer in numbered:
        place = f"{path}, line {number}"
        if answer.kind == "fault":
            raise PureregError(f"{place}: the candidate {answer.message}")
        if answer.id is None:
            raise PureregError(f'{place}: the answer has no "id" to say which case it is for')
        if answer.id not in ids:
            advice = "give the options with which the cases were written"
            raise PureregError(f"{place}: no case has the id {quoted(answer.id)}; {advice}")
        if answer.id in answers:
            raise PureregError(f"{place}: {quoted(answer.id)} is answered a second time")
        answers[answer.id] = answer
    return answers


def read_names(path: str) -> list[str]:
    """Read a file of known failures, which has one name a line and comments after #."""
    names = (line.partition("#")[0].strip() for line in _read_text(path).splitlines())
    return [name for name in names if name]


def _read_text(path: str) -> str:
    """Read a UTF-8 file, with or without a byte order mark."""
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise PureregError(f"{path}: this is not UTF-8 text") from None


def _is_table(path: str) -> bool:
    return path.lower().endswith(".csv")


def _no_table_of_steps(path: str) -> PureregError:
    return PureregError(f"{path}: steps do not fit a table; name a file such as steps.jsonl")


def _line_answers(text: str, key: AnswerKey) -> Iterator[tuple[int, Answer]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, parse_answer(line, key)


def _table_answers(path: str, text: str) -> Iterator[tuple[int, Answer]]:
    """Parse CSV rows of an id and then the coefficients, or "error" or "skip" and a message."""
    table = csv.reader(io.StringIO(text))
    try:
        for row in table:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and cells[0].lower() != "id":
                yield table.line_num, _table_answer(cells)
    except (csv.Error, PureregError) as error:
        raise PureregError(f"{path}, line {table.line_num}: {error}") from None


def _table_answer(cells: list[str]) -> Answer:
    name, *rest = cells
    if ";" in name or "\t" in name:
        raise PureregError("the cells must be separated by commas, with . as the decimal mark")
    if rest and rest[0] in ("error", "skip"):
        return parse_answer(json.dumps({"id": name, rest[0]: " ".join(rest[1:])}))
    return Answer("coefficients", coefficients=tuple(map(_table_number, rest)), id=name)


def _table_number(cell: str) -> float | None:
    if cell == "NA":
        return None
    try:
        return float(cell)
    except ValueError:
        advice = "for a refusal, write error after the id, and for an aliased coefficient NA"
        raise PureregError(f"{quoted(cell)} is not a number; {advice}") from None
