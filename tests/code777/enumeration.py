"""The odds by plain enumeration: every history of one's own racks, with the chance of each deal.

It shares only the cards with the solver.
"""

from collections import Counter, defaultdict
from math import comb, prod

from tilesleuth.code777 import RACKS, Answered, Called, Dealt, Shuffled, Staked, card
from tilesleuth.code777.tiles import SUPPLY


def fits(event, racks, seat, rules):
    """Whether an event could have happened with these racks."""
    numbers = [tile.number for tile in racks[seat]]
    if isinstance(event, Answered):
        asked = (
            [racks[event.seat]] if event.card > 23 else racks[: event.answerer] + racks[event.answerer + 1 :]
        )
        return card(event.card, rules).answer(asked) == event.answer
    if isinstance(event, Staked) and event.seat == seat:
        return (event.number in numbers) == event.right
    if isinstance(event, Called) and event.seat == seat:
        return (
            racks[seat] == event.tiles
            if event.right
            else list(event.call.code) not in (numbers, list(racks[seat]))
        )
    return True


def worlds(view, limit=10**9):
    """The probability of each (own rack, tiles of own racks that are out of play). None if there are too many."""
    racks, out = [()] * len(view.racks), []
    found = {((), ()): 1.0}
    for event in view.events:
        later = defaultdict(float)
        if len(found) * (251 if isinstance(event, Dealt) and not event.tiles else 1) > limit:
            return None
        for (own, gone), weight in found.items():
            if isinstance(event, Dealt):
                pile = Counter(SUPPLY)
                pile.subtract([*own, *gone, *out, *(tile for rack in racks for tile in rack)])
                for rack in [event.tiles] if event.tiles else RACKS:
                    chance = prod(comb(pile[t], rack.count(t)) for t in set(rack)) / comb(pile.total(), 3)
                    if chance:
                        later[(own, gone) if event.tiles else (rack, tuple(sorted(own + gone)))] += (
                            weight * chance
                        )
            elif isinstance(event, Shuffled):
                later[own, ()] += weight
            elif fits(event, [*racks[: view.seat], own, *racks[view.seat + 1 :]], view.seat, view.rules):
                later[own, gone] += weight
        found = later
        if isinstance(event, Shuffled):
            out = []
        elif isinstance(event, Dealt) and event.tiles:
            out += racks[event.rack]
            racks[event.rack] = event.tiles
    total = sum(found.values())
    return {world: weight / total for world, weight in found.items()}


def odds(worlds):
    racks = defaultdict(float)
    for (rack, _), chance in worlds.items():
        racks[rack] += chance
    return dict(racks)
