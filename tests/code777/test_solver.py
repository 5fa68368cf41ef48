import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.code777 import enumeration
from tests.helpers import cases, refusal, rule_sets, some_positions, text
from tilesleuth import SPECTATOR, SeatError, code777, read_record
from tilesleuth.code777 import CODES, RACKS, Called, Dealt, Shuffled
from tilesleuth.code777.solver import odds as solver
from tilesleuth.code777.solver.belief import Belief
from tilesleuth.code777.solver.reasons import reason_text
from tilesleuth.code777.tiles import SUPPLY, code_of
from tilesleuth.code777.wire import odds_json

every_rule_set = pytest.mark.parametrize("rules", rule_sets("code777"))
DEAL = "R1 gets ? ? ?; R2 gets yellow2 black3 red5; R3 gets brown4 red5 green6; R4 gets pink6 blue7 yellow7"


def eventful_game(rules, players, seed):
    """Seat 0 calls wrongly once it knows a fair amount, and the others call often, so that shuffles come."""
    game = code777.Game(players, replace(code777.Rules.parse(rules), target=9), seed)
    rng = random.Random(seed)
    while not game.over and game.view(0).cards_read < 30:
        seat, moves = game.to_move, game.legal_moves()
        move = rng.choice(moves)
        if len(moves) > 70:
            eager = (
                len(code777.odds(game.view(0)).racks) < 12
                if seat == 0
                else rng.random() < 0.25 / (players - 1)
            )
            move = move if eager else moves[-1]
        game.play(move)
    return game


@pytest.mark.parametrize("case", cases("code777_odds"))
def test_odds_match_a_separate_implementation(case):
    got, wanted = odds_json(read_record(case["record"]).view(), why=False), case["odds"]
    assert got == wanted | {part: pytest.approx(wanted[part], abs=1e-9) for part in ("codes", "racks")}


@every_rule_set
def test_odds_match_plain_enumeration(rules):
    met = Counter()
    for players in 2, 4, 5:
        views = list(read_record(eventful_game(rules, players, players).record()).views(0))
        moments = [view for view in views[5:] if isinstance(view.events[-1], Shuffled | Called)][2:7:4]
        for view in [*moments, views[-1]]:
            if worlds := enumeration.worlds(view, limit=40_000):
                assert code777.odds(view).racks == pytest.approx(enumeration.odds(worlds), abs=1e-12)
                met.update(type(event) for event in view.events if getattr(event, "seat", 0) == 0)
    assert met[Shuffled]
    assert met[Called]


@every_rule_set
def test_the_true_rack_never_has_odds_of_zero(rules):
    for game in some_positions("code777", rules, share=0.3):
        odds, rack = code777.odds(game.view(0)), game.view(1).racks[0]
        assert odds.codes[code_of(rack)] >= odds.racks[rack] * (1 - 1e-12) > 0
        assert sum(odds.codes.values()) == pytest.approx(1)


def test_only_new_events_are_folded_and_the_result_is_the_same(monkeypatch):
    views = list(read_record(eventful_game("standard", 3, 1).record()).views(0))[4:]
    solver._recent.clear()
    folded, after = [], Belief.after
    monkeypatch.setattr(Belief, "after", lambda belief, event: folded.append(event) or after(belief, event))
    stepwise = [code777.odds(view) for view in views]
    assert folded == list(views[-1].events)
    assert [code777.odds(view) for view in reversed(views)] == stepwise[::-1]


