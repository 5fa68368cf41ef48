"""Every reason is checked as a proof."""

import random

import pytest

from tests.davinci.proofs import check_proof, holds
from tests.helpers import rule_sets, some_positions, text, viewers
from tilesleuth import davinci, read_record
from tilesleuth.davinci import JOKER, Reason, Spot, Step, Tile
from tilesleuth.davinci.solver.reasons import reason_text
from tilesleuth.davinci.tiles import Colour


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
    view = read_record(text("davinci", "P1 holds B5; P2 holds B? B?", 2, "jokers=no", "P1")).view()
    low, high = Spot(1, 0, 0), Spot(1, 1, 0)
    left = {low: set(range(12)), high: set(range(12))}
    assert holds(view, Step(high, 0, Reason("room_left", (low,), (Tile(Colour.BLACK, 0),))), left)
    assert not holds(view, Step(high, 1, Reason("room_left", (low,), (Tile(Colour.BLACK, 0),))), left)
    assert not holds(view, Step(high, 1, Reason("taken", (low,), (Tile(0, 1),))), left)


@pytest.mark.parametrize(
    ("index", "value", "sentence"),
    [
        (1, 5, "you hold it"),
        (1, 9, "it cannot stand to the left of the white 7"),
        (
            3,
            4,
            "it stands to the right of P2's tiles 2 and 3, which cannot be jokers and are at least the black 3 "
            "and the black 4, in that order",
        ),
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


def test_a_reason_of_room_says_where_it_allows_for_a_joker():
    explanation = explain("P1 holds B5; P2 holds B? B? B?", rules="opening_jokers=yes")
    assert reason_text(explanation.why_not(1, 2, 0)) == (
        "it stands to the right of P2's tiles 1 and 2, whose highest number is at least the black 0, "
        "even with a joker as P2's tile 2"
    )
