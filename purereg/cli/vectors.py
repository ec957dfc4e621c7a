"""This module is `purereg vectors`, which exports the test cases and their exact answers."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..conformance.cases.precision import PRECISIONS
from ..conformance.vectors.export import files
from ..support.writing import write_atomically
from .arguments import add_precision

SUMMARY = "write the cases and their true answers as JSON"
EXAMPLE = "purereg vectors testdata"


def configure(parser: ArgumentParser) -> None:
    """Add the options of `purereg vectors` to its parser."""
    parser.add_argument("folder", metavar="DIR", help="where to write; it is made if missing")
    add_precision(parser)


def run(options: Namespace) -> int:
    """Write the files, and print their paths."""
    folder = Path(options.folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files(PRECISIONS[options.precision]).items():
        write_atomically(folder / name, text)
        print(folder / name)
    return 0
