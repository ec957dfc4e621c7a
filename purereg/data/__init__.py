"""This package reads the caller's data into a `Source` of typed batches.

This package holds the only decision of a column's kind, and the one rule each for a number, a date,
a level and a missing value.
"""
