"""Moments, which sum rows as they pass."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import replace
from numbers import Integral

from ..data.containers import Data, Values
from ..data.names import require_distinct
from ..data.source import Source
from ..data.words import near_twins
from ..errors import PureregError
from ..formula.design import Design
from ..formula.expression import Name, shown
from ..formula.formula import Formula
from ..formula.observations import observe, require_same_order
from ..formula.outline import Options, Specification
from ..formula.request import Request, Weights
from ..support.formatting import quoted
from .estimate import Dependent, RankRule
from .one_row import with_one_more
from .recipe import Recipe
from .result import Fit
from .state import State


class Moments:
    """The exact sums behind a regression. They hold no rows; they add, subtract and pickle.

    >>> first, second = Moments().update([1, 2], [2, 3]), Moments().update([4], [8])
    >>> (first + second).fit().exact_coefficients
    (Fraction(-1, 2), Fraction(29, 14))
    """

    def __init__(
        self,
        intercept: bool = True,
        names: Iterable[str] | None = None,
        degree: int = 1,
        categorical: Collection[str] = (),
    ) -> None:
        self._specification: Specification = options_of(intercept, names, degree, categorical)
        self.state: State | None = None
        """None until the first row has shown what kind each column is."""
        self._columns: frozenset[str] = frozenset()
        """All that the first data had, used or not."""

    @staticmethod
    def from_formula(formula: str, weights: str | None = None) -> Moments:
        """Empty moments, whose `update` takes data with all the formula's columns.

        >>> Moments.from_formula("y ~ x^2").update({"x": [1, 2], "y": [3, 9]}).fit()
        <Fit y = 1 + 2·x^2, 2 rows>
        """
        return Moments.of(Formula(formula, weights))

    @staticmethod
    def from_micro(export: object) -> Moments:
        """The sums that `purereg.micro.Regression.export` gave, as a dict or as JSON text."""
        from .from_micro import state_of_export  # Most programs need not load micro.py.

        state = state_of_export(export)
        return Moments.of(state.design.outline, state)

    @staticmethod
    def of(specification: Specification, state: State | None = None) -> Moments:
        """For purereg's own use."""
        moments = Moments()
        moments._specification, moments.state = specification, state
        return moments

    @property
    def observations(self) -> int:
        return self.state.counts.observations if self.state else 0

    def __repr__(self) -> str:
        columns = len(self.state.design.variables) if self.state else 0
        return f"<Moments of {self.observations} rows in {columns} columns>"

    def update(self, x: Data, y: Values | None = None, weights: Weights = None) -> Moments:
        """Add rows, and return these moments. If any row is refused, none is added."""
        state, specification = self.state, self._specification
        if state and weights is None and (longer := with_one_more(state, x, y)):
            self.state = longer
            return self
        request = Request(x, y, weights, needs_target=True, takes_weights=True)
        source = request.open(state.design.names if state else specification.names or ())
        if not source.names and not source.is_named:
            return self  # There are no rows, and so no columns either.
        if isinstance(specification, Formula) and not source.is_named:
            raise PureregError("a formula needs named columns: a mapping, a frame or records")
        outline = state.design.outline if state else specification.outline(source.names)
        request.needs_weights = outline.weights is not None
        roles = request.roles(outline, source)
        if outline.formula and outline.weights and roles.weights != outline.weights:
            raise PureregError(f"these moments have weights of their own, {shown(outline.weights)}")
        if state is None and roles.weights:
            outline = replace(outline, weights=roles.weights)
        names = roles.columns(state.design.names if state else list(outline.uses))
        if specification.takes_every_column:
            self._require_same_columns(source)
        for batch in source.batches(names):
            state = state or State(Design.of(outline, batch, source.is_named))
            design = state.design
            observations = observe(design, batch, state.levels, roles.target, roles.weights)
            if design.categorical:
                require_same_order(design, observations)
            state += State.of(design, observations)
        self._columns, self.state = self._columns or frozenset(source.names), state
        return self

    def remove(self, x: Data, y: Values | None = None, weights: Weights = None) -> Moments:
        """Take rows out again, exactly, and return these moments. A refusal changes nothing.

        >>> Moments().update([1, 2, 4, 5], [2, 3, 8, 1e12]).remove([5], [1e12]).fit().slopes
        (2.0714285714285716,)
        """
        state = self.require_state()
        needs_weights = state.design.outline.weights is not None
        request = Request(
            x, y, weights, needs_target=True, takes_weights=True, needs_weights=needs_weights
        )
        leaving = State(state.design)
        for observations in request.read(state.design, state.levels):
            leaving += State.of(state.design, observations)
        self.state = state - leaving
        return self

    def __add__(self, other: Moments) -> Moments:
        if not isinstance(other, Moments):
            return NotImplemented
        if self.state and other.state:
            total = self.state + other.state
            _require_one_spelling(total)
            return self._with(total)
        full, empty = (other, self) if other.state else (self, other)
        empty._require_suits(full, "add")
        return copy(full)

    def __sub__(self, other: Moments) -> Moments:
        """The moments without these rows, exactly as if they had never been added.

        >>> window = Moments().update([1, 2, 4, 5], [2, 3, 8, 1e12]) - Moments().update([5], [1e12])
        >>> window == Moments().update([1, 2, 4], [2, 3, 8])
        True
        """
        if not isinstance(other, Moments):
            return NotImplemented
        if other.state is None:
            other._require_suits(self, "subtract")
            return copy(self)
        return self._with((self.state or State(other.state.design)) - other.state)

    def _with(self, state: State) -> Moments:
        moments = copy(self)
        moments.state = state
        return moments

    def __radd__(self, other: int) -> Moments:
        """So that the built-in `sum`, which starts from 0, works."""
        return copy(self) if other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moments):
            return NotImplemented
        mine, theirs = self.state, other.state
        if mine is None or theirs is None:
            return mine is theirs and self._specification == other._specification
        return mine.has_same_rows(theirs)

    def fit(self, dependent: Dependent = "error", tolerance: float | None = None) -> Fit:
        """The regression on the rows so far. Later updates do not change it."""
        rule = RankRule(dependent, tolerance)
        return Fit.solved(Recipe(self.require_state(), rule))

    def require_state(self) -> State:
        if self.state is None:
            raise PureregError("there are no rows")
        return self.state

    def _require_same_columns(self, source: Source) -> None:
        """A model of every column cannot take in one that comes late."""
        source.must_match = True
        new = set(source.names) - self._columns
        if self.state and new:
            raise PureregError(f"column {quoted(min(new))} was not in the earlier batches")

    def _require_suits(self, other: Moments, verb: str) -> None:
        """For moments of no rows: their options must be ones that could have made the other's."""
        mine = self._specification
        if mine == other._specification:
            return
        if other.state is None:
            if _without_columns(mine) == _without_columns(other._specification):
                return
        elif other.state.design.could_come_from(mine):
            return
        raise PureregError(
            f"cannot {verb} moments that were made with different options or columns"
        )


