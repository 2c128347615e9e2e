"""The pieces of the data-flow picture: cards, the chips on them, and the ribbons between."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from .canvas import GREY, INK, RULE, shorten, style, width_of

Point = tuple[float, float]
LETTER = 7.55  # the width in pixels of one letter of the 9-point monospaced font
ROW = 22
PAPER = "#f5f7fa"


@dataclass(frozen=True)
class Chip:
    key: str
    value: str
    colour: str
    followed: bool

    def label(self, room: float) -> str:
        value = shorten(self.value, max(room - min(width_of(self.key[:20]), 10) - 1, 4))
        return f"{shorten(self.key, min(14, room - width_of(value) - 1))} {value}"


@dataclass(frozen=True)
class Card:
    axes: Axes
    x: float
    y: float
    width: float
    height: float

    def draw(self, title: str = "", colour: str = GREY, reached: bool = True) -> None:
        edge, face = (RULE, PAPER) if reached else (tint(RULE, 0.6), "white")
        self._box(self.x, self.y, self.width, self.height, 8, fc=face, ec=edge, zorder=1)
        if reached and title:
            title = shorten(title, self.width / 6.9)
            self.axes.text(self.x + 8, self.y + 12, title, va="center", **style(8.5, colour))

    def note(self, text: str) -> None:
        middle = (self.x + self.width / 2, self.y + self.height / 2 + 4)
        self.axes.text(*middle, text, ha="center", va="center", **style(9, GREY))

    @property
    def rows(self) -> int:
        return int((self.height - 22) // ROW)

    def lines(self, records: Sequence[tuple[int, str]], follow: str | None) -> None:
        shown = records if len(records) <= self.rows else records[: self.rows - 1]
        digits = len(str(shown[-1][0])) if shown else 0
        for row, (offset, line) in enumerate(shown):
            y, x = self.y + 34 + row * ROW, self.x + 8 + digits * LETTER
            self.axes.text(x, y, str(offset), ha="right", va="center", **style(9, GREY, mono=True))
            colour = INK if follow is None or follow in line else tint(INK, 0.4)
            text = shorten(line, (self.width - 22) / LETTER - digits) if line else ""
            self.axes.text(x + 7, y, text, va="center", **style(9, colour, mono=True))
        self._more(len(records) - len(shown), len(shown))
        if not records:
            self.note("no line starts here")

    def chips(self, chips: Sequence[Chip], total: int, dim: bool) -> Point | None:
        """Draw as many as fit, and say how many do not. Returns where the followed key is."""
        placed = self._place(chips, self.rows)
        if len(placed) < total:
            placed = self._place(chips, self.rows - 1)
            wanted, keep = [chip for chip in chips if chip.followed][:1], len(placed)
            while wanted and not any(chip.followed for chip, *_ in placed):
                keep -= 1  # make room for the followed key
                placed = self._place([*chips[:keep], *wanted], self.rows - 1)
        spot = None
        for chip, label, x, row in placed:
            y, width = self.y + 23 + row * ROW, _chip_width(label)
            face = tint(chip.colour, 1 if chip.followed else 0.08 if dim else 0.17)
            edge = tint(chip.colour, 0.25 if dim and not chip.followed else 1)
            self._box(x, y, width, ROW - 4, 6, fc=face, ec=edge, zorder=4)
            middle = (x + width / 2, y + ROW / 2 - 1.5)
            font = style(9, "white" if chip.followed else GREY if dim else INK, mono=True)
            self.axes.text(*middle, label, ha="center", va="center", zorder=5, **font)
            spot = spot or (middle if chip.followed else None)
        self._more(total - len(placed), self.rows - 1)
        if not total:
            self.note("nothing")
        return spot

    def _place(self, chips: Sequence[Chip], rows: int) -> list[tuple[Chip, str, float, int]]:
        """Left to right and row by row, until the rows are full."""
        placed, x, row, room = [], 0.0, 0, self.width - 12
        for chip in chips:
            label = chip.label((room - 9) / LETTER)
            if x and x + _chip_width(label) > room:
                x, row = 0, row + 1
            if row >= rows:
                break
            placed.append((chip, label, self.x + 6 + x, row))
            x += _chip_width(label) + 4
        return placed

    def _more(self, hidden: int, row: int) -> None:
        if hidden:
            y = self.y + 34 + row * ROW
            self.axes.text(self.x + 8, y, f"+{hidden:,} more", va="center", **style(8.5, GREY))

    def _box(self, x: float, y: float, w: float, h: float, radius: float, **look: Any) -> None:
        shape = f"round,pad=0,rounding_size={radius}"
        self.axes.add_artist(FancyBboxPatch((x, y), w, h, boxstyle=shape, lw=0.8, **look))


def _chip_width(label: str) -> float:
    return width_of(label) * LETTER + 9


def tint(colour: str, strength: float) -> Any:
    """The colour mixed with white."""
    return tuple(1 - strength * (1 - part) for part in to_rgb(colour))


def ribbon(axes: Axes, start: Point, end: Point, pixels: float, colour: str, **look: Any) -> None:
    middle = (start[0] + end[0]) / 2
    points = [start, (middle, start[1]), (middle, end[1]), end]
    path = Path(points, [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4])
    axes.add_artist(PathPatch(path, fill=False, ec=colour, lw=pixels * 0.72, **look))
