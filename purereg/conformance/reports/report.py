"""The outcome of a run: what failed, why, and whether the run as a whole passes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ...support.caching import cached
from ...support.caller import is_command, option
from ...support.formatting import aligned, counted, printable, quoted, significant
from ..cases.case import Case
from ..judging.judge import Judgement
from ..judging.verdict import NOT_JUDGED, Rules
from .diagnosis.causes import likely_causes
from .diagnosis.evidence import complexity

_MOST_DIGITS = 15


@dataclass(frozen=True)
class Report:
    """report_text.py, report_json.py and report_junit.py write it out."""

    judgements: Sequence[Judgement]
    rules: Rules
    rerun: Callable[[Case], str]
    """The command that judges one case again."""
    unanswered: Sequence[Case] = ()
    known: Sequence[str] = ()
    """Patterns for the cases that may fail."""
    unmatched: Sequence[str] = ()
    """Those of the patterns that name no case."""
    shrunk: Mapping[str, Judgement] = field(default_factory=dict)

    @cached
    def failures(self) -> list[Judgement]:
        """The failing cases that are not known failures, in the order of the run."""
        failing = (each for each in self.judgements if each.fails)
        return [each for each in failing if not self.is_known(each)]

    @cached
    def simplest_failures(self) -> list[Judgement]:
        """The same, simplest first."""
        return sorted(self.failures, key=complexity)

    @cached
    def causes(self) -> dict[str, str]:
        """The likely cause of each weak or wrong answer that has one, by the case's id."""
        return likely_causes(self.judgements)

    @property
    def judged(self) -> list[Judgement]:
        """The cases that passed or failed."""
        return [each for each in self.judgements if each.fails or each.verdict not in NOT_JUDGED]

    @property
    def problems(self) -> list[str]:
        """What fails the run, apart from its verdicts."""
        problems = [f"the known failure {quoted(name)} matches no case" for name in self.unmatched]
        judged, total = len(self.judged), len(self.judgements) + len(self.unanswered)
        if self.unanswered:
            first = self.unanswered[0].id
            problems.append(f"{counted(len(self.unanswered), 'case')} got no answer, from {first}")
        elif not judged:
            problems.append("no case was judged")
        elif 10 * judged < total:
            problems.append(f"only {judged} of {total} cases could be judged, under a tenth")
        return problems

    @property
    def passed(self) -> bool:
        """Whether the exit status is 0."""
        return not self.failures and not self.problems

    def is_known(self, judgement: Judgement) -> bool:
        """Whether the case is listed as a known failure."""
        return any(map(judgement.case.is_named, self.known))

    def account(self, judgement: Judgement) -> dict[str, str]:
        """What a reader needs to understand a verdict and to see it again, by heading."""
        parts = account(judgement, self.causes.get(judgement.case.id), self.rules)
        return {**parts, "input": judgement.case.line(), "rerun": self.rerun(judgement.case)}


def account(judgement: Judgement, cause: str | None, rules: Rules) -> dict[str, str]:
    """What a reader needs to understand a verdict, by heading."""
    truth, given = judgement.truth, judgement.answer.coefficients
    parts = {"why": judgement.reason, "likely cause": cause or ""}
    if judgement.digits is not None and not truth.is_dependent:
        kappa = significant(truth.condition, 2)
        parts["digits"] = f"{judgement.digits:.1f} in the worst coefficient, where κ is {kappa}"
    parts["to accept it"] = _how_to_accept(judgement, rules)
    parts["catches"] = judgement.case.catches
    if given:
        parts["answer"] = str(list(given)).replace("None", "null")
    parts["truth"] = str(list(truth.rounded(judgement.allowances.precision)))
    if truth.is_dependent:
        parts["truth"] += ", or any other with the same fitted values"
    return {heading: text for heading, text in parts.items() if text}


def _how_to_accept(judgement: Judgement, rules: Rules) -> str:
    """The option that lets the answer pass, if all that it lacks is digits."""
    digits = int(min(judgement.digits_met, _MOST_DIGITS))
    if not digits:
        return ""
    advice = f"if {counted(digits, 'digit')} will do, ask for no more with {option('min_digits')}"
    advice += f" {digits}" if is_command.get() else str(digits)
    return f"{advice}, and leave out {option('strict', True)}" if rules.strict else advice


def labelled(parts: Mapping[str, str]) -> list[str]:
    """An account as indented lines."""
    return aligned([[f"  {head}:", printable(text)] for head, text in parts.items()], left=2)
