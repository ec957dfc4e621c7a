"""This module writes a report as text: a few failures in full, then all grouped by cause."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median_low
from textwrap import fill

from ...support.formatting import aligned, counted, listed, printable
from ..cases.step_cases import StepCase
from ..judging.verdict import NOT_JUDGED, VERDICTS
from .report import Entry, Failure, Report, labelled

_SHOWN_IN_FULL = 3
_LONGEST_INPUT = 400


def as_text(report: Report) -> str:
    """The whole report, without a final line break."""
    simplest = sorted(report.failures, key=lambda pair: pair[1].order)
    groups = defaultdict(list)
    for entry, failure in simplest:
        groups[failure.group].append((entry, failure))
    # The simplest failure leads, then any that was shrunk, then the simplest of each other group.
    shrunk = [(entry, failure) for entry, failure in simplest if failure.shrunk]
    firsts = [group[0] for group in groups.values()]
    shown = {pair[0].case.id: pair for pair in (*simplest[:1], *shrunk, *firsts, *simplest)}

    lines = []
    if simplest and isinstance(case := simplest[0][0].case, StepCase):
        lines += [f"The first step that departs is {case.family}.", ""]
    for entry, failure in list(shown.values())[:_SHOWN_IN_FULL]:
        lines += [*_in_full(report, entry, failure), ""]
    if len(simplest) > 1:
        for heading, group in groups.items():
            names = [entry.case.id for entry, _ in group]
            lines += [_wrapped(f"{len(group)} failed; {heading}"), _listing("  cases", names), ""]
    return "\n".join([*lines, *_table(report), "", *_notes(report), _outcome(report)])


def _in_full(report: Report, entry: Entry, failure: Failure) -> list[str]:
    title = f"{entry.verdict}: {entry.case.id}"
    if failure.shrunk and failure.shrunk.failure:
        entry, failure, title = failure.shrunk, failure.shrunk.failure, f"{title}, shrunk"
    parts = report.account(entry.case, failure)
    if len(parts["input"]) > _LONGEST_INPUT:
        parts["input"] = f"{parts['input'][:_LONGEST_INPUT]}… (--json shows it whole)"
    return [printable(title), *labelled(parts)]


def _table(report: Report) -> list[str]:
    families = defaultdict(list)
    for each in report.entries:
        families[each.case.family].append(each)
    rows = [["Family", "Cases", *map(str.title, VERDICTS), "Median digits"]]
    for name, members in [*families.items(), ("total", report.entries)]:
        counts = Counter(each.verdict for each in members)
        digits = [each.digits for each in members if each.digits is not None]
        median = f"{median_low(digits):.1f}" if digits else "-"
        rows.append([name, str(len(members)), *(str(counts[v]) for v in VERDICTS), median])
    return aligned(rows)


def _notes(report: Report) -> Iterator[str]:
    yield from map(_wrapped, report.notes)
    unjudged = [each.case.id for each in report.entries if each.verdict == "unjudged"]
    if unjudged:
        yield _listing(f"Unjudged, since {report.precision.name} cannot decide", unjudged)
    mended = [each.case.id for each in filter(report.is_known, report.judged) if not each.failure]
    if mended:
        yield _listing("Listed as known failures, but passing", mended)


def _outcome(report: Report) -> str:
    clauses = []
    if report.judged:
        clause = f"{len(report.failures)} of {counted(len(report.judged), 'case')} failed"
        failing = sum(each.failure is not None for each in report.entries)
        if known := failing - len(report.failures):
            clause += f", besides {counted(known, 'known failure')}"
        clauses.append(clause)
    clauses += report.problems
    counts = Counter(each.verdict for each in report.entries)
    for verdict in ("weak", *NOT_JUDGED):
        if counts[verdict]:
            words = "outside the declared limits" if verdict == "outside" else verdict
            clauses.append(f"{counts[verdict]} {words}")
    return printable(f"{'PASSED' if report.passed else 'FAILED'}: {'; '.join(clauses)}.")


def _listing(title: str, names: Sequence[str]) -> str:
    return _wrapped(f"{title}: {listed(names)}.")


def _wrapped(text: str) -> str:
    return fill(printable(text), 100, subsequent_indent="  ", break_on_hyphens=False)
