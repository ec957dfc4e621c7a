"""purereg predict: a file's rows, each with its prediction."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from typing import get_args

from ..errors import PureregError
from ..files.model_columns import precedent_of
from ..files.predicting import Predicting
from ..model import Fit
from ..support.formatting import printable
from ..table.options import Reading
from ..table.reader import Reader
from ..table.sheet import open_sheet
from ..textbook.results import IntervalKind
from .arguments import add_file, add_model, reading_of
from .echo import harmless, unused_name
from .progress import showing_progress

SUMMARY = "add a saved model's predictions to a table"
EXAMPLE = "purereg predict model.json docs/examples/study.csv --interval prediction"


def configure(parser: ArgumentParser) -> None:
    add_model(parser)
    add = parser.add_argument
    add(
        "--interval",
        choices=get_args(IntervalKind),
        help="add lower and upper bounds, for the mean or for one new observation",
    )
    add("--level", type=float, help="the intervals' confidence (default: 0.95)")
    add(
        "--diagnostics",
        action="store_true",
        help="add each row's leverage, residuals and Cook's distance; this needs the target",
    )
    add_file(parser)


def run(options: Namespace) -> int:
    if options.level is not None and not options.interval:
        raise PureregError("--level has no effect without --interval")
    level = 0.95 if options.level is None else options.level
    with showing_progress(wanted=not sys.stdout.isatty()):
        model = Fit.load(options.model)
        predicting = Predicting(model, options.interval, level, options.diagnostics)
        reading = Reading(**reading_of(options))
        with open_sheet(options.file, list(predicting.uses), reading, precedent_of(model)) as sheet:
            _write(Reader(sheet, predicting.uses), predicting)
    for note in predicting.notes():
        print(f"purereg: {printable(note)}", file=sys.stderr)
    return 0


def _write(reader: Reader, predicting: Predicting) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    names = reader.sheet.header.names
    header = [harmless(name, ".") for name in names]
    header += [unused_name(name, names) for name in predicting.columns]
    for parsed in reader.parsed():
        answers = predicting.answers(parsed)
        # The header waits for the first answers, so that an early refusal prints nothing.
        if header:
            writer.writerow(header)
            header = []
        mark = reader.plan.mark or "."
        echoed = zip(
            *([harmless(cell, mark) for cell in column] for column in parsed.cells.columns)
        )
        writer.writerows([*own, *added] for own, added in zip(echoed, answers))
