"""Entering a line in the middle of the companion's notes."""

import pytest

from tests.helpers import positions, text
from tests.study.taps import taps_for
from tilesleuth import read_record
from tilesleuth.server.study.answers import companion_answer
from tilesleuth.server.study.wire import CompanionRequest, NotesEdit

ROWS = "P1 holds B1 W3; P2 holds B? W?"
DEAL = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"


def ask(notes, taps=(), line=None, replaces=False):
    edit = line and NotesEdit(line=line, replaces=replaces)
    return companion_answer(CompanionRequest(record=notes, taps=list(taps), edit=edit))


@pytest.mark.parametrize(("name", "rules"), [("davinci", "numbers=0-5"), ("code777", "calls=free target=1")])
def test_any_line_that_is_tapped_in_again_changes_nothing(name, rules):
    *_, game = positions(name, rules, 2, 3)
    notes = game.record(0)
    views = list(read_record(notes).views())
    lines = ask(notes)["lines"]
    assert [line["event"]["line"] for line in lines] == list(map(str, views[-1].events))
    for count, line in enumerate(lines[:25]):
        taps = taps_for(views[count].events[-1], views[max(0, count - 1)])
        answers = (ask(notes, taps[:made], line["number"], True) for made in range(1, len(taps) + 1))
        finished = next(answer for answer in answers if not answer["taps"])
        assert (finished["record"], len(finished["events"])) == (notes, len(lines))


@pytest.mark.parametrize(
    ("old", "replaces", "new", "faulty_line"),
    [
        ("P1 draws W2; # a note; P1 places 2", True, "P1 draws W4; # a note; P1 places 3", None),
        ("P1 draws W2 # unsure; P1 places 2 # left", True, "P1 draws W4 # unsure; P1 places 3 # left", None),
        ("P1 guesses P2 1 0 hit", False, "P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit", None),
        ("P1 places 3", False, "P1 draws W4; P1 places 3", None),
        ("nonsense; P1 stops", True, "P1 draws W4; P1 places 3; P1 stops", 9),
        ("", True, "P1 draws W4; P1 places 3", None),
    ],
)
def test_later_lines_and_comments_stay(old, replaces, new, faulty_line):
    answer = ask(text("davinci", f"{ROWS}; {old}", seat="P1"), ["dv:W4"], 7, replaces)
    assert answer["record"] == text("davinci", f"{ROWS}; {new}", seat="P1")
    assert (answer["fault"] or {}).get("line") == faulty_line


def test_until_its_line_is_finished_an_edit_shows_the_position_there():
    notes = text("davinci", f"{ROWS}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; nonsense", seat="P1")
    answer = ask(notes, ["spot:P2 2"], 9, True)
    assert (answer["record"], answer["fault"], len(answer["events"]), len(answer["lines"])) == (
        notes,
        None,
        4,
        6,
    )
    beyond_the_fault = ask(f"{notes}P1 stops\n", ["word:stop"], 11)
    assert (beyond_the_fault["fault"]["line"], beyond_the_fault["offered"]) == (10, [])


def test_lines_that_no_page_could_put_into_words_have_no_event():
    odd = "R9 gets red5 blue7 blue7; R2 gets green1 green1 green1; P1 calls 1 1 1 right green1 green1 green1; what"
    notes = text("code777", f"{DEAL}; P2 stand-in starts; {odd}; P1 seals pass; shuffle", seat="P1")
    lines = ask(notes)["lines"][4:]
    assert [(line["number"], line["event"]) for line in lines[:-1]] == [(n, None) for n in range(10, 14)]
    assert lines[-1]["event"]["kind"] == "shuffle"
