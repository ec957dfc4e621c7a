"""This package is the engine. It forms exact sums, and solves them with proven error bounds.

Other packages mainly use exact sums, a `Solver` for them, and the `Real` numbers that it gives.
docs/rounding.md has the proofs.
"""
