"""This module writes files atomically, so that a failed write leaves the old file intact."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

_IS_MOUNTED = "a mounted file cannot be replaced safely; mount its folder, or choose another name"
_HAS_OTHER_OWNER = "replacing the file would change its owner or group; choose another name"


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replace a file with the text atomically. If the path is an open stream, append to it."""
    content = text.encode()
    try:
        descriptor = _open_descriptor(path)
        if descriptor is not None:
            _add_to_stream(descriptor, content)
        elif os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # A device or a pipe must not be replaced.
        else:
            require_writable(path)
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a read-only file, which a rename would replace if its folder were writable."""
    if not os.path.isfile(path):
        return
    is_marked_read_only = not os.stat(path).st_mode & 0o222  # Access is always granted to root.
    if is_marked_read_only or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


def _open_descriptor(path: str | os.PathLike[str]) -> int | None:
    """Return the open descriptor that a path such as /dev/stdout or /dev/fd/3 leads to, if any."""
    descriptors = [1, 2]
    if Path(path).parent.name == "fd" and Path(path).name.isdecimal():
        descriptors.append(int(Path(path).name))
    for descriptor in descriptors:
        with suppress(OSError, OverflowError):
            # Some systems give every pipe and device the inode number 0, which identifies no file.
            status = os.stat(path)
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _add_to_stream(descriptor: int, content: bytes) -> None:
    for earlier in (sys.stdout, sys.stderr):
        if earlier is not None:
            earlier.flush()
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(content)


def _replace(target: Path, content: bytes) -> None:
    """Write a draft beside the target, and rename it to the target in one step.

    The target is never overwritten in place, since a failure halfway would destroy its content.
    """
    draft = target.with_name(f".purereg-{os.urandom(6).hex()}")
    # The old file may be private, so nobody else may open the draft before it has that file's mode.
    mode = 0o600 if target.exists() else 0o666
    try:
        with _naming_cause(errno.EACCES, "no file may be created in its folder"):
            file = open(draft, "xb", opener=partial(os.open, mode=mode))  # noqa: SIM115
        with file:
            if target.exists():
                _copy_permissions(target.stat(), draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with _naming_cause(errno.EBUSY, _IS_MOUNTED):
            os.replace(draft, target)
    finally:
        if draft.exists():
            draft.unlink()


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """Give the draft the owner, the group and the mode of the file that it will replace."""
    new = draft.stat()
    if sys.platform != "win32" and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        with _naming_cause(errno.EPERM, _HAS_OTHER_OWNER):
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(old.st_mode)


@contextmanager
def _naming_cause(number: int, cause: str) -> Iterator[None]:
    """Within the block, replace the system's message for one error number with the cause."""
    try:
        yield
    except OSError as error:
        if error.errno == number:
            raise OSError(number, cause) from None
        raise
