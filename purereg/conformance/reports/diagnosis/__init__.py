"""What the failures of a run have in common."""
