"""Typed columns, and the one rule each for a number, a date, a level and a missing value."""
