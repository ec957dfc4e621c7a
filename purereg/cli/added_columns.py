"""This module computes the columns that `purereg predict` adds to a file's rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Optional

from ..data.batch import Batch
from ..data.source import Source
from ..errors import PureregError
from ..formula.roles import Roles, target_in, weights_in
from ..model import Fit
from ..model.batch_statistics import BatchStatistics
from ..model.calibration import Calibration
from ..model.fit_statistics import covariance_of
from ..model.intake import choose_as_fitted
from ..model.rows import Rows, answers_for
from ..support.formatting import counted
from ..textbook.results import IntervalKind, InversePrediction

Cells = Sequence[Optional[float]]
"""These are one row's values in some of the added columns. None is an empty cell."""

_OF_RESIDUALS = ("residual", "standardised_residual", "studentised_residual", "cooks_distance")


class AddedColumns:
    """These are the prediction and related columns. A cell is empty if its inputs are missing."""

    def __init__(
        self,
        model: Fit,
        source: Source,
        interval: IntervalKind | None,
        level: float,
        diagnostics: bool,
    ) -> None:
        self._covariance = covariance_of(model)
        self._interval = interval
        self._level = level
        self._undetermined = 0
        state = self._covariance.solution.state

        bare = weighted = complete = Roles(state.design.names)
        if state.counts.weighted_rows and (diagnostics or interval == "prediction"):
            weighted = complete = bare._replace(
                weights=weights_in(source, state.design, None, True)
            )
        self._groups: list[tuple[Sequence[str], Roles, Callable[[Rows], Iterable[Cells]]]] = [
            (["prediction"], bare, self._predictions)
        ]
        if interval:
            roles = weighted if interval == "prediction" else bare
            self._groups.append((["lower", "upper"], roles, self._bounds))
        if diagnostics:
            complete = weighted._replace(target=target_in(source, state.design))
            self._groups += [
                (["leverage"], weighted, _leverages),
                (_OF_RESIDUALS, complete, _residuals),
            ]
        self.names = [name for names, _, _ in self._groups for name in names]
        choose_as_fitted(source, state, complete)

    def cells(self, batch: Batch) -> list[Cells]:
        """Return the added cells of every row of the batch."""
        solution = self._covariance.solution
        groups = []
        for names, roles, answer in self._groups:
            blank: Cells = (None,) * len(names)
            groups.append(answers_for(solution, roles.observed(batch), answer, blank))
        return [[cell for group in row for cell in group] for row in zip(*groups)]

    def notes(self) -> Iterator[str]:
        """Yield the warnings about the rows that have been predicted so far."""
        design = self._covariance.solution.state.design
        if design.is_target_transformed:
            yield f"the predictions are on the scale of {design.target_name}"
        if self._undetermined:
            yield (
                f"the fitted data do not determine {counted(self._undetermined, 'row')}, where a "
                "relation among the columns does not hold. Such a prediction is arbitrary, and has "
                "no interval"
            )

    def _predictions(self, rows: Rows) -> Iterable[Cells]:
        self._undetermined += len(rows.undetermined)
        return zip(rows.fitted())

    def _bounds(self, rows: Rows) -> Iterable[Cells]:
        kind = self._interval or "confidence"
        found = BatchStatistics(rows).intervals(self._covariance, kind, self._level)
        return [(each.lower, each.upper) for each in found]


class InverseColumns:
    """These columns give the x that a fitted straight line estimates from each row's signal."""

    names = InversePrediction._fields

    def __init__(self, model: Fit, source: Source, level: float) -> None:
        covariance = covariance_of(model)
        self._calibration = Calibration(covariance, level)
        design = covariance.solution.state.design
        weights = weights_in(source, design, None, True) if self._calibration.needs_weight else None
        self._roles = Roles((), target_in(source, design), weights)
        source.choose(self._roles.uses, {}, self._roles.only_weights)

    def cells(self, batch: Batch) -> Iterable[Cells]:
        """Return the added cells of every row of the batch."""
        observed = self._roles.observed(batch)
        blank: Cells = (None,) * len(self.names)
        return observed.with_blanks(self._read(observed), blank)

    def notes(self) -> Iterable[str]:
        """Return no warnings, since inverse prediction has none."""
        return ()

    def _read(self, batch: Batch) -> list[Cells]:
        found: list[Cells] = []
        for i, signal in enumerate(batch.target or ()):
            weight = None if batch.weights is None else batch.weights[i]
            try:
                found.append(self._calibration.read([signal], weight))
            except PureregError as error:
                raise PureregError(f"{batch.places.row(batch.positions[i])}: {error}") from None
        return found


def _leverages(rows: Rows) -> Iterable[Cells]:
    return zip(BatchStatistics(rows).leverages())


def _residuals(rows: Rows) -> Iterable[Cells]:
    each = BatchStatistics(rows)
    scaled = each.standardised_residuals(), each.studentised_residuals()
    return zip(rows.residuals(), *scaled, each.cooks_distances())
