"""Resignations, aborts, limits and stand-ins, thrown at random moments of both games under every set-up."""

import pickle
import random
from itertools import islice

import pytest

from tests.helpers import (
    after_a_resignation,
    assert_last_line_refused,
    every_setup,
    lively_move,
    troubled_positions,
    viewers,
)
from tilesleuth import SPECTATOR, GameOverError, IllegalMoveError, SeatError, code777, davinci, read_record
from tilesleuth.games import GAMES
from tilesleuth.study.coach import advice
from tilesleuth.study.companion import asking, next_taps
from tilesleuth.study.review import review

study_setups = pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("davinci", "standard"),
        ("davinci", "coda tie=free"),
        ("davinci", "korean numbers=0-6"),
        ("code777", "target=2"),
        ("code777", "quick target=2"),
        ("code777", "quick target=2 calls=free"),
    ],
)


def facts(game):
    return game.outcome, game.stand_ins, dict(game.stand_in_events)


def assert_sound(game, gone):
    """Check the outcome against ``gone``, the seats in the order that they were seen to leave."""
    outcome, last, scores = game.outcome, str(game.events[-1]).split(), getattr(game.view(0), "scores", None)
    assert outcome.winner == game.winner
    assert outcome.assisted == tuple(sorted({span.seat for span in game.stand_ins}))
    if last == ["aborted"]:
        assert (outcome.winner, outcome.places, outcome.reason) == (None, None, "aborted")
        return
    if last == ["limit", "reached"]:
        assert (outcome.winner, outcome.reason) == (None, "limit")
    else:
        assert outcome.reason == (
            "abandoned" if "abandoned" in last else "resigned" if "resigns" in last else "played"
        )
        assert [seat for seat, place in enumerate(outcome.places) if place == 1] == [game.winner]
    assert [outcome.places[seat] for seat in gone] == list(range(game.players, game.players - len(gone), -1))
    for seat in game.still_in:
        ahead = [other for other in game.still_in if scores and scores[other] > scores[seat]]
        assert outcome.places[seat] == 1 + len(ahead)


@every_setup
def test_a_troubled_game_is_never_stuck_and_its_record_keeps_everything(name, rules):
    rng = random.Random(0)
    for players in GAMES[name].rules.PLAYERS:
        gone = []
        for game in troubled_positions(name, rules, players, rng.randrange(1000) + len(rules)):
            gone += [seat for seat in range(players) if seat not in (*game.still_in, *gone)]
            assert game.event_count == len(game.events)
            assert game.over == (game.outcome is not None) == (not game.waiting)
            assert all(seat in game.still_in and game.legal_moves(seat) for seat in game.waiting)

            record = read_record(game.record())
            resumed = record.resume(bots_only=False)
            assert str(record) == resumed.record() == game.record()
            assert facts(record) == facts(resumed) == facts(game)
            assert all(resumed.view(seat) == game.view(seat) for seat in viewers(game))
            seat = rng.choice(viewers(game))
            own = read_record(game.record(seat))
            assert (own.view(), facts(own)) == (game.view(seat), facts(game))
        assert_sound(game, gone)
        assert read_record(game.view(seat).record()).view() == game.view(seat)
        assert facts(pickle.loads(pickle.dumps(game))) == facts(game)
        for end in game.abort, game.end_at_limit, lambda: game.resign(0):  # noqa: B023
            with pytest.raises(GameOverError):
                end()


def choice_shown(move, event, seat):
    """Whether an event is the one that a move of this seat makes."""
    verb, *words = str(move).split()
    if verb == "refresh":
        return str(event).startswith(f"{words[0]} gets")
    verbs = {"guess": "guesses", "arrange": "holds"}
    return str(event).startswith(f"P{seat + 1} {verbs.get(verb, verb + 's')}")


@every_setup
def test_stand_ins_change_no_view_and_get_exactly_their_own_choices(name, rules):
    for players in GAMES[name].rules.PLAYERS:
        rng, wanted, unshown = random.Random(players), {}, []
        game, plain = (GAMES[name].game(players, rules, players) for _ in range(2))
        while not game.over:
            seat, stand_in, before = rng.choice(game.waiting), rng.random() < 0.5, game.event_count
            move = lively_move(game, seat, rng)
            game.play(move, seat, stand_in=stand_in)
            plain.play(move, seat)
            unshown += [(move, seat, stand_in)] if str(move) != "pass" else []
            for index, event in enumerate(game.events[before:], before):
                if made := next((each for each in unshown if choice_shown(each[0], event, each[1])), None):
                    unshown.remove(made)
                    wanted |= {index: made[1]} if made[2] else {}
            assert game.stand_in_events == wanted
        assert [game.view(seat) for seat in viewers(game)] == [plain.view(seat) for seat in viewers(game)]
        assert read_record(game.record(SPECTATOR)).stand_in_events == wanted
        assert (plain.stand_ins, plain.stand_in_events) == ((), {})
        assert plain.record().startswith("format: 2" if "hand" in rules or "tiny" in rules else "format: 1")


