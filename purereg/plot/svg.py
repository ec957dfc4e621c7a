"""This module defines `Svg`, the finished plot that users show in a notebook or save."""

from __future__ import annotations

import os
from dataclasses import dataclass

from ..errors import PureregError
from ..support.writing import write_atomically

_OTHER_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".pdf", ".eps")


@dataclass(frozen=True, repr=False)
class Svg:
    """An SVG picture. A notebook displays it, and `str` gives its text."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return "<SVG picture; write it with .save(path)>"

    def _repr_svg_(self) -> str:
        return self.text

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file."""
        require_svg_name(path)
        write_atomically(path, self.text)


def require_svg_name(path: str | os.PathLike[str]) -> None:
    """Refuse a file name whose extension is that of another image format."""
    if os.fspath(path).lower().endswith(_OTHER_FORMATS):
        raise PureregError(f"the plot is SVG, so {path} would not open; name it .svg")
