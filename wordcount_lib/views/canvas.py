"""What all the pictures share: a figure with alt text, fonts and colours."""

import base64
import html
import io
import warnings
from typing import Any
from unicodedata import east_asian_width

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .fonts import family

INK, GREY, RULE = "#1d2733", "#5f6b7a", "#d5dbe3"
COLOURS = ("#1f6fb2", "#c8561a", "#12806a", "#9a4d9e", "#8a6d00", "#b8324f", "#3f51b5", "#55702a")


class Chart(Figure):
    """A matplotlib figure, sized in pixels, that shows itself in a notebook with its alt text."""

    def __init__(self, width: float, height: float, alt: str) -> None:
        super().__init__(figsize=(width / 100, height / 100), dpi=100, facecolor="white")
        FigureCanvasAgg(self)
        self.alt = alt

    def _png(self) -> bytes:
        """In 256 colours, which looks the same at a third of the size."""
        drawn, small = io.BytesIO(), io.BytesIO()
        with warnings.catch_warnings():  # a missing glyph shows as a box, which says as much
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            self.savefig(drawn, format="tiff", dpi=140)
        picture = Image.open(drawn).convert("RGB")
        picture.quantize(256, Image.Quantize.MEDIANCUT).save(small, "png")
        return small.getvalue()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        png = base64.b64encode(self._png()).decode()
        # JupyterLab gives a plain PNG output no alt text, so it gets an <img> as well.
        image = (
            f'<img alt="{html.escape(self.alt)}" width="{self.get_figwidth() * 100:.0f}" '
            f'style="max-width: 100%" src="data:image/png;base64,{png}">'
        )
        return {"text/html": image, "image/png": png, "text/plain": self.alt}

    def to_html(self) -> str:
        return self._repr_mimebundle_()["text/html"]


def style(size: float, colour: str = INK, mono: bool = False, bold: bool = False) -> dict[str, Any]:
    """Options that draw any text as it is: `$` is no formula, and Chinese has a font."""
    fonts = family("mono" if mono else "bold" if bold else "sans")
    return {"fontsize": size, "color": colour, "fontfamily": fonts, "parse_math": False}


def legend(axes: Axes, **place: Any) -> None:
    axes.legend(frameon=False, prop={"family": family("sans"), "size": 12}, **place)


def width_of(text: str) -> float:
    """In Latin letters."""
    return sum(1.7 if east_asian_width(character) in "WF" else 1 for character in text)


def shorten(word: object, most: float) -> str:
    """One printable line, at most this many letters wide.

    >>> shorten("internationalization", 8), shorten("", 8)
    ('interna…', '""')
    """
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(word)[:200])
    if width_of(text) <= most:
        return text if text.strip() else f'"{text}"'
    while text and width_of(text) > most - 1:
        text = text[:-1]
    return text + "…"
