"""This module defines the verdicts, and the rules under which they are given."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from ...errors import PureregError
from ..cases.precision import FLOAT64, Precision

Verdict = Literal["exact", "stable", "weak", "wrong", "refused", "unjudged", "outside", "skipped"]
"""Refusing a case that must be solved is "wrong". A case beyond declared limits is "outside"."""

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
NOT_JUDGED: tuple[Verdict, ...] = ("unjudged", "outside", "skipped")
_BY_GRAVITY: tuple[Verdict, ...] = ("exact", "stable", "weak", "refused", "unjudged", "wrong")


class Finding(NamedTuple):
    """A verdict on one part of an answer, and why."""

    verdict: Verdict
    reason: str = ""
    digits_met: float = 0.0
    """The greatest `min_digits` that would accept the inaccurate number."""
    statistic: str | None = None
    """The key of the statistic, or None for the coefficients."""


@dataclass(frozen=True)
class Rules:
    """What is asked of a candidate: the precision, the strictness and any number of digits."""

    precision: Precision = FLOAT64
    strict: bool = False
    min_digits: float | None = None

    def __post_init__(self) -> None:
        if self.min_digits is not None and not 0 < self.min_digits <= 17:
            raise PureregError(
                f"the minimum of digits must be above 0 and at most 17, not {self.min_digits}"
            )

    def for_own_data(self) -> Rules:
        """The stricter rules for a user's own data: a weak answer fails without `min_digits`."""
        return replace(self, strict=self.strict or self.min_digits is None)

    def accepts_digits(self, digits: float) -> bool:
        """Whether `min_digits` is set, and `digits` is at least that and at least 1."""
        return self.min_digits is not None and digits >= max(self.min_digits, 1)

    def fails(self, verdict: Verdict) -> bool:
        """Whether this verdict fails its case."""
        return verdict == "wrong" or (self.strict and verdict == "weak")

    def gravest(self, findings: Iterable[Finding]) -> Finding:
        """The finding that decides the verdict. Failures rank highest, and the first wins a tie."""

        def gravity(finding: Finding) -> tuple[bool, int]:
            return self.fails(finding.verdict), _BY_GRAVITY.index(finding.verdict)

        return max(findings, key=gravity)
