"""What an answer proves about a seat's own rack, as data and in English.

The seat sees every rack that the answer is about, except its own. So it can take their share out of the answer, and
what remains is a statement about its own rack alone. That statement is true of exactly the racks that fit the answer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.code777.cards import Card, Side, card
from tilesleuth.code777.events import Answered
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import NUMBERS, SUPPLY, Colour, Rack, Tile, rack_name, tile_name
from tilesleuth.core.seats import label
from tilesleuth.core.text import listing, plural

Group: TypeAlias = Tile | Colour | int
"""All the tiles of one kind, of one colour or of one number."""

TraitName: TypeAlias = Literal[
    "sum_18_up",
    "sum_12_down",
    "sum_12_up",
    "two_colours",
    "three_colours",
    "one_parity",
    "identical",
    "consecutive",
    "odd",
    "above_5",
]
Counted: TypeAlias = Literal["colours", "triples", "numbers", "singles"]

_TRAITS: dict[int, TraitName] = {
    1: "sum_18_up",
    2: "sum_12_down",
    3: "two_colours",
    4: "three_colours",
    5: "one_parity",
    6: "identical",
    7: "consecutive",
    24: "odd",
    25: "above_5",
}
_COUNTS: dict[int, tuple[Counted, tuple[Group, ...], int]] = {
    8: ("colours", tuple(Colour), 1),
    9: ("triples", tuple(Colour), 3),
    10: ("numbers", tuple(NUMBERS), 1),
    11: ("singles", tuple(tile for tile, count in SUPPLY.items() if count == 1), 1),
}
"""For each card that counts groups: what it counts, the groups, and how many tiles make a group count."""


class SharedRack(NamedTuple):
    """A rack that both the seat and the answerer saw, with the tiles that it had then."""

    rack: int
    tiles: Rack


@dataclass(frozen=True, slots=True)
class Trait:
    """The rack has a trait, or lacks it."""

    shared: tuple[SharedRack, ...]
    trait: TraitName
    holds: bool
    having: tuple[int, ...]
    """The shared racks that have it."""


@dataclass(frozen=True, slots=True)
class Count:
    """The rack meets exactly ``count`` of the ``needs``."""

    shared: tuple[SharedRack, ...]
    counted: Counted
    reached: tuple[Group, ...]
    """The groups of which the shared racks have enough tiles by themselves."""
    needs: tuple[tuple[Group, int], ...]
    """The groups that the rack can add, each with the fewest tiles of it that the rack must hold to make it count."""
    count: int


@dataclass(frozen=True, slots=True)
class Lead:
    """The rack's tiles of the side ``ahead``, less those of the side ``behind``, are at least ``lead``."""

    shared: tuple[SharedRack, ...]
    ahead: Side
    behind: Side
    side: Literal["first", "second"]
    """Which of the card's sides is ``ahead``."""
    seen: tuple[int, int]
    """How many tiles of those two sides the shared racks have."""
    lead: int
    exact: bool
    """Whether they are exactly ``lead``, which is then not negative."""


Inference: TypeAlias = Trait | Count | Lead


def groups_of(tile: Tile) -> tuple[Group, ...]:
    return tile, tile.colour, tile.number


def infer(event: Answered, racks: Sequence[Rack | None], seat: int, rules: Rules) -> Inference:
    """What an answer proves about the rack of ``seat``, given the racks as they stood. It must rule out some rack."""
    question = card(event.card, rules)
    subjects = question.subjects(len(racks), event.seat, event.answerer)
    shared = tuple(SharedRack(rack, racks[rack] or ()) for rack in subjects if rack != seat)
    if question.sides:
        return _lead(question, event, shared)
    if event.card in _COUNTS:
        return _count(event, shared)
    having = tuple(rack for rack, tiles in shared if question.tallies[tiles][0])
    trait = "sum_12_up" if event.card == 2 and rules.card2 == "more" else _TRAITS[event.card]
    return Trait(shared, trait, event.answer in ("yes", len(having) + 1), having)


def _lead(question: Card, event: Answered, shared: tuple[SharedRack, ...]) -> Lead:
    seen = {side: sum(tile in side.tiles for _, tiles in shared for tile in tiles) for side in question.sides}
    exact = event.answer == "equal"
    if exact:
        ahead, behind = sorted(question.sides, key=seen.__getitem__)
    else:
        ahead, behind = question.sides if event.answer == "first" else question.sides[::-1]
    lead = seen[behind] - seen[ahead] + (0 if exact else 1)
    side: Literal["first", "second"] = "first" if ahead == question.sides[0] else "second"
    return Lead(shared, ahead, behind, side, (seen[ahead], seen[behind]), lead, exact)


