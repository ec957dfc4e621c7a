"""This module fits a delimited file, for `fit_file` and for the command."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..data.source import File
from ..errors import PureregError
from ..formula.spec import ModelSpec
from ..support.caller import option
from ..support.formatting import quoted
from ..table.file_source import FileSource, open_file
from ..table.options import Reading, ReadingOptions
from ..textbook.argument_checks import require_one_robust_kind
from ..textbook.results import Heteroskedastic
from .intake import first_state
from .rank_rule import Dependent, RankRule
from .regression import Fit, solved
from .state import require_state

if TYPE_CHECKING:
    from typing import Unpack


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
    with open_file(file, [*spec.mentioned, *filter(None, [cluster])], reading) as source:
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
    result = solved(require_state(first_state(spec, source, cluster)), rule)
    if not is_robust:
        return result
    name = cluster and source.find(cluster)
    return result.robust(source, errors=errors, cluster=name, newey_west=newey_west)
