"""This module holds the answer of the solver under test to one case, and parses its JSON.

The parser accepts what R's jsonlite writes: a bare value and a list of one value as equivalents,
{} for NULL, and NA, NaN and Inf as text. Any other form, or an unknown key, fails the case.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from difflib import get_close_matches
from fractions import Fraction
from math import inf, nan
from types import MappingProxyType
from typing import Literal, NamedTuple, Optional

from ...support.formatting import quoted

Entries = tuple[Optional[float], ...]
"""The numbers under one key of an answer. None stands for JSON's null."""

STATISTICS = (
    *("standard_errors", "t_values", "p_values", "confidence_intervals"),
    *("r_squared", "residual_df", "predictions"),
)
AnswerKey = Literal["coefficients", "result"]
"""The JSON key of an answer's numbers: "coefficients" for a fit, "result" for `check --steps`."""

_WORDS = {"NA": None, "NaN": nan, "Inf": inf, "-Inf": -inf}
_LONGEST_MESSAGE = 200


class Answer(NamedTuple):
    """A candidate's answer. Every kind but "coefficients" and "result" has a message.

    An "error" is a refusal. A "misspelt" answer has an unknown key or another case's id. A "fault"
    is a crash or output that cannot be parsed, and a "hang" is a timeout.
    """

    kind: Literal["coefficients", "result", "error", "skip", "misspelt", "fault", "hang"]
    message: str = ""
    coefficients: Entries = ()
    statistics: Mapping[str, Entries] = MappingProxyType({})
    """The statistics that were given, each as a flat list. Intervals go low, high, low, high."""
    id: str | None = None
    result: tuple[Entries, ...] = ()
    """The result of a step, by rows. A flat list is kept as a column."""

    @property
    def exact_coefficients(self) -> list[Fraction]:
        """The coefficients as Fractions, with 0 for an aliased one. They must be finite."""
        return [Fraction(value or 0) for value in self.coefficients]


def parse_answer(line: str, key: AnswerKey = "coefficients") -> Answer:
    """The answer on one line of JSON.

    >>> parse_answer('{"coefficients": [1, 2.5]}').coefficients
    (1.0, 2.5)
    """
    try:
        fields = json.loads(line, parse_int=float)
    except (ValueError, RecursionError):
        advice = "An answer is one line, and logs belong on standard error"
        return Answer("fault", f"wrote a line that is not JSON: {quoted(line)}. {advice}")
    try:
        return _from_fields(fields, key)
    except TypeError:
        forms = f'{{"{key}": [numbers]}}, {{"error": "…"}} or {{"skip": "…"}}'
        return Answer("fault", f"wrote {quoted(line)}, where an answer is {forms}")


def _from_fields(fields: object, key: AnswerKey) -> Answer:
    """The answer that these JSON fields hold. Raises TypeError if they hold none."""
    if not isinstance(fields, dict):
        raise TypeError
    name = _unboxed(fields.get("id"))
    answer = _content(fields, key)._replace(id=None if name is None else str(name))
    keys = ("id", key, "error", "skip", *(STATISTICS if key == "coefficients" else ()))
    unknown = [each for each in fields if each not in keys]
    if not unknown:
        return answer
    near = get_close_matches(unknown[0], keys, n=1)
    advice = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(keys)}"
    message = f"wrote the unknown key {quoted(unknown[0])}; {advice}"
    return Answer("misspelt", message, id=answer.id)


def _content(fields: Mapping[str, object], key: AnswerKey) -> Answer:
    # A serialised record may carry "error": "" or "skip": false beside its real answer. So an
    # empty message counts only if there is nothing else.
    is_bare = _unboxed(fields.get(key)) is None and not _unboxed(fields.get("skip"))
    for kind in ("error", "skip"):
        message = _unboxed(fields.get(kind))
        if message or (message is not None and is_bare):
            return Answer(kind, str(message)[:_LONGEST_MESSAGE])
    if key not in fields:
        raise TypeError
    if key == "result":
        return Answer(key, result=_rows(fields[key]))
    statistics = {name: _numbers(fields[name]) for name in STATISTICS if name in fields}
    return Answer(key, "", _numbers(fields[key]), statistics)


def _unboxed(value: object) -> object:
    """The value with jsonlite's forms undone: a list of one is its item, and {} is None."""
    if isinstance(value, list) and len(value) == 1:
        return value[0]
    return None if value == {} else value


def _numbers(value: object) -> Entries:
    """The numbers of a JSON value as a flat list. It may be a number, a list or a list of lists."""
    return tuple(number for row in _rows(value) for number in row)


def _rows(value: object) -> tuple[Entries, ...]:
    return tuple(tuple(map(_number, _as_list(row))) for row in _as_list(value))


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _number(cell: object) -> float | None:
    if isinstance(cell, float):
        return cell
    if cell is None or cell == {}:
        return None
    if isinstance(cell, str) and cell in _WORDS:
        return _WORDS[cell]
    raise TypeError
