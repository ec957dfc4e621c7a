"""This module is `purereg compare`, the F test of a saved model against a larger one."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from ..model import Fit, compare
from .progress_line import showing_progress

SUMMARY = "test a saved model against a larger one of the same rows"
EXAMPLE = "purereg compare smaller.json model.json"


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments to the parser."""
    parser.add_argument("smaller", metavar="SMALLER", help="a file written by purereg fit --save")
    parser.add_argument("larger", metavar="LARGER", help="another, whose terms span the first's")
    parser.add_argument("--json", action="store_true", help="print JSON, not a sentence")


def run(options: Namespace) -> int:
    """Run the command, and return its exit code."""
    with showing_progress():
        test = compare(Fit.load(options.smaller), Fit.load(options.larger))
    print(json.dumps(test.to_dict(), indent=2) if options.json else test)
    return 0
