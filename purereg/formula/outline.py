"""A model as its author asked for it, before the data have shown what kind each column is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from ..data.column import Use
from ..errors import PureregError
from ..support.caching import cached
from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_DEGREE, MAX_TERMS
from .expression import Expression, Name, columns_of
from .factors import Effect, Factor, powers_up_to


@dataclass(frozen=True)
class Outline:
    effects: tuple[Effect, ...]
    intercept: bool
    target: Expression | None = None
    """None if y is given apart from the columns and has no name."""
    weights: Expression | None = None
    formula: str | None = None
    """As it was written, if there was one."""

    names = None
    takes_every_column = False

    def outline(self, columns: Sequence[str]) -> Outline:
        """An outline is also a `Specification`, of itself."""
        return self

    @property
    def has_degree(self) -> bool:
        return any(factor.is_from_degree for factor in self.factors())

    def factors(self) -> Iterator[Factor]:
        return (factor for effect in self.effects for factor in effect)

    @cached
    def uses(self) -> Mapping[str, Use]:
        """The predictors' columns, in order of appearance, and what each must be."""
        uses: dict[str, Use] = {}
        for factor in self.factors():
            use = _use(factor)
            for column in columns_of(factor.expression):
                uses[column] = max(uses.get(column, use), use, key=_STRICTNESS.index)
        return uses

    def all_uses(self) -> dict[str, Use]:
        """Those of the target's and the weights' columns too."""
        uses = dict(self.uses)
        for expression in (self.target, self.weights):
            use: Use = "number" if isinstance(expression, Name) else "quantity"
            for column in columns_of(expression):
                uses[column] = max(uses.get(column, use), use, key=_STRICTNESS.index)
        return uses


class Specification(Protocol):
    """What makes an outline once the data's columns are known: a formula, or options."""

    @property
    def names(self) -> Sequence[str] | None:
        """For the columns of bare rows, if it has any to give."""

    @property
    def takes_every_column(self) -> bool:
        """Whether a further column in the data would have made another model."""

    def outline(self, columns: Sequence[str]) -> Outline: ...


@dataclass(frozen=True)
class Options:
    """The model of `fit`: every column, or those named, each up to a power."""

    intercept: bool = True
    names: tuple[str, ...] | None = None
    degree: int = 1
    categorical: frozenset[str] = frozenset()
    target: str | None = None

    def __post_init__(self) -> None:
        if type(self.degree) is not int or not 1 <= self.degree <= MAX_DEGREE:
            raise PureregError(
                f"degree must be a whole number from 1 to the limit of {MAX_DEGREE}, "
                f"not {quoted(self.degree)}"
            )

    @property
    def takes_every_column(self) -> bool:
        return self.names is None

    def outline(self, columns: Sequence[str]) -> Outline:
        return _outline_of(self, tuple(columns) if self.names is None else self.names)


@lru_cache(maxsize=16)
def _outline_of(options: Options, names: tuple[str, ...]) -> Outline:
    """Remembered, since making it would be a good part of the time of a small fit."""
    require_few_terms(len(names))
    if unused := options.categorical.difference(names):
        raise PureregError(f"categorical names {quoted(min(unused))}, which is not a column of x")

    if options.degree > 1 and options.categorical.issuperset(names):
        raise no_use_for_degree()

    def factor(name: str) -> Factor:
        if name in options.categorical:
            return Factor(Name(name), powers=())
        return Factor(Name(name), powers_up_to(options.degree), is_from_degree=options.degree > 1)

    target = None if options.target is None else Name(options.target)
    return Outline(tuple((factor(name),) for name in names), options.intercept, target)


def no_use_for_degree() -> PureregError:
    return PureregError(f"{option('degree')} has no effect, since every predictor is categorical")


def require_few_terms(count: int) -> None:
    if count > MAX_TERMS:
        raise PureregError(f"the model has at least {count} terms; the limit is {MAX_TERMS}")


# Any column can give levels, so one that is also needed as numbers is read as numbers.
_STRICTNESS: tuple[Use, ...] = ("levels", "anything", "quantity", "number")


def _use(factor: Factor) -> Use:
    if not isinstance(factor.expression, Name):
        return "quantity"
    if not factor.powers:
        return "levels"
    return "anything" if factor.powers == (1,) or factor.is_from_degree else "quantity"
