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
    no_joker: bool = False
    """For ``room_left`` and ``room_right``: the set has jokers, but none of the spots can hold one."""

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


def spots_name(spots: Sequence[Spot]) -> str:
    """Several tiles of one row are named together: ``P2's tiles 3 and 4``."""
    places = [spot.at + 1 for spot in spots if spot.at is not None and spot.owner == spots[0].owner]
    if len(places) == len(spots) > 1:
        return f"{label(spots[0].owner)}'s tiles {listing(places)}"
    return listing(map(spot_name, spots))


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    spots, tiles = spots_name(reason.spots), listing(map(tile_name, reason.tiles))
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
    """With a joker among the spots, only their nearest number has a bound, since the joker could stand elsewhere."""
    is_left = reason.kind == "room_left"
    side, bound, nearest = ("right", "at least", "highest") if is_left else ("left", "at most", "lowest")
    start = f"it stands to the {side} of {spots_name(reason.spots)}"
    numbers = [tile_name(tile) for tile in reason.tiles if tile.value != JOKER]
    if jokers := [spot for spot, tile in zip(reason.spots, reason.tiles, strict=True) if tile.value == JOKER]:
        allowance = f"even with {'a joker' if len(jokers) == 1 else 'jokers'} as {spots_name(jokers)}"
        return f"{start}, whose {nearest} number is {bound} {numbers[-1 if is_left else 0]}, {allowance}"
    if len(numbers) == 1:
        return f"{start}, which {'cannot be a joker and ' * reason.no_joker}is {bound} {numbers[0]}"
    return f"{start}, which {'cannot be jokers and ' * reason.no_joker}are {bound} {listing(numbers)}, in that order"


def steps_text(steps: Iterable[Step], subject: Spot | None, indent: str = "") -> Iterator[str]:
    """One line for all the values of a tile that fall to the same argument."""
    groups: dict[tuple[Spot, str, tuple[Step, ...]], list[int]] = {}
    for step in steps:
        groups.setdefault((step.spot, reason_text(step.reason), step.reason.steps), []).append(step.value)
    for (spot, reason, consequences), values in groups.items():
        who = "" if spot == subject else f"{spot_name(spot)} is "
        yield f"{indent}{who}not {', '.join(map(value_name, sorted(values)))}: {reason}"
        yield from steps_text(consequences, None, indent + "  then ")
