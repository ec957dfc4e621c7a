"""This module writes and checks a saved model's format, version and checksum."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TypeVar

from ...errors import PureregError
from ...formula.spec import ModelSpec
from ...support.formatting import quoted
from ..covariance import RobustSums
from ..rank_rule import RankRule
from ..state import State
from . import version_1, version_2
from .contents import SavedModel, SavedMoments, model_keys, model_of, moments_keys, moments_of
from .json_value import JsonValue, require

Saved = TypeVar("Saved", SavedModel, SavedMoments)

MODEL, MOMENTS = "purereg-model", "purereg-moments"
VERSION = 3

_MIGRATIONS = (version_1.migrated, version_2.migrated)
_PICKLE = "the pickle"
_OPENING = 4096
# A model file has its format near the start, or "coefficients" if a tool has sorted its keys.
_FIRST_KEY = re.compile(rf'"{MODEL}"|"coefficients"')


def model_text(
    state: State, rule: RankRule, robust: RobustSums | None, coefficients: Sequence[float]
) -> str:
    """Return a fit in its saved form."""
    for_others = {"names": list(state.coding.names.values()), "coefficients": list(coefficients)}
    return _text(MODEL, {**for_others, **model_keys(state, rule, robust)})


def moments_text(spec: ModelSpec, state: State | None, columns: frozenset[str] | None) -> str:
    """Return moments in their saved form, whether or not they can be fitted yet."""
    return _text(MOMENTS, moments_keys(spec, state, columns))


def _text(form: str, keys: Mapping[str, object]) -> str:
    document = {"format": form, "version": VERSION, **keys}
    document["sha256"] = checksum(document)
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_model(path: str | PathLike[str]) -> SavedModel:
    """Return the model in a file."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            # A data file given by mistake may be far larger than the memory, so look first.
            opening = file.read(_OPENING)
            is_ours = opening.lstrip().startswith("{") and _FIRST_KEY.search(opening)
            document = json.loads(opening + file.read()) if is_ours else None
    except (ValueError, RecursionError) as error:
        raise PureregError(f"{path}: not a purereg model, or a damaged one: {error}") from None
    if not isinstance(document, dict) or document.get("format") != MODEL:
        raise PureregError(f"{path}: not a purereg model; make one with --save or Fit.save")
    return _opened(document, model_of, path)


def holds_moments(text: str) -> bool:
    """Tell whether a pickle's text is that of moments, and not of a fit."""
    return text.startswith(f'{{\n  "format": "{MOMENTS}"')


def model_of_text(text: str) -> SavedModel:
    """Return the model in a pickle's text."""
    return _opened(json.loads(text), model_of, _PICKLE)


def moments_of_text(text: str) -> SavedMoments:
    """Return the moments in a pickle's text."""
    return _opened(json.loads(text), moments_of, _PICKLE)


def _opened(
    document: dict[str, object], read: Callable[[JsonValue], Saved], origin: str | PathLike[str]
) -> Saved:
    """Check the document, bring it to the current version, and read it."""
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise PureregError(
            f"{origin}: model format version {version} is newer than this purereg, which reads "
            f"version {VERSION}; upgrade purereg"
        )
    try:
        require(document.pop("sha256") == checksum(document), "its checksum does not match")
        require(version in range(1, VERSION + 1), f"there is no version {quoted(version)}")
        for migrated in _MIGRATIONS[JsonValue(version).count() - 1 :]:
            document = migrated(JsonValue(document))
        return read(JsonValue(document))
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise damaged(origin, cause) from None


def damaged(origin: str | PathLike[str], cause: object) -> PureregError:
    """Return the error for a damaged model, which is one that purereg cannot have written."""
    return PureregError(f"{origin}: the model is damaged: {cause}")


def checksum(document: Mapping[str, object]) -> str:
    """Return a hash of the content, so that re-indenting a file or changing its line ends does no
    harm.
    """
    coefficients = JsonValue(document.get("coefficients", [])).items()
    covered = {**document, "coefficients": [field.number().hex() for field in coefficients]}
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()
