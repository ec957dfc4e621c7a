"""The file around a saved model: its version, its checksum, and the refusal of damage."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from os import PathLike

from ...errors import PureregError
from ...support.formatting import quoted
from ...support.writing import write_whole
from ..recipe import Recipe
from .json_value import JsonValue, require
from .version_1 import migrated
from .version_2 import document_of, recipe_of

FORMAT = "purereg-model"
VERSION = 2
_OPENING = 4096
# As written; or, if a tool has sorted the keys, the first of them.
_FIRST_KEY = re.compile(rf'"{FORMAT}"|"coefficients"')


def write(path: str | PathLike[str], recipe: Recipe, coefficients: Sequence[float]) -> None:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "names": list(recipe.state.coding.names.values()),
        "coefficients": list(coefficients),
        **document_of(recipe),
    }
    document["sha256"] = checksum(document)
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read(path: str | PathLike[str]) -> Recipe:
    document = _document(path)
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise PureregError(
            f"{path}: model format version {version} is newer than this purereg, which reads "
            f"version {VERSION}; upgrade purereg"
        )
    try:
        require(document.pop("sha256") == checksum(document), "its checksum does not match")
        require(version in (1, VERSION), f"there is no version {quoted(version)}")
        return recipe_of(JsonValue(migrated(JsonValue(document)) if version == 1 else document))
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise damaged(
            path, f"{error} is missing" if isinstance(error, KeyError) else error
        ) from None


def damaged(path: str | PathLike[str], cause: object) -> PureregError:
    return PureregError(f"{path}: the model is damaged: {cause}")


def checksum(document: Mapping[str, object]) -> str:
    """Of the content, so that re-indenting the file or changing its line ends does no harm."""
    floats = [field.number().hex() for field in JsonValue(document["coefficients"]).items()]
    covered = {**document, "coefficients": floats}
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()


def _document(path: str | PathLike[str]) -> dict[str, object]:
    try:
        with open(path, encoding="utf-8-sig") as file:
            # A data file given by mistake may be far larger than the memory, so look first.
            opening = file.read(_OPENING)
            is_ours = opening.lstrip().startswith("{") and _FIRST_KEY.search(opening)
            document = json.loads(opening + file.read()) if is_ours else None
    except (ValueError, RecursionError) as error:
        raise PureregError(f"{path}: not a purereg model, or a damaged one: {error}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise PureregError(f"{path}: not a purereg model; make one with --save or Fit.save")
    return document