def test_samples_agree_with_the_odds_of_whole_worlds():
    lines = (
        "P2 answers Q11 1; P3 answers Q2 2; P4 answers Q17 first; P1 calls 1 5 7 wrong; R1 gets ? ? ?; "
        "P1 answers Q1 1; P2 answers Q6 1; P3 answers Q16 first"
    )
    view, count = read_record(text("code777", f"{DEAL}; {lines}", 4, seat="P1")).view(), 20_000
    wanted = enumeration.worlds(view)
    worlds = code777.sample(view, count, seed=1)
    got = Counter((world.rack, world.lost) for world in worlds)
    assert got.keys() <= wanted.keys()
    assert all(abs(got[world] - count * p) < 3 + 4.5 * (count * p) ** 0.5 for world, p in wanted.items())
    assert Counter(worlds[0].rack + worlds[0].lost + worlds[0].pile) == view.unseen_tiles()

    lost = Counter(code777.sample_game(view, seed).view(1).out[0] for seed in range(400))
    for rack in {rack for _, rack in wanted}:
        chance = sum(p for (_, gone), p in wanted.items() if gone == rack)
        assert lost[rack] / 400 == pytest.approx(chance, abs=0.08)


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("P2 answers Q8 3; P3 answers Q1 1", 9),
        ("P2 answers Q11 3; P3 answers Q2 0; P4 answers Q1 0", 10),
        ("P2 answers Q11 0; P1 calls 1 4 7 right green1 brown4 blue7; R1 gets ? ? ?", 10),
        ("P2 answers Q11 3; P1 calls 1 2 2 wrong; R1 gets ? ? ?; P3 answers Q1 1; "
         "P2 calls 1 2 2 wrong; R2 gets green1 red5 red5", 14),
    ],
)  # fmt: skip
def test_notes_that_no_deal_explains_are_refused_at_the_first_such_line(lines, line):
    error = refusal(text("code777", f"{DEAL}; {lines}", 4, seat="P1"))
    assert (error.line, "no deal" in error.cause) == (line, True), error


def test_a_spectator_has_no_odds():
    with pytest.raises(SeatError, match="spectator"):
        code777.odds(code777.Game().view(SPECTATOR))


def excludes(reason, rack, view):
    """Whether a reason is true and rules a rack out, worked out again from the events."""
    if reason.kind == "together":
        return any(excludes(part, rack, view) for part in reason.parts)
    if reason.kind == "no_deal":
        return rack not in code777.odds(view).racks
    racks, gone = [()] * len(view.racks), []
    for event in view.events[: reason.at]:
        if isinstance(event, Dealt):
            gone += racks[event.rack]
            racks[event.rack] = event.tiles or ()
        elif isinstance(event, Shuffled):
            gone = []
        elif isinstance(event, Called) and event.seat == view.seat and event.right:
            racks[view.seat] = event.tiles
    racks[view.seat] = ()
    if reason.event:
        assert view.events[reason.at] == reason.event
        assert not any(isinstance(e, Dealt) and e.rack == view.seat for e in view.events[reason.at :])
    seen = Counter(gone + [tile for other in racks for tile in other])
    for tile, spare in reason.spare:
        if reason.kind == "lost":
            lost = [world.lost.count(tile) for world in code777.sample(view, 30, seed=1)]
            assert SUPPLY[tile] - seen[tile] - min(lost) <= spare < SUPPLY[tile] - seen[tile]
        else:
            assert SUPPLY[tile] - seen[tile] == spare
    if reason.spare:
        return any(rack.count(tile) > spare for tile, spare in reason.spare)
    racks[view.seat] = rack
    return not enumeration.fits(reason.event, racks, view.seat, view.rules)


@every_rule_set
def test_every_exclusion_has_a_true_reason(rules):
    kinds = []
    for view in list(read_record(eventful_game(rules, 3, 5).record()).views(0))[5::13]:
        explanation = code777.explain(view)
        values = {code: [rack for rack in RACKS if code_of(rack) == code] for code in CODES}
        values |= {tile: [rack for rack in RACKS if tile in rack] for tile in SUPPLY}
        values |= {rack: [rack] for rack in RACKS[::9]} | {4: [rack for rack in RACKS if 4 in code_of(rack)]}
        for value, racks in values.items():
            reason = explanation.why_not(value)
            assert (reason is None) == any(rack in explanation.odds.racks for rack in racks)
            if reason:
                assert reason_text(reason)
                assert all(excludes(reason, rack, view) for rack in racks), reason
                kinds.append(reason.kind)
        chain = explanation.chain()
        left = [rack for rack in RACKS if not any(excludes(step.reason, rack, view) for step in chain)]
        assert set(map(code_of, left)) == set(explanation.odds.codes)
        assert chain[-1].left == len(solver.call_odds(view))
    assert kinds.count("no_deal") < 0.05 * len(kinds)


@pytest.mark.parametrize(
    ("value", "sentence"),
    [
        ((2, 2, 4), "you see all but 1 of the yellow 2s"),
        (
            (4, 4, 4),
            "P2's answer to card 17 shows that you hold as many brown tiles as blue tiles (perhaps none)",
        ),
    ],
)
def test_the_simplest_reason_is_given(value, sentence):
    view = read_record(text("code777", f"{DEAL}; P2 answers Q17 equal", 4, seat="P1")).view()
    assert reason_text(code777.explain(view).why_not(value)) == sentence
