"""Every reason is checked as a proof: by brute force, from the view and the steps before it alone."""

import random
from itertools import product

import pytest

from tests.davinci.enumeration import is_sorted
from tests.helpers import rule_sets, some_positions, text, viewers
from tilesleuth import davinci, read_record
from tilesleuth.davinci import JOKER, Reason, Spot, Step, Tile
from tilesleuth.davinci.solver.reasons import reason_text


def check_proof(view, steps, left):
    for step in steps:
        assert holds(view, step, left), step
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
    return no_fit and all(reach(tiles) >= reach(reason.tiles) for tiles in fillings)


@pytest.mark.parametrize("rules", rule_sets("davinci"))
def test_every_exclusion_has_a_true_reason(rules):
    rng, kinds = random.Random(3), []
    for game in some_positions("davinci", rules, share=0.12):
        view = game.view(rng.choice(viewers(game)))
        explanation = davinci.explain(view)
        left = {Spot(*tile[:3]): set(view.rules.values) for tile in explanation.odds}
        check_proof(view, explanation.steps, left)
        assert left == {Spot(*tile[:3]): set(tile.odds) for tile in explanation.odds}
        kinds += [step.reason.kind for step in explanation.steps if reason_text(step.reason)]
    assert kinds.count("no_deal") < 0.05 * len(kinds)


def explain(lines, rules="standard", players=2):
    return davinci.explain(read_record(text("davinci", lines, players, rules, "P1")).view())


def test_the_checker_refuses_a_false_reason():
    view = read_record(text("davinci", "P1 holds B5; P2 holds B? B?", seat="P1")).view()
    low, high = Spot(1, 0, 0), Spot(1, 1, 0)
    left = {low: set(range(12)), high: set(range(12))}
    assert holds(view, Step(high, 0, Reason("room_left", (low,), (Tile(0, 0),))), left)
    assert not holds(view, Step(high, 1, Reason("room_left", (low,), (Tile(0, 0),))), left)
    assert not holds(view, Step(high, 1, Reason("taken", (low,), (Tile(0, 1),))), left)


@pytest.mark.parametrize(
    ("index", "value", "sentence"),
    [
        (1, 5, "you hold it"),
        (1, 9, "it cannot stand to the left of the white 7"),
        (3, 4, "the 2 hidden tiles to its left need room up to the black 4"),
        (3, 7, "it was tried here and missed"),
        (1, JOKER, "no opening tile is a joker"),
    ],
)
def test_the_simplest_reason_is_given(index, value, sentence):
    explanation = explain(
        "P1 holds B5; P2 holds B2* B? B? B? W7*; P1 draws W0; P1 places 1; P1 guesses P2 4 7 miss"
    )
    assert reason_text(explanation.why_not(1, index, value)) == sentence


def test_a_certain_value_has_its_chain():
    explanation = explain("P1 holds W0; P2 holds B2* B? W3*; P3 holds W2* B? W4*", players=3)
    assert explanation.odds[2, 1] == {4: 1}
    assert explanation.why_not(2, 1, 4) is None
    chain = explanation.chain(2, 1)
    assert sorted(step.value for step in chain) == [value for value in range(13) if value != 4]
    assert reason_text(chain[-1].reason) == "P2's tile 2 must be the black 3"
