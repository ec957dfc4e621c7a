"""This module maps a function over tasks in several processes, with results and errors in order."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, TypeVar

from ..errors import PureregError
from ..support.caller import is_command, option

if TYPE_CHECKING:
    from concurrent.futures import Executor

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_A_WORKER = 3
_MOST_WORKERS_ON_WINDOWS = 61


def ordered_map(
    work: Callable[[Task], Result], tasks: Iterator[Task], jobs: int
) -> Generator[Result, None, None]:
    """Yield each task's result in order. Few tasks are pending at once, so memory stays bounded."""
    # This import is slow, so a fit with one job does not pay for it.
    from concurrent.futures import BrokenExecutor, Future

    jobs = min(jobs, max(2, os.cpu_count() or 1))
    pending: deque[Future[Result]] = deque()
    pool = _new_pool(jobs)
    try:
        while True:
            try:
                pending.append(pool.submit(work, next(tasks)))
            except StopIteration:
                break
            except PureregError:
                # An error in an earlier task is raised first, as it would be with one job.
                yield from (future.result() for future in pending)
                raise
            if len(pending) > _TASKS_A_WORKER * jobs:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenExecutor:
        raise PureregError("a worker process died; try again with one job") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _new_pool(jobs: int) -> Executor:
    """Create a pool of workers, or refuse on a system that has no processes or no semaphores."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    try:
        from concurrent.futures import ProcessPoolExecutor

        return ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(is_command.get(),))
    except (ImportError, NotImplementedError, OSError) as error:
        raise PureregError(
            f"{option('jobs')} needs worker processes and semaphores, which this system does not"
            f" provide ({error}); use one job"
        ) from None


def _start_worker(for_command: bool) -> None:
    """Make a worker spell options in messages as its parent does, and end when its parent ends."""
    from threading import Thread

    is_command.set(for_command)
    # A terminal signals the entire process group, but only the parent should stop the workers.
    for name in ("SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this worker when its parent ends, since a killed parent cannot stop its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
