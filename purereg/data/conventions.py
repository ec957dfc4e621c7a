"""How the owner of a file writes missing values and dates. A model keeps this for later files."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    """The reading options that change what a cell means."""

    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    date_format: str | None = None
