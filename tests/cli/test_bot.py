import json

import pytest

from tests.helpers import legal, some_positions
from tilesleuth.games import LEVELS


def requests():
    for name, rules in [
        ("davinci", "coda"),
        ("code777", "quick"),
        ("davinci", "standard"),
        ("code777", "advanced"),
    ]:
        for game in some_positions(name, rules, share=0.03 if rules == "advanced" else 0.1):
            if not game.over:
                record = game.record(game.to_move).split("\n#")[0]  # other programs write no closing comment
                yield {"seat": f"P{game.to_move + 1}", "record": record, "legal": legal(game)}


ASKED = sorted(requests(), key=lambda request: len(request["record"]))[:70]


@pytest.mark.parametrize("level", LEVELS)
def test_one_process_serves_both_games_in_any_order(run, level):
    typed = "".join(json.dumps(request) + "\n" for request in ASKED)
    result = run("bot", level, "--seed", 1, typed=typed)
    for request, line in zip(ASKED, result.out.splitlines(), strict=True):
        assert json.loads(line)["move"] in request["legal"]
    assert run("bot", level, "--seed", 1, typed=typed) == result


def test_a_bad_request_gets_an_error_line_and_the_bot_goes_on(run):
    good = ASKED[0]
    changes = [{"record": "game: chess"}, {"seat": "P9"}, {"seat": 1}, {"legal": []}, {"legal": ["stop"]}]
    bad = ["{", "[]", "[" * 99_999, "x" * 4_100_000, *(json.dumps(good | change) for change in changes)]
    *errors, last = run("bot", "expert", typed="\n".join([*bad, json.dumps(good)])).out.splitlines()
    assert [list(json.loads(line)) for line in errors] == [["error"]] * len(bad)
    assert json.loads(last)["move"] in good["legal"]


def test_an_unknown_level(run):
    assert "did you mean 'expert'" in run("bot", "export").err
