"""This module chooses and judges the cases for `purereg check`: fits, or single steps."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Mapping, Sequence

from ..conformance.cases.case import select
from ..conformance.cases.precision import Precision
from ..conformance.cases.step_cases import step_cases
from ..conformance.judging.allowances import Allowances
from ..conformance.judging.answer import Answer, AnswerKey
from ..conformance.judging.judge import Judgement, judge
from ..conformance.judging.scope import Scope
from ..conformance.judging.step_judge import judge_step
from ..conformance.judging.truth import Truth
from ..conformance.judging.verdict import Rules
from ..conformance.reports.fit_entries import fit_entries, fit_notes
from ..conformance.reports.report import Entry
from ..conformance.reports.step_entries import step_entries
from ..conformance.running.runner import Candidate
from ..conformance.running.shrinking import shrink
from ..errors import PureregError
from ..support.caller import option
from . import check_cases

_ONLY_FOR_FITS = (
    *("strict", "min_digits", "nist", "random", "seed", "data"),
    *("everyday", "full_rank", "rank_tolerance", "rcond"),
)


class FitRun:
    """A run of `check` on the least-squares cases that the options choose."""

    answer_key: AnswerKey = "coefficients"

    def __init__(self, options: Namespace, precision: Precision) -> None:
        self._options = options
        self._rules = Rules(precision, options.strict, options.min_digits)
        self._scope = Scope(
            options.everyday, options.full_rank, options.rank_tolerance, options.rcond
        )
        self.available = check_cases.available(options, precision)
        self._truths = [Truth(case) for case in check_cases.chosen(self.available, options.case)]
        self._outside = {
            truth.case.id: self._scope.excludes(truth, precision) for truth in self._truths
        }
        self.asked = [truth.case for truth in self._truths if not self._outside[truth.case.id]]

    def judge(
        self, answers: Mapping[str, Answer], known: Sequence[str]
    ) -> tuple[list[Entry], list[str]]:
        """Judge the answers to the fits, and return the report's entries and notes."""
        rules, judgements = self._rules, []
        for truth in self._truths:
            if reason := self._outside[truth.case.id]:
                allowances = Allowances(truth, rules.precision)
                judgements.append(Judgement(allowances, Answer("skip"), "outside", reason))
            elif truth.case.id in answers:
                judgements.append(judge(truth, answers[truth.case.id], rules))
        entries = fit_entries(judgements, rules, self._shrunk(judgements, known))
        return entries, list(fit_notes(judgements, entries, rules))

    def _shrunk(
        self, judgements: Sequence[Judgement], known: Sequence[str]
    ) -> dict[str, Judgement]:
        """Shrink the first random failure that is not a known one, and return it by its case id."""
        if not self._options.command:
            return {}
        for each in judgements:
            if (
                each.fails
                and each.case.family == "random"
                and not any(map(each.case.is_named, known))
            ):
                candidate = Candidate(self._options.command, self._options.timeout)
                smaller = shrink(each, candidate, self._rules, self._scope)
                return {} if smaller is each else {each.case.id: smaller}
        return {}


class StepRun:
    """A run of `check` on the single steps that the options choose."""

    answer_key: AnswerKey = "result"

    def __init__(self, options: Namespace, precision: Precision) -> None:
        given = [key for key in _ONLY_FOR_FITS if getattr(options, key) != options.default_of(key)]
        if unused := [*map(option, given), *check_cases.data_words(options)]:
            raise PureregError(f"{unused[0]} is for whole fits, and has no effect with --steps")
        self._precision = precision
        self.available = step_cases(precision)
        self.asked = select(self.available, options.case)

    def judge(
        self, answers: Mapping[str, Answer], _: Sequence[str]
    ) -> tuple[list[Entry], list[str]]:
        """Judge the answers to the steps, and return the report's entries with no notes."""
        answered = (case for case in self.asked if case.id in answers)
        judgements = [judge_step(case, answers[case.id], self._precision) for case in answered]
        return step_entries(judgements, self._precision), []
