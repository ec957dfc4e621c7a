"""This module runs the command, for `python -m purereg`."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
