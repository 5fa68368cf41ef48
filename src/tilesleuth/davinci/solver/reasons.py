"""The reasons why a tile cannot have a value, as data and in English."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.core.seats import label
from tilesleuth.core.text import listing
from tilesleuth.davinci.tiles import JOKER, Colour, Tile, tile_name, value_name

Kind: TypeAlias = Literal[
    "held",
    "face_up",
    "missed",
    "opening_joker",
    "above",
    "below",
    "room_left",
    "room_right",
    "taken",
    "shared",
    "only_place",
    "starves",
    "strands",
    "no_deal",
]


class Spot(NamedTuple):
    """Where a tile is: at an index of a row, or with ``None`` in hand."""

    owner: int
    at: int | None
    colour: Colour


Fact: TypeAlias = tuple[Spot, int]
"""That the tile in a spot does not have a value."""


@dataclass(frozen=True, slots=True)
class Reason:
    """docs/odds.md says what each kind means, and what its spots and tiles are."""

    kind: Kind
    spots: tuple[Spot, ...] = ()
    tiles: tuple[Tile, ...] = ()
    steps: tuple[Step, ...] = ()
    """What would follow from supposing the value, for ``starves`` and ``strands``."""

    def __str__(self) -> str:
        return reason_text(self)


@dataclass(frozen=True, slots=True)
class Step:
    """One tile cannot have one value."""

    spot: Spot
    value: int
    reason: Reason
    depth: int = 0
    """0 if it follows from what is in sight; otherwise one more than the deepest step that it needs."""
    needs: tuple[Fact, ...] = field(default=(), repr=False)
    """The spots and values of the earlier steps that it rests on."""


def groundwork(goals: Iterable[Step], steps: Sequence[Step]) -> list[Step]:
    """Those of ``steps`` that are goals or that goals rest on, in order."""
    wanted = {(step.spot, step.value) for step in goals}
    found = []
    for step in reversed(steps):
        if (step.spot, step.value) in wanted:
            wanted.update(step.needs)
            found.append(step)
    return found[::-1]


def spot_name(spot: Spot) -> str:
    if spot.at is None:
        return f"the {spot.colour} tile in {label(spot.owner)}'s hand"
    return f"{label(spot.owner)}'s tile {spot.at + 1}"


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    spots, tiles = listing(map(spot_name, reason.spots)), listing(map(tile_name, reason.tiles))
    match reason.kind:
        case "held":
            return "you hold it"
        case "face_up":
            return "it has been found elsewhere"
        case "missed":
            return "it was tried here and missed"
        case "opening_joker":
            return "no opening tile is a joker"
        case "above":
            return f"it cannot stand to the right of {tiles}"
        case "below":
            return f"it cannot stand to the left of {tiles}"
        case "room_left" | "room_right":
            return _room_text(reason)
        case "taken":
            return f"{spots} must be {tiles}"
        case "shared":
            return f"{spots} need {tiles} between them"
        case "only_place":
            return f"{tiles} is not in the pool, and fits nowhere else"
        case "starves":
            return f"that would leave no value for {spots}"
        case "strands":
            return f"that would leave no place for {tiles}, which is not in the pool"
    return "no deal of the other tiles fits with it"


def _room_text(reason: Reason) -> str:
    side, way = ("left", "up") if reason.kind == "room_left" else ("right", "down")
    numbers = [tile for tile in reason.tiles if tile.value != JOKER]
    edge = tile_name(numbers[-1] if side == "left" else numbers[0])
    if len(reason.spots) == 1:
        return (
            f"the hidden tile to its {side} can be no {'lower' if side == 'left' else 'higher'} than {edge}"
        )
    jokers = ", even with a joker among them" if len(numbers) < len(reason.tiles) else ""
    return f"the {len(reason.spots)} hidden tiles to its {side} need room {way} to {edge}{jokers}"


def steps_text(steps: Iterable[Step], subject: Spot | None, indent: str = "") -> Iterator[str]:
    """One line for all the values of a tile that fall to the same argument."""
    groups: dict[tuple[Spot, str, tuple[Step, ...]], list[int]] = {}
    for step in steps:
        groups.setdefault((step.spot, reason_text(step.reason), step.reason.steps), []).append(step.value)
    for (spot, reason, consequences), values in groups.items():
        who = "" if spot == subject else f"{spot_name(spot)} is "
        yield f"{indent}{who}not {', '.join(map(value_name, sorted(values)))}: {reason}"
        yield from steps_text(consequences, None, indent + "  then ")
