"""This module holds the functions that fit a regression in one call."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..data.containers import Data, Values, name_of
from ..data.conventions import Conventions
from ..errors import PureregError
from ..formula.spec import ModelSpec
from ..support.caller import option
from ..support.formatting import quoted
from ..table.lines import File, is_file
from ..table.options import Reading, ReadingOptions
from ..textbook.argument_checks import require_one_robust_kind
from ..textbook.results import Heteroskedastic
from .intake import AnyData, Given, Weights, first_state, open_with_columns
from .rank_rule import Dependent, RankRule
from .regression import Fit, solved
from .state import State, require_state

if TYPE_CHECKING:
    from typing import Unpack

    from ..table.file_source import FileSource


def fit(
    x: Data,
    y: Values,
    intercept: bool = True,
    weights: Values | None = None,
    names: Iterable[str] | None = None,
    degree: int = 1,
    dependent: Dependent = "error",
    categorical: Collection[str] = (),
    tolerance: float | None = None,
    *,
    drop_missing: bool = False,
) -> Fit:
    """Return the exact least-squares solution, equation 26, with each coefficient rounded once.

    x is a flat sequence, rows, records, or a mapping or data frame of named columns.

    >>> fit({"hours": [1, 2, 4]}, [2, 3, 8])
    <Fit y = -0.5 + 2.07143·hours, 3 rows>
    """
    rule = RankRule(dependent, tolerance)
    if is_file(x):
        raise PureregError("x must be data, not text or a file; use fit_formula or fit_file")
    if isinstance(y, str) or isinstance(weights, str):
        raise PureregError("y and weights must be numbers; to name their columns, use fit_formula")
    if y is None:
        raise PureregError("y must be a dense sequence, not NoneType")
    spec = ModelSpec.of(None, name_of(y), names, (), categorical, degree, intercept)
    return solved(state_of_rows(spec, Given(x, y, weights), drop_missing), rule)


def fit_formula(
    formula: str,
    data: AnyData,
    weights: Weights = None,
    dependent: Dependent = "error",
    tolerance: float | None = None,
    *,
    drop_missing: bool = False,
) -> Fit:
    """Fit a model in R's notation. The data are named columns, a frame, records or a file.

    >>> fit_formula("log2(y) ~ x", {"x": [1, 2, 3], "y": [8, 32, 128]}, weights="1/x")
    <Fit log2(y) = 1 + 2·x, 3 rows>
    """
    rule, given = RankRule(dependent, tolerance), Given(data, None, weights)
    spec = ModelSpec.of_formula(formula, given.weights_text)
    return solved(state_of_rows(spec, given, drop_missing), rule)


def state_of_rows(spec: ModelSpec, given: Given, drop_missing: bool = False) -> State:
    """Return the sums of the given rows, of which there must be some."""
    if not isinstance(drop_missing, bool):
        raise PureregError(f"drop_missing must be True or False, not {quoted(drop_missing)}")
    conventions = Conventions(drops_missing=drop_missing)
    with given.open_first(spec, conventions) as source:
        state = require_state(first_state(spec, source))
    return replace(state, conventions=conventions) if drop_missing else state


def fit_file(
    path: File,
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
    spec = ModelSpec.of(formula, target, features, exclude, categorical, degree, intercept, weights)
    rule = RankRule(dependent, tolerance)
    with open_for_spec(path, spec, Reading(**reading), cluster) as source:
        return fit_source(source, spec, rule, errors, cluster, newey_west, jobs)


@contextmanager
def open_for_spec(
    file: File, spec: ModelSpec, reading: Reading, cluster: str | None = None
) -> Iterator[FileSource]:
    """Open a file that is to be fitted. The spec must say which column to explain."""
    if not isinstance(cluster, (str, type(None))):
        raise PureregError("for a file, cluster must be a column's name")
    with open_with_columns(file, [*spec.mentioned, *filter(None, [cluster])], reading) as source:
        if spec.formula is None and spec.target is None:
            raise source.no_target(f"{option('target')} or {option('formula')}")
        yield source


def fit_source(
    source: FileSource,
    spec: ModelSpec,
    rule: RankRule,
    errors: Heteroskedastic | None,
    cluster: str | None,
    newey_west: int | None,
    jobs: int,
) -> Fit:
    """Fit an open file. Robust errors need the residuals, so for them the file is read twice."""
    if type(jobs) is not int or jobs < 1:
        raise PureregError(f"jobs must be a whole number above 0, not {quoted(jobs)}")
    is_robust = any(kind is not None for kind in (errors, cluster, newey_west))
    if is_robust:
        require_one_robust_kind(errors, cluster, newey_west)
    source.jobs = jobs
    source.is_read_again |= is_robust
    # A row that lacks its cluster is dropped from the fit too.
    state = require_state(first_state(spec, source, cluster))
    result = solved(replace(state, conventions=source.sheet.reading.conventions()), rule)
    if not is_robust:
        return result
    name = cluster and source.find(cluster)
    return result.robust(source, errors=errors, cluster=name, newey_west=newey_west)
