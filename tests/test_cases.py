"""Records made by a separate implementation."""

import pytest

from tests.helpers import cases, refusal
from tilesleuth import read_record
from tilesleuth.core.seats import label


@pytest.mark.parametrize("case", cases("whole_games"))
def test_a_whole_game_is_accepted_with_its_winner_and_written_alike(case):
    record = read_record(case["record"])
    assert label(record.winner) == case["winner"]
    assert str(record).split("\n\n")[1] == case["record"].split("\n\n")[1]


@pytest.mark.parametrize("case", cases("illegal"))
def test_an_illegal_record_is_refused_at_its_line(case):
    assert refusal(case["record"]).line == case["line"]


@pytest.mark.parametrize("case", cases("whole_games")[::3])
def test_a_game_cut_off_at_any_line_resumes(case):
    lines = case["record"].splitlines()
    for end in range(4, len(lines), 3):
        cut = read_record("\n".join(lines[:end]))
        game = cut.resume(seed=end)
        assert game.events[: len(cut.events)] == cut.events
        game.play(game.legal_moves()[-1])
        assert read_record(game.record()).resume().events == game.events
