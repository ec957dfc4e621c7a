"""This module is `purereg check`, which gets another implementation's answers and judges them."""

from __future__ import annotations

import os
from argparse import REMAINDER, ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

from ..conformance.cases.case import NamedCase, unmatched
from ..conformance.cases.precision import PRECISIONS
from ..conformance.judging.answer import Answer
from ..conformance.reports.report import Report
from ..conformance.reports.report_json import as_json
from ..conformance.reports.report_junit import as_junit
from ..conformance.reports.report_text import as_text
from ..conformance.running.exchange import read_answers, read_names, write_cases
from ..conformance.running.runner import Candidate
from ..errors import PureregError
from ..support.formatting import aligned, counted, printable
from ..support.shell import command_line
from ..support.writing import write_atomically
from . import check_cases
from .arguments import add_precision, check_outputs
from .check_runs import FitRun, StepRun

SUMMARY = "judge another implementation, in any language"
EXAMPLE = "purereg check -- python3 docs/examples/adapter.py"

_TIMEOUT = 10


def configure(parser: ArgumentParser) -> None:
    """Add the options of `purereg check` to its parser."""
    add = parser.add_argument
    add_precision(parser)
    add(
        "--steps", action="store_true", help="send single steps of the textbook's methods, not fits"
    )
    add("--strict", action="store_true", help="fail weak answers too")
    add("--min-digits", type=float, metavar="N", help="accept an answer that has N digits")
    add("--known-failures", metavar="FILE", help="cases that may fail, one name per line")
    add(
        "--timeout",
        type=float,
        default=_TIMEOUT,
        metavar="T",
        help="seconds allowed for each case (default: 10)",
    )
    add("--answers", metavar="FILE", help="judge the answers in this file, and run nothing")
    add("command", nargs=REMAINDER, metavar="-- COMMAND...", help="the candidate; no shell is used")
    check_cases.configure(parser)

    add = parser.add_argument_group("declared limits; cases outside them do not fail").add_argument
    add("--everyday", action="store_true", help="only moderate numbers and conditioning")
    add("--full-rank", action="store_true", help="only independent columns")
    add(
        "--rank-tolerance",
        type=float,
        metavar="T",
        help="leave out a case if a column keeps under T of its norm, but more than 0, once it is "
        "made orthogonal to the earlier ones",
    )
    add(
        "--rcond",
        type=float,
        metavar="T",
        help="leave out a case if a nonzero singular value is below about T times the greatest",
    )

    output = parser.add_argument_group("output")
    output.add_argument("--junit", metavar="FILE", help="also write the report as JUnit XML")
    add = output.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print JSON, not the report")
    add(
        "--failures",
        action="store_true",
        help="list the failed cases that are not known failures; other reasons to fail follow a #",
    )
    add("--list", action="store_true", help="only print the cases and what each catches")
    add("--write-cases", metavar="FILE", help="only write the cases, to be answered elsewhere")


def run(options: Namespace) -> int:
    """Run the check, and return the exit status: 0 if the candidate passes, and 1 if it fails."""
    if options.command[:1] == ["--"]:
        del options.command[0]
    _require_sensible(options)
    precision = PRECISIONS[options.precision]
    known = read_names(options.known_failures) if options.known_failures else []
    cases = StepRun(options, precision) if options.steps else FitRun(options, precision)
    asked: Sequence[NamedCase] = cases.asked

    if options.list:
        rows = [[printable(case.id), case.catches] for case in asked]
        print(*aligned(rows, left=2), sep="\n")
        return 0
    if options.write_cases:
        write_cases(options.write_cases, asked)
        print(f"{options.write_cases}: {counted(len(asked), 'case')}")
        return 0

    answers = _answers(options, cases)
    entries, notes = cases.judge(answers, known)
    report = Report(
        entries,
        precision,
        partial(_rerun, options),
        notes,
        unanswered=[case for case in asked if case.id not in answers],
        known=known,
        unmatched=unmatched(cases.available, known),
    )
    _write(report, options)
    return 0 if report.passed else 1


def _require_sensible(options: Namespace) -> None:
    """Refuse, before any work, options that contradict each other or would destroy a file."""
    sources = bool(options.command) + bool(options.answers)
    if options.write_cases and (sources or options.junit):
        raise PureregError("--write-cases judges nothing; judge the answers later with --answers")
    if options.list and (options.answers or options.junit):
        raise PureregError("--list judges nothing, so it takes neither --answers nor --junit")
    if sources > 1:
        raise PureregError("give either --answers or a command, not both")
    if not (sources or options.list or options.write_cases):
        raise PureregError(f"name the candidate after --, as in: {EXAMPLE}")
    if not options.timeout > 0:
        raise PureregError(f"--timeout must be above 0, not {options.timeout:g}")
    if options.answers and options.timeout != _TIMEOUT:
        raise PureregError("--answers runs nothing, so it takes no --timeout")
    outputs = {"--junit": options.junit, "--write-cases": options.write_cases}
    # The null device stands in as an input, so that the outputs' folders are always checked.
    for source in filter(None, [os.devnull, options.answers, options.known_failures, options.data]):
        check_outputs(source, outputs)


def _answers(options: Namespace, cases: FitRun | StepRun) -> dict[str, Answer]:
    """Get the candidate's answers from a file or by running it, keyed by case id."""
    if options.answers:
        ids = {case.id for case in cases.available}
        return read_answers(options.answers, ids, cases.answer_key)
    answers = Candidate(options.command, options.timeout, cases.answer_key).answers(cases.asked)
    return dict(zip((case.id for case in cases.asked), answers))


def _write(report: Report, options: Namespace) -> None:
    if options.junit:
        write_atomically(options.junit, as_junit(report))
    if options.json:
        print(as_json(report))
    elif options.failures:
        for entry, _ in report.failures:
            print(entry.case.id)
        for problem in report.problems:
            print(f"# {printable(problem)}")
    else:
        print(as_text(report))


def _rerun(options: Namespace, case: NamedCase) -> str:
    """Return the command that checks this case again, quoted for the user's shell."""
    words = ["purereg", "check", *check_cases.words_for(options, case)]
    if options.precision != "float64":
        words += ["--precision", options.precision]
    if options.strict:
        words.append("--strict")
    if options.min_digits is not None:
        words += ["--min-digits", f"{options.min_digits:g}"]
    if options.timeout != _TIMEOUT:
        words += ["--timeout", f"{options.timeout:g}"]
    if options.answers:
        return command_line([*words, "--answers", options.answers])
    return command_line([*words, "--", *options.command])
