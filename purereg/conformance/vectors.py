"""The suite with its answers, and the textbook's steps, for test suites that cannot run Python."""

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
from .precision import Precision
from .protocol import Case, select
from .schema import FORMAT, SCHEMA, VERSION
from .suite import suite
from .truth import Truth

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
