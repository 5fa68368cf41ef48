"""A proof of one tile's value that can be read by itself, as data and in English.

A chain of steps leaves out what a player sees at a glance. Here that is put back in: each tile is introduced with the
values that the order of its row allows, and each step rests only on the lines above it. It is for positions like a
puzzle's, with black left of white, no jokers, no misses and no tiles in hand.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from tilesleuth.core.seats import label
from tilesleuth.core.text import listing
from tilesleuth.davinci.solver.budget import Budget
from tilesleuth.davinci.solver.explanation import Explanation
from tilesleuth.davinci.solver.reasons import Reason, Spot, Step, reason_text, spot_name
from tilesleuth.davinci.solver.room import Room, Values
from tilesleuth.davinci.tiles import Colour, Tile, tile_name
from tilesleuth.davinci.view import View

_ROOM_KINDS = "room_left", "room_right"


@dataclass(frozen=True, slots=True)
class Unseen:
    """The numbers of a colour that are neither held nor face up."""

    colour: Colour
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Options:
    """Which of those numbers a tile can have, between the nearest face-up tiles on each side."""

    spot: Spot
    above: Tile | None
    below: Tile | None
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Places:
    """A tile is not in the pool, and the nearest face-up tiles let it stand only in these spots."""

    tile: Tile
    spots: tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Exclusion:
    """A tile has none of some values."""

    spot: Spot
    values: tuple[int, ...]
    reason: Reason
    left: tuple[int, ...] | None
    """The values that it can still have. ``None`` if no line has given its options."""
    supposing: tuple[Exclusion, ...] = ()
    """What would follow from the value, for the reasons ``starves`` and ``strands``."""

    @property
    def tie(self) -> int | None:
        """The value, if any, that is out only because of which of two equal numbers stands left."""
        if self.reason.kind not in _ROOM_KINDS:
            return None
        colour, value = self.reason.tiles[-1 if self.reason.kind == "room_left" else 0]
        return value if colour != self.spot.colour and value in self.values else None


Line: TypeAlias = Unseen | Options | Places | Exclusion
_Left: TypeAlias = dict[Spot, Values]


def walk_through(view: View, explanation: Explanation, goal: Spot) -> list[Line]:
    """The lines that leave one value for a tile that is certain."""
    left = {Spot(*tile[:3]): frozenset(view.rules.values) for tile in explanation.odds}
    for step in explanation.steps:
        if not step.depth:
            left[step.spot] -= {step.value}
    steps = [step for step in explanation.chain(goal.owner, goal.at) if step.depth]
    proof = _Proof(view, left, is_sweeping=True)
    if not proof.proves(steps, goal):  # A supposition met its contradiction sooner than its steps expect.
        proof = _Proof(view, left, is_sweeping=False)
    exclusions = proof.replay(proof.without_detours(steps, goal), dict(left))
    reasons = [exclusion.reason for exclusion in _flattened(exclusions)]
    spots = sorted({goal, *(spot for reason in reasons for spot in reason.spots)})
    homeless = sorted({r.tiles[0] for r in reasons if r.kind in ("only_place", "strands")})
    known = view.known_tiles()
    return [
        *(
            Unseen(colour, tuple(value for value in view.rules.values if Tile(colour, value) not in known))
            for colour in sorted({spot.colour for spot in spots})
        ),
        *(Options(spot, *_face_up_beside(view, spot), tuple(sorted(left[spot]))) for spot in spots),
        *(Places(tile, tuple(_homes(tile, left))) for tile in homeless),
        *_tidied(exclusions, spots),
    ]


class _Proof:
    """Checks steps against the values that the steps before them leave, and no others.

    If it ``is_sweeping``, a reason of room rules out every value that it can, as a reader would expect of it.
    """

    def __init__(self, view: View, start: _Left, is_sweeping: bool) -> None:
        self._start, self._is_sweeping = start, is_sweeping
        self._room = Room(view, list(start), Budget(is_strict=False))

    def proves(self, steps: Sequence[Step], goal: Spot) -> bool:
        self.replay(steps, left := dict(self._start))
        return len(left[goal]) == 1

    def without_detours(self, steps: Sequence[Step], goal: Spot) -> list[Step]:
        """Drop each step, also within a supposition, that the goal's last value follows without."""
        kept = list(steps)
        for index in reversed(range(len(kept))):
            if self.proves(fewer := kept[:index] + kept[index + 1 :], goal):
                kept = fewer
        left = dict(self._start)
        for index, step in enumerate(kept):
            for inner in reversed(step.reason.steps):
                others = tuple(other for other in kept[index].reason.steps if other is not inner)
                shorter = replace(step, reason=replace(step.reason, steps=others))
                if self._exclusion(shorter, left):
                    kept[index] = shorter
            self.replay([kept[index]], left)
        return kept

    def replay(self, steps: Iterable[Step], left: _Left) -> list[Exclusion]:
        """Apply to ``left`` those of the steps that follow from it."""
        found = []
        for step in steps:
            if step.value in left[step.spot] and (exclusion := self._exclusion(step, left)):
                left[step.spot] -= set(exclusion.values)
                found.append(exclusion)
        return found

    def _exclusion(self, step: Step, left: _Left) -> Exclusion | None:
        """The step as a line, if it follows. A reason of room gets the bounds that ``left`` gives."""
        spot, value, reason = step.spot, step.value, step.reason
        values, supposing = {value}, list[Exclusion]()
        if reason.kind in _ROOM_KINDS:
            squeezes = {
                s.value: s.reason for s in self._room.squeezes(spot, left) if s.reason.kind == reason.kind
            }
            follows, reason = value in squeezes, squeezes.get(value, reason)
            if self._is_sweeping:
                values |= {other for other, why in squeezes.items() if len(why.spots) <= len(reason.spots)}
        elif reason.kind in ("taken", "shared"):
            follows = all(left[other] <= {tile.value for tile in reason.tiles} for other in reason.spots)
        elif reason.kind == "only_place":
            follows = set(_homes(reason.tiles[0], left)) <= {spot}
        elif reason.kind in ("starves", "strands"):
            supposing = self.replay(reason.steps, then := {**left, spot: frozenset([value])})
            follows = not (then[reason.spots[0]] if reason.spots else _homes(reason.tiles[0], then))
        else:
            follows = True
        if not follows:
            return None
        rest = tuple(sorted(left[spot] - values))
        return Exclusion(spot, tuple(sorted(values)), replace(reason, steps=()), rest, tuple(supposing))


