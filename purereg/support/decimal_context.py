"""This module runs Decimal arithmetic at its own precision, leaving the caller's context alone."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import copy_context
from decimal import Context, localcontext
from typing import TypeVar

Result = TypeVar("Result")


def in_decimals(context: Context, work: Callable[[], Result]) -> Result:
    """Call `work` under the given decimal context, and return its result.

    Ctrl-C can come just before a `with` block is left, and its context would then stay in force.
    So the block runs in a copy of the context variables, which is thrown away.

    >>> from decimal import Decimal
    >>> in_decimals(Context(prec=3), lambda: Decimal(1) / 3)
    Decimal('0.333')
    """

    def run() -> Result:
        with localcontext(context):
            return work()

    return copy_context().run(run)
