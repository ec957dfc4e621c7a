"""How the owner of some data writes gaps, dates and numbers. A model keeps this for later data."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    """The reading options that change what a cell means."""

    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    date_format: str | None = None
    thousands: str | None = None
    merges_versions: bool = False
    """Whether 1.1 and 1.10 are known to be one level, where the levels are numbers."""
    drops_missing: bool = False
    """Whether rows in containers may have gaps, as those in a file always may."""
