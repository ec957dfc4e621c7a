"""This package holds small tools that every part may use. None of them knows of regression."""
