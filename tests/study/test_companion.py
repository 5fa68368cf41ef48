from pathlib import Path

import pytest

from tests.helpers import positions, text
from tests.study.taps import header_of, taps_for
from tilesleuth import code777, davinci, read_record
from tilesleuth.study.companion import next_taps, read_notes, with_line


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("davinci", "standard"),
        ("davinci", "algo"),
        ("code777", "calls=free target=2"),
        ("code777", "quick name=colours"),
    ],
)
def test_a_whole_game_can_be_tapped_in(name, rules):
    *_, game = positions(name, rules, 2, 3)
    wanted = read_record(game.record(0))
    notes = header_of(wanted)
    for event in wanted.events:
        record = read_notes(notes).record
        taps, made = taps_for(event, record.view()), 0
        while not isinstance(offered := next_taps(record, taps[:made]), str):
            assert taps[made] in offered
            made += 1
        assert offered == str(event)
        assert made <= 3 or isinstance(event, davinci.Held | code777.Called | code777.Dealt)
        notes += f"{offered}\n"
    assert next_taps(read_notes(notes).record, []) == []


NOTES = text("davinci", "P1 holds B1 W3; P2 holds B? W2*; P1 draws W4", seat="P1")


def test_only_what_can_come_next_is_offered():
    assert next_taps(read_record(NOTES), []) == ["position:3"]
    guessing = read_record(f"{NOTES}P1 places 3")
    assert next_taps(guessing, []) == ["spot:P2 1"]
    assert next_taps(guessing, ["spot:P2 1", "value:0"]) == ["word:hit", "word:miss"]
    assert next_taps(guessing, ["spot:P2 1", "value:9"]) == "P1 guesses P2 1 9 miss"


@pytest.mark.parametrize(
    ("game", "before", "line", "added"),
    [
        ("davinci", "P1 holds B1 W3; P2 holds B? W?", "P1 draws W4", ["P1 places 3"]),
        ("davinci", "P1 holds B1 W3; P2 holds B? W?", "P1 draws W-", []),
        ("code777", "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4; "
         "P1 answers Q1 1", "P1 calls 1 2 2 wrong", ["R1 gets ? ? ?"]),
    ],
)  # fmt: skip
def test_a_line_that_leaves_no_choice_is_not_asked_for(game, before, line, added):
    notes = read_notes(text(game, before, seat="P1"))
    assert with_line(notes, line).text.splitlines() == [*notes.text.splitlines(), line, *added]


def test_an_opening_row_cannot_be_tapped_into_a_dead_end():
    empty = read_record(text("davinci", "", seat="P1"))
    assert next_taps(empty, ["dv:W8"]) == ["dv:B9", "dv:B10", "dv:W9", "dv:W10"]


def lines_on_offer(record, taps=()):
    """The lines that the offered taps lead to. None of them may lead nowhere."""
    offered = next_taps(record, taps)
    if isinstance(offered, str):
        return {offered}
    assert offered, f"{taps} is a dead end"
    return {line for tap in offered for line in lines_on_offer(record, (*taps, tap))}


def test_a_rack_that_no_deal_fits_is_not_offered():
    notes = (Path(__file__).parents[1] / "cases/faults/companion-dead-end.tiles").read_text()
    record = read_record(f"{notes}P3 calls 4 5 7 right\n")
    assert "R3 gets green6 green6 blue7" not in (offered := lines_on_offer(record))
    for rack in code777.RACKS:
        line = f"R3 gets {' '.join(map(str, rack))}"
        assert (line in offered) == (read_notes(f"{record}{line}").fault is None)


DEAL = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"


def test_a_call_that_cannot_be_finished_is_not_begun():
    record = read_record(text("code777", f"{DEAL}; P1 answers Q1 1; P2 answers Q11 3", seat="P1"))
    assert lines_on_offer(record, ("caller:0", "word:right")) == {"P1 calls 1 5 7 right green1 black5 pink7"}
    called = read_record(f"{record}P1 calls 1 2 2 wrong\nR1 gets ? ? ?")
    assert [tap for tap in next_taps(called, []) if tap.startswith("caller")] == ["caller:1"]


@pytest.mark.parametrize(
    ("rules", "lines", "seat", "rows"),
    [
        ("numbers=0-3", "P1 holds B0 W1 W2 B3", "P1", {"P2 holds W? B? B? W?"}),
        ("numbers=0-3", "P1 holds W? B? B? W?", "P2", {"P2 holds B0 W1 W2 B3"}),
        ("numbers=0-3", "P1 holds B0* W1* B? B?", "P2", {"P2 holds W0 B1 W2 W3"}),
        (
            "numbers=0-3 opening=chosen",
            "P1 takes B0 B1 B2 W3; P2 takes B? W? W? W?",
            "P1",
            {"P1 holds B0 B1 B2 W3"},
        ),
    ],
)
def test_only_opening_rows_that_can_be_finished_are_begun(rules, lines, seat, rows):
    notes = text("davinci", lines, 2, rules, seat)
    offered = lines_on_offer(read_record(notes))
    assert offered >= rows
    assert not any(read_notes(f"{notes}{line}").fault for line in offered)


def test_a_contradiction_is_named_and_nothing_is_lost():
    typed = f"{NOTES}P1 places 1\nP1 guesses P2 1 0 hit\n"
    notes = read_notes(typed)
    assert (notes.text, notes.fault.line, notes.record) == (typed, 8, read_record(NOTES))


def test_a_full_record_becomes_the_first_players_notes():
    game = davinci.Game(seed=1)
    assert read_notes(game.record()).text == game.record(0)
