"""Shortcuts for speed. None changes a result, and each is tested equal to the plain way."""
