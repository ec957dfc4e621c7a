"""This module is `purereg score`, which measures how well a saved model predicts a file's rows."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from ..formula.expression import shown
from ..formula.expression_reader import names_in_weights
from ..formula.roles import weights_in
from ..model import Fit
from ..model.fit_statistics import state_of
from ..support.formatting import aligned, counted, printable, significant
from ..table.file_source import open_file
from ..table.options import Reading
from ..textbook.results import Score
from .arguments import add_file, add_model, reading_of
from .progress_line import showing_progress

SUMMARY = "measure a saved model's errors on a table"
EXAMPLE = "purereg score model.json docs/examples/study.csv"


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments to the parser."""
    add_model(parser)
    add = parser.add_argument
    add("--weights", metavar="EXPRESSION", help="in place of the model's own; 1 for none")
    add("--json", action="store_true", help="print JSON, not a table")
    add_file(parser)


def run(options: Namespace) -> int:
    """Run the command, and return its exit code."""
    model = Fit.load(options.model)
    state, reading = state_of(model), Reading(**reading_of(options))
    names = state.design.columns + (names_in_weights(options.weights) if options.weights else [])
    file = open_file(options.file, names, reading, state.design.names, state.conventions)
    with showing_progress(), file as source:
        found = model.score(source, weights=options.weights)
        weights = weights_in(source, state.design, options.weights, state.counts.weighted_rows > 0)
    if options.json:
        counts = {"rows_read": source.ledger.rows_read, "rows_dropped": source.ledger.rows_dropped}
        print(json.dumps({"target": model.target, **found.to_dict(), **counts}, indent=2))
    else:
        weighted = "" if weights is None else f", weighted by {shown(weights)}"
        print(
            printable(
                f"Errors in {model.target} over {counted(found.observations, 'row')}{weighted}"
            )
        )
        print(*_table(found), *map(printable, source.notes), sep="\n")
    return 0


def _table(found: Score) -> list[str]:
    values = {
        "RMSE": found.rmse,
        "MAE": found.mae,
        "R²": found.r_squared,
        "Leave-one-out RMSE": found.leave_one_out_rmse,
        "Durbin-Watson": found.durbin_watson,
    }
    return aligned([[name, significant(v)] for name, v in values.items() if v is not None], left=2)
