"""Sums with no rounding error, and solutions proven to their last bit."""
