"""This module reads a microcontroller's exported sums. See docs/microcontrollers.md."""

from __future__ import annotations

import json
from fractions import Fraction

from ..data.column import Variable
from ..data.input_rounding import Rounding
from ..data.names import default_names
from ..errors import PureregError
from ..exact.sums import Sums, pair_of
from ..formula.spec import completed, plain_design
from ..formula.terms import ONE, TARGET, power_of
from ..micro import Regression
from .saved.json_value import JsonValue
from .state import Counts, State


def state_of_export(export: object) -> State:
    try:
        document = json.loads(export) if isinstance(export, (str, bytes)) else export
        Regression.load(document)  # It refuses damage, and a newer version.
        state = _state(JsonValue(document))
    except (ValueError, RecursionError) as error:
        raise PureregError(f"cannot read the export of purereg.micro: {error}") from None
    if not state.is_possible():
        raise PureregError("cannot read the export of purereg.micro: no rows could have its sums")
    return state


def _state(export: JsonValue) -> State:
    names, degree = default_names(export["predictors"].count()), export["degree"].count()
    asked = plain_design(names, frozenset(), degree, export["intercept"].of(bool), None, None)
    design = completed(asked, tuple(Variable(name, "number") for name in names), degree)
    powers = [power_of(base, power) for base in range(len(names)) for power in range(1, degree + 1)]
    terms = [ONE, *powers, TARGET]
    pairs = [pair_of(a, b) for row, a in enumerate(terms) for b in terms[: row + 1]]
    values = [field.hexadecimal() for field in export["sums"].items()]
    sums = Sums.reduced(dict(zip(pairs, values)), export["denominator"].hexadecimal())
    return State(design, sums, _counts(export))


def _counts(export: JsonValue) -> Counts:
    rounding = Rounding.DOUBLE if export["bits"].count() == 53 else Rounding.SINGLE
    rounded = [field.count() for field in export["rounded"].items()]
    weighted_rows = export["weighted"].count()
    return Counts(
        export["observations"].count(),
        export["zero_weight"].count(),
        weighted_rows,
        {(base, rounding): count for base, count in enumerate(rounded) if count},
        # micro.py takes no logarithms, so the likelihood of a weighted fit stays unknown.
        None if weighted_rows else Fraction(0),
    )
