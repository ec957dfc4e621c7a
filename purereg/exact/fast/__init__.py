"""This package holds shortcuts for speed. Each is tested to give the plain method's results."""
