"""This module reads test cases from NIST's Statistical Reference Datasets for linear regression."""

from __future__ import annotations

import re
from fractions import Fraction
from pathlib import Path

from ...errors import PureregError
from ...linalg.root import rounded
from ...support.formatting import quoted
from ...support.limits import MAX_DEGREE
from .case import Case
from .precision import Precision
from .synthetic import powers

_NUMBER = r"[-+]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})"
_ROW = rf"\s*{_NUMBER}(\s+{_NUMBER}){{1,59}}\s*"


def nist_cases(folder: str, precision: Precision) -> list[Case]:
    """Read a case from each .dat file in the folder.

    The numbers, including each power of x, are rounded to the precision. On a hard set, the exact
    solution for those numbers can be far from NIST's certified one.
    """
    paths = sorted(path for path in Path(folder).iterdir() if path.suffix.lower() == ".dat")
    if not paths:
        raise PureregError(f"{folder}: there is no NIST .dat file in this folder")
    return [_read(path, precision) for path in paths]


def _read(path: Path, precision: Precision) -> Case:
    text = path.read_text(encoding="latin-1")
    span = re.search(r"Data\s+\(lines (\d{1,6}) to (\d{1,6})\)", text)
    parameters = [int(k) for k in re.findall(r"^\s*B(\d{1,3})\s", text, re.MULTILINE)]
    if not span or not parameters or max(parameters) > MAX_DEGREE:
        raise PureregError(f"{path}: not a NIST file for linear regression")
    lines = text.split("\n")
    rows: list[list[Fraction]] = []
    for number in range(int(span[1]), int(span[2]) + 1):
        line = "".join(lines[number - 1 : number])
        is_ragged = rows and len(line.split()) != len(rows[0])
        if is_ragged or not re.fullmatch(_ROW, line):
            raise PureregError(f"{path}, line {number}: {quoted(line)} is not a row of the data")
        rows.append(list(map(Fraction, line.split())))
    if not rows:
        raise PureregError(f"{path}: there are no rows")
    if len(rows[0]) == 2:
        x = powers([row[1] for row in rows], max(parameters))
    else:
        x = [[rounded(value) for value in row[1:]] for row in rows]
    y = [rounded(row[0]) for row in rows]
    catches = "lost digits on one of NIST's reference datasets"
    intercept = 0 in parameters
    return Case(f"nist/{path.stem}", catches, x, y, intercept).rounded(precision)
