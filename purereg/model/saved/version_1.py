"""This module migrates a saved model from format version 1 to version 2."""

from __future__ import annotations

from collections.abc import Sequence

from ...data.input_rounding import TOLERANCES, Rounding
from ...data.levels import in_order, level_of
from ...formula.expression import quoted_name
from ...support.limits import MAX_DEGREE
from .json_value import JsonValue, require

_KEPT = ("notes", "intercept", "dependent", "observations", "zero_weight_rows", "log_weights")
_TARGET, _ONE = -2, -1


def migrated(old: JsonValue) -> dict[str, object]:
    """Return the document in version 2, with the same terms in the same order.

    Version 1 records only whether any row is rounded or weighted, while version 2 counts such rows.
    A true flag becomes the count of all rows, so that subtracting rows cannot clear it too early.
    """
    degree, rows = old["degree"].of(int), old["observations"].count()
    require(1 <= degree <= MAX_DEGREE, "its degree is past the limits")
    variables = [(name.of(str), kind.of(str)) for name, kind in old["variables"].records()]
    terms = [(v.of(int), k.of(int), level.of(str)) for v, k, level in old["terms"].records()]
    target, weights = old["target"].of(str), old["weights"].optional(str)
    powers = list(range(1, degree + 1))
    levels = [[level for v, _, level in terms if v == j] for j in range(len(variables))]
    is_default = old["tolerance"].value == TOLERANCES[Rounding.DOUBLE].hex()
    return {
        **{key: old[key].value for key in (*_KEPT, "sums", "denominator")},
        "formula": None,
        "robust": None,
        "doubts": [],
        "missing": [],
        "not_missing": [],
        "date_format": None,
        "target": None if target == "y" else quoted_name(target),
        "weights": None if weights is None else quoted_name(weights),
        "variables": [
            [name, kind, _order(own) if kind == "text" else [], kind == "text"]
            for (name, kind), own in zip(variables, levels)
        ],
        # Every numeric column keeps all its powers, even if it has only two distinct values.
        "effects": [
            [[quoted_name(name), [] if kind == "text" else powers, None, False]]
            for name, kind in variables
        ],
        "tolerance": None if is_default else old["tolerance"].of(str),
        "weighted_rows": rows if old["weighted"].of(bool) else 0,
        "rounded": [[base.value, "double", rows] for base in old["rounded"].items()],
        "terms": [_term(*term) for term in terms],
    }


def _order(levels: Sequence[str]) -> list[str]:
    """Return an explicit order of the levels if one is needed, or else an empty list.

    Version 1 took 1e+05 and 100000 as two levels, and listing them keeps them distinct.
    """
    return [] if all(level == level_of(level) for level in levels) else in_order(levels)


def _term(variable: int, power: int, level: str) -> list[list[list[object]]]:
    if variable == _ONE:
        return [[], []]
    if variable == _TARGET:
        return [[[-1, 1]], []]
    return [[[variable, power]], []] if power else [[], [[variable, level]]]
