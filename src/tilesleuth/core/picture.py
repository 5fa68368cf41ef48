"""Pictures made of boxes and words, which a notebook shows as SVG and an environment as pixels."""

from __future__ import annotations

import html
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.extras import need_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

PAPER, INK, MUTED, ACCENT, FAULT, FAINT = "#fffdf8", "#1d2326", "#575f64", "#14665a", "#b3300f", "#e4ddcc"
MARGIN = 12


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    outline: str | None


class _Words(NamedTuple):
    x: float
    y: float
    """Of their middle."""
    text: str
    size: int
    colour: str
    anchor: Literal["start", "middle", "end"]


@dataclass
class Picture:
    """A notebook shows it by itself. `save` writes it to a file."""

    width: int
    height: int
    _parts: list[_Box | _Words] = field(default_factory=list, repr=False)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, outline: str | None = None
    ) -> None:
        self._parts.append(_Box(x, y, width, height, fill, outline))

    def words(
        self,
        x: float,
        y: float,
        text: object,
        size: int = 13,
        colour: str = INK,
        anchor: Literal["start", "middle", "end"] = "start",
    ) -> None:
        self._parts.append(_Words(x, y, str(text), size, colour, anchor))

    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}" viewBox="0 0 {self.width} {self.height}"'
        lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">']
        for part in _Box(0, 0, self.width, self.height, PAPER, None), *self._parts:
            if isinstance(part, _Box):
                place = f'x="{part.x:g}" y="{part.y:g}" width="{part.width:g}" height="{part.height:g}"'
                lines.append(f'<rect {place} rx="3" fill="{part.fill}" stroke="{part.outline or "none"}"/>')
            else:
                style = f'font-size="{part.size}" fill="{part.colour}" text-anchor="{part.anchor}"'
                lines.append(
                    f'<text x="{part.x:g}" y="{part.y + 0.35 * part.size:g}" {style}>{html.escape(part.text)}</text>'
                )
        return "\n".join([*lines, "</svg>", ""])

    def _repr_svg_(self) -> str:
        return self.svg()

    def _image(self, width: int, height: int, scale: float) -> Image:
        with need_extra("plot", "A picture in pixels"):
            from PIL import Image, ImageDraw, ImageFont

        image = Image.new("RGB", (width, height), PAPER)
        draw = ImageDraw.Draw(image)
        fonts = {
            size: ImageFont.load_default(size * scale)
            for size in {part.size for part in self._parts if isinstance(part, _Words)}
        }
        for part in self._parts:
            x, y = part.x * scale, part.y * scale
            if isinstance(part, _Box):
                corners = x, y, x + part.width * scale, y + part.height * scale
                draw.rounded_rectangle(corners, 3 * scale, part.fill, part.outline, max(1, round(scale)))
            else:
                anchor = {"start": "lm", "middle": "mm", "end": "rm"}[part.anchor]
                draw.text((x, y), part.text, part.colour, fonts[part.size], anchor)
        return image

    def pixels(self, width: int, height: int) -> NDArray[np.uint8]:
        """An array of ``height`` by ``width`` by 3 bytes. The picture is made smaller if it would not fit."""
        import numpy as np

        return np.array(self._image(width, height, min(1, width / self.width, height / self.height)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an ``.svg`` or a ``.png`` file."""
        file = Path(path)
        if file.suffix.lower() == ".svg":
            file.write_text(self.svg(), encoding="utf-8")
        elif file.suffix.lower() == ".png":
            self._image(3 * self.width, 3 * self.height, 3).save(file)
        else:
            raise TilesleuthError(f"a picture is saved as .svg or .png, and {file.name} is neither")


class Pictured:
    """Something that a notebook shows as its `picture`."""

    __slots__ = ()

    def picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.picture().svg()


class Bar(NamedTuple):
    label: str
    share: float
    margin: float = 0.0
    note: str = ""


def bar_chart(title: str, bars: Sequence[Bar], most: int = 12) -> Picture:
    """The first bars, each from 0 to 100%, with any margin as a dark line."""
    left, length, step = 130, 240, 22
    picture = Picture(left + length + 170, 2 * MARGIN + step * (1 + min(len(bars), most + 1)))
    picture.words(MARGIN, MARGIN + 8, title, 14)
    for row, bar in enumerate(bars[:most], 1):
        top = MARGIN + step * row
        picture.words(left - 8, top + 8, bar.label, anchor="end")
        picture.box(left, top, length, 16, FAINT)
        picture.box(left, top, length * bar.share, 16, "#62b5a4")
        if bar.margin:
            low, high = max(0, bar.share - bar.margin), min(1, bar.share + bar.margin)
            picture.box(left + length * low, top + 7, length * (high - low), 2, INK)
        picture.words(left + length + 8, top + 8, f"{bar.share:.1%} {bar.note}".strip(), 12, MUTED)
    if len(bars) > most:
        picture.words(left, MARGIN + step * (most + 1) + 8, f"and {len(bars) - most} more", 12, MUTED)
    return picture