def _require_one_spelling(state: State) -> None:
    """As `update` does, so that no split of the rows lets a mistyped level pass."""
    for variable in state.design.variables:
        if variable.kind != "text" or variable.is_declared:
            continue
        if twins := near_twins((), state.levels[state.design.bases[Name(variable.name)]]):
            raise PureregError(
                f"column {quoted(variable.name)}: {quoted(twins[0])} is nearly {quoted(twins[1])}; "
                "spell the column one way, or declare it categorical"
            )


def _without_columns(specification: Specification) -> Specification:
    if isinstance(specification, Options):
        return replace(specification, names=None, categorical=frozenset())
    return specification


def options_of(
    intercept: bool,
    names: Iterable[str] | None,
    degree: int,
    categorical: Collection[str],
    target: str | None = None,
) -> Options:
    """The arguments of `fit` and of `Moments`, checked."""
    if isinstance(intercept, Iterable):
        raise PureregError("intercept must be True or False; weights are given as weights=")
    if isinstance(names, str) or isinstance(categorical, (str, Mapping)):
        raise PureregError(
            "names and categorical take a list of column names, not one string or a mapping. "
            'To choose a baseline, use a formula with factor(x, baseline="…")'
        )
    chosen = None if names is None else tuple(map(str, names))
    require_distinct(chosen or ())
    whole_degree = int(degree) if isinstance(degree, Integral) else degree
    return Options(bool(intercept), chosen, whole_degree, frozenset(map(str, categorical)), target)
