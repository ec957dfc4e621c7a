"""A fit or moments as JSON: exact sums and options. docs/saved-models.md has the format."""

from .file import (
    damaged,
    holds_moments,
    model_of_text,
    model_text,
    moments_of_text,
    moments_text,
    read_model,
)

__all__ = [
    "damaged",
    "holds_moments",
    "model_of_text",
    "model_text",
    "moments_of_text",
    "moments_text",
    "read_model",
]
