"""This package is the command. It exits with 0, with 1 if a check failed, or 2 for bad input."""

from .program import main

__all__ = ["main"]
