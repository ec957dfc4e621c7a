"""This module checks and records the model that was asked for, before any data are seen."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import lru_cache
from numbers import Integral
from typing import NamedTuple

from ..data.column import Variable
from ..data.container_source import ContainerSource
from ..data.containers import layout_of
from ..data.names import require_distinct, separate_name
from ..data.selection import no_feature, require_intercept, require_lists, select_features
from ..data.source import Source
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_DEGREE
from .design import Design
from .expansion import Expansion, has_dot, names_in, parse_formula
from .expression import Expression, Name
from .expression_reader import names_in_weights, parse_weights
from .factors import Factor, powers_up_to
from .margins import require_margins


class ModelSpec(NamedTuple):
    """A spec describes a model by a formula or by options. `of` checks a caller's arguments."""

    formula: str | None = None
    target: str | None = None
    """This names the response column. If y is passed separately, it is y's name."""
    features: tuple[str, ...] | None = None
    """These are the predictors' names. Data without names take them as their column names.

    None selects the source's `useful_columns`.
    """
    exclude: frozenset[str] = frozenset()
    categorical: frozenset[str] = frozenset()
    degree: int = 1
    intercept: bool = True
    weights: str | None = None
    """The weights are a column's name or an expression."""

    @staticmethod
    def of(
        formula: str | None = None,
        target: str | None = None,
        features: Iterable[str] | None = None,
        exclude: Collection[str] = (),
        categorical: Collection[str] = (),
        degree: int = 1,
        intercept: bool = True,
        weights: str | None = None,
    ) -> ModelSpec:
        """Check a caller's arguments, and return their spec."""
        require_intercept(intercept)
        if not isinstance(weights, (str, type(None))):
            raise PureregError("here weights must be a column's name or an expression, not numbers")
        if isinstance(features, Iterable) and not isinstance(features, Collection):
            features = list(features)
        if features is not None:
            require_lists(**{"names or features": features})  # Callers know it by either name.
        require_lists(exclude=exclude, categorical=categorical)
        spec = ModelSpec(
            formula,
            target,
            None if features is None else tuple(map(str, features)),
            frozenset(map(str, exclude)),
            frozenset(map(str, categorical)),
            _checked_degree(degree),
            bool(intercept),
            weights,
        )
        require_distinct(spec.features or ())
        if formula is not None:
            _require_sound_formula(formula, spec)
        return spec

    @staticmethod
    def of_formula(formula: str, weights: str | None) -> ModelSpec:
        """Check a formula, which may not be None, and return its spec."""
        if formula is None:
            raise PureregError("the formula must be text, not NoneType")
        return ModelSpec.of(formula, weights=weights)

    @property
    def takes_every_column(self) -> bool:
        """Tell whether the predictors are all the remaining columns, as in y ~ . or by default."""
        if self.formula is None:
            return self.features is None
        return has_dot(parse_formula(self.formula)[1])

    @property
    def mentioned(self) -> list[str]:
        """Return the column names that the formula and the options mention explicitly."""
        names = [] if self.formula is None else names_in(self.formula)
        names += [] if self.target is None else [self.target]
        names += [*(self.features or ()), *sorted(self.exclude), *sorted(self.categorical)]
        return names + (names_in_weights(self.weights) if self.weights else [])

    def design_for(self, source: Source, cluster: str | None = None) -> Design:
        """Return the design for the source's columns, whose types are not yet known.

        Without a formula, the `cluster` column is not a default predictor, unless it is the only
        one or is declared categorical.
        """
        weights = None if self.weights is None else parse_weights(self.weights, source.find)
        if self.formula is None:
            return self._of_options(source, weights, cluster)
        return self._of_formula(self.formula, source, weights)

    def _of_options(
        self, source: Source, weights: Expression | None, cluster: str | None
    ) -> Design:
        target = self.target
        roles = {weights.column: "weights"} if isinstance(weights, Name) else {}
        if separate_name("y") not in source.separate:
            target = target and source.find(target)
            roles[target or "y"] = "target"
        features = select_features(
            source, self.features, roles, self.categorical, self.exclude, self.intercept
        )
        categorical = frozenset(map(source.find, self.categorical))
        if cluster is not None and self.features is None:
            name = source.find(cluster)
            if name in features and name not in categorical and len(features) > 1:
                features.remove(name)
                source.left_out[name] = "clusters"
        return plain_design(
            tuple(features), categorical, self.degree, self.intercept, target, weights
        )

    def _of_formula(self, formula: str, source: Source, weights: Expression | None) -> Design:
        dot: list[str] = []
        if self.takes_every_column:
            named = set()
            for name in self.mentioned:
                with suppress(PureregError):  # `Expansion` reports an unknown name below.
                    named.add(source.find(name))
            unwanted = {weights, *(Name(source.find(name)) for name in self.exclude)}
            useful = source.useful_columns(named, _without_data(formula).intercept)
            dot = [name for name in useful if Name(name) not in unwanted]
        found = Expansion(formula, source.find, dot)
        if not found.effects and source.left_out:
            raise no_feature(source.left_out)
        if not found.effects and not found.intercept:
            raise parse_formula(formula)[1].error("no term is left, not even the intercept")
        return Design(found.effects, found.intercept, found.target, weights, formula)


