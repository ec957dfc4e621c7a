"""This module turns the judgements of `check --steps` into the entries of a report."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ..cases.precision import Precision
from ..cases.step_cases import STEPS
from ..judging.step_judge import StepJudgement
from .diagnosis.step_mistakes import step_causes
from .report import Entry, Failure, group_of


def step_entries(judgements: Sequence[StepJudgement], precision: Precision) -> list[Entry]:
    """An entry for each judgement."""
    causes, entries = step_causes(judgements, precision), []
    for each in judgements:
        fails = each.verdict == "wrong"
        failure = _failure(each, causes.get(each.case.id), precision) if fails else None
        entries.append(Entry(each.case, each.verdict, each.reason, failure))
    return entries


def _failure(judgement: StepJudgement, cause: str | None, precision: Precision) -> Failure:
    """The details of a failed step. Failures sort by step, and then by the size of the case."""
    case, truth, answer, _, reason = judgement
    given = case.shaped(answer.result)
    true = case.shaped([list(map(precision.round, row)) for row in truth.values] if truth else [])
    account = {
        "why": reason,
        "likely cause": cause or "",
        "catches": case.catches,
        "answer": json.dumps(given) if given else "",
        "truth": json.dumps(true) if true else "",
    }
    group = f"in {case.family}, {group_of(answer, cause)}"
    order = STEPS.index(case.family), case.size
    return Failure(account, cause, group, order, given, true)
