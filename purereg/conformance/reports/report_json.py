"""A report for programs, with a record for every case."""

from __future__ import annotations

import json
from collections import Counter

from ...support.formatting import strict_json
from ..cases.precision import FLOAT64
from ..judging.judge import Judgement
from ..judging.verdict import VERDICTS
from .report import Report


def as_json(report: Report) -> str:
    """Strict JSON, in which NaN and infinity are null."""
    counts = Counter(each.verdict for each in report.judgements)
    totals: dict[str, int] = {verdict: counts[verdict] for verdict in VERDICTS}
    document = {
        "passed": report.passed,
        "problems": report.problems,
        "precision": report.rules.precision.name,
        "totals": {**totals, "not_run": len(report.unanswered)},
        "cases": [_record(report, each) for each in report.judgements],
    }
    return json.dumps(document, indent=2, allow_nan=False)


def _record(report: Report, judgement: Judgement) -> dict[str, object]:
    case, truth, digits = judgement.case, judgement.truth, judgement.digits
    record: dict[str, object] = {
        "id": case.id,
        "family": case.family,
        "verdict": judgement.verdict,
        "digits": None if digits is None else round(digits, 1),
        "condition": strict_json(float(f"{FLOAT64.round(truth.condition):.2g}")),
        "reason": judgement.reason or None,
    }
    if judgement.fails:
        smaller = report.shrunk.get(case.id, judgement)
        record.update(
            known=report.is_known(judgement),
            cause=report.causes.get(case.id),
            catches=case.catches,
            input=case.request(),
            answer=strict_json(judgement.answer.coefficients) or None,
            truth=strict_json(truth.rounded(report.rules.precision)),
            rerun=report.rerun(case),
            shrunk=None if smaller is judgement else _record(report, smaller),
        )
    return record
