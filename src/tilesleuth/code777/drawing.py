"""Racks of tiles as pictures and as plain text."""

from collections.abc import Sequence

from tilesleuth.code777.tiles import Rack, spell
from tilesleuth.core.picture import ACCENT, FAINT, INK, MARGIN, MUTED, PAPER, Picture

_FILLS = {
    "green": "#1f7a3d",
    "yellow": "#f5cf3a",
    "black": "#1d2326",
    "brown": "#7a4a21",
    "red": "#c62828",
    "pink": "#f7a8c9",
    "blue": "#1f57c3",
}
_LEFT, _STEP, _ROW, _LINE = 130, 50, 56, 18


def table_picture(
    title: str, owners: Sequence[str], racks: Sequence[Rack | None], notes: Sequence[str]
) -> Picture:
    """Each tile also has its colour's name, for print in grey."""
    bottom = 38 + _ROW * len(racks)
    picture = Picture(max(520, 2 * MARGIN + 7 * max(map(len, notes))), bottom + _LINE * len(notes) + MARGIN)
    picture.words(MARGIN, MARGIN + 8, title, 14)
    for index, (owner, rack) in enumerate(zip(owners, racks, strict=True)):
        top = 38 + _ROW * index
        picture.words(MARGIN, top + 24, owner, 14, ACCENT)
        for column, tile in enumerate(rack or (None, None, None)):
            left = _LEFT + _STEP * column
            picture.box(left, top, 44, 48, _FILLS[tile.colour] if tile else FAINT, MUTED)
            ink = INK if tile is None or tile.colour in ("yellow", "pink") else PAPER
            picture.words(
                left + 22, top + (19 if tile else 24), tile.number if tile else "?", 22, ink, "middle"
            )
            if tile:
                picture.words(left + 22, top + 39, tile.colour, 10, ink, "middle")
    for line, note in enumerate(notes):
        picture.words(MARGIN, bottom + 8 + _LINE * line, note, 12, MUTED)
    return picture


def table_lines(owners: Sequence[str], racks: Sequence[Rack | None], notes: Sequence[str]) -> list[str]:
    width = max(map(len, owners))
    return [*(f"{owner:{width}}  {spell(rack)}" for owner, rack in zip(owners, racks, strict=True)), *notes]
