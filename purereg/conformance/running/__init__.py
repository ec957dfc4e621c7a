"""This package gets the answers of a candidate, the program under test, live or from a file."""
