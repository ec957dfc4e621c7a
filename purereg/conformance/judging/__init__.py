"""The true answers, and the verdict on a candidate's. docs/judging.md states the rule."""
