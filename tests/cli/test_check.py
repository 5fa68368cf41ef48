import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import cases, refusal, text

GOOD, BAD = cases("whole_games")[0], cases("illegal")[0]


def test_each_file_gets_its_line_and_a_refusal_sets_the_status(run):
    Path("good.tiles").write_text(GOOD["record"])
    Path("bad.tiles").write_text(BAD["record"])
    result = run(
        "check", "--json", "bad.tiles", "missing.tiles", "good.tiles", "-", typed="game: davinci\nplayers: 2"
    )
    bad, missing, good, piped = map(json.loads, result.out.splitlines())
    assert (result.status, bad["ok"], bad["line"]) == (1, False, BAD["line"])
    assert (missing["ok"], missing["line"], missing["kind"]) == (False, None, "unreadable_file")
    assert {"kind": bad["kind"], "values": bad["values"]} == refusal(BAD["record"]).fault.json()
    assert good == {"ok": True, "winner": GOOD["winner"]}
    assert piped == {"ok": True, "winner": None}


def test_plain_output(run):
    Path("good.tiles").write_text(GOOD["record"])
    Path("bad.tiles").write_text(BAD["record"])
    assert run("check", "good.tiles") == (0, f"good.tiles: ok, {GOOD['winner']} won\n", "")
    assert run("check", "bad.tiles").err.startswith(f"bad.tiles:{BAD['line']}: ")


def test_starting_loads_no_heavy_library():
    code = "import sys, tilesleuth.cli.main; print(sorted({'numpy', 'numba', 'fastapi'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("lines", "said", "fields"),
    [
        ("P1 resigns", "P2 won (P1 resigned)", ["P2", "resigned", [2, 1], []]),
        (
            "P2 stand-in starts; P1 resigns abandoned",
            "P2 won (P1 stayed away or ran out of time; a stand-in moved for P2)",
            ["P2", "abandoned", [2, 1], ["P2"]],
        ),
        ("aborted", "no result (the game was aborted)", [None, "aborted", None, []]),
        ("limit reached", "a draw (the game grew too long)", [None, "limit", [1, 1], []]),
    ],
)
def test_it_says_how_a_game_ended(run, lines, said, fields):
    record = text("davinci", f"P1 holds B1; P2 holds B2; {lines}")
    assert run("check", "-", typed=record).out.endswith(f": ok, {said}\n")
    wanted = dict(zip(["ok", "winner", "reason", "places", "assisted"], [True, *fields], strict=True))
    assert json.loads(run("check", "--json", "-", typed=record).out) == wanted


def test_each_record_of_a_file_gets_its_line(run):
    good = text("davinci", "P1 holds B1; P2 holds B2")
    typed = f"{good}{good}P2 stops\n{good}P1 resigns\n"
    result = run("check", "-", typed=typed)
    assert result.out == "-:1: ok, still open\n-:14: ok, P2 won (P1 resigned)\n"
    assert (result.status, result.err.startswith("-:13: ")) == (1, True)
    answers = map(json.loads, run("check", "--json", "-", typed=typed).out.splitlines())
    assert [(answer["ok"], answer.get("line")) for answer in answers] == [
        (True, None),
        (False, 13),
        (True, None),
    ]
    assert run("odds", "-", typed=good + good).err.splitlines()[1].startswith("-:7: this is a full record")
