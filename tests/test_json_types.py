"""Real JSON fits its declared type exactly.

The server sends it through Pydantic, which drops a key that the type does not declare and may read a value as the
wrong member of a union. So each value must come out of Pydantic as it went in.
"""

import json
import subprocess
import sys
from functools import cache
from typing import get_args

import pytest
from pydantic import TypeAdapter

from tests.helpers import after_a_resignation, every_setup, positions, some_positions, viewers
from tilesleuth import SPECTATOR, code777, davinci, read_record
from tilesleuth.code777.wire.position import Code777Phase
from tilesleuth.davinci.wire.position import DaVinciPhase
from tilesleuth.games import GAMES, EventJson, GameName, OddsJson, PositionJson
from tilesleuth.study.coach import Advice, advice
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES
from tilesleuth.study.puzzles.wire import StageJson
from tilesleuth.study.review import Review, review

adapter = cache(TypeAdapter)
study_setups = pytest.mark.parametrize(
    ("name", "rules"),
    [("davinci", "standard"), ("davinci", "coda tie=free"), ("code777", "target=1"), ("code777", "quick")],
)


def assert_fits(json_type, value):
    checked = adapter(json_type).validate_python(value, strict=True)
    assert adapter(json_type).dump_python(checked, mode="json", warnings="error") == json.loads(
        json.dumps(value)
    )


@every_setup
def test_positions_and_events(name, rules):
    kind = GAMES[name]
    for game in some_positions(name, rules, share=0.1):
        for view in map(game.view, viewers(game)):
            assert_fits(PositionJson, kind.position_json(view))
            for event in view.events if game.over else ():
                assert_fits(EventJson, kind.event_json(event))


@study_setups
def test_resignations_aborts_and_limits(name, rules):
    kind, met = GAMES[name], set()
    for game in after_a_resignation(name, rules, share=0.1, seeds=range(30)):
        view = game.view(0)
        assert_fits(PositionJson, position := kind.position_json(view))
        assert position["resigned"] == [seat in view.resigned for seat in range(game.players)]
        if name == "davinci":
            assert position["out"] == [seat not in game.still_in for seat in range(game.players)]
        for event in map(kind.event_json, view.events if game.over else ()):
            assert_fits(EventJson, event)
            assert_fits(EventJson, event | {"stand_in": True})
            met.add(event["kind"])
    assert met >= {"resigns", "aborted", "limit"}


@every_setup
def test_odds_with_and_without_reasons(name, rules):
    for game in some_positions(name, rules, share=0.02):
        for viewer in (0, SPECTATOR) if name == "davinci" else (0,):
            for why in False, True:
                assert_fits(OddsJson, GAMES[name].odds_json(game.view(viewer), why))


@pytest.mark.slow
@study_setups
def test_advice_and_reviews(name, rules):
    for step, game in enumerate(positions(name, rules, 2, seed=3)):
        if step < 25:
            assert_fits(Advice, advice(game.view(0), with_hint=True))
    assert_fits(Review, review(read_record(game.record()), 0))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("grade", GRADES)
def test_the_stages_of_a_puzzle(name, grade):
    for stage in make_puzzle(name, grade, 1).solution():
        assert_fits(StageJson, stage.facts)


def test_the_literals_name_every_game_and_phase_and_no_other():
    assert get_args(GameName) == tuple(GAMES)
    assert get_args(DaVinciPhase) == tuple(davinci.Phase)
    assert get_args(Code777Phase) == tuple(code777.Phase)


def test_no_two_types_share_a_name_and_each_is_described():
    everything = tuple[PositionJson, EventJson, Advice, Review, StageJson]
    for name, schema in adapter(everything).json_schema()["$defs"].items():
        assert "__" not in name  # Pydantic puts the module in front of a name that is used twice
        assert schema["description"]


def test_the_library_does_not_load_pydantic():
    code = "import sys, tilesleuth.study.coach, tilesleuth.study.review; sys.exit('pydantic' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
