"""This module holds the outcome of a run: what failed, why, and whether the run passes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...support.caching import cached
from ...support.formatting import aligned, counted, printable, quoted
from ..cases.case import NamedCase
from ..cases.precision import Precision
from ..judging.answer import Answer
from ..judging.verdict import NOT_JUDGED, Verdict


class Failure(NamedTuple):
    """The details that a report gives for a failed case."""

    account: Mapping[str, str]
    """The lines that explain the verdict, keyed by headings such as "why" and "truth"."""
    cause: str | None
    group: str
    """The heading under which the failure is listed with others like it."""
    order: tuple[int, int]
    """The sort key. The failure with the lowest key is shown first."""
    answer: tuple[object, ...]
    truth: tuple[object, ...]
    shrunk: Entry | None = None
    """The entry of a smaller case that fails in the same way, if one was found."""


class Entry(NamedTuple):
    """One case's line in a report, for a fit or for a step."""

    case: NamedCase
    verdict: Verdict
    reason: str
    failure: Failure | None
    digits: float | None = None
    condition: Fraction | None = None


@dataclass(frozen=True)
class Report:
    """The results of a run, which report_text.py, report_json.py and report_junit.py write out."""

    entries: Sequence[Entry]
    precision: Precision
    rerun: Callable[[NamedCase], str]
    """The command that judges one case again."""
    notes: Sequence[str] = ()
    unanswered: Sequence[NamedCase] = ()
    known: Sequence[str] = ()
    """The patterns of known failures, which are cases that may fail without failing the run."""
    unmatched: Sequence[str] = ()
    """The patterns of known failures that match no case."""

    @cached
    def failures(self) -> list[tuple[Entry, Failure]]:
        """The failing cases that are not known failures, in the order of the run."""
        unknown = (each for each in self.entries if not self.is_known(each))
        return [(each, each.failure) for each in unknown if each.failure]

    @property
    def judged(self) -> list[Entry]:
        """The cases that passed or failed."""
        return [each for each in self.entries if each.failure or each.verdict not in NOT_JUDGED]

    @property
    def problems(self) -> list[str]:
        """The reasons, other than failed cases, for which the run fails."""
        problems = [f"the known failure {quoted(name)} matches no case" for name in self.unmatched]
        judged, total = len(self.judged), len(self.entries) + len(self.unanswered)
        if self.unanswered:
            first = self.unanswered[0].id
            problems.append(
                f"{counted(len(self.unanswered), 'case')} got no answer, starting with {first}"
            )
        elif not judged:
            problems.append("no case was judged")
        elif 10 * judged < total:
            problems.append(f"only {judged} of {total} cases could be judged, under a tenth")
        return problems

    @property
    def passed(self) -> bool:
        """Whether the exit status is 0."""
        return not self.failures and not self.problems

    def is_known(self, entry: Entry) -> bool:
        """Whether the case is listed as a known failure."""
        return any(map(entry.case.is_named, self.known))

    def account(self, case: NamedCase, failure: Failure) -> dict[str, str]:
        """The failure's account, followed by the case's input and the command that reruns it."""
        return {**failure.account, "input": case.line(), "rerun": self.rerun(case)}


def group_of(answer: Answer, cause: str | None) -> str:
    """The heading under which a failure is listed with others like it."""
    if cause:
        return f"likely cause: {cause}"
    if answer.kind == "error":
        return "the candidate refused a problem that can be solved"
    if answer.message:
        return "the candidate gave no answer that could be judged"
    return "no cause is evident"


def labelled(parts: Mapping[str, str]) -> list[str]:
    """Each heading with its text, as indented lines. A heading with no text is left out."""
    rows = [[f"  {head}:", printable(text)] for head, text in parts.items() if text]
    return aligned(rows, left=2)
