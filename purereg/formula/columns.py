"""This module computes the columns of X for a batch of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..data.arithmetic import ones, times
from ..data.batch import Batch
from ..data.column import Numbers, Split
from ..data.levels import levels_of
from ..errors import CellError
from ..support.formatting import quoted
from .design import Design
from .expression_values import evaluate_in
from .terms import KnownLevels, Powers, Term, TermGroup


class TermColumns(NamedTuple):
    """This holds the column of every term but the constant, including those of the baselines."""

    numeric: dict[Term, Numbers]
    """These are the columns of the terms that have no level."""
    splits: list[Split[Term]]
    numbers: Mapping[int, Numbers]
    """These are the values of each numeric base, by its index in `Design.bases`.

    A base is a variable or expression that terms are made from, such as x in x^2."""


def term_columns(design: Design, batch: Batch, known: KnownLevels | None = None) -> TermColumns:
    """Return the batch's columns of X.

    If the levels are `known`, as after a fit, any other level is refused.
    """
    numbers: dict[int, Numbers] = {}
    levels: dict[int, list[str]] = {}
    for expression, base in design.bases.items():
        column = evaluate_in(batch, expression)
        if isinstance(column, Numbers):
            numbers[base] = column
        if base in design.categorical:
            levels[base] = levels_of(column, design.is_by_value(base), design.categorical[base])
            try:
                _require_levels(levels[base], None if known is None else known[base])
            except CellError as error:
                raise batch.located(error, design.place(expression)) from None
    if levels and known is None:
        design.require_small({base: len(set(labels)) for base, labels in levels.items()})
    products = _Products(numbers, len(batch))
    found = TermColumns({}, [], numbers)
    for group in design.groups:
        values = products.of(group.powers)
        if group.categorical:
            found.splits.append(_split(group, levels, values))
        else:
            found.numeric[Term(group.powers)] = values
    return found


def _require_levels(levels: Sequence[str], known: Sequence[str] | None) -> None:
    unseen = set() if known is None else set(levels).difference(known)
    if unseen:
        row = next(row for row, level in enumerate(levels) if level in unseen)
        cause = f"the level {quoted(levels[row])} was not in the fit, which has {quoted(known)}"
        raise CellError(row, cause)


def _split(group: TermGroup, levels: Mapping[int, Sequence[str]], values: Numbers) -> Split[Term]:
    combinations = list(zip(*(levels[base] for base in group.categorical)))
    codes = {each: code for code, each in enumerate(dict.fromkeys(combinations))}
    keys = [Term(group.powers, tuple(zip(group.categorical, each))) for each in codes]
    return Split(keys, list(map(codes.__getitem__, combinations)), values)


class _Products:
    """This class makes and caches products of powers of the bases, each from smaller products."""

    def __init__(self, numbers: Mapping[int, Numbers], rows: int) -> None:
        self._numbers = numbers
        self._rows = rows
        self._made: dict[Powers, Numbers] = {((base, 1),): each for base, each in numbers.items()}

    def of(self, powers: Powers) -> Numbers:
        if powers in self._made:
            return self._made[powers]
        if not powers:
            return ones(self._rows)
        *others, (base, power) = powers
        if others:
            column = times(self.of(tuple(others)), self.of(((base, power),)))
        else:
            column = times(self.of(((base, power - 1),)), self._numbers[base])
        self._made[powers] = column
        return column
