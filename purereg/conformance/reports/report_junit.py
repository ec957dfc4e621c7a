"""This module writes a report as JUnit XML, which CI services show as a list of tests."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...support.formatting import printable
from ..judging.verdict import NOT_JUDGED
from .report import Entry, Report, labelled

_LONGEST_PART = 2000


def as_junit(report: Report) -> str:
    """A test for each case, and a failing one for each problem of the run as a whole.

    A known failure counts as skipped, and so does a case that is neither judged nor failed.
    """
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="purereg check")
    for entry in report.entries:
        _add_outcome(_test(suite, entry.case.family, entry.case.id), report, entry)
    for case in report.unanswered:
        SubElement(_test(suite, case.family, case.id), "error", message="no answer was given")
    for problem in report.problems:
        SubElement(_test(suite, "run", problem), "failure", message=printable(problem))

    suite.set("tests", str(len(suite)))
    for total, tag in [("failures", "failure"), ("errors", "error"), ("skipped", "skipped")]:
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test(suite: Element, family: str, name: str) -> Element:
    # XML cannot hold control characters even when they are escaped, so they are spelled out.
    return SubElement(suite, "testcase", classname=f"purereg.{family}", name=printable(name))


def _add_outcome(test: Element, report: Report, entry: Entry) -> None:
    message = printable(f"{entry.verdict}: {entry.reason}")
    if not entry.failure:
        if entry.verdict in NOT_JUDGED:
            SubElement(test, "skipped", message=message)
    elif report.is_known(entry):
        SubElement(test, "skipped", message=f"known failure, {message}")
    else:
        account = report.account(entry.case, entry.failure)
        parts = {head: text[:_LONGEST_PART] for head, text in account.items()}
        failure = SubElement(test, "failure", message=message, type=entry.verdict)
        failure.text = "\n".join(labelled(parts))