def _count(event: Answered, shared: tuple[SharedRack, ...]) -> Count:
    assert isinstance(event.answer, int)
    counted, groups, enough = _COUNTS[event.card]
    seen = Counter(group for _, tiles in shared for tile in tiles for group in groups_of(tile))
    reached = tuple(group for group in groups if seen[group] >= enough)
    # A card that counts single tiles counts every copy, so the rack's share does not depend on the others'.
    counting = [group for group in groups if group not in reached or counted == "singles"]
    needs = [(group, max(1, enough - seen[group])) for group in counting]
    needs.sort(key=lambda need: need[1])
    total = len(groups) - event.answer if counted == "numbers" else event.answer  # That card counts the rest.
    return Count(shared, counted, reached, tuple(needs), total - len(reached))


_TRAIT_TEXTS: dict[TraitName, tuple[str, str]] = {
    "sum_18_up": ("your rack adds up to 17 or less", "your rack adds up to 18 or more"),
    "sum_12_down": ("your rack adds up to 13 or more", "your rack adds up to 12 or less"),
    "sum_12_up": ("your rack adds up to 11 or less", "your rack adds up to 12 or more"),
    "two_colours": ("you hold no number in two colours", "you hold a 5, a 6 or a 7 in two colours"),
    "three_colours": ("at least two of your tiles share a colour", "your tiles have three different colours"),
    "one_parity": ("you hold both odd and even numbers", "your numbers are all even or all odd"),
    "identical": ("no two of your tiles are identical", "at least two of your tiles are identical"),
    "consecutive": ("your three numbers are not consecutive", "your three numbers are consecutive"),
    "odd": ("you hold only 2s, 4s and 6s", "you hold a 1, a 3, a 5 or a 7"),
    "above_5": ("you hold no 6 and no 7", "you hold a 6 or a 7"),
}
"""What it is to lack each trait, and to have it."""


def conclusion_text(inference: Inference) -> str:
    """A clause about "you" or "your rack", which can follow "so"."""
    if isinstance(inference, Trait):
        return _TRAIT_TEXTS[inference.trait][inference.holds]
    return _lead_text(inference) if isinstance(inference, Lead) else _count_text(inference)


def _lead_text(inference: Lead) -> str:
    ahead, behind, lead = inference.ahead.name, inference.behind.name, inference.lead
    if lead < 0:
        return f"your {behind} outnumber your {ahead} by at most {-lead}, if at all"
    if lead == 0 and inference.exact:
        return f"you hold as many {ahead} as {behind} (perhaps none)"
    if lead == 0:
        return f"you hold at least as many {ahead} as {behind}"
    if lead == 1 and not inference.exact:
        return f"you hold more {ahead} than {behind}"
    return f"your {ahead} outnumber your {behind} by {'exactly' if inference.exact else 'at least'} {lead}"


def _count_text(inference: Count) -> str:
    needs, count = inference.needs, inference.count
    if count == 0:
        return "you hold " + listing(
            f"no {group_name(group)}" if need == 1 else f"at most {plural(need - 1, group_name(group))}"
            for group, need in needs
        )
    if inference.counted == "triples":
        counts = listing(plural(need, group_name(group)) for group, need in needs)
        return f"your rack reaches exactly {count} of these counts: {counts}"
    if count == len(needs):
        return f"you hold {listing(f'a {group_name(group)}' for group, _ in needs)}"
    names = _names([group for group, _ in needs])
    if inference.counted == "singles":
        return f"you hold exactly {count} of the tiles {names}"
    return f"you hold exactly {count} of the {inference.counted} {names} (repeats count once)"


def group_name(group: Group) -> str:
    """The name of one tile of a group: ``blue 7``, ``blue tile`` or ``7``."""
    if isinstance(group, Tile):
        return tile_name(group)
    return f"{group} tile" if isinstance(group, Colour) else str(group)


def _names(groups: Sequence[Group]) -> str:
    return listing(tile_name(group) if isinstance(group, Tile) else group for group in groups)


def evidence_lines(inference: Inference, answerer: int) -> list[str]:
    """Sentences on the shared racks and their share of an answer. It must be about more than one rack."""
    racks = [f"{label(rack)}'s ({rack_name(tiles)})" for rack, tiles in inference.shared]
    return [f"Besides your rack, {label(answerer)} sees {listing(racks)}.", _share_text(inference)]


def _share_text(inference: Inference) -> str:
    if isinstance(inference, Trait):
        whose = listing(f"{label(rack)}'s" for rack in inference.having)
        because = f", because of {whose}" if whose else ""
        return f"Without your rack the answer would be {len(inference.having)}{because}."
    if isinstance(inference, Lead):
        ahead, behind = inference.seen
        return f"Those racks hold {ahead} of the {inference.ahead.name} and {behind} of the {inference.behind.name}."
    groups = [group for group, _ in inference.needs] if inference.counted == "numbers" else inference.reached
    share = {
        "colours": f"show {plural(len(groups), 'colour')}",
        "triples": f"show {plural(len(groups), 'colour')} at least three times",
        "numbers": f"lack {plural(len(groups), 'number')}",
        "singles": f"hold {len(groups)} of these tiles",
    }[inference.counted]
    return f"Those racks {share}{f': {_names(groups)}' if groups else ''}."
