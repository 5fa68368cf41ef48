import json
from pathlib import Path

import pytest

from tests.helpers import cases

RECORDS = {case["record"].split()[1]: case["record"] for case in cases("whole_games")}


@pytest.mark.parametrize("game", RECORDS)
def test_a_review_in_the_terminal_and_as_json(run, game):
    Path("a.tiles").write_text(RECORDS[game])
    found = json.loads(run("review", "a.tiles", "--seat", "P1", "--effort", "5", "--json").out)
    out = run("review", "a.tiles", "--seat", "P1", "--effort", "5").out
    assert f"Luck: {found['hits']} right" in out
    assert out.count("After event") == 3
    assert "--seat P1" in run("review", "a.tiles").err


def test_a_long_record_is_refused_before_its_lines_are_checked(run):
    """A check of the lines would name the first shuffle, which is illegal."""
    Path("a.tiles").write_text("game: code777\nplayers: 2\nseat: P1\n" + "shuffle\n" * 2001)
    assert "a.tiles:2004: a review takes at most 2,000 events" in run("review", "a.tiles").err
