"""Checking a reason as a proof: by brute force, from the view and the steps before it alone."""

import re
from itertools import product

from tests.davinci.enumeration import is_sorted
from tilesleuth import davinci
from tilesleuth.davinci import JOKER, Tile
from tilesleuth.davinci.solver.reasons import reason_text
from tilesleuth.davinci.tiles import Colour


def check_proof(view, steps, left):
    for step in steps:
        assert holds(view, step, left), (step, reason_text(step.reason))
        left[step.spot].remove(step.value)


def holds(view, step, left):
    spot, reason, tie = step.spot, step.reason, view.rules.tie
    tile, row = Tile(spot.colour, step.value), view.rows[spot.owner]
    match reason.kind:
        case "held":
            return tile in [slot.tile for slot in view.rows[view.seat]] + list(view.hands[view.seat])
        case "face_up":
            slot = view.rows[reason.spots[0].owner][reason.spots[0].at]
            return slot.face_up and slot.tile == tile
        case "missed":
            return step.value in row[spot.at].misses
        case "opening_joker":
            turn = view.turn if spot.at is None else row[spot.at].turn
            return step.value == JOKER and turn == 0 and not view.rules.opening_jokers
        case "above" | "below":
            (other,), (bound,) = reason.spots, reason.tiles
            pair = [bound, tile] if reason.kind == "above" else [tile, bound]
            placed = other.owner == spot.owner and (other.at < spot.at) == (reason.kind == "above")
            return placed and row[other.at].tile == bound and (bound == tile or not is_sorted(pair, tie))
        case "room_left" | "room_right":
            return no_room(view, step, left)
        case "taken" | "shared":
            wanted = {Tile(other.colour, value) for other in reason.spots for value in left[other]}
            enough = len(set(reason.spots) - {spot}) == len(reason.tiles)
            return enough and wanted <= set(reason.tiles) and tile in reason.tiles
        case "only_place":
            return reason.tiles[0] != tile and homes(view, reason.tiles[0], left) <= {spot}
        case "starves" | "strands":
            supposed = {
                other: {step.value} if other == spot else set(values) for other, values in left.items()
            }
            check_proof(view, reason.steps, supposed)
            return not (supposed[reason.spots[0]] if reason.spots else homes(view, reason.tiles[0], supposed))
    return step.value not in davinci.odds(view)[spot.owner, spot.at]


def homes(view, tile, left):
    assert view.pool[tile.colour] == 0
    assert tile not in view.known_tiles()
    return {spot for spot, values in left.items() if spot.colour == tile.colour and tile.value in values}


def no_room(view, step, left):
    """The tiles named are the least that those spots need, and even they leave no room."""
    spot, reason, tie = step.spot, step.reason, view.rules.tie
    sign = 1 if reason.kind == "room_left" else -1
    assert all(other.owner == spot.owner and sign * other.at < sign * spot.at for other in reason.spots)
    assert sorted(reason.spots) == list(reason.spots)

    def fits(tiles):
        return len(set(tiles)) == len(tiles) and is_sorted(tiles, tie)

    def reach(tiles):
        return max((sign * tile.value for tile in tiles if tile.value != JOKER), default=-99)

    fillings = [()]
    for other in reason.spots:
        longer = product(fillings, left[other])
        fillings = [tiles for start, value in longer if fits(tiles := (*start, Tile(other.colour, value)))]
    tile = Tile(spot.colour, step.value)
    no_fit = not any(fits((*tiles, tile) if sign == 1 else (tile, *tiles)) for tiles in fillings)
    is_least = all(reach(tiles) >= reach(reason.tiles) for tiles in fillings)
    return no_fit and is_least and says_only_what_holds(view, reason, fillings)


def says_only_what_holds(view, reason, fillings):
    """Whether a reason of room, read as English, is true of every way to fill the spots that it names."""
    side, owner, places, claim = re.fullmatch(
        r"it stands to the (left|right) of P(\d)'s tiles? (.+?), (wh.+)", reason_text(reason)
    ).groups()
    named = [(int(owner) - 1, int(place) - 1) for place in re.findall(r"\d+", places)]
    assert named == [spot[:2] for spot in reason.spots]
    assert (side == "right") == (reason.kind == "room_left") == ("at least" in claim) != ("at most" in claim)
    assert ("joker" in claim) == view.rules.jokers
    bounds = [Tile(Colour[colour.upper()], int(n)) for colour, n in re.findall(r"the (\w+) (\d+)", claim)]

    def is_within(tile, bound):
        pair = [bound, tile] if side == "right" else [tile, bound]
        return tile.value != JOKER and (tile == bound or is_sorted(pair, view.rules.tie))

    if claim.startswith("which"):
        return all(is_within(*pair) for tiles in fillings for pair in zip(tiles, bounds, strict=True))
    jokers = [int(place) - 1 for place in re.findall(r"\d+", claim.split("'s tile")[1])]
    assert jokers == [
        spot.at for spot, tile in zip(reason.spots, reason.tiles, strict=True) if tile.value == JOKER
    ]
    return all(any(is_within(tile, *bounds) for tile in tiles) for tiles in fillings)
