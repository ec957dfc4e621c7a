"""This module runs the program under test, and finds the case to blame if a run fails.

A candidate may buffer its output, drop a line or add one, so a run is trusted only if it gives
exactly one answer for each case. If the first k cases give such a run and the first k + 1 do not,
case k + 1 is to blame.
"""

from __future__ import annotations

import signal
from collections.abc import Iterator, Sequence
from functools import partial

from ...support.formatting import quoted
from ..cases.case import NamedCase
from ..judging.answer import Answer, AnswerKey, parse_answer
from .process import Run, run

# A candidate that has never answered is given up after this many faults or this many hangs.
_MOST_FAULTS, _MOST_HANGS = 10, 2


class Candidate:
    """A program under test, with the number of seconds that it may take for each case."""

    def __init__(
        self, command: Sequence[str], timeout: float, key: AnswerKey = "coefficients"
    ) -> None:
        self.command, self._timeout = command, timeout
        self._parse = partial(parse_answer, key=key)

    def answers(self, cases: Sequence[NamedCase]) -> Iterator[Answer]:
        """Yield an answer for each case in order, but give up on a candidate that never answers."""
        lines = [case.line() for case in cases]
        kinds: list[str] = []
        size = len(lines)
        while pending := lines[len(kinds) : len(kinds) + size]:
            good, fault = self._longest_good_prefix(pending)
            found = list(map(self._parse, good))
            if fault:
                found.append(fault)
            for answer in found:
                yield _for_case(answer, cases[len(kinds)])
                kinds.append(answer.kind)
            is_hopeless = len(kinds) >= _MOST_FAULTS or kinds.count("hang") >= _MOST_HANGS
            if is_hopeless and set(kinds) <= {"fault", "hang"}:
                return
            # One fault is often followed by another, and a case sent alone needs no bisection.
            size = len(lines) if good else 1

    def _longest_good_prefix(self, lines: Sequence[str]) -> tuple[list[str], Answer | None]:
        """Return the answers before the first case that fails, and the fault in that case."""
        failed = run(self.command, lines, self._timeout)
        if self._is_complete(failed, len(lines)):
            return failed.lines, None
        # Bisect on the number of cases sent. The longest run that succeeded gave the answers
        # `good` and took `seconds`. The shortest run that failed had `bad` cases.
        good: list[str] = []
        seconds = 0.0
        bad = len(lines)
        # A hang is certain only once the last case of the prefix has had a full timeout to itself.
        is_certain = bad == 1
        # If the output is flushed, the case after the last answer is to blame. If not, bisect.
        heard = self._well_formed(failed.lines)
        guesses = [heard, heard + 1]
        while bad - len(good) > 1 or (failed.ending == "silence" and not is_certain):
            guesses = [guess for guess in guesses if len(good) < guess < bad]
            count = guesses[0] if guesses else (len(good) + bad + 1) // 2
            # A candidate that buffers is silent during the earlier cases too, so add their time.
            trial = run(self.command, lines[:count], self._timeout + 2 * seconds)
            if not self._is_complete(trial, count):
                failed, bad, is_certain = trial, count, count == len(good) + 1
            elif count == bad:
                return trial.lines, None
            else:
                good, seconds = trial.lines, trial.seconds
        fault = self._fault(failed, len(good))
        may_differ = good and fault.kind == "fault"
        if may_differ and self._is_complete(
            run(self.command, [lines[len(good)]], self._timeout), 1
        ):
            note = "; but only after other cases. Does it keep state, or omit the line break?"
            fault = fault._replace(message=fault.message + note)
        return good, fault

    def _fault(self, failed: Run, answered: int) -> Answer:
        rest = failed.lines[answered:]
        if rest and (garbage := self._parse(rest[0])).kind == "fault":
            return garbage
        if failed.ending == "flood":
            written = " then ".join(map(quoted, rest[:2])) or "blank lines"
            return Answer("fault", f"wrote too much, where one short line was expected: {written}")
        if failed.ending == "silence":
            what = f"gave no answer in {self._timeout:g} seconds (--timeout) and was stopped"
        elif failed.status < 0:
            what = f"died of signal {-failed.status} ({signal.strsignal(-failed.status)})"
        else:
            what = f"ended with status {failed.status} and no answer"
        last_lines = [line.strip()[:160] for line in failed.errors.strip().splitlines()[-3:]]
        if last_lines:
            what += f"; its standard error ends: {' | '.join(last_lines)}"
        return Answer("hang" if failed.ending == "silence" else "fault", what)

    def _well_formed(self, lines: Sequence[str]) -> int:
        """Count the lines before the first one that is not a well-formed answer."""
        for count, line in enumerate(lines):
            if self._parse(line).kind == "fault":
                return count
        return len(lines)

    def _is_complete(self, finished: Run, expected: int) -> bool:
        """Whether the run gave one answer for each case, and nothing else."""
        if finished.ending == "flood" or len(finished.lines) != expected:
            return False
        return self._well_formed(finished.lines) == expected


def _for_case(answer: Answer, case: NamedCase) -> Answer:
    """Return the answer, or a failure if it gives an id that is not the case's."""
    if answer.id in (None, case.id):
        return answer
    return Answer("misspelt", f"answered with the id {quoted(answer.id)}; answers come in order")
