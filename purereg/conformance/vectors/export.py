"""This module exports the test vectors as JSON, with a schema.

They hold the test cases with their exact answers, and worked examples of the textbook's methods.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from ..cases.case import Case
from ..cases.precision import FLOAT64, Precision
from ..cases.step_cases import StepCase, step_cases
from ..cases.suite import suite
from ..judging.allowances import Allowances
from ..judging.step_truth import true_result
from ..judging.truth import Truth
from .schema import FORMAT, SCHEMA, VERSION
from .worked import worked_sections


def files(precision: Precision) -> dict[str, str]:
    """The text of each file, by name."""
    cases = suite(precision)
    sections = {
        "cases": [_record(case, precision) for case in cases],
        **worked_sections(cases),
        "steps": [_step_record(case, precision) for case in step_cases(precision)],
    }
    head = {"format": FORMAT, "version": VERSION, "precision": precision.name}
    parts = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    as_json = partial(json.dumps, default=partial(_exact_as_json, precision))
    for key, records in sections.items():
        parts.append(f'"{key}": [\n' + ",\n".join(map(as_json, records)) + "\n]")
    return {
        f"vectors-{precision.name}.json": "{\n" + ",\n".join(parts) + "\n}\n",
        "vectors.schema.json": json.dumps(SCHEMA, indent=2) + "\n",
    }


def _exact_as_json(precision: Precision, exact: Fraction | Iterable[object]) -> object:
    """A Fraction in three forms: rounded, hexadecimal and exact. A Vector or Matrix as a list."""
    if not isinstance(exact, Fraction):
        return list(exact)
    value = precision.round(exact)
    return {"value": value, "hex": value.hex(), "exact": str(exact)}


def _record(case: Case, precision: Precision) -> dict[str, object]:
    truth = Truth(case)
    allowances = Allowances(truth, precision)
    # A case gets no tolerances if they would be so wide that a useless answer could pass.
    tolerances = fitted_tolerance = None
    if allowances.is_decidable:
        fitted_tolerance = FLOAT64.round(allowances.stable.fitted)
        if not truth.is_dependent:
            tolerances = list(map(FLOAT64.round, allowances.stable.coefficients))
    return {
        **case.request(),
        "catches": case.catches,
        "expect": _expectation(allowances),
        "condition": float(f"{float(truth.condition):.2g}"),
        "coefficients": truth.fit.exact_coefficients,
        "tolerances": tolerances,
        "fitted_tolerance": fitted_tolerance,
        "standard_errors": truth.fit.standard_errors,
        "r_squared": truth.fit.r_squared,
        "residual_df": truth.fit.residual_df,
    }


def _expectation(allowances: Allowances) -> str:
    if allowances.truth.is_dependent:
        return "dependent"
    return "solve" if allowances.must_solve else "either"


def _step_record(case: StepCase, precision: Precision) -> dict[str, object]:
    record = {**case.request(), "catches": case.catches, "result": None, "tolerances": None}
    if true := true_result(case, precision):
        tolerances = [list(map(FLOAT64.round, row)) for row in true.tolerances]
        record["result"] = case.shaped(true.values.rows)
        record["tolerances"] = case.shaped(tolerances)
    return record
