"""This module turns the judgements of least-squares fits into the entries and notes of a report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...support.caller import is_command, option
from ...support.formatting import counted, significant
from ..judging.answer import STATISTICS
from ..judging.judge import Judgement
from ..judging.verdict import Rules
from .diagnosis.causes import likely_causes
from .diagnosis.evidence import complexity, is_easy
from .report import Entry, Failure, group_of

_MOST_DIGITS = 15


def fit_entries(
    judgements: Sequence[Judgement], rules: Rules, shrunk: Mapping[str, Judgement]
) -> list[Entry]:
    """Return a report entry for each judgement.

    `shrunk` maps a failing case's id to the judgement of a smaller case that fails in the same way.
    """
    causes = likely_causes(judgements) if any(each.fails for each in judgements) else {}
    return [
        _entry(each, rules, causes.get(each.case.id), shrunk.get(each.case.id))
        for each in judgements
    ]


def _entry(
    judgement: Judgement, rules: Rules, cause: str | None, smaller: Judgement | None
) -> Entry:
    failure = None
    if judgement.fails:
        failure = Failure(
            account(judgement, cause, rules),
            cause,
            _group(judgement, cause),
            complexity(judgement),
            judgement.answer.coefficients,
            judgement.truth.rounded(rules.precision),
            smaller and _entry(smaller, rules, cause, None),
        )
    verdict, reason, condition = judgement.verdict, judgement.reason, judgement.truth.condition
    return Entry(judgement.case, verdict, reason, failure, judgement.digits, condition)


def _group(judgement: Judgement, cause: str | None) -> str:
    if judgement.statistic:
        return f"the fault is in {judgement.statistic}" + (f": {cause}" if cause else "")
    return group_of(judgement.answer, cause)


def account(judgement: Judgement, cause: str | None, rules: Rules) -> dict[str, str]:
    """Return the lines that explain a verdict, keyed by headings such as "why" and "truth"."""
    truth, given = judgement.truth, judgement.answer.coefficients
    parts = {"why": judgement.reason, "likely cause": cause or ""}
    if judgement.digits is not None and not truth.is_dependent:
        kappa = significant(truth.condition, 2)
        parts["digits"] = f"{judgement.digits:.1f} in the worst coefficient, where κ is {kappa}"
    parts["to accept it"] = _how_to_accept(judgement, rules)
    parts["catches"] = judgement.case.catches
    if given:
        parts["answer"] = str(list(given)).replace("None", "null")
    parts["truth"] = str(list(truth.rounded(rules.precision)))
    if truth.is_dependent:
        parts["truth"] += ", or any other with the same fitted values"
    return parts


def _how_to_accept(judgement: Judgement, rules: Rules) -> str:
    """The option that lets the answer pass, if all that it lacks is digits."""
    digits = int(min(judgement.digits_met, _MOST_DIGITS))
    if not digits:
        return ""
    asking = f"--min-digits {digits}" if is_command.get() else f"min_digits={digits}"
    correct = counted(digits, "correct digit")
    advice = f"the numbers that fail have at least {correct}; if that is enough, give {asking}"
    return f"{advice}, and leave out {option('strict', True)}" if rules.strict else advice


def fit_notes(
    judgements: Sequence[Judgement], entries: Sequence[Entry], rules: Rules
) -> Iterator[str]:
    """The report's notes on the whole run: the statistics judged, and advice on digits."""
    given = {key for each in judgements for key in each.answer.statistics}
    names = [key for key in STATISTICS if key in given]
    yield f"Statistics judged: {', '.join(names) or 'none given'}."
    unexplained = {each.case.id for each in entries if each.failure and not each.failure.cause}
    digits = [e.digits_met for e in judgements if e.case.id in unexplained and is_easy(e)]
    if rules.min_digits is None and len(digits) >= 5 and min(digits) >= 2:
        least = int(min(*digits, _MOST_DIGITS))
        yield (
            "Several easy cases fail for no evident cause, though their answers have at least "
            f"{least} correct digits. If the solver is iterative, "
            f"ask only for the digits that it aims at, as with --min-digits {least - 1}."
        )
