"""Set-up positions that say which values were already tried."""

from pathlib import Path

import pytest

from tests.helpers import assert_last_line_refused, text
from tilesleuth import davinci, load_record, read_record
from tilesleuth.davinci.engine.reading import shipped_reader
from tilesleuth.games import GAMES
from tilesleuth.study.companion import next_taps
from tilesleuth.study.review import review

CASE = Path(__file__).parents[1] / "cases/notes/set-up-with-misses.tiles"
ROWS = "P1 holds B1 W5; P2 holds B? W3* B?"


def test_the_misses_settle_a_tile():
    view = load_record(CASE).view()
    assert davinci.odds(view)[2, 1] == {10: 1}
    assert view.events[-1] == davinci.Tried(2, 1, (2, 3, 4, 6, 8, 9, 11))
    assert davinci.sample_game(view, seed=1).view(0) == view
    assert shipped_reader().read(view).position.tiles["misses"].tolist() == [0] * 7 + [0b1011_0101_1100, 0]


def test_they_are_written_again_as_format_2():
    record = read_record(text("davinci", "P1 holds B1 W5; P2 holds B2 B7; P2 tile 2 is not 3, 4, 3, J"))
    for written in str(record), record.view(0).record(), record.resume(1).record("spectator"):
        assert written.startswith("format: 2\n")
        assert written.endswith("P2 tile 2 is not 3 4 -\n")
        assert str(read_record(written)) == written


def test_they_follow_their_tile_and_bind_later_lines():
    lines = f"{ROWS}; P2 tile 3 is not 9; P2 draws B?; P2 places 1; P2 guesses P1 1 1 hit; P2 stops"
    assert read_record(text("davinci", lines, seat="P1")).view().rows[1][3].misses == (9,)
    later = f"{lines}; P1 draws W9; P1 places 3; P1 guesses P2 4 9 hit"
    assert_last_line_refused(text("davinci", later, seat="P1"), "9 was tried")


def test_the_study_tools_and_the_displays_take_them():
    record, kind = load_record(CASE), GAMES["davinci"]
    assert next_taps(record, [])
    assert review(record, None)["decisions"] == []
    assert kind.event_json(record.events[-1])["values"] == ["2", "3", "4", "6", "8", "9", "11"]
    assert "tile 2 is not 2, 3, 4, 6, 8, 9 or 11." in kind.screen([""] * 3).log(record.view())[-1]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("P1 holds B1; P2 tile 1 is not 3", "needs a 'holds' line"),
        (f"{ROWS}; P1 draws B4; P2 tile 1 is not 0", "before play starts"),
        (f"{ROWS}; P2 tile 4 is not 0", "no position 4"),
        (f"{ROWS}; P2 tile 2 is not 0", "already face up"),
        (f"{ROWS}; P1 tile 2 is not 4 5", "is W5"),
        (f"{ROWS}; P2 tile 1 is not 12", "from 0 to 11"),
        (f"{ROWS}; P2 tile 1 is not -", "no jokers"),
        (f"{ROWS}; P2 tile 1 is not", "write that line like"),
        (f"{ROWS}; P2 tile 1 is not 0; P2 tile 1 is not 2 3", "no deal"),
    ],
)
def test_refusals(lines, cause):
    assert_last_line_refused(text("davinci", lines, rules="jokers=no", seat="P1"), cause)
