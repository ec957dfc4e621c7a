"""This module converts a fit or moments to the JSON fields of the current format, and back."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar, get_args

from ...data.column import Kind, Variable
from ...data.conventions import Conventions
from ...data.date_text import require_date_format
from ...data.input_rounding import TOLERANCES
from ...exact.sums import Key, Sums, pair_of
from ...formula.design import Design
from ...formula.error_bounds import ErrorSums
from ...formula.expression import Expression, spelled
from ...formula.expression_reader import parse_stored
from ...formula.factors import Factor
from ...formula.spec import ModelSpec
from ...formula.terms import ONE, TARGET, Term
from ...support.formatting import quoted
from ...support.limits import MAX_DEGREE
from ..covariance import RobustKind, RobustSums
from ..rank_rule import Dependent, RankRule
from ..state import Counts, State
from .json_value import JsonValue, require

Choice = TypeVar("Choice", bound=str)

_ROUNDINGS = {rounding.name.lower(): rounding for rounding in TOLERANCES}


class SavedModel(NamedTuple):
    """This record holds all that a fit is computed from."""

    state: State
    rule: RankRule
    robust: RobustSums | None


class SavedMoments(NamedTuple):
    """This record holds a saved `Moments`: its spec, its sums and the names of its columns."""

    spec: ModelSpec
    state: State | None
    columns: frozenset[str] | None


def model_keys(state: State, rule: RankRule, robust: RobustSums | None) -> dict[str, object]:
    return {
        **_state_keys(state),
        "dependent": rule.dependent,
        "tolerance": None if rule.tolerance is None else float(rule.tolerance).hex(),
        "robust": robust and _robust_document(robust, len(state.coding.terms)),
    }


def moments_keys(
    spec: ModelSpec, state: State | None, columns: frozenset[str] | None
) -> dict[str, object]:
    return {
        "options": _spec_keys(spec),
        "columns": None if columns is None else sorted(columns),
        "state": state and _state_keys(state),
    }


def _spec_keys(spec: ModelSpec) -> dict[str, object]:
    return {
        "formula": spec.formula,
        "weights": spec.weights,
        "intercept": spec.intercept,
        "names": spec.features,
        "degree": spec.degree,
        "categorical": sorted(spec.categorical),
    }


def _state_keys(state: State) -> dict[str, object]:
    design, counts = state.design, state.counts
    logs = counts.log_weights
    terms = sorted(state.sums.keys())
    return {
        "formula": design.formula,
        "target": design.target and spelled(design.target),
        "weights": design.weights and spelled(design.weights),
        "notes": state.notes,
        "missing": state.conventions.missing,
        "not_missing": state.conventions.not_missing,
        "date_format": state.conventions.date_format,
        "thousands": state.conventions.thousands,
        "merges_versions": state.conventions.merges_versions,
        "drop_missing": state.conventions.drops_missing,
        "intercept": design.intercept,
        "variables": design.variables,
        "effects": [
            [[spelled(f.expression), f.powers, f.baseline, f.is_from_degree] for f in effect]
            for effect in design.effects
        ],
        "observations": counts.observations,
        "zero_weight_rows": counts.zero_weight_rows,
        "weighted_rows": counts.weighted_rows,
        "rounded": [
            [base, kind.name.lower(), n] for (base, kind), n in sorted(counts.rounded.items())
        ],
        "doubts": [
            [base, *map(_ratio, squares)] for base, squares in sorted(counts.error_sums.items())
        ],
        "log_weights": None if logs is None else _ratio(logs),
        "terms": terms,
        **_sums_document(state.sums, terms),
    }


def _ratio(value: Fraction) -> list[str]:
    return [hex(value.numerator), hex(value.denominator)]


def _robust_document(robust: RobustSums, terms: int) -> dict[str, object]:
    return {
        "kind": robust.kind,
        "cluster": robust.cluster,
        "clusters": robust.clusters,
        "lags": robust.lags,
        "unordered": robust.unordered,
        "unclustered": robust.unclustered and _sums_document(robust.unclustered, range(terms)),
        **_sums_document(robust.middle, range(terms)),
    }


def _sums_document(sums: Sums[Key], terms: Sequence[Key]) -> dict[str, object]:
    index = {term: i for i, term in enumerate(terms)}
    return {
        "denominator": hex(sums.denominator),
        "sums": sorted([index[a], index[b], hex(value)] for (a, b), value in sums.products.items()),
    }


def model_of(document: JsonValue) -> SavedModel:
    state = _state(document)
    require(state.counts.observations and state.sums.of(ONE, ONE), "it has no rows")
    require(all(state.levels.values()), "a column has no levels")
    require(state.coding.terms, "it has no terms")
    tolerance = document["tolerance"].optional(str)
    rule = RankRule(
        _choice(document["dependent"], get_args(Dependent)),
        None if tolerance is None else float.fromhex(tolerance),
    )
    return SavedModel(state, rule, _robust(document["robust"], state))


def moments_of(document: JsonValue) -> SavedMoments:
    options, state, columns = document["options"], document["state"], document["columns"]
    return SavedMoments(
        _spec(options),
        None if state.value is None else _state(state),
        None if columns.value is None else frozenset(columns.texts()),
    )


def _spec(options: JsonValue) -> ModelSpec:
    return ModelSpec.of(
        options["formula"].optional(str),
        features=None if options["names"].value is None else options["names"].texts(),
        categorical=options["categorical"].texts(),
        degree=options["degree"].of(int),
        intercept=options["intercept"].of(bool),
        weights=options["weights"].optional(str),
    )


def _state(document: JsonValue) -> State:
    design = _design(document)
    terms = [_term(*record) for record in document["terms"].records()]
    groups = {ONE.group, TARGET.group, *design.groups}
    require(all(term.group in groups for term in terms), "a term is not of this model")
    notes, conventions = document["notes"].texts(), _conventions(document)
    state = State(design, _sums(document, terms), _counts(document), notes, conventions)
    design.require_small({base: len(levels) for base, levels in state.levels.items()})
    return state


def _conventions(document: JsonValue) -> Conventions:
    date_format = document["date_format"].optional(str)
    require_date_format(date_format)
    marks = document["missing"].texts(), document["not_missing"].texts()
    switches = document["merges_versions"].of(bool), document["drop_missing"].of(bool)
    return Conventions(*marks, date_format, document["thousands"].optional(str), *switches)


def _robust(field: JsonValue, state: State) -> RobustSums | None:
    if field.value is None:
        return None
    kind = _choice(field["kind"], get_args(RobustKind))
    clusters = field["clusters"].optional(int)
    require((kind == "cluster") == (clusters is not None), "its kind of errors is wrong")
    require(
        clusters is None or 2 <= clusters <= state.counts.observations, "its clusters are wrong"
    )
    unclustered = field["unclustered"]
    return RobustSums(
        kind,
        _middle(field, state),
        field["cluster"].optional(str),
        clusters,
        field["lags"].optional(int),
        field["unordered"].texts(),
        None if unclustered.value is None else _middle(unclustered, state),
    )


def _middle(field: JsonValue, state: State) -> Sums[int]:
    middle = _sums(field, range(len(state.coding.terms)))
    require(
        all(middle.of(j, j) > 0 for pair in middle.products for j in pair),
        "its robust sums are impossible",
    )
    return middle


def _design(document: JsonValue) -> Design:
    variables = tuple(
        Variable(
            name.of(str),
            _choice(kind, get_args(Kind)),
            order.texts(),
            declared.of(bool),
            by_value.of(bool),
        )
        for name, kind, order, declared, by_value in document["variables"].records()
    )
    effects = tuple(
        tuple(_factor(*record) for record in effect.records())
        for effect in document["effects"].items()
    )
    design = Design(
        effects,
        document["intercept"].of(bool),
        _optional_expression(document["target"]),
        _optional_expression(document["weights"]),
        document["formula"].optional(str),
        variables,
    )
    require(all(effects) and design.is_consistent(), "its effects do not suit its variables")
    design.require_small({})
    return design


def _factor(
    expression: JsonValue, powers: JsonValue, baseline: JsonValue, is_from_degree: JsonValue
) -> Factor:
    exponents = tuple(power.of(int) for power in powers.items())
    require(all(1 <= power <= MAX_DEGREE for power in exponents), "a power is past the limits")
    parsed = parse_stored(expression.of(str))
    return Factor(parsed, exponents, baseline.optional(str), is_from_degree.of(bool))


def _optional_expression(field: JsonValue) -> Expression | None:
    return None if field.value is None else parse_stored(field.of(str))


def _term(powers: JsonValue, levels: JsonValue) -> Term:
    return Term(
        tuple((base.of(int), power.of(int)) for base, power in powers.records()),
        tuple((base.of(int), level.of(str)) for base, level in levels.records()),
    )


def _sums(document: JsonValue, terms: Sequence[Key]) -> Sums[Key]:
    products = {
        pair_of(terms[a.count()], terms[b.count()]): value.hexadecimal()
        for a, b, value in document["sums"].records()
    }
    denominator = document["denominator"].hexadecimal()
    require(denominator > 0, "its denominator is not positive")
    return Sums.reduced(products, denominator)


def _counts(document: JsonValue) -> Counts:
    logs = None
    if document["log_weights"].value is not None:
        logs = document["log_weights"].ratio()
        require(abs(logs) < 2**99, "its weights are impossible")
    rounded = {
        (base.count(), _ROUNDINGS[_choice(kind, list(_ROUNDINGS))]): count.count()
        for base, kind, count in document["rounded"].records()
    }
    error_sums = {
        base.count(): ErrorSums(of_bounds.ratio(), of_values.ratio())
        for base, of_bounds, of_values in document["doubts"].records()
    }
    return Counts(
        document["observations"].count(),
        document["zero_weight_rows"].count(),
        document["weighted_rows"].count(),
        rounded,
        logs,
        {base: squares for base, squares in error_sums.items() if any(squares)},
    )


def _choice(field: JsonValue, choices: Sequence[Choice]) -> Choice:
    require(field.value in choices, f"{quoted(field.value)} is none of {', '.join(choices)}")
    return next(choice for choice in choices if choice == field.value)
