"""The columns that a model adds to a file's rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Optional

from ..formula.expression import Expression
from ..formula.observations import observe
from ..model import Fit
from ..model.fit_statistics import covariance_of, state_of
from ..model.rows import Rows
from ..support.formatting import counted
from ..table.parsing import Parsed
from ..textbook.arguments import require_interval
from ..textbook.results import IntervalKind
from .model_columns import target_of, uses_of, weights_of

Answers = Sequence[Sequence[Optional[float]]]
"""For each row, a value or None for each added column."""

_OF_RESIDUALS = ("residual", "standardised_residual", "studentised_residual", "cooks_distance")


class Predicting:
    """Each added column is filled in the rows that have all that it needs, and is else empty."""

    def __init__(
        self, model: Fit, interval: IntervalKind | None, level: float, diagnostics: bool
    ) -> None:
        self._model = model
        self._interval = interval
        self._level = level
        if interval:
            require_interval(interval, level, model.residual_df)
        self._target = target_of(model) if diagnostics else None
        self._weights = weights_of(model) if diagnostics or interval == "prediction" else None
        self._undetermined = 0
        self.uses = uses_of(model, self._target, self._weights)
        self.columns = ["prediction"]
        if interval:
            self.columns += ["lower", "upper"]
        if diagnostics:
            self.columns += ["leverage", *_OF_RESIDUALS]

    def answers(self, parsed: Parsed) -> Answers:
        """For every row of the chunk."""
        groups = [self._filled(parsed, self._predictions, 1, None, None)]
        if self._interval:
            weights = self._weights if self._interval == "prediction" else None
            groups.append(self._filled(parsed, self._bounds, 2, None, weights))
        if self._target:
            width = len(_OF_RESIDUALS)
            groups.append(self._filled(parsed, _leverages, 1, None, self._weights))
            groups.append(self._filled(parsed, _residuals, width, self._target, self._weights))
        return [[value for group in row for value in group] for row in zip(*groups)]

    def notes(self) -> Iterator[str]:
        """What the user must know of the answers so far."""
        if state_of(self._model).design.is_target_transformed:
            yield f"the predictions are on the scale of {self._model.target}"
        if self._undetermined:
            yield (
                f"the fitted data do not determine {counted(self._undetermined, 'row')}, which "
                "break a relation among the columns. Such a prediction is arbitrary, and has no "
                "interval"
            )

    def _filled(
        self,
        parsed: Parsed,
        compute: Callable[[Rows], Answers],
        width: int,
        target: Expression | None,
        weights: Expression | None,
    ) -> Answers:
        state = state_of(self._model)
        batch = parsed.complete(list(uses_of(self._model, target, weights)))
        by_line = {}
        if len(batch):
            observations = observe(state.design, batch, state.levels, target, weights)
            by_line = dict(
                zip(
                    batch.positions,
                    compute(Rows(covariance_of(self._model).solution, observations)),
                )
            )
        blank = (None,) * width
        return [by_line.get(line, blank) for line in parsed.cells.lines]

    def _predictions(self, rows: Rows) -> Answers:
        self._undetermined += rows.count_undetermined()
        return [(value,) for value in rows.fitted()]

    def _bounds(self, rows: Rows) -> Answers:
        found = rows.intervals(
            covariance_of(self._model), self._interval or "confidence", self._level
        )
        return [(each.lower, each.upper) for each in found]


def _leverages(rows: Rows) -> Answers:
    return [(row.leverage(),) for row in rows]


def _residuals(rows: Rows) -> Answers:
    return [
        (residual, row.standardised_residual(), row.studentised_residual(), row.cooks_distance())
        for residual, row in zip(rows.residuals(), rows)
    ]
