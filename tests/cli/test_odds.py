import json
from pathlib import Path

import pytest

from tests.helpers import cases, text
from tilesleuth import code777, davinci

POSITION = text("davinci", "P1 holds B0; P2 holds B1* B3* B?; P2 draws B?; P2 places 2", seat="P1")


def odds(run, record, *arguments):
    Path("a.tiles").write_text(record)
    return run("odds", "a.tiles", *arguments)


def test_json_has_the_stated_shape(run):
    assert json.loads(odds(run, POSITION, "--json").out) == {
        "game": "davinci",
        "seat": "P1",
        "tiles": [
            {"owner": "P2", "position": 2, "odds": pytest.approx({"2": 0.8, "-": 0.2})},
            {
                "owner": "P2",
                "position": 4,
                "odds": pytest.approx({str(value): 1 / 8 for value in range(4, 12)}),
            },
        ],
    }


def test_the_heat_map_and_its_reasons(run):
    out = odds(run, POSITION, "--why").out
    assert "P2    2 black   .   .  80   .   .   .   .   .   .   .   .   .  20" in out
    assert "not 4, 5, 6, 7, 8, 9, 10, 11: it cannot stand to the left of the black 3" in out


@pytest.mark.parametrize("case", cases("davinci_odds")[::12] + cases("code777_odds")[::8])
def test_reasons_for_people_and_for_programs(run, case):
    data = json.loads(odds(run, case["record"], "--why", "--json").out)
    out = " ".join(odds(run, case["record"], "--why").out.split())
    reasons = [
        reason
        for part in (data["tiles"] if data["game"] == "davinci" else [data])
        for reason in part["why_not"].values()
    ]
    assert reasons
    assert all(reason["text"] in out for reason in reasons)


def test_a_full_record_gives_any_seat(run):
    game = davinci.Game(3, seed=1)
    for seat, name in [(1, "p2"), ("spectator", "spectator")]:
        assert odds(run, game.record(), "--json", "--seat", name) == odds(run, game.record(seat), "--json")


@pytest.mark.parametrize(
    ("record", "arguments", "cause"),
    [
        (davinci.Game().record(), [], "--seat P1"),
        (POSITION, ["--seat", "P2"], "contradicts"),
        (POSITION, ["--seat", "P3"], "no player P3"),
        (code777.Game().record("spectator"), [], "spectator"),
        (code777.Game().record(), ["--seat", "spectator"], "spectator"),
        (text("davinci", "P1 holds B0; P2 holds B? W0*", seat="P1"), [], "no deal"),
    ],
    ids=range(6),
)
def test_refusals(run, record, arguments, cause):
    result = odds(run, record, "--json", *arguments)
    assert (result.status, json.loads(result.out)["ok"], cause in result.out) == (1, False, True)
    assert cause in odds(run, record, *arguments).err


@pytest.mark.parametrize("name", ["davinci", "code777"])
def test_hint_in_play(run, name):
    assert "Odds in %" in run("play", name, "--seed", 1, typed="hint\n").out
