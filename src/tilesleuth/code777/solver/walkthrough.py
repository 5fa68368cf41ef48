"""A worked solution for a rack that only the tiles in sight and some answers bear on, as data and in English."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tilesleuth.code777.events import Answered
from tilesleuth.code777.solver.clues import clues, codes_of, members, racks_from, racks_where
from tilesleuth.code777.solver.inferences import (
    Group,
    Inference,
    conclusion_text,
    evidence_lines,
    group_name,
    groups_of,
    infer,
)
from tilesleuth.code777.tiles import NUMBERS, SUPPLY, Code, Colour, Rack, Tile, spell, tile_name
from tilesleuth.code777.view import View
from tilesleuth.core.text import listing, plural

MOST_LISTED = 20
"""Once no more racks than this are left, a solution lists them, and goes on by striking some out."""

_GROUPS: tuple[Group, ...] = (*SUPPLY, *Colour, *NUMBERS)


class Corollary(NamedTuple):
    """What a step says about single tiles, given the tiles in sight and at most one earlier step."""

    using: int | None
    """The index of that earlier step."""
    holds: tuple[Group, ...]
    """The rack has at least one tile of each of these groups."""
    lacks: tuple[Tile, ...]


class AnswerStep(NamedTuple):
    """A step that uses one answer."""

    at: int
    event: Answered
    inference: Inference
    corollaries: list[Corollary]
    """Empty once the racks are listed."""
    struck: list[Rack]
    """The racks that it strikes from the list of the step before. Empty if that step had no list."""
    ruled_out: list[Code]
    """The codes that were possible before this step, and are not after it."""
    racks: list[Rack]
    """The racks that are left. Empty if there are too many to list."""
    codes: list[Code]
    """The codes that are left."""


def walk_through(view: View) -> list[AnswerStep]:
    """A step for each answer. Each takes the answer that leaves the fewest racks."""
    left = in_stock = racks_from(view.unseen_tiles())
    unused, steps, allowed = clues(view), list[AnswerStep](), list[int]()
    known: set[Group] = {tile for tile in SUPPLY if not in_stock & _with_any(tile)}
    assert isinstance(view.seat, int)
    while unused:
        clue = min(unused, key=lambda clue: (left & clue.allows).bit_count())
        assert isinstance(clue.event, Answered)
        unused.remove(clue)
        before, left = left, left & clue.allows
        was_listed = bool(steps and steps[-1].racks)
        steps.append(
            AnswerStep(
                clue.at,
                clue.event,
                infer(clue.event, clue.racks, view.seat, view.rules),
                corollaries=[] if was_listed else list(_corollaries(in_stock & clue.allows, allowed, known)),
                struck=list(members(before & ~left)) if was_listed else [],
                ruled_out=sorted(set(codes_of(before)) - set(codes_of(left))),
                racks=list(members(left)) if left.bit_count() <= MOST_LISTED else [],
                codes=codes_of(left),
            )
        )
        allowed.append(clue.allows)
    return steps


@cache
def _with_any(group: Group) -> int:
    """The set of racks that have a tile of a group."""
    return racks_where(lambda rack: any(group in groups_of(tile) for tile in rack))


def _corollaries(racks: int, earlier: Sequence[int], known: set[Group]) -> Iterator[Corollary]:
    """What is new about some racks, alone and then with each earlier set. It adds what it settles to ``known``."""
    for using, allows in (None, racks), *enumerate(earlier):
        left, holds = racks & allows, []
        for group in _GROUPS:
            if group not in known and not left & ~_with_any(group):
                holds.append(group)
                known.update(groups_of(group) if isinstance(group, Tile) else [group])
        lacks = [tile for tile in SUPPLY if tile not in known and not left & _with_any(tile)]
        known.update(lacks)
        if holds or lacks:
            yield Corollary(using, tuple(holds), tuple(lacks))


def stock_lines(view: View) -> list[str]:
    """The start of a solution in English: what the tiles in sight leave."""
    stock = view.unseen_tiles()
    spare = listing(plural(count, tile_name(tile)) for tile, count in stock.items() if count)
    return [
        f"Your three tiles are among those that you cannot see: {spare}.",
        f"They can make {plural(len(codes_of(racks_from(stock))), 'code')}.",
    ]


def step_lines(step: AnswerStep) -> Iterator[str]:
    """What follows from a step's answer, in English. The start of a solution is step 1."""
    yield from evidence_lines(step.inference, step.event.answerer)
    out = f", which rules out {listing(map(spell, step.ruled_out))}" if step.struck and step.ruled_out else ""
    yield f"So {conclusion_text(step.inference)}{out}."
    yield from map(_corollary_text, step.corollaries)
    if step.struck:
        yield "These racks do not fit:"
        yield from _rack_lines(step.struck)
    if step.racks:
        yield "That leaves:" if step.struck else "Only these racks fit all the steps so far:"
        yield from _rack_lines(step.racks)
    if len(step.codes) == 1:
        yield f"So your code is {spell(step.codes[0])}."
    elif not step.racks:
        yield f"That leaves {len(step.codes)} codes."


def _rack_lines(racks: Sequence[Rack]) -> Iterator[str]:
    return (f"  {', '.join(map(tile_name, rack))}" for rack in racks)


def _corollary_text(corollary: Corollary) -> str:
    parts = [f"a {group_name(group)}" for group in corollary.holds]
    if corollary.lacks:
        parts.append(f"no {listing(map(tile_name, corollary.lacks), 'or')}")
    start = "With step 1" if corollary.using is None else f"With steps 1 and {corollary.using + 2}"
    return f"{start}, that means you hold {listing(parts)}."
