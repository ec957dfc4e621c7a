"""This module defines a test case as the solver under test gets it, and selects cases by name."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import TypeVar

from ...errors import PureregError
from ...support.formatting import quoted
from .precision import Precision

OWN_DATA = "data"
"""The family of a case that is made from the user's own data."""


@dataclass(frozen=True, repr=False)
class NamedCase(ABC):
    """A problem that a candidate is asked to solve, which is either a fit or a single step."""

    id: str
    catches: str
    """The fault that the case is designed to reveal."""

    def __repr__(self) -> str:
        return self.id

    @property
    def family(self) -> str:
        """The part of the id before the slash."""
        return self.id.partition("/")[0]

    def is_named(self, pattern: str) -> bool:
        """Whether the pattern is this case's id or family, or a wildcard that matches its id."""
        return pattern in (self.id, self.family) or fnmatchcase(self.id, pattern)

    @abstractmethod
    def request(self) -> dict[str, object]:
        """Return the fields that a candidate is sent."""

    def line(self) -> str:
        """Return the case's request as one line of JSON."""
        return json.dumps(self.request())


@dataclass(frozen=True, repr=False)
class Case(NamedCase):
    """A least-squares problem, whose x has no column of ones for the intercept."""

    x: list[list[float]]
    y: list[float]
    intercept: bool = True
    weights: list[float] | None = None

    @property
    def is_own_data(self) -> bool:
        """Whether the case is made from the user's own data, which a stricter rule judges."""
        return self.family == OWN_DATA

    @property
    def row_weights(self) -> list[float]:
        """The weight of each row, which is 1 if the case is unweighted."""
        return self.weights or [1.0] * len(self.y)

    def request(self) -> dict[str, object]:
        fields = {"id": self.id, "x": self.x, "y": self.y, "intercept": self.intercept}
        return {**fields, "weights": self.weights} if self.weights else fields

    def rounded(self, precision: Precision) -> Case:
        """Return a copy of the case with every number rounded to the precision."""
        x = [list(map(precision.round, row)) for row in self.x]
        y = list(map(precision.round, self.y))
        weights = self.weights and list(map(precision.round, self.weights))
        return replace(self, x=x, y=y, weights=weights)

    def with_rows(self, rows: Sequence[int]) -> Case:
        """Return a copy of the case with only the given rows."""
        x = [self.x[i] for i in rows]
        y = [self.y[i] for i in rows]
        weights = self.weights and [self.weights[i] for i in rows]
        return replace(self, x=x, y=y, weights=weights)

    def with_columns(self, columns: Sequence[int]) -> Case:
        """Return a copy of the case with only the given columns of x."""
        return replace(self, x=[[row[j] for j in columns] for row in self.x])

    def with_zeroed(self, coefficients: Sequence[int]) -> Case:
        """Return a copy of the case with zeros in the columns of the given coefficients."""
        gone = {j - self.intercept for j in coefficients}
        x = [[0.0 if j in gone else value for j, value in enumerate(row)] for row in self.x]
        return replace(self, x=x)


AnyCase = TypeVar("AnyCase", bound=NamedCase)


def select(cases: Sequence[AnyCase], patterns: Sequence[str]) -> list[AnyCase]:
    """Return the cases that any id, family or wildcard matches, or all cases if none is given."""
    unknown = unmatched(cases, patterns)
    if unknown:
        families = list(dict.fromkeys(case.family for case in cases))
        near = get_close_matches(unknown[0], [*families, *(case.id for case in cases)])
        raise PureregError(
            f"no case matches {quoted(unknown[0])}; try {', '.join(near or families)}"
        )
    return [case for case in cases if not patterns or any(map(case.is_named, patterns))]


def unmatched(cases: Sequence[NamedCase], patterns: Sequence[str]) -> list[str]:
    """Return the patterns that match none of the cases."""
    return [pattern for pattern in patterns if not any(case.is_named(pattern) for case in cases)]
