"""This package saves a fit or moments as JSON. docs/saved-models.md has the format."""

from typing import TYPE_CHECKING

from ...support.lazy_exports import lazy_exports

__all__ = [
    "damaged",
    "holds_moments",
    "model_of_text",
    "model_text",
    "moments_of_text",
    "moments_text",
    "read_model",
]


if TYPE_CHECKING:
    from .file import (
        damaged,
        holds_moments,
        model_of_text,
        model_text,
        moments_of_text,
        moments_text,
        read_model,
    )
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"file": __all__})
