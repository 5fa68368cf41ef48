"""The data that reasons are made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.davinci.tiles import Colour, Tile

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


@dataclass(frozen=True, slots=True)
class Reason:
    """docs/odds.md says what each kind means, and what its spots and tiles are."""

    kind: Kind
    spots: tuple[Spot, ...] = ()
    tiles: tuple[Tile, ...] = ()
    steps: tuple[Step, ...] = ()
    """What would follow from supposing the value, for ``starves`` and ``strands``."""

    def __str__(self) -> str:
        from tilesleuth.davinci.words import reason_text  # which imports this module

        return reason_text(self)


@dataclass(frozen=True, slots=True)
class Step:
    """One tile cannot have one value."""

    spot: Spot
    value: int
    reason: Reason
    depth: int = 0
    """0 for what a glance shows; otherwise one more than the deepest step that it needs."""
    needs: tuple[tuple[Spot, int], ...] = field(default=(), repr=False)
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
