"""This module defines the options of `purereg check` that choose cases, and builds the cases."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isfinite
from pathlib import Path

from ..conformance.cases.case import OWN_DATA, Case, NamedCase, select
from ..conformance.cases.nist import nist_cases
from ..conformance.cases.precision import Precision
from ..conformance.cases.random_cases import random_case
from ..conformance.cases.suite import FAMILIES, suite
from ..errors import PureregError
from ..formula.spec import ModelSpec
from ..model.design_rows import read_design
from ..support.caller import option_words
from ..support.formatting import counted, quoted
from ..table.options import Reading
from .arguments import add_predictors, add_reading, positive, reading_of

_MOST_RANDOM = 100_000
_MODEL_OPTIONS = (
    "formula",
    "target",
    "features",
    "exclude",
    "categorical",
    "weights",
    "no_intercept",
)


def configure(parser: ArgumentParser) -> None:
    """Add the options that choose cases to the parser of `purereg check`."""
    add = parser.add_argument_group("cases").add_argument
    add("--case", action="append", default=[], metavar="NAME", help="a case, family or * pattern")
    add("--nist", metavar="DIR", help="add the NIST StRD files in this folder")
    add("--random", type=positive, default=0, metavar="N", help="add N random cases")
    add("--seed", type=int, default=0, metavar="S", help="for --random (default: 0)")

    own = parser.add_argument_group("your own data as a case, read as purereg fit reads it")
    own.add_argument("--data", metavar="FILE", help="a CSV or TSV file")
    model = own.add_mutually_exclusive_group()
    model.add_argument("--formula", metavar="F", help='the model, as in "log(y) ~ a + b*group"')
    model.add_argument("--target", metavar="COL", help="the column to explain")
    add = own.add_argument
    add("--weights", metavar="EXPRESSION", help="a column, or arithmetic such as 1/x^2")
    add("--no-intercept", action="store_true", help="fit through the origin")
    add_predictors(parser)
    add_reading(parser)
    parser.set_defaults(default_of=parser.get_default)


def available(options: Namespace, precision: Precision) -> list[Case]:
    """Return the default suite and the cases that the options add to it."""
    if options.random > _MOST_RANDOM:
        raise PureregError(f"--random takes {_MOST_RANDOM} at most; for more, change --seed")
    if options.seed and not options.random:
        raise PureregError("--seed chooses the random cases; ask for some with --random N")
    cases = suite(precision)
    if options.nist:
        cases += nist_cases(options.nist, precision)
    if options.data:
        cases.append(_own_case(options, precision))
    elif unused := data_words(options):
        raise PureregError(f"{unused[0]} describes your own data; name the file with --data")
    cases += [random_case(options.seed, k + 1, precision) for k in range(options.random)]
    return cases


def _own_case(options: Namespace, precision: Precision) -> Case:
    """Build a case from the user's data file, rounded to the candidate's precision."""
    if options.formula is None and options.target is None:
        raise PureregError("--data needs --target or --formula")
    spec = ModelSpec.of(
        options.formula,
        options.target,
        options.features,
        options.exclude or (),
        options.categorical or (),
        intercept=not options.no_intercept,
        weights=options.weights,
    )
    design = read_design(options.data, spec, Reading(**reading_of(options)))
    if not design.names:
        raise PureregError(f"{options.data}: a case needs a predictor besides the intercept")

    def rounded(name: str, column: Iterable[Fraction]) -> list[float]:
        values = list(map(precision.round, column))
        if not all(map(isfinite, values)):
            raise PureregError(f"{options.data}: {name} has a number beyond {precision.name}")
        return values

    columns = [rounded(quoted(name), column) for name, column in zip(design.names, zip(*design.x))]
    x = [list(row) for row in zip(*columns)]
    y = rounded("the target", design.y)
    weights = rounded("the weights' column", design.weights) if design.weights else None
    catches = f"your own data: {counted(len(y), 'row')} of {', '.join(design.names)}"
    # An id is used in patterns, known-failure files and CSV cells, so odd characters become "-".
    name = re.sub(r"[^\w.-]", "-", Path(options.data).stem)
    return Case(f"{OWN_DATA}/{name}", catches, x, y, design.intercept, weights)


def data_words(options: Namespace) -> list[str]:
    """Return the command-line words that the user gave to describe their data and its model."""
    words = []
    for key in (*_MODEL_OPTIONS, *reading_of(options)):
        value = getattr(options, key)
        if value != options.default_of(key):
            words += option_words(key, value)
    return words


def chosen(cases: Sequence[Case], patterns: Sequence[str]) -> list[Case]:
    """Return the cases that the patterns match.

    A family that an option added, such as the random cases, is kept in full unless a pattern
    matches some of its cases.
    """
    named = select(cases, patterns)
    narrowed = {*FAMILIES, *(case.family for case in named)}
    ids = {case.id for case in named}
    return [case for case in cases if case.id in ids or case.family not in narrowed]


def words_for(options: Namespace, case: NamedCase) -> list[str]:
    """Return the command-line words that choose this case.

    With `--answers`, the words also repeat `--nist`, `--data` and `--random` in full, because a
    file of answers is refused if it names a case that the run lacks.
    """
    words = ["--case", case.id]
    if options.steps:
        words.append("--steps")
    if options.nist and (options.answers or case.family == "nist"):
        words += ["--nist", options.nist]
    if options.data and (options.answers or case.family == OWN_DATA):
        words += ["--data", options.data, *data_words(options)]
    if options.random and (options.answers or case.family == "random"):
        count = options.random if options.answers else case.id.rpartition("-")[2]
        words += ["--random", str(count), "--seed", str(options.seed)]
    return words
