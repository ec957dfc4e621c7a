"""This module takes values out of JSON, and checks the type of each.

Long integers are written in hexadecimal, because Python limits the length of decimal ones.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TypeVar

from ...errors import PureregError
from ...support.formatting import quoted

T = TypeVar("T")


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise PureregError(complaint)


class JsonValue:
    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, key: str) -> JsonValue:
        return JsonValue(self.of(dict)[key])

    def of(self, kind: type[T]) -> T:
        """Return the value, which must be of just that type: true is no integer."""
        if not isinstance(self.value, kind) or type(self.value) is not kind:
            raise PureregError(f"{quoted(self.value)} is not of type {kind.__name__}")
        return self.value

    def optional(self, kind: type[T]) -> T | None:
        return None if self.value is None else self.of(kind)

    def items(self) -> list[JsonValue]:
        return list(map(JsonValue, self.of(list)))

    def records(self) -> list[list[JsonValue]]:
        return [item.items() for item in self.items()]

    def texts(self) -> tuple[str, ...]:
        return tuple(item.of(str) for item in self.items())

    def count(self) -> int:
        require(0 <= self.of(int) < 2**64, f"{quoted(self.value)} is no possible count")
        return self.of(int)

    def hexadecimal(self) -> int:
        return int(self.of(str), 16)

    def ratio(self) -> Fraction:
        top, bottom = self.items()
        return Fraction(top.hexadecimal(), bottom.hexadecimal())

    def number(self) -> float:
        """Return a float. An integer is accepted too, since a tool may rewrite 2.0 as 2."""
        return float(self.value) if type(self.value) is int else self.of(float)
