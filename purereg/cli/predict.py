"""purereg predict: a file's rows, each with its prediction."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import get_args

from ..errors import CellError
from ..model import Fit
from ..model.rows import IntervalKind
from ..table import Batch, open_table
from ..table.cells import NUMBER
from ..table.plan import Kind
from .arguments import add_file
from .progress import progress

SUMMARY = "add a saved model's predictions to a table"
EXAMPLE = "purereg predict model.json docs/examples/study.csv --interval prediction"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file written by purereg fit --save")
    parser.add_argument(
        "--interval",
        choices=get_args(IntervalKind),
        help="add lower and upper bounds, for the mean or for one new observation",
    )
    parser.add_argument(
        "--level", type=float, default=0.95, help="the intervals' confidence (default: 0.95)"
    )
    add_file(parser)


def run(options: Namespace) -> int:
    model = Fit.load(options.model)
    kinds: dict[str, Kind] = {n: "categorical" if k == "text" else k for n, k in model.variables}
    weights = None
    if options.interval == "prediction" and model.is_weighted:
        weights = model.source.weights or "weights"
    added = ["prediction", "lower", "upper"] if options.interval else ["prediction"]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    with (
        open_table(
            options.file, None, kinds, weights, (), options.encoding, options.decimal
        ) as reader,
        progress(reader, wanted=not sys.stdout.isatty()) as update,
    ):
        names = reader.plan.header.names
        header = [[*(_as_text(name, ".") for name in names), *(_unused(n, names) for n in added)]]
        blank = ("",) * len(added)
        for batch, cells, _ in reader.parsed():
            answers = dict(zip(batch.lines, _answers(model, batch, options)))
            mark = reader.plan.mark or "."
            echoed = zip(*([_as_text(cell, mark) for cell in column] for column in cells.columns))
            # The header waits for the first answers, so that an early refusal prints nothing.
            writer.writerows(header)
            writer.writerows([*row, *answers.get(n, blank)] for row, n in zip(echoed, cells.lines))
            header = []
            update()
    return 0


def _answers(model: Fit, batch: Batch, options: Namespace) -> Sequence[Sequence[object]]:
    try:
        if options.interval:
            return model.predict_intervals(batch.x, options.interval, options.level, batch.weights)
        return [(value,) for value in model.predict(batch.x)]
    except CellError as error:
        raise batch.locate(error) from None


def _as_text(cell: str, mark: str) -> str:
    """Numbers get a decimal point. What a spreadsheet would run gets an apostrophe."""
    text = cell.strip()
    if NUMBER[mark].fullmatch(text):
        return text.replace(mark, ".")
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _unused(name: str, taken: Sequence[str]) -> str:
    return _unused(f"{name}_", taken) if name in map(str.lower, taken) else name
