"""This module defines Moments and Fit, which users hold. Each of them makes the other.

Their work is in their base classes. Here they are made, shown, saved and pickled.
"""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from typing import TYPE_CHECKING

from ..data.ledger import DROPPED
from ..errors import DependentColumnsError
from ..formula.spec import ModelSpec
from ..support.formatting import strict_json
from . import saved
from .accumulator import Accumulator
from .fit_rows import FitRows
from .rank_rule import Dependent, RankRule
from .state import State, require_state

if TYPE_CHECKING:
    from .summary import Summary

_REPORTED = (
    *("names", "coefficients", "standard_errors", "t_values", "p_values"),
    *("r_squared", "adjusted_r_squared", "residual_standard_error", "f_statistic", "f_p_value"),
    *("log_likelihood", "aic", "bic", "observations", "residual_df", "dropped"),
    *("variance_inflation_factors", "errors"),
)


class Moments(Accumulator):
    """Moments are the exact sums behind a regression. They add, subtract and pickle.

    >>> first, second = Moments().update([1, 2], [2, 3]), Moments().update([4], [8])
    >>> (first + second).fit().exact_coefficients
    (Fraction(-1, 2), Fraction(29, 14))
    """

    @staticmethod
    def from_formula(formula: str, weights: str | None = None) -> Moments:
        """Return empty moments, whose `update` takes data with all the formula's columns.

        >>> Moments.from_formula("y ~ x^2").update({"x": [1, 2], "y": [3, 9]}).fit()
        <Fit y = 1 + 2·x^2, 2 rows>
        """
        return Moments._of(ModelSpec.of_formula(formula, weights))

    @staticmethod
    def from_micro(export: object) -> Moments:
        """Read the sums that `purereg.micro.Regression.export` gave, as a dict or as JSON text."""
        from .from_micro import state_of_export  # Most programs need not load micro.py.

        return Moments._of(ModelSpec(), state_of_export(export))

    def fit(self, dependent: Dependent = "error", tolerance: float | None = None) -> Fit:
        """Return the regression on the rows so far. Later updates do not change it."""
        rule = RankRule(dependent, tolerance)
        return solved(require_state(self._state), rule)

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        return _unpickle, (saved.moments_text(self._spec, self._state, self._columns),)


class Fit(FitRows):
    """A fit is a solved regression. It keeps no rows, never changes, and is thread-safe.

    Its statistics are in fit_statistics.py, and the methods that take rows in fit_rows.py.
    """

    @property
    def moments(self) -> Moments:
        """Return the sums behind the fit, to add rows to or take rows from.

        The fit stays as it is.
        """
        return Moments._of(ModelSpec(), self._state)

    def summary(self) -> str:
        """Return the table that the command prints."""
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()

    def __repr__(self) -> str:
        return self._summary().brief()

    def _summary(self) -> Summary:
        from .summary import Summary  # A program that prints no summary starts sooner without it.

        return Summary(self)

    def to_dict(self) -> dict[str, object]:
        """Return the names, coefficients and statistics as strict JSON, with None for infinity."""
        reported = {key: getattr(self, key) for key in _REPORTED}
        reported["confidence_intervals"] = self.confidence_intervals()
        return {key: strict_json(value) for key, value in reported.items()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON. If that fails, a file already there stays as it was."""
        from ..support.writing import write_atomically  # It needs pathlib, which is slow to load.

        write_atomically(path, self._saved_text())

    @staticmethod
    def load(path: str | PathLike[str]) -> Fit:
        """Read a saved model, and check its form.

        The sums are checked, and the coefficients computed, when you first ask for a result.
        """
        return Fit(*saved.read_model(path), loaded_from=str(path))

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        return _unpickle, (self._saved_text(),)

    def _saved_text(self) -> str:
        return saved.model_text(self._state, self._rule, self._robust, self.coefficients)


def solved(state: State, rule: RankRule) -> Fit:
    """Return the fit, with its refusals raised now rather than at the first result."""
    result = Fit(state, rule)
    try:
        _ = result.coefficients
    except DependentColumnsError as error:
        # Dropping rows may be what made the columns dependent.
        lost = [note for note in state.notes if note.startswith(DROPPED)]
        raise DependentColumnsError(". ".join([str(error), *lost[-1:]])) from None
    return result


def _unpickle(text: str) -> Fit | Moments:
    """Restore a fit or moments from their saved form."""
    if saved.holds_moments(text):
        return Moments._of(*saved.moments_of_text(text))
    return Fit(*saved.model_of_text(text))


# A pickle stores this function's module. Name the top package, which no refactoring moves.
_unpickle.__module__ = __name__.removesuffix(".model.regression")
