"""This module runs a subcommand, and turns a refusal or a system error into a plain message."""

from __future__ import annotations

import errno
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TextIO

from .. import __version__
from ..errors import LinesError, PureregError, VerificationError
from ..support.caller import as_command
from ..support.formatting import printable
from .arguments import Parser
from .signals import Terminated, unwinding_on_termination

_COMMANDS = ("fit", "predict", "score", "compare", "explain", "check", "vectors")
_FAILED, _REFUSED = 1, 2
_BY_SIGNAL = 128
"""A shell reports an end by a signal as this plus the signal's number."""
_SIGINT, _SIGPIPE = 2, 13


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if sys.stderr is None:  # Without this stream, print would send errors to standard output.
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        return _refuse("standard output is closed")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with unwinding_on_termination(), as_command():
            return _run(sys.argv[1:] if arguments is None else arguments)
    except Terminated as stop:
        return _BY_SIGNAL + stop.number
    except KeyboardInterrupt:
        return _BY_SIGNAL + _SIGINT
    except VerificationError as error:
        _refuse(str(error))
        return _FAILED
    except LinesError as error:
        return _refuse(*error.args)
    except PureregError as error:
        return _refuse(str(error))
    except OSError as error:
        if _is_closed_pipe(error):
            _give_up(sys.stdout)
            return _BY_SIGNAL + _SIGPIPE
        cause = error.strerror or str(error)
        return _refuse(f"{error.filename}: {cause}" if error.filename else cause)
    except MemoryError:
        return _refuse("there is not enough memory")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone. Windows reports that as an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


def _run(arguments: Sequence[str]) -> int:
    try:
        options, unknown = _parser(arguments).parse_known_args(arguments)
        if unknown:  # The subcommand's parser reports these, so the message names its own help.
            options.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    except SystemExit:
        sys.stdout.flush()  # Writing the help can fail too, as on a full disk.
        raise
    status: int = options.run(options)
    sys.stdout.flush()
    return status


def _parser(arguments: Sequence[str]) -> ArgumentParser:
    parser = Parser(
        prog="purereg",
        description="Exact linear regression, and a reference to check others against.",
        epilog="example:\n  purereg fit docs/examples/study.csv --target score",
    )
    parser.add_argument("--version", action="version", version=f"purereg {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # Loading the other commands would only slow the start of the one that is asked for.
    for name in [word for word in arguments[:1] if word in _COMMANDS] or _COMMANDS:
        command = import_module(f".{name}", __package__)
        own = commands.add_parser(
            name,
            help=command.SUMMARY,
            description=f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}.",
            epilog=f"example:\n  {command.EXAMPLE}",
        )
        command.configure(own)
        own.set_defaults(run=command.run, parser=own)
    return parser


def _refuse(*lines: str) -> int:
    """Print an error. Line breaks within a line are escaped, so user text cannot forge a line."""
    _flush_or_give_up(sys.stdout)
    with suppress(OSError):
        print("purereg: " + "\n  ".join(map(printable, lines)), file=sys.stderr)
    _flush_or_give_up(sys.stderr)
    return _REFUSED


def _flush_or_give_up(stream: TextIO | None) -> None:
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        _give_up(stream)


def _give_up(stream: TextIO) -> None:
    """Point a broken stream at the null device, so that Python's flush on exit cannot fail."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
