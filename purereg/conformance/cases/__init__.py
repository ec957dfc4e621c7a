"""The problems that a candidate is sent."""
