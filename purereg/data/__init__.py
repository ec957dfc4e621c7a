"""This package reads the caller's data into a `Source` of typed batches.

It alone decides whether a column holds numbers, dates or text, and what counts as a number, a date,
a level or a missing value.
"""
