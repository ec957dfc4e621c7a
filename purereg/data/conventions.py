"""This module records how data write gaps, dates and numbers, so that later data are read alike."""

from __future__ import annotations

from typing import NamedTuple


class Conventions(NamedTuple):
    """Conventions are the reading options that change what a cell means."""

    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    date_format: str | None = None
    thousands: str | None = None
    merges_versions: bool = False
    """This is true if labels such as 1.1 and 1.10 are one level, and not two version numbers."""
    drops_missing: bool = False
    """This is true if a container's rows with missing values are dropped, as a file's are."""


DEFAULT_CONVENTIONS = Conventions()
"""These conventions hold unless an option changes them."""
