"""This module defines errors of the types that scikit-learn's users catch."""

from __future__ import annotations

import sys
from collections.abc import Callable

from ..errors import PureregError


class CellTypeError(PureregError, TypeError):
    """This error reports a cell that is itself a container."""


class NotFittedError(PureregError, AttributeError):
    """This error reports use before `fit`. It has the same base classes as scikit-learn's."""

    def __reduce__(self) -> tuple[Callable[[], NotFittedError], tuple[()]]:
        return not_fitted, ()


def not_fitted() -> NotFittedError:
    """Return the error for use before `fit`, of scikit-learn's type too if that is loaded."""
    kind: type = NotFittedError
    if theirs := sys.modules.get("sklearn.exceptions"):
        kind = type(kind.__name__, (kind, theirs.NotFittedError), {"__module__": __name__})
    error: NotFittedError = kind("this LinearRegression is not fitted yet; call fit first")
    return error
