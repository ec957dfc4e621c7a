"""This module adds rows to the sums as they pass, and takes them out again."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from copy import copy
from threading import RLock
from typing import TYPE_CHECKING

from ..data.containers import Values
from ..data.conventions import DEFAULT_CONVENTIONS
from ..data.levels import value_of
from ..data.source import Source
from ..data.vocabulary import near_twins
from ..errors import PureregError
from ..formula.expression import quoted_name, shown
from ..formula.roles import Roles, rival_of_y, target_in, weights_in
from ..formula.spec import ModelSpec, could_give
from ..support.formatting import counted, listed, quoted
from .intake import AnyData, Given, Weights, choose_as_fitted, first_state, summed
from .single_row import state_of_one_row
from .state import State, require_state

if TYPE_CHECKING:
    from typing import Self


class Accumulator:
    """This is the part of `Moments` that adds and subtracts rows. Threads may share one."""

    def __init__(
        self,
        intercept: bool = True,
        names: Iterable[str] | None = None,
        degree: int = 1,
        categorical: Collection[str] = (),
    ) -> None:
        self._spec = ModelSpec.of(None, None, names, (), categorical, degree, intercept)
        """The spec holds the caller's options, from which the first rows make the design."""
        self._state: State | None = None
        """The state is None until the first row has shown what kind each column is."""
        self._columns: frozenset[str] | None = None
        """If the model uses all the data's columns, this holds their names in the first batch."""
        self._lock = RLock()

    @classmethod
    def _of(
        cls, spec: ModelSpec, state: State | None = None, columns: frozenset[str] | None = None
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
        """Return the number of rows of weight above 0."""
        return self._state.counts.observations if self._state else 0

    def __repr__(self) -> str:
        columns = len(self._state.design.variables) if self._state else 0
        return f"<Moments of {counted(self.observations, 'row')} in {counted(columns, 'column')}>"

    def update(self, x: AnyData, y: Values | None = None, weights: Weights = None) -> Self:
        """Add rows, and return these moments. If any row is refused, none is added."""
        earlier, columns = self._state, self._columns
        if earlier is None:
            added, columns = self._first_rows(Given(x, y, weights))
        else:
            added = self._later_rows(earlier, x, y, weights)
        if added is None:
            return self
        with self._lock:
            # The rows were read without the lock, so another thread may have added some meanwhile.
            if self._state is not None:
                added = (
                    self._state + added if self._state is earlier else _joined(self._state, added)
                )
            self._state, self._columns = added, columns
        return self

    def _first_rows(self, given: Given) -> tuple[State | None, frozenset[str] | None]:
        spec = self._spec
        if given.weights is not None and spec.weights not in (None, given.weights_text):
            raise _own_weights(spec.weights)
        if given.weights_text is not None and not spec.weights:
            spec = spec._replace(weights=given.weights_text)
        with given.open_first(spec, DEFAULT_CONVENTIONS) as source:
            state = first_state(spec, source)
            _require_none_left_out(source)
            return state, frozenset(source.names) if spec.takes_every_column else None

    def _later_rows(
        self, earlier: State, x: AnyData, y: Values | None, weights: Weights
    ) -> State | None:
        """Return the state of just these rows, read as the earlier ones were."""
        one_row = state_of_one_row(earlier.design, x, y) if weights is None else None
        return one_row or self._read_like(earlier, Given(x, y, weights))

    def _read_like(self, earlier: State, given: Given) -> State | None:
        design = earlier.design
        with given.open_for(earlier) as source:
            if not source.names:
                return None
            if self._columns is not None:
                _require_no_new_column(source, self._columns)
            weights = weights_in(source, design, given.weights_text, design.weights is not None)
            if design.formula and design.weights and weights != design.weights:
                raise _own_weights(shown(design.weights))
            rival = rival_of_y(source, design)
            roles = Roles(design.names, target_in(source, design), weights, rival=rival)
            choose_as_fitted(source, earlier, roles)
            for variable in design.variables:
                _require_same_order(source, variable.name, variable.order)
            return summed(source, design, roles)

    def remove(self, x: AnyData, y: Values | None = None, weights: Weights = None) -> Self:
        """Take rows out again, exactly, and return these moments. A refusal changes nothing.

        >>> from purereg import Moments
        >>> Moments().update([1, 2, 4, 5], [2, 3, 8, 1e12]).remove([5], [1e12]).fit().slopes
        (2.0714285714285716,)
        """
        leaving = self._later_rows(require_state(self._state), x, y, weights)
        if leaving is not None:
            with self._lock:
                self._state = require_state(self._state) - leaving
        return self

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Accumulator):
            return NotImplemented
        if self._state and other._state:
            return self._with(_joined(self._state, other._state))
        full, empty = (other, self) if other._state else (self, other)
        empty._require_suits(full, "add")
        return copy(full)

    def __sub__(self, other: Self) -> Self:
        """Return the moments without these rows, exactly as if they had never been added.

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

    def _require_suits(self, other: Accumulator, verb: str) -> None:
        """Refuse unless the options of these empty moments could have made the other moments."""
        if other._state is not None:
            suits = could_give(self._spec, other._state.design)
        else:
            suits = _without_columns(self._spec) == _without_columns(other._spec)
        if not suits:
            raise PureregError(
                f"cannot {verb} moments that were made with different options or columns"
            )


def _without_columns(spec: ModelSpec) -> ModelSpec:
    return spec._replace(features=None, categorical=frozenset())


def _own_weights(name: object) -> PureregError:
    return PureregError(f"these moments have weights of their own, {name}")


def _require_none_left_out(source: Source) -> None:
    """Refuse to leave a column out because of one batch, since the next may show its use."""
    if source.left_out:
        name, reason = next(iter(source.left_out.items()))
        raise PureregError(
            f"this file would leave out {quoted(name)} ({reason}), but other batches may need it. "
            f"Name the predictors; or in a formula, write + or - {quoted_name(name)} after the '.'"
        )


def _require_no_new_column(source: Source, columns: frozenset[str]) -> None:
    """Refuse a column that the first batch lacked, in a model that uses all the data's columns."""
    if new := set(source.useful_columns(source.names, intercept=True)) - columns:
        raise PureregError(f"column {quoted(min(new))} was not in the earlier batches")


def _require_same_order(source: Source, name: str, order: tuple[str, ...]) -> None:
    """Refuse a batch that declares another order of the levels, since that sets the baseline."""
    if (declared := source.declared_order(name)) not in ((), order):
        raise PureregError(
            f"column {quoted(name)} has its categories in the order {listed(declared, 4)}, "
            "unlike the earlier batches; give every batch the same order"
        )


def _joined(first: State, second: State) -> State:
    """Add two states that were read separately.

    Refuse levels that are spelled nearly alike, just as if all the rows had been read together.
    """
    both = first + second
    for mine, theirs in zip(first.design.variables, second.design.variables):
        levels = both.labels.get(mine.name, ())
        twins = None if mine.is_declared else near_twins((), levels)
        if mine.is_by_value != theirs.is_by_value:
            spellings = {value_of(level): level for level in levels}
            pairs = ((level, spellings[value_of(level)]) for level in levels)
            twins = next((pair for pair in pairs if pair[0] != pair[1]), twins)
        if twins:
            raise PureregError(
                f"column {quoted(mine.name)}: {quoted(twins[0])} is nearly {quoted(twins[1])}; "
                "spell the column one way, or declare it categorical, with all its values as text"
            )
    return both
