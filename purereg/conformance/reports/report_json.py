"""This module writes a report as JSON, with a record for every case that has a verdict."""

from __future__ import annotations

import json
from collections import Counter

from ...support.formatting import strict_json
from ..cases.precision import FLOAT64
from ..judging.verdict import VERDICTS
from .report import Entry, Report


def as_json(report: Report) -> str:
    """Strict JSON, in which NaN and infinity are null."""
    counts = Counter(each.verdict for each in report.entries)
    totals: dict[str, int] = {verdict: counts[verdict] for verdict in VERDICTS}
    document = {
        "passed": report.passed,
        "problems": report.problems,
        "precision": report.precision.name,
        "totals": {**totals, "not_run": len(report.unanswered)},
        "cases": [_record(report, each) for each in report.entries],
    }
    return json.dumps(document, indent=2, allow_nan=False)


def _record(report: Report, entry: Entry) -> dict[str, object]:
    case, digits, kappa = entry.case, entry.digits, entry.condition
    record: dict[str, object] = {
        "id": case.id,
        "family": case.family,
        "verdict": entry.verdict,
        "digits": None if digits is None else round(digits, 1),
        "condition": None if kappa is None else strict_json(float(f"{FLOAT64.round(kappa):.2g}")),
        "reason": entry.reason or None,
    }
    if failure := entry.failure:
        record.update(
            known=report.is_known(entry),
            cause=failure.cause,
            catches=case.catches,
            input=case.request(),
            answer=strict_json(failure.answer) or None,
            truth=strict_json(failure.truth) or None,
            rerun=report.rerun(case),
            shrunk=failure.shrunk and _record(report, failure.shrunk),
        )
    return record
