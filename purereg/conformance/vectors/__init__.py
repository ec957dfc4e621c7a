"""This package writes the cases and their true answers as files, for use without Python."""