def _homes(tile: Tile, left: _Left) -> list[Spot]:
    return [spot for spot, values in left.items() if spot.colour == tile.colour and tile.value in values]


def _face_up_beside(view: View, spot: Spot) -> tuple[Tile | None, Tile | None]:
    row, at = view.rows[spot.owner], spot.at or 0
    lower, higher = ([slot.tile for slot in side if slot.face_up] for side in (row[:at], row[at:]))
    return lower[-1] if lower else None, higher[0] if higher else None


def _flattened(exclusions: Iterable[Exclusion]) -> Iterator[Exclusion]:
    for exclusion in exclusions:
        yield exclusion
        yield from exclusion.supposing


def _tidied(exclusions: Iterable[Exclusion], introduced: Sequence[Spot]) -> list[Exclusion]:
    """Join neighbouring lines that make one argument about one tile. Of two reasons of room, the wider serves both."""
    lines: list[Exclusion] = []
    for exclusion in exclusions:
        left = exclusion.left if exclusion.spot in introduced else None
        line = replace(exclusion, left=left, supposing=tuple(_tidied(exclusion.supposing, introduced)))
        if lines and _is_one_argument(last := lines[-1], line):
            reason = max(line.reason, last.reason, key=lambda reason: len(reason.spots))
            lines[-1] = replace(line, values=tuple(sorted(last.values + line.values)), reason=reason)
        else:
            lines.append(line)
    return lines


def _is_one_argument(first: Exclusion, second: Exclusion) -> bool:
    kind = first.reason.kind
    if first.spot != second.spot or kind != second.reason.kind or kind in ("starves", "strands"):
        return False
    return kind in _ROOM_KINDS or first.reason == second.reason


def rows_text(view: View, lines: Sequence[Line]) -> Iterator[str]:
    """The rows that some lines speak of, with the tiles found so far."""
    spots = [line.spot for line in lines if isinstance(line, Options)]
    spots += [spot for line in lines if isinstance(line, Places) for spot in line.spots]
    for owner in sorted({spot.owner for spot in spots}):
        yield f"{label(owner)}'s row so far: {' '.join(str(slot.tile) for slot in view.rows[owner])}"


def lines_text(lines: Iterable[Line]) -> Iterator[str]:
    """The lines as English sentences. Those within a supposition are indented."""
    for line in lines:
        match line:
            case Unseen(colour, values):
                yield f"The {colour} numbers not yet found: {listing(values)}."
            case Options(spot, above, below, values):
                yield f"{spot_name(spot)} is {spot.colour}{_between(above, below)}, so it is {listing(values, 'or')}."
            case Places(tile, spots):
                yield (
                    f"The pool has no {tile.colour} tile, so {tile_name(tile)} is in a row. "
                    f"The tiles found so far let it be only {listing(map(spot_name, spots), 'or')}."
                )
            case Exclusion():
                yield from _exclusion_text(line)


def _between(above: Tile | None, below: Tile | None) -> str:
    if above and below:
        return f" and stands between {tile_name(above)} and {tile_name(below)}"
    if bound := above or below:
        return f" and stands to the {'right' if above else 'left'} of {tile_name(bound)}"
    return ""


def _exclusion_text(line: Exclusion) -> Iterator[str]:
    name, values = spot_name(line.spot), listing(line.values, "or")
    if line.reason.kind in ("starves", "strands"):
        yield f"Suppose that {name} is {values}. Then:"
        yield from (f"  {text}" for text in lines_text(line.supposing))
    rest = f" That leaves {listing(line.left, 'or')}." if line.left else ""
    tie = "" if line.tie is None else f" Of the two {line.tie}s, the black one stands left."
    yield f"{name} is not {values}: {reason_text(line.reason)}.{tie}{rest}"
