"""This package reports the outcome of a run as text, JSON and JUnit XML."""
