"""Summing rows as they pass, and taking them out again."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import replace
from numbers import Integral
from threading import RLock
from typing import TYPE_CHECKING

from ..data.containers import Data, Values
from ..data.names import require_distinct
from ..data.words import near_twins
from ..errors import PureregError
from ..formula.design import Design
from ..formula.expression import Name, shown
from ..formula.formula import Formula
from ..formula.observations import observe, require_same_order
from ..formula.outline import Options, Specification
from ..formula.request import Request, Weights
from ..support.formatting import quoted
from .one_row import state_of_one_row
from .state import State

if TYPE_CHECKING:
    from typing import Self


class Accumulator:
    """The part of `Moments` that adds and subtracts rows. Threads may share one."""

    def __init__(
        self,
        intercept: bool = True,
        names: Iterable[str] | None = None,
        degree: int = 1,
        categorical: Collection[str] = (),
    ) -> None:
        self._spec: Specification | None = options_of(intercept, names, degree, categorical)
        """What was asked for, or None if the sums came ready made."""
        self._state: State | None = None
        """None until the first row has shown what kind each column is."""
        self._columns: frozenset[str] | None = None
        """For a model of every column, all that the first data had."""
        self._lock = RLock()

    @classmethod
    def _of(
        cls,
        spec: Specification | None,
        state: State | None = None,
        columns: frozenset[str] | None = None,
    ) -> Self:
        moments = cls()
        moments._spec, moments._state, moments._columns = spec, state, columns
        return moments

    def __copy__(self) -> Self:
        return self._with(self._state)

    def _with(self, state: State | None) -> Self:
        return self._of(self._spec, state, self._columns)

    @property
    def observations(self) -> int:
        """The number of rows of weight above 0."""
        return self._state.counts.observations if self._state else 0

    def __repr__(self) -> str:
        columns = len(self._state.design.variables) if self._state else 0
        return f"<Moments of {self.observations} rows in {columns} columns>"

    def update(self, x: Data, y: Values | None = None, weights: Weights = None) -> Self:
        """Add rows, and return these moments. If any row is refused, none is added."""
        earlier = self._state
        added = state_of_one_row(earlier.design, x, y) if earlier and weights is None else None
        columns = self._columns
        if added is None:
            added, columns = self._summed(earlier, x, y, weights)
        if added is not None:
            # The rows were read without the lock, so another thread may have added some meanwhile.
            with self._lock:
                total = added if self._state is None else self._state + added
                if self._state is not earlier:
                    _require_one_spelling(total)
                self._state, self._columns = total, columns
        return self

    def _summed(
        self, earlier: State | None, x: Data, y: Values | None, weights: Weights
    ) -> tuple[State | None, frozenset[str] | None]:
        specification = self._spec
        request = Request(x, y, weights, needs_target=True, takes_weights=True)
        source = request.open(
            earlier.design.names if earlier else (specification and specification.names) or ()
        )
        if not source.names and not source.is_named:
            return None, None  # There are no rows, and so no columns either.
        if isinstance(specification, Formula) and not source.is_named:
            raise PureregError("a formula needs named columns: a mapping, a frame or records")
        if earlier:
            outline = earlier.design.outline
        else:
            assert specification is not None
            outline = specification.outline(source.names)
        request.needs_weights = outline.weights is not None
        roles = request.roles(outline, source)
        if outline.formula and outline.weights and roles.weights != outline.weights:
            raise PureregError(f"these moments have weights of their own, {shown(outline.weights)}")
        if earlier is None and roles.weights:
            outline = replace(outline, weights=roles.weights)
        names = roles.columns(earlier.design.names if earlier else list(outline.uses))
        columns = self._columns
        if specification and specification.takes_every_column:
            source.must_match = True
            columns = columns or frozenset(source.names)
            if new := set(source.names) - columns:
                raise PureregError(f"column {quoted(min(new))} was not in the earlier batches")
        added = State(earlier.design) if earlier else None
        for batch in source.batches(names):
            added = added or State(Design.of(outline, batch, source.is_named))
            design = added.design
            known = {
                b: [*own, *(earlier.levels[b] if earlier else ())]
                for b, own in added.levels.items()
            }
            observations = observe(design, batch, known, roles.target, roles.weights)
            if design.categorical:
                require_same_order(design, observations)
            added += State.of(design, observations)
        return added, columns

    def remove(self, x: Data, y: Values | None = None, weights: Weights = None) -> Self:
        """Take rows out again, exactly, and return these moments. A refusal changes nothing.

        >>> from purereg import Moments
        >>> Moments().update([1, 2, 4, 5], [2, 3, 8, 1e12]).remove([5], [1e12]).fit().slopes
        (2.0714285714285716,)
        """
        state = self._require_state()
        needs_weights = state.design.outline.weights is not None
        request = Request(
            x, y, weights, needs_target=True, takes_weights=True, needs_weights=needs_weights
        )
        leaving = State(state.design)
        for observations in request.read(state.design, state.levels):
            leaving += State.of(state.design, observations)
        with self._lock:
            self._state = self._require_state() - leaving
        return self

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Accumulator):
            return NotImplemented
        if self._state and other._state:
            total = self._state + other._state
            _require_one_spelling(total)
            return self._with(total)
        full, empty = (other, self) if other._state else (self, other)
        empty._require_suits(full, "add")
        return copy(full)

    def __sub__(self, other: Self) -> Self:
        """The moments without these rows, exactly as if they had never been added.

        >>> from purereg import Moments
        >>> window = Moments().update([1, 2, 4, 5], [2, 3, 8, 1e12]) - Moments().update([5], [1e12])
        >>> window == Moments().update([1, 2, 4], [2, 3, 8])
        True
        """
        if not isinstance(other, Accumulator):
            return NotImplemented
        if other._state is None:
            other._require_suits(self, "subtract")
            return copy(self)
        return self._with((self._state or State(other._state.design)) - other._state)

    def __radd__(self, other: int) -> Self:
        """Adding to 0 changes nothing, so that the built-in `sum` works."""
        return copy(self) if other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Accumulator):
            return NotImplemented
        mine, theirs = self._state, other._state
        if mine is None or theirs is None:
            return mine is theirs and self._spec == other._spec
        return mine.has_same_rows(theirs)

    def _require_state(self) -> State:
        if self._state is None:
            raise PureregError("there are no rows")
        return self._state

    def _require_suits(self, other: Accumulator, verb: str) -> None:
        """For moments of no rows: their options must be ones that could have made the other's."""
        mine = self._spec
        if mine is None or mine == other._spec:
            return
        if other._state is None:
            if _without_columns(mine) == _without_columns(other._spec):
                return
        elif other._state.design.could_come_from(mine):
            return
        raise PureregError(
            f"cannot {verb} moments that were made with different options or columns"
        )


def summed(spec: Specification, x: Data, y: Values | None, weights: Weights) -> State:
    """The state of these rows."""
    return Accumulator._of(spec).update(x, y, weights)._require_state()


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


def _without_columns(specification: Specification | None) -> Specification | None:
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