def _checked_degree(degree: object) -> int:
    if not isinstance(degree, Integral) or not 1 <= int(degree) <= MAX_DEGREE:
        raise PureregError(
            f"degree must be a whole number from 1 to the limit of {MAX_DEGREE}, "
            f"not {quoted(degree)}"
        )
    return int(degree)


def _require_sound_formula(formula: str, spec: ModelSpec) -> None:
    """Refuse, before any data are read, a faulty formula or options that it makes pointless."""
    if not isinstance(formula, str):
        raise PureregError(f"the formula must be text, not {type(formula).__name__}")
    if spec.target is not None:
        raise PureregError("give either a formula or a target, but not both")
    if spec.features is not None or spec.degree != 1 or not spec.intercept:
        raise PureregError(
            f"a formula leaves no choice of {option('features')}, {option('degree')} or "
            f"{option('intercept', False)}: write them into it, as in y ~ poly(x, 2) + z - 1"
        )
    _without_data(formula)
    if spec.exclude and not spec.takes_every_column:
        raise PureregError(f"{option('exclude')} has no effect on a formula without a '.'")


@lru_cache(maxsize=16)
def _without_data(formula: str) -> Expansion:
    """Expand the formula without data: names are not looked up, and "." adds no columns."""
    return Expansion(formula, str, ())


@lru_cache(maxsize=16)
def plain_design(
    features: tuple[str, ...],
    categorical: frozenset[str],
    degree: int,
    intercept: bool,
    target: str | None,
    weights: Expression | None,
) -> Design:
    """Return the design with each feature's powers up to `degree`. A cache speeds up small fits."""

    def factor(name: str) -> Factor:
        if name in categorical:
            return Factor(Name(name), powers=())
        return Factor(Name(name), powers_up_to(degree), is_from_degree=degree > 1)

    effects = tuple((factor(name),) for name in features)
    return Design(effects, intercept, None if target is None else Name(target), weights)


@lru_cache(maxsize=16)
def completed(design: Design, variables: tuple[Variable, ...], degree: int) -> Design:
    """Return the design with its variables, or raise if it cannot be fitted.

    The result is cached for the next fit.
    """
    design = design.with_variables(variables)
    if degree > 1 and not any(factor.is_from_degree for factor in design.factors()):
        raise PureregError(
            f"{option('degree')} has no effect, since every predictor is categorical"
        )
    design.require_small({})
    require_margins(design)
    return design


def could_give(spec: ModelSpec, design: Design) -> bool:
    """Tell whether the spec would have made this design from the same columns."""
    names = design.names if spec.formula is None else [*design.columns, *names_in(spec.formula)]
    try:
        no_rows = layout_of(dict.fromkeys(names, ()), {"y": ()})
        own = spec.design_for(ContainerSource(no_rows))
    except PureregError:
        return False
    return design.difference(own.with_variables(design.variables)) is None
