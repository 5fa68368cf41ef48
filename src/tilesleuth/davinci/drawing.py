"""Rows of tiles, and their odds, as pictures and as plain text."""

from collections.abc import Mapping, Sequence

from tilesleuth.core.picture import ACCENT, FAINT, FAULT, INK, MARGIN, MUTED, PAPER, Picture
from tilesleuth.davinci.tiles import BLACK, JOKER, Colour, Row, Slot, Tile, value_text

_LEFT, _STEP, _ROW = 100, 42, 84


def _pool_text(pool: tuple[int, int]) -> str:
    return f"Pool: {pool[0]} black, {pool[1]} white"


def _draw_tile(picture: Picture, x: float, top: float, slot: Slot) -> None:
    """A tile that is face up lies flat, and so is shorter."""
    drop, (fill, ink) = 14 * slot.face_up, (INK, PAPER) if slot.colour == BLACK else ("#ffffff", INK)
    picture.box(x, top + drop, 36, 48 - drop, fill, MUTED)
    picture.words(
        x + 18,
        top + 24 + drop / 2,
        value_text(slot.value),
        20,
        MUTED if slot.value is None and slot.colour else ink,
        "middle",
    )
    if slot.misses and not slot.face_up:
        text = ",".join(map(value_text, slot.misses))
        picture.words(
            x + 18,
            top + 57,
            f"not {text}" if len(text) < 5 else text if len(text) < 9 else f"{len(slot.misses)} tried",
            10,
            FAULT,
            "middle",
        )


def table_picture(
    title: str,
    owners: Sequence[str],
    rows: Sequence[Row],
    hands: Sequence[Sequence[Tile]],
    pool: tuple[int, int],
) -> Picture:
    longest = max(len(row) + len(hand) + bool(hand) for row, hand in zip(rows, hands, strict=True))
    picture = Picture(max(520, _LEFT + _STEP * longest + MARGIN), 62 + _ROW * len(rows))
    picture.words(MARGIN, MARGIN + 8, title, 14)
    for seat, (row, hand) in enumerate(zip(rows, hands, strict=True)):
        top = 50 + _ROW * seat
        picture.words(MARGIN, top + 24, owners[seat], 14, ACCENT)
        for index, slot in enumerate(row):
            picture.words(_LEFT + _STEP * index + 18, top - 8, index + 1, 10, MUTED, "middle")
            _draw_tile(picture, _LEFT + _STEP * index, top, slot)
        for index, tile in enumerate(hand, len(row) + bool(row)):
            picture.words(_LEFT + _STEP * index + 18, top - 8, "in hand", 10, MUTED, "middle")
            _draw_tile(picture, _LEFT + _STEP * index, top, Slot(*tile))
    picture.words(
        MARGIN,
        picture.height - MARGIN - 6,
        f"{_pool_text(pool)}. Short tiles are face up. Missed guesses are in red.",
        12,
        MUTED,
    )
    return picture


def table_lines(
    owners: Sequence[str], rows: Sequence[Row], hands: Sequence[Sequence[Tile]], pool: tuple[int, int]
) -> list[str]:
    width = max(map(len, owners))
    lines = [" " * width + "".join(f"  {index + 1:<4}" for index in range(max(map(len, rows))))]
    for owner, row, hand in zip(owners, rows, hands, strict=True):
        notes = [f"in hand: {' '.join(map(str, hand))}"] if hand else []
        notes += [
            f"tile {index} is not {' or '.join(map(value_text, slot.misses))}"
            for index, slot in enumerate(row, 1)
            if slot.misses and not slot.face_up
        ]
        lines.append(
            owner.ljust(width)
            + "".join(f"  {slot!s:<4}" for slot in row)
            + (f"  ({'; '.join(notes)})" if notes else "")
        )
    return [line.rstrip() for line in lines if line.strip()] + [f"{_pool_text(pool)}. A * is face up."]


def odds_picture(tiles: Sequence[tuple[str, Colour, Mapping[int, float]]]) -> Picture:
    """A heat map in percent, with a line for each named tile."""
    values = sorted({value for _, _, odds in tiles for value in odds})
    left, cell = 130, 34
    picture = Picture(max(420, left + cell * len(values) + MARGIN), 2 * MARGIN + 24 * (len(tiles) + 2))
    if tiles:
        key = "Values that no hidden tile can have are left out." + " A dash is the joker." * (
            JOKER in values
        )
        picture.words(MARGIN, picture.height - MARGIN - 6, key, 12, MUTED)
    picture.words(MARGIN, MARGIN + 10, "Odds in %" if tiles else "No tile is hidden.", 14)
    for column, value in enumerate(values):
        picture.words(left + cell * column + 16, MARGIN + 10, value_text(value), 13, MUTED, "middle")
    for line, (name, colour, odds) in enumerate(tiles, 1):
        top = MARGIN + 24 * line
        picture.words(MARGIN, top + 11, f"{name}, {colour}")
        for column, value in enumerate(values):
            chance = odds.get(value, 0.0)
            shade = ["#d5ebe5", "#a4d5c9", "#62b5a4", ACCENT][
                sum(chance >= least for least in (0.1, 0.25, 0.5))
            ]
            picture.box(left + cell * column, top, 32, 22, shade if chance else FAINT)
            if chance:
                text = (
                    "<1" if chance < 0.005 else ">99" if 0.995 <= chance < 1 - 1e-9 else f"{100 * chance:.0f}"
                )
                picture.words(
                    left + cell * column + 16, top + 11, text, 12, PAPER if shade == ACCENT else INK, "middle"
                )
    return picture
