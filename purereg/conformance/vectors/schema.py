"""This module builds the JSON Schema of the test vectors."""

from __future__ import annotations

from ..cases.precision import PRECISIONS
from ..cases.step_cases import STEPS

FORMAT = "purereg-vectors"
VERSION = 1

_Schema = dict[str, object]


def _of(kind: str | list[str], description: str) -> _Schema:
    return {"type": kind, "description": description}


def _array(items: _Schema, description: str = "", or_null: bool = False) -> _Schema:
    schema: _Schema = {"type": ["array", "null"] if or_null else "array", "items": items}
    return {**schema, "description": description} if description else schema


def _object(*optional: str, **fields: _Schema) -> _Schema:
    required = [name for name in fields if name not in optional]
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
    "weights",
    "fitted_tolerance",  # Earlier exports of version 1 lack it.
    **_PROBLEM,
    catches=_of("string", "the fault that the case is for"),
    expect={
        "enum": ["solve", "either", "dependent"],
        "description": "solve: a refusal is wrong. "
        "either: the case may be too hard for the precision, so a refusal is allowed. "
        "dependent: refuse, or match the fitted values of the coefficients",
    },
    condition=_of("number", "kappa of docs/judging.md for the independent columns, to two digits"),
    coefficients=_array(_NUMBER, "intercept first; 0 for a column that depends on earlier ones"),
    tolerances=_array(
        _FLOAT, "how far a stable answer may miss each exact coefficient", or_null=True
    ),
    fitted_tolerance=_of(
        ["number", "null"],
        "how far a stable answer may miss the fitted values: "
        "the root of the sum of weight times squared miss",
    ),
    standard_errors=_array({"type": ["number", "null"]}, "the nearest doubles", or_null=True),
    r_squared=_of(["number", "null"], "the nearest double; uncentred with no intercept"),
    residual_df=_of("integer", "rows of positive weight, less the rank"),
)
_PIVOT = _object(
    row=_of("integer", "where the pivot was found, from 0, before the swap"),
    value=_NUMBER,
    after=_array(_VECTOR, "the augmented matrix once the column is cleared"),
)
_STEP = _object(
    coefficients=_VECTOR,
    error={**_NUMBER, "description": "E of equation 1, the mean squared residual"},
    gradient=_VECTOR,
)
_ROWS = _array(_array(_FLOAT))
_STEP_CASE = _object(
    *("a", "b", "x", "y", "w", "rate"),
    id=_of("string", "step/name"),
    step={"enum": list(STEPS)},
    a=_ROWS,
    b=_ROWS,
    x=_array(
        {"anyOf": [_FLOAT, _array(_FLOAT)]}, "flat for moment_sums; else rows with their ones"
    ),
    y=_array(_FLOAT),
    w=_array(_FLOAT),
    rate=_FLOAT,
    catches=_of("string", "the fault that the case is for"),
    result=_array(
        {"anyOf": [_NUMBER, _VECTOR]}, "null if a is singular, and must be refused", or_null=True
    ),
    tolerances=_array(
        {"anyOf": [_FLOAT, _array(_FLOAT)]}, "how far each entry may miss", or_null=True
    ),
)

SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "purereg test vectors",
    **_object(
        "steps",  # Earlier exports of version 1 lack them.
        format={"const": FORMAT},
        version={"const": VERSION},
        precision={"enum": list(PRECISIONS)},
        cases=_array(_CASE),
        moment_system=_array(
            _object(
                "weights",
                **_PROBLEM,
                sums=_object(n=_NUMBER, x=_NUMBER, y=_NUMBER, xx=_NUMBER, xy=_NUMBER),
                **_SYSTEM,
            ),
            "equations 13 to 17",
        ),
        normal_equation=_array(
            _object(
                "weights", **_PROBLEM, pivots=_array(_PIVOT, "Gauss-Jordan, by column"), **_SYSTEM
            ),
            "equation 26",
        ),
        gradient_descent=_array(
            _object(
                "weights",
                **_PROBLEM,
                learning_rate=_FLOAT,
                steps=_array(_STEP, "The first w is 0. Each step uses the exact previous w."),
            ),
            "equations 18, 19 and 22",
        ),
        steps=_array(_STEP_CASE, "the cases of purereg check --steps"),
    ),
    "$defs": {
        "number": _object(
            value=_of("number", "the nearest number of the precision"),
            hex=_of("string", "the same as a hexadecimal float, which strtod reads"),
            exact={**_of("string", "in lowest terms"), "pattern": "^-?[0-9]+(/[0-9]+)?$"},
        )
    },
}
