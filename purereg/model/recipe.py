"""Recipe: what a fit is computed from, and so all that saving or pickling one keeps."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ..data.conventions import Conventions
from ..exact.sums import Sums
from ..support.formatting import counted
from .estimate import RankRule
from .state import State

RobustKind = Literal["hc0", "hc1", "hc2", "hc3", "cluster", "newey-west"]


@dataclass(frozen=True)
class RobustSums:
    """What a second pass over the rows found."""

    kind: RobustKind
    middle: Sums[int]
    """M in V = A⁻¹MA⁻¹, with its small-sample factor, by the terms' positions."""
    cluster: str | None = None
    """The name of the clusters' column, if they had one."""
    clusters: int | None = None
    lags: int | None = None

    def __str__(self) -> str:
        if self.clusters is not None:
            by = "" if self.cluster is None else f" by {self.cluster}"
            return f"clustered{by} ({self.clusters} clusters)"
        if self.lags is not None:
            return f"Newey-West ({counted(self.lags, 'lag')})"
        return f"{self.kind.upper()}, robust to unequal variances"


@dataclass(frozen=True)
class Recipe:
    state: State
    rule: RankRule
    notes: tuple[str, ...] = ()
    """What the summary says of the data's origin, such as the rows that a file lost."""
    robust: RobustSums | None = None
    conventions: Conventions = field(default_factory=Conventions)
    """Of the file that was fitted, if any."""
