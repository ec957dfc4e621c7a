"""Holds small tools that every part of purereg may use. None of them knows of regression."""
