"""fit_file: the command `purereg fit` as a function."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..errors import PureregError
from ..formula.design import Design
from ..formula.observations import observe
from ..formula.outline import Outline
from ..formula.request import Request
from ..model import Fit
from ..model.rank_rule import Dependent, RankRule
from ..model.regression import solved
from ..model.state import State
from ..plot import Svg
from ..support.formatting import quoted
from ..table.chunk import Chunk
from ..table.jobs import ordered_map
from ..table.options import Reading, ReadingOptions
from ..table.parsing import Findings, parse
from ..table.plan import Plan
from ..table.reader import Reader
from ..table.sheet import Path
from ..textbook.arguments import require_one_robust_kind
from ..textbook.results import Heteroskedastic
from .choice import ModelChoice
from .rereading import rereadable

if TYPE_CHECKING:
    from typing import Unpack


class FittedFile(NamedTuple):
    fit: Fit
    reader: Reader
    """Used up, with its counts of rows."""
    picture: Svg | None
    verification: str | None


def fit_file(
    path: Path,
    formula: str | None = None,
    *,
    target: str | None = None,
    features: Sequence[str] | None = None,
    exclude: Collection[str] = (),
    categorical: Collection[str] = (),
    degree: int = 1,
    intercept: bool = True,
    weights: str | None = None,
    dependent: Dependent = "error",
    tolerance: float | None = None,
    errors: Heteroskedastic | None = None,
    cluster: str | None = None,
    newey_west: int | None = None,
    jobs: int = 1,
    **reading: Unpack[ReadingOptions],
) -> Fit:
    """Fit a delimited file, by a formula or by a target. The options are those of the command.

    Rows with a missing value are dropped, and the result's `notes` say so.
    """
    model = ModelChoice(formula, target, features, exclude, categorical, degree, intercept, weights)
    rule = RankRule(dependent, tolerance)
    return Fitting(model, Reading(**reading), rule, errors, cluster, newey_west, jobs).run(path).fit


@dataclass(frozen=True)
class Fitting:
    """All that is to be done with a file."""

    model: ModelChoice
    reading: Reading
    rule: RankRule
    errors: Heteroskedastic | None = None
    cluster: str | None = None
    newey_west: int | None = None
    jobs: int = 1
    wants_picture: bool = False
    verified_tests: Sequence[Sequence[str]] | None = None
    """The restrictions to verify with the fit, or None if nothing is to be verified."""

    def __post_init__(self) -> None:
        if type(self.jobs) is not int or self.jobs < 1:
            raise PureregError(f"jobs must be a whole number above 0, not {quoted(self.jobs)}")
        if self._is_robust:
            require_one_robust_kind(self.errors, self.cluster, self.newey_west)
        if not isinstance(self.cluster, (str, type(None))):
            raise PureregError("for a file, cluster must be a column's name")

    def run(self, path: Path) -> FittedFile:
        """Robust errors and the picture each need every row beside the finished fit."""
        if not isinstance(path, (str, os.PathLike)):
            raise PureregError(
                f"expected a file's path, not {type(path).__name__}; see fit_formula"
            )
        is_read_again = self._is_robust or self.wants_picture or self.verified_tests is not None
        picture = verification = None
        with rereadable(path) if is_read_again else nullcontext(path) as source:
            result, first_reader = self._first_pass(source)
            if self._is_robust:
                with self._open(source) as (_, reader):
                    errors, lags = self.errors, self.newey_west
                    cluster = None if self.cluster is None else reader.sheet.find(self.cluster)
                    result = result.robust(reader, errors=errors, cluster=cluster, newey_west=lags)
            if self.verified_tests is not None:
                from ..model.verification import verify

                with self._open(source) as (_, reader):
                    request = Request(reader, needs_target=True, takes_weights=True)
                    verification = verify(result, request, self.verified_tests)
            if self.wants_picture:
                with self._open(source) as (_, reader):
                    picture = result.plot(reader)
        return FittedFile(result, first_reader, picture, verification)

    @property
    def _is_robust(self) -> bool:
        return any(kind is not None for kind in (self.errors, self.cluster, self.newey_west))

    def _open(self, path: Path) -> AbstractContextManager[tuple[Outline, Reader]]:
        return self.model.open(path, self.reading, self.cluster)

    def _first_pass(self, path: Path) -> tuple[Fit, Reader]:
        """Sum the rows, in several processes if asked, and solve."""
        total: State | None = None
        with self._open(path) as (outline, reader):
            parts = ordered_map(partial(_sum_chunk, outline), reader.chunks(), self.jobs)
            with closing(parts):
                for findings, state in filter(None, parts):
                    reader.record(findings)
                    if state is not None:
                        total = state if total is None else total + state
            reader.finish()
        assert total is not None  # The reader refuses a file with no complete row.
        total = replace(total, notes=reader.notes, conventions=self.reading.conventions())
        with reader.naming_gaps():
            return solved(total, self.rule), reader


def _sum_chunk(outline: Outline, task: tuple[Plan, Chunk]) -> tuple[Findings, State | None] | None:
    parsed = parse(*task)
    if parsed is None:
        return None
    if not len(parsed.batch):
        return parsed.findings, None
    design = Design.of(outline, parsed.batch)
    observations = observe(design, parsed.batch, {}, outline.target, outline.weights)
    return parsed.findings, State.of(design, observations)
