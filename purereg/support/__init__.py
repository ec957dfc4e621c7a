"""This package holds the size limits, and small tools that every part but micro.py may use."""
