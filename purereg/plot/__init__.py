"""This package draws SVG figures that can be read on light and on dark pages."""

from .axis import Axis, PlotRangeError
from .figure import Panel, Point, figure
from .svg import Svg

__all__ = ["Axis", "Panel", "PlotRangeError", "Point", "Svg", "figure"]
