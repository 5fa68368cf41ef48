"""Pickles, records, observations and puzzles from the first release."""

import base64
import pickle
import random

import numpy as np
import pytest

import tilesleuth
from tests.release.fixtures import FOLDER, rows
from tilesleuth import envs, read_record
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.puzzles.puzzle import ANSWER_FORM


@pytest.mark.parametrize("saved", rows("pickles.jsonl.gz"), ids=lambda saved: saved["name"])
def test_a_pickled_game_opens_and_plays_on(saved):
    game, view = (pickle.loads(base64.b64decode(saved[part])) for part in ("game", "view"))
    assert game.record() == saved["record"]
    assert [game.record(seat) for seat in range(game.players)] == saved["seat_records"]
    assert list(map(str, game.legal_moves())) == saved["legal"]
    assert view == game.view(game.to_move) == game.copy().view(game.to_move)

    for seat, move in saved["moves"]:
        game.play(move, seat)
    if saved["seeded"]:
        assert (game.over, game.record()) == (True, saved["final_record"])
    rng = random.Random(0)
    while not game.over:
        game.play(rng.choice(game.view(game.to_move).legal_moves))
    assert read_record(game.record()).view(0) == game.view(0)


@pytest.mark.parametrize("saved", rows("pickles.jsonl.gz"), ids=lambda saved: saved["name"])
def test_a_pickled_game_takes_stand_ins_and_resignations(saved):
    game = pickle.loads(base64.b64decode(saved["game"]))
    assert (game.outcome, game.stand_ins, game.stand_in_events) == (None, (), {})
    seat, assisted = game.to_move, game.copy()
    assisted.play(game.legal_moves()[-1], stand_in=True)
    assert read_record(assisted.record()).stand_ins == ((seat, game.event_count, None),)
    while not game.over:  # the seat to move stays, so that no sealed call is resolved
        game.resign(next(other for other in game.still_in if other != seat))
    assert (game.outcome.reason, game.outcome.winner) == ("resigned", seat)
    for viewer in None, 0:
        assert game.record(viewer).startswith("format: 2\n")
        assert read_record(game.record(viewer)).outcome == game.outcome


@pytest.mark.parametrize("saved", rows("other_pickles.jsonl.gz"), ids="{0[game]} {0[what]}".format)
def test_pickled_records_odds_and_worlds_open(saved):
    found, record = pickle.loads(base64.b64decode(saved["pickle"])), read_record(saved["record"])
    package, view = getattr(tilesleuth, saved["game"]), record.view(saved["seat"])
    if (saved["what"], saved["game"]) == ("odds", "code777"):
        assert found.codes == pytest.approx(package.odds(view).codes)
    elif saved["what"] == "odds":
        assert repr(found) == repr(package.odds(view))
    elif saved["what"] == "worlds":
        assert found == package.sample(view, 2, seed=1)
    else:
        again = pickle.loads(pickle.dumps(found))
        assert str(again) == record.resume().record(found.seat)
        assert list(again.decisions(0)) == list(record.decisions(0))
        assert (again.outcome, again.date) == (None, None)


def test_finished_records_have_an_outcome():
    for saved in rows("records.jsonl.gz"):
        outcome = read_record(saved["record"]).outcome
        assert (outcome is not None) == saved["over"]
        if outcome and saved["winner"] is None:
            assert (outcome.winner, outcome.reason) == (None, "limit")
        elif outcome:
            assert (outcome.winner, outcome.reason) == (saved["winner"], "played")
            assert [seat for seat, place in enumerate(outcome.places) if place == 1] == [saved["winner"]]


def test_records_are_read_and_written_again_byte_for_byte():
    for saved in rows("records.jsonl.gz"):
        record = read_record(saved["record"])
        found = {"record": str(record), "over": record.over, "winner": record.winner}
        assert found | {"events": len(record.events)} == saved


@pytest.mark.parametrize(
    "episode", rows("episodes.jsonl"), ids=lambda saved: f"{saved['game']} {saved['rules']}"
)
def test_a_seeded_episode_has_the_same_observations(episode):
    with np.load(FOLDER / "observations.npz") as arrays:
        observations, masks = (arrays[f"{episode['seed']}_{part}"] for part in ("observations", "masks"))
    env = getattr(envs, f"{episode['game']}_v0").env(
        episode["players"], episode["rules"], **episode["options"]
    )
    env.reset(seed=episode["seed"])
    for (agent, reward, action), observation, mask in zip(episode["steps"], observations, masks, strict=True):
        found, found_reward, *_ = env.last()
        assert (env.agent_selection, found_reward) == (agent, reward)
        np.testing.assert_allclose(found["observation"], observation, atol=1e-6, strict=True)
        np.testing.assert_array_equal(found["action_mask"], mask, strict=True)
        env.step(action)


def test_a_seed_gives_the_same_puzzle():
    for saved in rows("puzzles.jsonl"):
        asked = {"prompt": f"{saved['prompt']} {ANSWER_FORM}"}
        assert make_puzzle(saved["game"], saved["grade"], saved["seed"]).export() == saved | asked
