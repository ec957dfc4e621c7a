"""A recipe as the keys of format version 2, and back."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar, get_args

from ...data.column import Kind
from ...data.conventions import Conventions
from ...data.date_text import require_date_format
from ...data.rounding import TOLERANCES
from ...exact.sums import Key, Sums, pair_of
from ...formula.arithmetic_parser import parse_stored
from ...formula.design import Design, Variable
from ...formula.doubt import Doubt
from ...formula.expression import Expression, spelled
from ...formula.outline import Factor, Outline
from ...formula.terms import ONE, TARGET, Term
from ...support.formatting import quoted
from ...support.limits import MAX_DEGREE
from ..estimate import Dependent, RankRule
from ..recipe import Recipe, RobustKind, RobustSums
from ..state import Counts, State
from .json_value import JsonValue, require

Choice = TypeVar("Choice", bound=str)

_ROUNDINGS = {rounding.name.lower(): rounding for rounding in TOLERANCES}


def document_of(recipe: Recipe) -> dict[str, object]:
    state, tolerance = recipe.state, recipe.rule.tolerance
    outline, counts = state.design.outline, state.counts
    logs = counts.log_weights
    terms = sorted(state.sums.keys())
    return {
        "formula": outline.formula,
        "target": outline.target and spelled(outline.target),
        "weights": outline.weights and spelled(outline.weights),
        "notes": recipe.notes,
        "missing": recipe.conventions.missing,
        "not_missing": recipe.conventions.not_missing,
        "date_format": recipe.conventions.date_format,
        "intercept": outline.intercept,
        "variables": [[v.name, v.kind, v.order, v.is_declared] for v in state.design.variables],
        "effects": [
            [[spelled(f.expression), f.powers, f.baseline, f.is_from_degree] for f in effect]
            for effect in outline.effects
        ],
        "dependent": recipe.rule.dependent,
        "tolerance": None if tolerance is None else float(tolerance).hex(),
        "observations": counts.observations,
        "zero_weight_rows": counts.zero_weight_rows,
        "weighted_rows": counts.weighted_rows,
        "rounded": [
            [base, kind.name.lower(), n] for (base, kind), n in sorted(counts.rounded.items())
        ],
        "doubts": [[base, *map(_ratio, doubt)] for base, doubt in sorted(counts.doubts.items())],
        "log_weights": None if logs is None else _ratio(logs),
        "terms": terms,
        **_sums_document(state.sums, terms),
        "robust": recipe.robust and _robust_document(recipe.robust, len(state.coding.terms)),
    }


def _ratio(value: Fraction) -> list[str]:
    return [hex(value.numerator), hex(value.denominator)]


def _robust_document(robust: RobustSums, terms: int) -> dict[str, object]:
    return {
        "kind": robust.kind,
        "cluster": robust.cluster,
        "clusters": robust.clusters,
        "lags": robust.lags,
        **_sums_document(robust.middle, range(terms)),
    }


def _sums_document(sums: Sums[Key], terms: Sequence[Key]) -> dict[str, object]:
    index = {term: i for i, term in enumerate(terms)}
    return {
        "denominator": hex(sums.denominator),
        "sums": sorted([index[a], index[b], hex(value)] for (a, b), value in sums.products.items()),
    }


def recipe_of(document: JsonValue) -> Recipe:
    design = _design(document)
    terms = [_term(*record) for record in document["terms"].records()]
    blocks = {ONE.block, TARGET.block, *design.blocks}
    require(all(term.block in blocks for term in terms), "a term is not of this model")
    state = State(design, _sums(document, terms), _counts(document))
    require(state.counts.observations and state.sums.of(ONE, ONE), "it has no rows")
    require(all(state.levels.values()), "a column has no levels")
    design.require_small({base: len(levels) for base, levels in state.levels.items()})
    require(state.coding.terms, "it has no terms")
    tolerance = document["tolerance"].optional(str)
    rule = RankRule(
        _choice(document["dependent"], get_args(Dependent)),
        None if tolerance is None else float.fromhex(tolerance),
    )
    notes, robust = document["notes"].texts(), _robust(document["robust"], state)
    return Recipe(state, rule, notes, robust, _conventions(document))


def _conventions(document: JsonValue) -> Conventions:
    date_format = document["date_format"].optional(str)
    require_date_format(date_format)
    return Conventions(document["missing"].texts(), document["not_missing"].texts(), date_format)


def _robust(field: JsonValue, state: State) -> RobustSums | None:
    if field.value is None:
        return None
    clusters = field["clusters"].optional(int)
    require(
        clusters is None or 2 <= clusters <= state.counts.observations, "its clusters are wrong"
    )
    return RobustSums(
        _choice(field["kind"], get_args(RobustKind)),
        _sums(field, range(len(state.coding.terms))),
        field["cluster"].optional(str),
        clusters,
        field["lags"].optional(int),
    )


def _design(document: JsonValue) -> Design:
    variables = tuple(
        Variable(name.of(str), _choice(kind, get_args(Kind)), order.texts(), declared.of(bool))
        for name, kind, order, declared in document["variables"].records()
    )
    effects = tuple(
        tuple(_factor(*record) for record in effect.records())
        for effect in document["effects"].items()
    )
    outline = Outline(
        effects,
        document["intercept"].of(bool),
        _optional_expression(document["target"]),
        _optional_expression(document["weights"]),
        document["formula"].optional(str),
    )
    design = Design(outline, variables)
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
    sums = Sums.reduced(products, denominator)
    squares = {term: sums.of(term, term) for term in terms}
    is_possible = min(squares.values(), default=0) >= 0 and all(
        value * value <= squares[a] * squares[b] for (a, b), value in sums.products.items()
    )
    require(is_possible, "no rows could have these sums")
    return sums


def _counts(document: JsonValue) -> Counts:
    logs = None
    if document["log_weights"].value is not None:
        logs = document["log_weights"].ratio()
        require(abs(logs) < 2**99, "its weights are impossible")
    rounded = {
        (base.count(), _ROUNDINGS[_choice(kind, list(_ROUNDINGS))]): count.count()
        for base, kind, count in document["rounded"].records()
    }
    doubts = {
        base.count(): Doubt(of_doubts.ratio(), of_values.ratio())
        for base, of_doubts, of_values in document["doubts"].records()
    }
    require(all(min(doubt) >= 0 for doubt in doubts.values()), "a sum of squares is negative")
    return Counts(
        document["observations"].count(),
        document["zero_weight_rows"].count(),
        document["weighted_rows"].count(),
        rounded,
        logs,
        doubts,
    )


def _choice(field: JsonValue, choices: Sequence[Choice]) -> Choice:
    require(field.value in choices, f"{quoted(field.value)} is none of {', '.join(choices)}")
    return next(choice for choice in choices if choice == field.value)
