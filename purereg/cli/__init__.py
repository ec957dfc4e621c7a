"""This package is the command. It exits with 0 on success, 1 if a check fails, 2 on bad input."""

from .program import main

__all__ = ["main"]
