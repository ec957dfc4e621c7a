"""This module is `purereg fit`, which fits a file, prints a summary, and can save or plot it."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from textwrap import fill
from typing import get_args

from ..formula.spec import ModelSpec
from ..model import Fit
from ..model.anova import tabulated
from ..model.file_fitting import fit_source, open_for_spec
from ..model.fit_statistics import covariance_of, state_of
from ..model.hypotheses import HypothesisTest
from ..model.intake import Given
from ..model.rank_rule import Dependent, RankRule
from ..plot.svg import require_svg_name
from ..table.file_source import FileSource
from ..table.options import Reading
from ..textbook.results import Heteroskedastic
from .arguments import add_file, add_predictors, check_outputs, positive, reading_of
from .progress_line import showing_progress

Tests = Sequence[HypothesisTest]

SUMMARY = "fit a linear model to a table"
EXAMPLE = "purereg fit docs/examples/study.csv --target score --features hours --save model.json"


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments to the parser."""
    add = parser.add_argument
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--formula", metavar="F", help='the model, as in "log(y) ~ a + b*group"')
    model.add_argument("--target", metavar="COL", help="the column to explain")
    add_predictors(parser)
    add(
        "--degree",
        type=positive,
        default=1,
        metavar="N",
        help="add the powers up to N of each numeric predictor that has more than two values",
    )
    add("--no-intercept", action="store_true", help="fit through the origin")
    add("--weights", metavar="EXPRESSION", help="a column, or arithmetic such as 1/x^2")
    add(
        "--dependent",
        choices=get_args(Dependent),
        default="error",
        help="what to do about dependent columns (default: error)",
    )
    add(
        "--tolerance",
        type=float,
        metavar="T",
        help="the relative rounding error of the data (default: 1e-14; 0 for none)",
    )
    robust = parser.add_mutually_exclusive_group().add_argument
    robust("--errors", choices=get_args(Heteroskedastic), help="errors robust to unequal variances")
    robust("--cluster", metavar="COL", help="errors robust to correlation within these groups")
    robust("--newey-west", type=int, metavar="LAGS", help="errors robust to serial correlation")
    add(
        "--test",
        nargs="+",
        action="append",
        default=[],
        metavar="RESTRICTION",
        help='one joint F test, as in --test "a = 0" "b = 2*c"; it may be repeated',
    )
    add("--anova", action="store_true", help="add the ANOVA table, of Type II")
    add("--verify", action="store_true", help="compute it all again on Fractions, and compare")
    add("--json", action="store_true", help="print JSON, not the summary")
    add("--save", metavar="MODEL", help="write the model, for purereg predict")
    add("--plot", metavar="FILE.svg", help="draw the fit and its residuals")
    add("--jobs", type=positive, default=1, metavar="N", help="read the file in up to N processes")
    add_file(parser)


def run(options: Namespace) -> int:
    """Run the command, and return its exit code."""
    spec, rule = _spec(options), RankRule(options.dependent, options.tolerance)
    reading = Reading(**reading_of(options))
    check_outputs(options.file, {"--save": options.save, "--plot": options.plot})
    require_svg_name(options.plot or "")
    verification = picture = None
    with showing_progress(), open_for_spec(options.file, spec, reading, options.cluster) as source:
        source.is_read_again = options.verify or options.plot is not None
        robust = options.errors, options.cluster, options.newey_west
        result = fit_source(source, spec, rule, *robust, options.jobs)
        tests = [result.test(*restrictions) for restrictions in options.test]
        fitted_rows = Given(source, cluster=options.cluster)
        # These two modules are imported late, because they are slow to load and seldom needed.
        if options.verify:
            from ..model.reference_check import verify

            verification = verify(result, fitted_rows, options.test)
        if options.plot is not None:
            from ..model.pictures import draw

            picture = draw(covariance_of(result), fitted_rows)
        if options.json:
            report = _json(result, source, tests, options.anova, verification)
        else:
            report = _text(result, tests, options.anova, verification)
    if options.save:
        result.save(options.save)
    if picture:
        picture.save(options.plot)
    print(report)
    return 0


def _spec(options: Namespace) -> ModelSpec:
    return ModelSpec.of(
        options.formula,
        options.target,
        options.features,
        options.exclude or (),
        options.categorical or (),
        options.degree,
        not options.no_intercept,
        options.weights,
    )


def _text(result: Fit, tests: Tests, anova: bool, verification: str | None) -> str:
    sections = [result.summary()]
    if anova:
        sections.append(tabulated(result.anova_table()))
    if tests:
        sections.append("\n".join(f"Test of {test}" for test in tests))
    if verification:
        sections.append(fill(verification, 100))
    return "\n\n".join(sections)


def _json(
    result: Fit, source: FileSource, tests: Tests, anova: bool, verification: str | None
) -> str:
    report = {
        "target": result.target,
        "formula": result.formula,
        **result.to_dict(),
        "tests": [test.to_dict() for test in tests],
        "term_tests": [test.to_dict() for test in result.term_tests()] if anova else None,
        "anova_table": [row.to_dict() for row in result.anova_table()] if anova else None,
        "verification": verification,
        "rows_read": source.ledger.rows_read,
        "rows_dropped": source.ledger.rows_dropped,
        "missing": dict(sorted(source.ledger.missing.items())),
        "passed_over": source.other_lines._asdict(),
        "left_out": source.left_out,
        "dates": [
            variable.name
            for variable in state_of(result).design.variables
            if variable.kind == "date"
        ],
    }
    return json.dumps(report, indent=2, allow_nan=False)
