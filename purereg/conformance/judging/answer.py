"""What a candidate answers, and reading it from JSON.

R's jsonlite sets the bar for leniency: it writes a list of one as a bare value or the reverse,
NULL as {}, and NA, NaN and Inf as text. Nothing else is guessed at, and no key is passed over.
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
_KEYS = ("id", "coefficients", "error", "skip", *STATISTICS)
_WORDS = {"NA": None, "NaN": nan, "Inf": inf, "-Inf": -inf}
_LONGEST_MESSAGE = 200


class Answer(NamedTuple):
    """Every kind but "coefficients" has a message.

    An "error" is a refusal. A "misspelt" answer has an unknown key or another case's id. A "fault"
    or a "hang" is no answer at all.
    """

    kind: Literal["coefficients", "error", "skip", "misspelt", "fault", "hang"]
    message: str = ""
    coefficients: Entries = ()
    statistics: Mapping[str, Entries] = MappingProxyType({})
    """Those given, each as a flat list: the intervals' ends go low, high, low, high."""
    id: str | None = None

    @property
    def exact_coefficients(self) -> list[Fraction]:
        """The coefficients as Fractions, with 0 for an aliased one. They must be finite."""
        return [Fraction(value or 0) for value in self.coefficients]


def parse_answer(line: str) -> Answer:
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
        return _from_fields(fields)
    except TypeError:
        forms = '{"coefficients": [numbers]}, {"error": "…"} or {"skip": "…"}'
        return Answer("fault", f"wrote {quoted(line)}, where an answer is {forms}")


def _from_fields(fields: object) -> Answer:
    """Raises TypeError for JSON that is no answer."""
    if not isinstance(fields, dict):
        raise TypeError
    name = _unboxed(fields.get("id"))
    answer = _content(fields)._replace(id=None if name is None else str(name))
    unknown = [key for key in fields if key not in _KEYS]
    if not unknown:
        return answer
    near = get_close_matches(unknown[0], _KEYS, n=1)
    advice = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(_KEYS)}"
    message = f"wrote the unknown key {quoted(unknown[0])}; {advice}"
    return Answer("misspelt", message, id=answer.id)


def _content(fields: Mapping[str, object]) -> Answer:
    has_coefficients = _unboxed(fields.get("coefficients")) is not None
    for kind in ("error", "skip"):
        message = _unboxed(fields.get(kind))
        # A serialised record may carry "error": "" or "skip": false beside its coefficients.
        if message or (message is not None and not has_coefficients):
            return Answer(kind, str(message)[:_LONGEST_MESSAGE])
    if "coefficients" not in fields:
        raise TypeError
    statistics = {key: _numbers(fields[key]) for key in STATISTICS if key in fields}
    return Answer("coefficients", "", _numbers(fields["coefficients"]), statistics)


def _unboxed(value: object) -> object:
    if isinstance(value, list) and len(value) == 1:
        return value[0]
    return None if value == {} else value


def _numbers(value: object) -> Entries:
    """A bare number, a list, or a list of lists such as a column or the intervals, made flat."""
    rows = value if isinstance(value, list) else [value]
    cells = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
    return tuple(map(_number, cells))


def _number(cell: object) -> float | None:
    if isinstance(cell, float):
        return cell
    if cell is None or cell == {}:
        return None
    if isinstance(cell, str) and cell in _WORDS:
        return _WORDS[cell]
    raise TypeError
