"""This module draws panels of points, lines and bands as SVG, for fits and for explanations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from .axis import Axis

Point = tuple[float, float]

WIDTH, HEIGHT = 440, 340
_TOP, _RIGHT, _BOTTOM = 34, 18, 50
_CHARACTER_WIDTH, _LINE_HEIGHT = 7.2, 12
_KEY_HEIGHT, _SAMPLE_WIDTH = 20, 20

# The figure has its own white background, since an image cannot know the colour of its page.
_INK, _GRID, _BLUE, _ORANGE, _GREY = "#24292f", "#e3e6ea", "#1f6fb2", "#c8500a", "#8c959f"
# The lines in a panel's key differ in their dashes too, for readers who cannot tell colours apart.
_KEYED_STYLES = [
    f'fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}"'
    for colour, dashes in [
        (_GREY, "2 3"),
        ("#1a7f37", "7 3"),
        ("#8250df", "8 3 2 3"),
        (_ORANGE, "none"),
        (_INK, "4 4"),
    ]
]


class _Label(NamedTuple):
    """The centre and the width of a line of text."""

    x: float
    y: float
    width: float

    def covers(self, other: _Label) -> bool:
        """Whether the two labels overlap."""
        is_beside = abs(self.x - other.x) >= (self.width + other.width) / 2
        return not is_beside and abs(self.y - other.y) < _LINE_HEIGHT


class Panel:
    """One pair of axes. Marks are drawn in the order they are added, clipped to the frame."""

    def __init__(self, title: str, x: Axis, y: Axis, key: Sequence[str] = ()) -> None:
        """`key` names the lines that `keyed_lines` will draw. The names go above the frame."""
        self.title, self._x, self._y, self._key = title, x, y, key
        self._top = _TOP + (_KEY_HEIGHT if key else 0)
        self._y_ticks = y.ticks(7)
        longest = max((len(text) for _, text in self._y_ticks), default=1)
        self._left = round(34 + _CHARACTER_WIDTH * longest)
        self._width, self._height = WIDTH - self._left - _RIGHT, HEIGHT - self._top - _BOTTOM
        self._marks: list[str] = []

    def _place(self, point: Point) -> tuple[float, float]:
        """The point's position in pixels from the frame's top left corner.

        It may lie outside the frame, but is clamped to about nine times the frame's size.
        """
        across, up = (
            min(max(s, -9), 9) for s in (self._x.share(point[0]), self._y.share(point[1]))
        )
        return round(across * self._width, 1), round((1 - up) * self._height, 1)

    def _path(self, points: Iterable[Point]) -> str:
        return "M" + "L".join("{:g} {:g}".format(*self._place(point)) for point in points)

    def dots(self, points: Sequence[Point], accent: bool = False) -> Panel:
        """Draw a dot at each point."""
        radius, opacity = (3.2, 0.8) if len(points) < 300 else (1.8, 0.45)
        circles = "".join(
            f'<circle cx="{x:g}" cy="{y:g}" r="{radius}"/>' for x, y in map(self._place, points)
        )
        colour = _ORANGE if accent else _BLUE
        self._marks.append(f'<g fill="{colour}" fill-opacity="{opacity}">{circles}</g>')
        return self

    def line(self, points: Iterable[Point]) -> Panel:
        """Draw a line through the points."""
        style = f'fill="none" stroke="{_ORANGE}" stroke-width="1.8" stroke-linejoin="round"'
        self._marks.append(f'<path d="{self._path(points)}" {style}/>')
        return self

    def keyed_lines(self, lines: Iterable[Iterable[Point]]) -> Panel:
        """Draw one line for each name in the key, each in its own style."""
        for points, style in zip(lines, _KEYED_STYLES):
            self._marks.append(f'<path d="{self._path(points)}" {style}/>')
        return self

    def contours(self, outlines: Iterable[Iterable[Point]]) -> Panel:
        """Draw nested closed curves, each faintly filled, so that the innermost is the darkest."""
        paths = "".join(f'<path d="{self._path(outline)}Z"/>' for outline in outlines)
        self._marks.append(f'<g fill="{_BLUE}" fill-opacity="0.045" stroke="{_GREY}">{paths}</g>')
        return self

    def squares(self, sides: Iterable[tuple[Point, Point]]) -> Panel:
        """Draw a square on each vertical segment, on the side towards the panel's middle."""
        paths = ""
        for one_end, other_end in sides:
            (x, y), (_, other_y) = self._place(one_end), self._place(other_end)
            width = abs(other_y - y) * (1 if x < self._width / 2 else -1)
            paths += f'<path d="M{x:g} {y:g}V{other_y:g}h{width:.1f}V{y:g}Z"/>'
        self._marks.append(f'<g fill="{_ORANGE}" fill-opacity="0.15" stroke="{_GREY}">{paths}</g>')
        return self

    def labels(self, named: Mapping[str, Point]) -> Panel:
        """Write each name above its point, except that the lowest point has its name below."""
        lowest = min(named, key=lambda text: named[text][1])
        for text, point in named.items():
            x, y = self._place(point)
            place = f'x="{x:g}" y="{y + (19 if text == lowest else -10):.1f}"'
            halo = 'stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'
            self._marks.append(_text(text, f'{place} font-weight="bold" {halo}'))
        return self

    def band(self, lower: Sequence[Point], upper: Sequence[Point]) -> Panel:
        """Shade the area between two curves."""
        outline = self._path([*lower, *reversed(upper)])
        self._marks.append(f'<path d="{outline}Z" fill="{_ORANGE}" fill-opacity="0.18"/>')
        return self

    def name_points(self, named: Iterable[tuple[Point, str]]) -> Panel:
        """Circle each point and label it, moving the labels so that they do not overlap."""
        taken: list[_Label] = []
        for point, text in named:
            x, y = self._place(point)
            width = _CHARACTER_WIDTH * len(text) * 0.85
            side = 1 if x < self._width / 2 else -1
            label = _Label(x + side * (width / 2 + 12), y, width)
            step = _LINE_HEIGHT if y < self._height / 2 else -_LINE_HEIGHT
            while any(map(label.covers, taken)):
                label = label._replace(y=label.y + step)
            taken.append(label)
            ring = f"M{x + side * 4:.1f} {y:g}a4 4 0 1 {int(side < 0)} 0 .01"
            leader = f"L{x + side * 11:.1f} {label.y:g}"
            self._marks.append(f'<path d="{ring}{leader}" fill="none" stroke="{_INK}"/>')
            self._marks.append(
                _text(text, f'x="{label.x:.1f}" y="{label.y + 4:.1f}" font-size="11"')
            )
        return self

    def _x_ticks(self) -> list[tuple[float, str]]:
        """As many ticks of the x axis as have room for their labels."""
        for most in range(8, 1, -1):
            ticks = self._x.ticks(most)
            if sum(_CHARACTER_WIDTH * len(text) + 16 for _, text in ticks) <= self._width:
                break
        return ticks

    def _key_elements(self) -> Iterator[str]:
        """The SVG of the key: a sample of each line with its name, spread over the width."""
        widths = [_SAMPLE_WIDTH + 4 + 0.8 * _CHARACTER_WIDTH * len(text) for text in self._key]
        x = gap = (WIDTH - sum(widths)) / (len(widths) + 1)
        y = self._top - 13
        for text, width, style in zip(self._key, widths, _KEYED_STYLES):
            yield f'<path d="M{x:.1f} {y}h{_SAMPLE_WIDTH}" {style}/>'
            place = f'x="{x + _SAMPLE_WIDTH + 4:.1f}" y="{y + 4}"'
            yield _text(text, f'{place} font-size="11" text-anchor="start"')
            x += width + gap

    def elements(self) -> Iterator[str]:
        """The panel's SVG elements: the grid, the marks, the frame and the captions."""
        left, top, width, height = self._left, self._top, self._width, self._height
        middle, foot = left + width / 2, top + height
        for value, text in self._x_ticks():
            x = round(left + self._x.share(value) * width, 1)
            yield f'<path d="M{x} {top}V{foot}" stroke="{_GRID}"/>'
            yield _text(text, f'x="{x}" y="{foot + 17}"')
        for value, text in self._y_ticks:
            y = round(foot - self._y.share(value) * height, 1)
            yield f'<path d="M{left} {y}h{width}" stroke="{_GRID}"/>'
            yield _text(text, f'x="{left - 6}" y="{y + 4:g}" text-anchor="end"')
        frame = f'x="{left}" y="{top}" width="{width}" height="{height}"'
        yield f"<svg {frame}>{''.join(self._marks)}</svg>"
        yield f'<rect {frame} fill="none" stroke="{_GREY}"/>'
        yield _text(self.title, f'x="{WIDTH / 2:g}" y="22" font-size="13" font-weight="bold"', 50)
        yield from self._key_elements()
        yield _text(self._x.label, f'x="{middle:g}" y="{HEIGHT - 12}"', 48)
        yield _text(self._y.label, f'transform="translate(17 {top + height / 2:g})rotate(-90)"', 38)


def _text(text: str, attributes: str, longest: int = 99) -> str:
    # XML cannot hold control characters, even escaped.
    shown = "".join(c if c.isprintable() else " " for c in text)
    shown = shown if len(shown) <= longest else shown[: longest - 1] + "…"
    return f"<text {attributes}>{escape(shown)}</text>"


def figure(panels: Sequence[Panel], columns: int = 1) -> str:
    """The panels in a grid, as an SVG document that can also be embedded in HTML."""
    width, height = WIDTH * columns, HEIGHT * ceil(len(panels) / columns)
    description = escape(". ".join(panel.title for panel in panels))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{description}" '
        f'font-family="sans-serif" font-size="12" text-anchor="middle" fill="{_INK}">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
    ]
    for i, panel in enumerate(panels):
        row, column = divmod(i, columns)
        lines += [
            f'<g transform="translate({column * WIDTH} {row * HEIGHT})">',
            *panel.elements(),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>\n"])
