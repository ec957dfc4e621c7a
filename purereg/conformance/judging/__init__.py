"""This package finds the true answers and the verdicts. docs/judging.md states the rule."""
