"""This module migrates a saved model from format version 2 to version 3."""

from __future__ import annotations

from .json_value import JsonValue


def migrated(old: JsonValue) -> dict[str, object]:
    """Return the document in version 3. Version 2 compared all numeric labels by value."""
    variables = [[field.value for field in record] for record in old["variables"].records()]
    for variable in variables:
        has_levels = variable[1:2] == ["text"]
        variable.append(has_levels)
    robust = old["robust"].value and {
        **old["robust"].of(dict),
        "unordered": [],
        "unclustered": None,
    }
    conventions = {"thousands": None, "merges_versions": True, "drop_missing": False}
    return {**old.of(dict), "variables": variables, "robust": robust, **conventions}
