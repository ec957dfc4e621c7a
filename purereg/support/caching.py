"""This module provides a cached property that is safe under threads and under Ctrl-C."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar, overload

Owner = TypeVar("Owner")
Value = TypeVar("Value")


class cached(Generic[Owner, Value]):
    """A property that is computed on first use and then stored in one assignment.

    Ctrl-C therefore leaves either the value or nothing, and two threads at worst both compute it.
    Before Python 3.12, `functools.cached_property` holds a lock that all instances share, so that
    one slow fit would stall every other thread's.
    """

    def __init__(self, compute: Callable[[Owner], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    @overload
    def __get__(self, instance: None, owner: type[Owner]) -> cached[Owner, Value]: ...
    @overload
    def __get__(self, instance: Owner, owner: type[Owner]) -> Value: ...
    def __get__(self, instance: Owner | None, owner: type[Owner]) -> cached[Owner, Value] | Value:
        if instance is None:
            return self
        value = self._compute(instance)
        # Later reads find the instance's own attribute first, and bypass this descriptor.
        # Unlike `setattr`, this call also works on a frozen dataclass.
        object.__setattr__(instance, self._compute.__name__, value)
        return value
