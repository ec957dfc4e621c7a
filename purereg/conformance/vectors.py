"""The suite with its answers, and the textbook's steps, as JSON with a schema."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from ..linalg import Matrix, Vector, eliminate
from ..textbook import design
from ..textbook.closed_form import moment_sums, normal_sums, solve
from ..textbook.descent import descend
from ..textbook.scaling import safe_rate
from .judge import Rules
from .precision import PRECISIONS, Precision
from .protocol import Case, select
from .suite import suite
from .truth import Truth

FORMAT = "purereg-vectors"
VERSION = 1

_WORKED = (
    *("hand/three-points", "hand/five-points", "hand/falling", "hand/negative-x", "hand/plane"),
    *("hand/groups", "origin/line", "origin/plane", "perfect/line"),
)
_STEPS = 20


def files(precision: Precision) -> dict[str, str]:
    """The text of each file, by name."""
    cases, writer = suite(precision), _Writer(precision)
    worked = select(cases, _WORKED)
    lines = [case for case in worked if case.intercept and len(case.x[0]) == 1]
    sections = {
        "cases": [writer.case(case) for case in cases],
        "moment_system": [writer.moment_system(case) for case in lines],
        "normal_equation": [writer.normal_equation(case) for case in worked],
        "gradient_descent": [writer.gradient_descent(case) for case in worked],
    }
    head = {"format": FORMAT, "version": VERSION, "precision": precision.name}
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, records in sections.items():
        parts.append(f'"{key}": [\n' + ",\n".join(map(json.dumps, records)) + "\n]")
    return {
        f"vectors-{precision.name}.json": "{\n" + ",\n".join(parts) + "\n}\n",
        "vectors.schema.json": json.dumps(SCHEMA, indent=2) + "\n",
    }


class _Writer:
    def __init__(self, precision: Precision) -> None:
        self._rules = Rules(precision)

    def number(self, exact: Fraction) -> dict[str, object]:
        value = self._rules.precision.round(exact)
        return {"value": value, "hex": value.hex(), "exact": str(exact)}

    def vector(self, values: Iterable[Fraction]) -> list[object]:
        return list(map(self.number, values))

    def matrix(self, rows: Iterable[Iterable[Fraction]]) -> list[object]:
        return list(map(self.vector, rows))

    def case(self, case: Case) -> dict[str, object]:
        truth, rules = Truth(case), self._rules
        fit, must_solve = truth.fit, rules.must_solve(truth)
        allowed = [
            rules.tolerance(truth) * truth.unit(j) for j in range(len(truth.w)) if must_solve
        ]
        return {
            **case.request(),
            "catches": case.catches,
            "expect": "dependent" if truth.is_dependent else "solve" if must_solve else "either",
            "condition": float(f"{truth.condition:.2g}"),
            "coefficients": self.vector(fit.exact_coefficients),
            "tolerances": [float(f"{value:.2g}") for value in allowed] or None,
            "standard_errors": fit.standard_errors,
            "r_squared": fit.r_squared,
            "residual_df": fit.residual_df,
        }

    def moment_system(self, case: Case) -> dict[str, object]:
        system = solve(*_exact(case), moment_sums)
        ((n, x), (_, xx)), (y, xy) = system.a, system.b
        return {
            **case.request(),
            "sums": dict(zip(("n", "x", "y", "xx", "xy"), self.vector((n, x, y, xx, xy)))),
            "a": self.matrix(system.a),
            "b": self.vector(system.b),
            "inverse": self.matrix(system.inverse),
            "coefficients": self.vector(system.w),
        }

    def normal_equation(self, case: Case) -> dict[str, object]:
        system = solve(*_exact(case), normal_sums)
        return {
            **case.request(),
            "a": self.matrix(system.a),
            "b": self.vector(system.b),
            "pivots": [
                {"row": p.found_in_row, "value": self.number(p.value), "after": self.matrix(p.rows)}
                for p in eliminate([row.entries for row in system.a])
            ],
            "inverse": self.matrix(system.inverse),
            "coefficients": self.vector(system.w),
        }

    def gradient_descent(self, case: Case) -> dict[str, object]:
        x, y = _exact(case)
        # A power of two, so that a port is given the very same rate.
        rate = Fraction(1, 1 << int(1 / safe_rate(x)).bit_length())
        steps = islice(descend(x, y, rate, Vector([0] * x.shape[1])), _STEPS + 1)
        return {
            **case.request(),
            "learning_rate": float(rate),
            "steps": [
                {
                    "coefficients": self.vector(step.coefficients),
                    "error": self.number(step.error),
                    "gradient": self.vector(step.gradient),
                }
                for step in steps
            ],
        }


def _exact(case: Case) -> tuple[Matrix[Fraction], Vector[Fraction]]:
    rows = [list(map(Fraction, row)) for row in case.x]
    return design(rows, map(Fraction, case.y), case.intercept)


_Schema = dict[str, object]


def _of(kind: str | list[str], description: str) -> _Schema:
    return {"type": kind, "description": description}


def _array(items: _Schema, description: str = "", or_null: bool = False) -> _Schema:
    schema: _Schema = {"type": ["array", "null"] if or_null else "array", "items": items}
    return {**schema, "description": description} if description else schema


def _object(**fields: _Schema) -> _Schema:
    required = [name for name in fields if name != "weights"]
    return {"type": "object", "properties": fields, "required": required}


_FLOAT: _Schema = {"type": "number"}
_NUMBER: _Schema = {"$ref": "#/$defs/number"}
_VECTOR = _array(_NUMBER)
_PROBLEM = {
    "id": _of("string", "family/name"),
    "x": _array(_array(_FLOAT), "rows, without the ones; every number is exact in the precision"),
    "y": _array(_FLOAT),
    "intercept": _of("boolean", "whether to put a column of ones first"),
    "weights": _array(_FLOAT, "if present, minimise the sum of weight times squared residual"),
}
_SYSTEM = {
    "a": _array(_VECTOR, "A of equation 16, which is X'X"),
    "b": _array(_NUMBER, "B of equation 16, which is X'y"),
    "inverse": _array(_VECTOR, "the inverse of A"),
    "coefficients": _array(_NUMBER, "w of equations 17 and 26"),
}
_CASE = _object(
    **_PROBLEM,
    catches=_of("string", "the fault that the case is for"),
    expect={
        "enum": ["solve", "either", "dependent"],
        "description": "solve: a refusal is wrong. either: it may be beyond the precision. "
        "dependent: refuse, or match the fitted values of the coefficients",
    },
    condition=_of("number", "of the independent columns, scaled to unit length"),
    coefficients=_array(_NUMBER, "intercept first; 0 for a column that depends on earlier ones"),
    tolerances=_array(_FLOAT, "how far Householder QR may miss each coefficient", or_null=True),
    standard_errors=_array({"type": ["number", "null"]}, "the nearest doubles", or_null=True),
    r_squared=_of(["number", "null"], "the nearest double; uncentred with no intercept"),
    residual_df=_of("integer", "rows of positive weight, less the rank"),
)
_PIVOT = _object(
    row=_of("integer", "where the pivot was found, from 0, before the swap"),
    value=_NUMBER,
    after=_array(_VECTOR, "the augmented matrix once the column is cleared"),
)
_STEP = _object(coefficients=_VECTOR, error=_NUMBER, gradient=_VECTOR)

SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "purereg test vectors",
    **_object(
        format={"const": FORMAT},
        version={"const": VERSION},
        precision={"enum": list(PRECISIONS)},
        cases=_array(_CASE),
        moment_system=_array(
            _object(
                **_PROBLEM,
                sums=_object(n=_NUMBER, x=_NUMBER, y=_NUMBER, xx=_NUMBER, xy=_NUMBER),
                **_SYSTEM,
            ),
            "equations 13 to 17",
        ),
        normal_equation=_array(
            _object(**_PROBLEM, pivots=_array(_PIVOT, "Gauss-Jordan, by column"), **_SYSTEM),
            "equation 26",
        ),
        gradient_descent=_array(
            _object(
                **_PROBLEM,
                learning_rate=_FLOAT,
                steps=_array(_STEP, "from the start at 0; each is exact, then rounded once"),
            ),
            "equations 18, 19 and 22",
        ),
    ),
    "$defs": {
        "number": _object(
            value=_of("number", "the nearest number of the precision"),
            hex=_of("string", "the same as a hexadecimal float, which strtod reads"),
            exact={**_of("string", "in lowest terms"), "pattern": "^-?[0-9]+(/[0-9]+)?$"},
        )
    },
}
