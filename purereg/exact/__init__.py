"""The engine: sums with no rounding error, and solutions proven to their last bit.

Other packages see only exact sums, a `Solver` for them, and the `Real` numbers that it gives.
docs/rounding.md has the proofs.
"""
