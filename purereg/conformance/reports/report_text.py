"""A report for people: a few failures in full, all by cause, a table, and the outcome."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median_low
from textwrap import fill

from ...support.formatting import aligned, counted, printable
from ..judging.answer import STATISTICS
from ..judging.judge import Judgement
from ..judging.verdict import NOT_JUDGED, VERDICTS
from .diagnosis.evidence import is_easy
from .report import Report, labelled

_SHOWN_IN_FULL = 3
_NAMES_LISTED = 12
_LONGEST_INPUT = 400


def as_text(report: Report) -> str:
    """The whole report, without a final line break."""
    lines = []
    for judgement in _shown_in_full(report):
        lines += [*_in_full(report, judgement), ""]
    if len(report.failures) > 1:
        for heading, group in _groups(report).items():
            names = [each.case.id for each in group]
            lines += [_wrapped(f"{len(group)} failed; {heading}"), _listing("  cases", names), ""]
    return "\n".join([*lines, *_table(report), "", *_notes(report), _outcome(report)])


def _groups(report: Report) -> dict[str, list[Judgement]]:
    """The failures by what they have in common, simplest first within and between groups."""
    groups = defaultdict(list)
    for each in report.simplest_failures:
        cause = report.causes.get(each.case.id)
        if each.statistic:
            heading = f"the fault is in {each.statistic}" + (f": {cause}" if cause else "")
        elif cause:
            heading = f"likely cause: {cause}"
        elif each.answer.kind == "error":
            heading = "the candidate refused a problem that can be solved"
        elif each.answer.kind != "coefficients":
            heading = "the candidate gave no answer that could be judged"
        else:
            heading = "no cause is evident"
        groups[heading].append(each)
    return groups


def _shown_in_full(report: Report) -> list[Judgement]:
    """The simplest failure, then any that was shrunk, then the simplest of each other group."""
    simplest = report.simplest_failures
    shrunk = [each for each in simplest if each.case.id in report.shrunk]
    firsts = [group[0] for group in _groups(report).values()]
    by_id = {each.case.id: each for each in (*simplest[:1], *shrunk, *firsts, *simplest)}
    return [report.shrunk.get(name, each) for name, each in by_id.items()][:_SHOWN_IN_FULL]


def _in_full(report: Report, judgement: Judgement) -> list[str]:
    parts = report.account(judgement)
    if len(parts["input"]) > _LONGEST_INPUT:
        parts["input"] = f"{parts['input'][:_LONGEST_INPUT]}… (--json shows it whole)"
    title = f"{judgement.verdict}: {judgement.case.id}"
    if judgement.case.id in report.shrunk:
        title += ", shrunk"
    return [printable(title), *labelled(parts)]


def _table(report: Report) -> list[str]:
    families = defaultdict(list)
    for each in report.judgements:
        families[each.case.family].append(each)
    rows = [["Family", "Cases", *map(str.title, VERDICTS), "Median digits"]]
    for name, members in [*families.items(), ("total", report.judgements)]:
        counts = Counter(each.verdict for each in members)
        digits = [each.digits for each in members if each.digits is not None]
        median = f"{median_low(digits):.1f}" if digits else "-"
        rows.append([name, str(len(members)), *(str(counts[v]) for v in VERDICTS), median])
    return aligned(rows)


def _notes(report: Report) -> Iterator[str]:
    given = {key for each in report.judgements for key in each.answer.statistics}
    names = [key for key in STATISTICS if key in given]
    yield _wrapped(f"Statistics judged: {', '.join(names) or 'none given'}.")
    unjudged = [each.case.id for each in report.judgements if each.verdict == "unjudged"]
    if unjudged:
        yield _listing(f"Unjudged, since {report.rules.precision.name} cannot decide", unjudged)
    known = filter(report.is_known, report.judged)
    mended = [each.case.id for each in known if not each.fails]
    if mended:
        yield _listing("Listed as known failures, but passing", mended)
    if digits := _digits_of_an_iteration(report):
        yield _wrapped(
            f"Easy cases are missed, with {digits} digits or more. If the solver is iterative, "
            f"ask only for the digits that it aims at, as with --min-digits {digits - 1}."
        )


def _digits_of_an_iteration(report: Report) -> int | None:
    """The fewest digits, if easy cases are missed narrowly and no cause explains it."""
    missed = [each for each in report.judgements if each.verdict in ("weak", "wrong")]
    digits = [each.digits or 0 for each in missed if _is_unexplained_near_miss(report, each)]
    if report.rules.min_digits is not None or not report.failures or len(digits) < 5:
        return None
    return int(min(digits))


def _is_unexplained_near_miss(report: Report, judgement: Judgement) -> bool:
    if judgement.statistic or judgement.case.id in report.causes:
        return False
    return is_easy(judgement) and (judgement.digits or 0) >= 2


def _outcome(report: Report) -> str:
    clauses = []
    if report.judged:
        clause = f"{len(report.failures)} of {counted(len(report.judged), 'case')} failed"
        failing = sum(each.fails for each in report.judgements)
        if known := failing - len(report.failures):
            clause += f", besides {counted(known, 'known failure')}"
        clauses.append(clause)
    clauses += report.problems
    counts = Counter(each.verdict for each in report.judgements)
    for verdict in ("weak", *NOT_JUDGED):
        if counts[verdict]:
            words = "outside the declared limits" if verdict == "outside" else verdict
            clauses.append(f"{counts[verdict]} {words}")
    return printable(f"{'PASSED' if report.passed else 'FAILED'}: {'; '.join(clauses)}.")


def _listing(title: str, names: Sequence[str]) -> str:
    listed = ", ".join(names[:_NAMES_LISTED])
    if len(names) > _NAMES_LISTED:
        listed += f" and {len(names) - _NAMES_LISTED} more"
    return _wrapped(f"{title}: {listed}.")


def _wrapped(text: str) -> str:
    return fill(printable(text), 100, subsequent_indent="  ", break_on_hyphens=False)