@every_setup
def test_every_bot_moves_after_a_resignation(name, rules):
    kind = GAMES[name]
    bots = [kind.bot(level, 1) for level in kind.bots]
    games = after_a_resignation(name, rules, share=0.3, seeds=range(12))
    views = list(islice((game.view(game.to_move) for game in games if not game.over), 12))
    assert len(views) >= 3
    for view in views:
        assert all(bot.choose(view) in view.legal_moves for bot in bots)


@study_setups
def test_samples_and_advice_after_a_resignation(name, rules):
    module, rng = {"davinci": davinci, "code777": code777}[name], random.Random(1)
    for game in after_a_resignation(name, rules, share=0.1, seeds=range(4)):
        seat = rng.choice(viewers(game) if name == "davinci" else range(game.players))
        view = game.view(seat)
        sampled = module.sample_game(view, seed=1)
        assert (sampled.view(seat), sampled.still_in) == (view, game.still_in)
        assert (advice(view, with_hint=True)["hint"] is not None) == bool(view.legal_moves)


@study_setups
def test_replays_reviews_and_the_companion_follow_a_troubled_game(name, rules):
    kind, judged = GAMES[name], 0
    for players in kind.rules.PLAYERS:
        for seed in range(3):
            *_, game = troubled_positions(name, rules, players, seed, trouble=0.08)
            record = read_record(game.record())
            for seat in viewers(game):
                views = list(record.views(seat))
                assert (len(views), views[-1]) == (game.event_count, game.view(seat))
                assert kind.screen([""] * players).log(views[-1])
            seat = seed % players
            left = [
                at for at, event in enumerate(game.events) if str(event).startswith(f"P{seat + 1} resigns")
            ]
            for decision in review(record, seat, effort=1)["decisions"]:
                assert game.stand_in_events.get(decision["at"] + 1) != seat
                assert all(decision["at"] < at for at in left)
                judged += 1
            assert next_taps(read_record(game.record(seat)), []) == []
    assert judged

    for game in after_a_resignation(name, rules, share=0.05):
        if not game.over:
            notes = read_record(game.record(0))
            what, seat = asking(notes)
            assert what == "refresh" or seat in game.still_in
            taps = next_taps(notes, [])
            assert taps
            assert not {
                f"{tap}:{gone}" for gone in game.view(0).resigned for tap in ("caller", "seat")
            } & set(taps)


@pytest.mark.parametrize("name", GAMES)
class TestEitherGame:
    def test_only_a_seat_that_is_in_can_resign(self, name):
        game = GAMES[name].game(3, seed=1)
        game.resign(1)
        before = game.record()
        with pytest.raises(IllegalMoveError, match="P2 has resigned"):
            game.resign(1)
        with pytest.raises(IllegalMoveError, match="P2 has resigned"):
            game.play(game.legal_moves()[0], 1, stand_in=True)
        with pytest.raises(SeatError):
            game.resign(3)
        assert (game.record(), game.still_in) == (before, (0, 2))

    def test_a_copy_has_its_own_stand_ins(self, name):
        game = GAMES[name].game(2, seed=1)
        game.play(game.legal_moves()[0], stand_in=True)
        before = facts(game), game.record()
        twin = game.copy()
        for step in range(8):
            twin.play(twin.legal_moves()[0], stand_in=step % 3 == 0)
            assert facts(twin) == facts(read_record(twin.record()))
        assert (facts(game), game.record()) == before

    @pytest.mark.parametrize(
        ("lines", "cause"),
        [
            ("P1 stand-in ends", "P1 has no stand-in"),
            ("P1 stand-in starts\nP1 stand in starts", "P1 already has a stand-in"),
            ("P1 stand-in", "like 'P1 stand-in starts'"),
            ("P9 stand-in starts", "no player P9"),
            ("P1 resigns\nP1 stand-in starts", "P1 has resigned"),
            ("P1 resigns\nP1 resigns", "P1 has resigned"),
            ("P1 resigns angrily", "like 'P1 resigns"),
            ("P1 resign", "did you mean 'resigns'"),
            ("P1 aborts", "the line 'aborted'"),
            ("limit", "like 'limit reached'"),
            ("aborted\nP1 resigns", "the game is over"),
            ("limit reached\naborted", "the game is over"),
            ("P1 resigns\nP2 resigns\nP3 stand-in starts", "the game is over"),
        ],
    )
    def test_a_bad_line_is_named(self, name, lines, cause):
        assert_last_line_refused(f"{GAMES[name].game(3, seed=1).record()}{lines}\n", cause)
