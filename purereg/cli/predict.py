"""This module is `purereg predict`, which prints a file's rows with their predictions."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from typing import get_args

from ..errors import PureregError
from ..model import Fit
from ..model.fit_statistics import state_of
from ..support.formatting import printable
from ..table.file_source import FileSource, open_file
from ..table.options import Reading
from ..textbook.argument_checks import require_interval
from ..textbook.results import IntervalKind
from .added_columns import AddedColumns, InverseColumns
from .arguments import add_file, add_model, reading_of
from .echo import harmless, harmless_column, unused_name
from .progress_line import showing_progress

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
    add(
        "--inverse",
        action="store_true",
        help="read a straight line backwards: add the x for each row's target, with its interval",
    )
    add_file(parser)


def run(options: Namespace) -> int:
    if options.level is not None and not (options.interval or options.inverse):
        raise PureregError("--level has no effect without --interval or --inverse")
    if options.inverse and (options.interval or options.diagnostics):
        raise PureregError("--interval and --diagnostics have no effect with --inverse")
    level = 0.95 if options.level is None else options.level
    with showing_progress(wanted=not sys.stdout.isatty()):
        model = Fit.load(options.model)
        if options.interval:
            require_interval(options.interval, level, model.residual_df)
        state, reading = state_of(model), Reading(**reading_of(options))
        design, earlier = state.design, state.conventions
        with open_file(options.file, design.columns, reading, design.names, earlier) as source:
            source.seeks_totals = False
            added = (
                InverseColumns(model, source, level)
                if options.inverse
                else AddedColumns(model, source, options.interval, level, options.diagnostics)
            )
            _write(source, added)
    for note in added.notes():
        print(f"purereg: {printable(note)}", file=sys.stderr)
    return 0


def _write(source: FileSource, added: AddedColumns | InverseColumns) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    names = source.sheet.header.names
    header = [harmless(name, ".") for name in names]
    header += [unused_name(name, names) for name in added.names]
    for parsed in source.parsed():
        answers = added.cells(parsed.batch)
        # The header waits for the first answers, so that an early refusal prints nothing.
        if header:
            writer.writerow(header)
            header = []
        mark = source.plan.mark or "."
        echoed = zip(*(harmless_column(column, mark) for column in parsed.cells.columns))
        writer.writerows([*own, *cells] for own, cells in zip(echoed, answers))
