"""purereg score: how well a saved model predicts a file's rows."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from ..files.model_columns import precedent_of, target_of, uses_of, weights_of
from ..formula.arithmetic import names_in_weights, parse_weights
from ..formula.expression import shown, spelled
from ..model import Fit
from ..model.fit_statistics import state_of
from ..support.formatting import aligned, counted, printable, significant
from ..table.options import Reading
from ..table.reader import Reader
from ..table.sheet import open_sheet
from ..textbook.results import Score
from .arguments import add_file, add_model, reading_of
from .progress import showing_progress

SUMMARY = "measure a saved model's errors on a table"
EXAMPLE = "purereg score model.json docs/examples/study.csv"


def configure(parser: ArgumentParser) -> None:
    add_model(parser)
    add = parser.add_argument
    add("--weights", metavar="EXPRESSION", help="in place of the model's own; 1 for none")
    add("--json", action="store_true", help="print JSON, not a table")
    add_file(parser)


def run(options: Namespace) -> int:
    model = Fit.load(options.model)
    target, reading = target_of(model), Reading(**reading_of(options))
    weights = state_of(model).design.outline.weights or weights_of(model)
    wanted = [*uses_of(model, target), *names_in_weights(options.weights or "")]
    with (
        showing_progress(),
        open_sheet(options.file, wanted, reading, precedent_of(model)) as sheet,
    ):
        if options.weights is not None:
            weights = parse_weights(options.weights, sheet.find)
        reader = Reader(sheet, uses_of(model, target, weights), is_for_fitting=True)
        found = model.score(reader, weights=None if weights is None else spelled(weights))
    if options.json:
        counts = {"rows_read": reader.rows_read, "rows_dropped": reader.rows_dropped}
        print(json.dumps({"target": model.target, **found.to_dict(), **counts}, indent=2))
    else:
        weighted = "" if weights is None else f", weighted by {shown(weights)}"
        print(
            printable(
                f"Errors in {model.target} over {counted(found.observations, 'row')}{weighted}"
            )
        )
        print(*_table(found), *map(printable, reader.notes), sep="\n")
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
