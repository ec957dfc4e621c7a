"""Reference data, and a least-squares oracle that shares no code with purereg."""

import json
import math
import os
import random
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "docs" / "examples"
NIST_SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST_SETS += [f"Wampler{k}" for k in range(1, 6)]
NIST_ANOVA_SETS = ["SiRstv", "AtmWtAg", *(f"SmLs0{k}" for k in range(1, 10))]
WINDOWS = sys.platform == "win32"
PUREREG = [sys.executable, "-m", "purereg"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


def reference(*parts):
    folder = Path(os.environ.get("PUREREG_DATA") or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        reason = f"no reference data in {folder}; set PUREREG_DATA"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return folder.joinpath(*parts)


def read_nist(path):
    """A StRD file's rows, as text with y first, and its certified values."""
    lines = Path(path).read_text().splitlines()
    head = "\n".join(lines[30:60])
    parameters = re.findall(r"^ +B(\d+) +(\S+) +(\S+)", head, re.M)
    rows = [line.split() for line in lines[60:] if line.strip()]
    regression = re.search(r"^Regression +\d+ +(\S+) +\S+ +(\S+)", head, re.M)
    return {
        "rows": rows,
        "intercept": parameters[0][0] == "0",
        "degree": int(parameters[-1][0]) if len(rows[0]) == 2 else 1,
        "coefficients": [Decimal(p[1]) for p in parameters],
        "standard_errors": [Decimal(p[2]) for p in parameters],
        "residual_standard_error": Decimal(re.search(r"Deviation +([\d.]\S*)", head)[1]),
        "r_squared": Decimal(re.search(r"R-Squared +(\S+)", head)[1]),
        "f_statistic": Decimal(regression[2]),
    }


def read_nist_anova(name):
    """A one-way layout's rows, as text with the group first, and its certified values."""
    lines = reference("nist-anova", f"{name}.dat").read_text().splitlines()
    head = "\n".join(lines[:60])
    between, within = (
        re.search(rf"^{source} \w+ +(\d.*)", head, re.M)[1].split()
        for source in ("Between", "Within")
    )
    return {
        "rows": [line.split() for line in lines[60:] if line.strip()],
        "between": list(map(Decimal, between)),
        "within": list(map(Decimal, within)),
        "r_squared": Decimal(re.search(r"R-Squared +(\S+)", head)[1]),
        "residual_standard_error": Decimal(re.search(r"Deviation +([\d.]\S*)", head)[1]),
    }


def run(command, **options):
    options = {"capture_output": True, "encoding": "utf-8", "env": ENVIRONMENT, **options}
    return subprocess.run(list(map(str, command)), timeout=600, check=False, **options)


def run_typed(line, **options):
    """Run a line as a user types it: in cmd on Windows, and in sh elsewhere."""
    options = {"encoding": "utf-8", "env": ENVIRONMENT, **options}
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(line, shell=True, timeout=600, check=False, **merged, **options)


def words_of(line):
    """Return the arguments that a program receives when the system's shell reads the line."""
    show = "import json, sys; print(json.dumps(sys.argv[1:]))"
    return json.loads(run_typed(f'"{sys.executable}" -S -c "{show}" {line}').stdout)


def install_script(folder, name, command):
    """Write a script that passes its arguments to a command, and return a PATH that finds it."""
    folder.mkdir(exist_ok=True)
    if WINDOWS:
        (folder / f"{name}.cmd").write_text(f"@{command} %*\n")
    else:
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def determinant(rows):
    rows, value = [list(row) for row in rows], Fraction(1)
    while rows:
        at = next((i for i, row in enumerate(rows) if row[0]), None)
        if at is None:
            return Fraction(0)
        top = rows.pop(at)
        value *= top[0] * (-1) ** at
        rows = [[v - row[0] * t / top[0] for v, t in zip(row[1:], top[1:])] for row in rows]
    return value


def inner(a, b):
    return sum(u * v for u, v in zip(a, b))


class Oracle:
    """Weighted least squares by Cramer's rule, from the definitions."""

    def __init__(self, x, y, intercept=True, weights=None):
        self.x = [[Fraction(1)] * intercept + [Fraction(v) for v in row] for row in x]
        self.y = [Fraction(v) for v in y]
        self.weights = [Fraction(v) for v in weights or [1] * len(y)]
        columns = list(zip(*self.x))
        weighted = [[w * v for w, v in zip(self.weights, column)] for column in columns]
        self.gram = [[inner(a, b) for b in columns] for a in weighted]
        self.w = self.solve([inner(a, self.y) for a in weighted])
        self.residuals = [v - inner(row, self.w) for row, v in zip(self.x, self.y)]
        self.rss = inner(self.weights, [r * r for r in self.residuals])
        self.df = sum(w > 0 for w in self.weights) - len(columns)
        mean = inner(self.weights, self.y) / sum(self.weights) * intercept
        self.tss = inner(self.weights, [(v - mean) ** 2 for v in self.y])

    def solve(self, b):
        whole = determinant(self.gram)
        return [
            determinant([[*row[:j], v, *row[j + 1 :]] for row, v in zip(self.gram, b)]) / whole
            for j in range(len(b))
        ]

    def inverse(self):
        size = range(len(self.w))
        return [self.solve([Fraction(i == j) for j in size]) for i in size]


def to_float(value):
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def is_nearest_root(value, square):
    """Whether |value| is a float nearest to √square: the midpoints beside it enclose the root."""
    value = abs(value)
    if math.isinf(value):
        return square > Fraction(sys.float_info.max) ** 2
    below, above = (Fraction(math.nextafter(value, way)) for way in (0, math.inf))
    return ((Fraction(value) + below) / 2) ** 2 <= square <= ((Fraction(value) + above) / 2) ** 2


KINDS = {
    "gauss": lambda r: r.gauss(0, 1),
    "small": lambda r: r.randint(-9, 9) + r.randint(0, 50),
    "whole": lambda r: float(r.randint(-(10**6), 10**6)),
    "huge": lambda r: r.randint(-(10**30), 10**30),
    "offset": lambda r: 1.79e9 + r.random(),
    "fraction": lambda r: Fraction(r.randint(-999, 999), r.randint(1, 12)),
    "decimal": lambda r: Decimal(r.randint(-(10**6), 10**6)).scaleb(r.randint(-5, 1)),
    "mixed": lambda r: KINDS[r.choice(["gauss", "small", "fraction", "decimal"])](r),
}
EXTREME_KINDS = {
    **KINDS,
    "zeros": lambda r: r.choice([0.0, -0.0, r.gauss(0, 1), r.gauss(0, 1), r.gauss(0, 1)]),
    "subnormal": lambda r: r.randint(-(10**6), 10**6) * 5e-324,
    "tiny": lambda r: r.gauss(0, 1) * 1e-150,
    "vast": lambda r: r.gauss(0, 1) * 1e305,
    "spanning": lambda r: r.gauss(0, 1) * 10.0 ** r.randint(-300, 300),
}


def problem(seed, kinds=KINDS, most_columns=4):
    """Synthetic rows and a target, each column of one random kind."""
    r = random.Random(seed)
    makers = [kinds[r.choice(sorted(kinds))] for _ in range(r.randint(1, most_columns) + 1)]
    rows = [[make(r) for make in makers] for _ in range(len(makers) + r.randint(3, 9))]
    return [row[1:] for row in rows], [row[0] for row in rows]
