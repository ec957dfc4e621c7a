"""This module gives exact least squares the methods and attributes that scikit-learn expects."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from types import MappingProxyType, ModuleType
from typing import Union

from ..data.containers import Data, Values
from ..errors import PureregError
from ..formula.spec import ModelSpec
from ..formula.terms import ONE, TARGET, power_of
from ..model import Fit, fit
from ..model.fit_statistics import state_of
from ..model.fitting import state_of_rows
from ..model.intake import Given
from ..support.formatting import quoted
from ..textbook.statistics import r_squared
from .inputs import Features, sample_weights, shaped_like, targets_of
from .sklearn_errors import not_fitted

Routing = Union[bool, str, None]
"""This says whether a pipeline or a search passes its sample_weight on to a method.

A string names another of its arguments, which it then passes on as sample_weight."""


class LinearRegression:
    """Fit exact least squares. Dependent columns get minimum-norm slopes, as in scikit-learn.

    Results are NumPy arrays if X is an array, a sparse matrix or a data frame, and NumPy is
    installed. Otherwise they are lists.

    >>> model = LinearRegression().fit([[1], [2], [4]], [2, 3, 8])
    >>> model.intercept_, model.coef_, model.predict([[0], [7]])
    (-0.5, [2.0714285714285716], [-0.5, 14.0])
    """

    _requests: Mapping[str, Routing] = MappingProxyType({"fit": None, "score": None})

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def __repr__(self) -> str:
        return f"LinearRegression({'' if self.fit_intercept else 'fit_intercept=False'})"

    def fit(
        self, X: Data, y: Values, sample_weight: Values | float | None = None
    ) -> LinearRegression:
        """Fit the model, pairing rows by position. `results_` then holds the Fit of each target."""
        features = Features.of(X)
        targets, is_flat = targets_of(y)
        weights = sample_weights(sample_weight, len(targets[0]))
        fits = [
            fit(features.data, target, self.fit_intercept, weights, dependent="min-norm")
            for target in targets
        ]
        self.results_: list[Fit] = fits
        self._is_flat = is_flat
        self.n_features_in_ = features.width
        vars(self).pop("feature_names_in_", None)
        if features.names is not None:
            self.feature_names_in_ = shaped_like(X, features.names, object)
        slopes = [list(each.slopes) for each in fits]
        intercepts = [each.intercept for each in fits]
        self.coef_ = shaped_like(X, slopes[0] if is_flat else slopes)
        self.intercept_ = intercepts[0] if is_flat else shaped_like(X, intercepts)
        return self

    def predict(self, X: Data) -> Sequence[float]:
        """Return a prediction for each row, or a row of predictions if y had columns."""
        columns = self._predictions(X)
        return shaped_like(X, columns[0] if self._is_flat else list(map(list, zip(*columns))))

    def score(self, X: Data, y: Values, sample_weight: Values | float | None = None) -> float:
        """Return R² about the mean of this y, even with no intercept, averaged over the targets."""
        predictions = self._predictions(X)
        targets, _ = targets_of(y)
        if len(predictions) != len(targets):
            raise PureregError(f"y has {len(targets)} targets, but the fit has {len(predictions)}")
        weights = sample_weights(sample_weight, len(targets[0]))
        scores = [_r_squared(*pair, weights) for pair in zip(predictions, targets)]
        return float(sum(scores) / len(scores))

    def get_params(self, deep: bool = True) -> dict[str, bool]:
        """Return the arguments of the constructor."""
        return {"fit_intercept": self.fit_intercept}

    def set_params(self, **params: bool) -> LinearRegression:
        """Change the arguments of the constructor."""
        unknown = params.keys() - self.get_params().keys()
        if unknown:
            name = quoted(min(unknown))
            raise PureregError(f"{name} is no parameter; there is only fit_intercept")
        vars(self).update(params)
        return self

    def set_fit_request(self, *, sample_weight: Routing) -> LinearRegression:
        """With metadata routing on, say whether `fit` is to get the weights."""
        self._requests = {**self._requests, "fit": sample_weight}
        return self

    def set_score_request(self, *, sample_weight: Routing) -> LinearRegression:
        """With metadata routing on, say whether `score` is to get the weights."""
        self._requests = {**self._requests, "score": sample_weight}
        return self

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()], dict[str, object]]:
        """Pickle the attributes, with each fit in its saved form."""
        empty = _unpickle if type(self) is LinearRegression else partial(object.__new__, type(self))
        return empty, (), vars(self)

    def __sklearn_clone__(self) -> LinearRegression:
        unfitted = type(self)(**self.get_params())
        if "_requests" in vars(self):
            unfitted._requests = self._requests
        return unfitted

    # Only scikit-learn calls the next two, and it wants answers of its own types.

    def get_metadata_routing(self) -> object:
        """Return what `set_fit_request` and `set_score_request` have asked for."""
        routing = _sklearn_utils().metadata_routing.MetadataRequest(owner=type(self).__name__)
        for method, request in self._requests.items():
            getattr(routing, method).add_request(param="sample_weight", alias=request)
        return routing

    def __sklearn_tags__(self) -> object:
        utils = _sklearn_utils()
        targets = utils.TargetTags(required=True, multi_output=True)
        inputs = utils.InputTags(sparse=True)
        return utils.Tags(
            "regressor", targets, regressor_tags=utils.RegressorTags(), input_tags=inputs
        )

    def _predictions(self, X: Data) -> list[list[float]]:
        if not hasattr(self, "results_"):
            raise not_fitted()
        names = state_of(self.results_[0]).design.names
        data = Features.of(X).for_model(names, is_named=hasattr(self, "feature_names_in_"))
        return [result.predict(data) for result in self.results_]


def _unpickle() -> LinearRegression:
    """Return an empty estimator for a pickle to fill."""
    return LinearRegression()


# A pickle stores this function's module. Name the public package, which no refactoring moves.
_unpickle.__module__ = __name__.removesuffix(".linear_regression")


def _sklearn_utils() -> ModuleType:
    """Import scikit-learn's utilities. This runs only when that library itself calls."""
    import sklearn.utils

    utils: ModuleType = sklearn.utils
    return utils


def _r_squared(predicted: list[float], y: Values, weights: Values | None) -> Fraction:
    """Return 1 − Σw(y − ŷ)² / Σw(y − ȳ)². For a constant y it is 1 if ŷ is right, and else 0."""
    sums, guess = state_of_rows(ModelSpec(), Given(predicted, y, weights)).sums, power_of(0)
    if not sums.of(ONE, ONE):
        raise PureregError("all weights are zero")
    RSS = sums.value(TARGET, TARGET) - 2 * sums.value(guess, TARGET) + sums.value(guess, guess)
    share = r_squared(RSS, sums.about_the_mean(TARGET, ONE))
    return Fraction(RSS == 0) if share is None else share
