"""This package works a textbook method through on the caller's data, as text, Markdown or HTML."""

from .explanation import Explanation, Method, explain

__all__ = ["Explanation", "Method", "explain"]
