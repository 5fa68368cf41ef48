"""Telling a record's bots from its people."""

import pytest

from tilesleuth import davinci
from tilesleuth.core.seating import bot_levels, seating_note
from tilesleuth.games import GAMES
from tilesleuth.study.companion import read_notes


def saved(*names):
    return davinci.Game(len(names), seed=1, names=names).record()


BOTH = saved("master", "novice", "Ann")


@pytest.mark.parametrize(
    ("record", "bots"),
    [
        (BOTH, {0: "master", 1: "novice"}),
        (saved("", "random", "Master", "master "), {1: "random"}),
        (seating_note(["person", "novice", "person"]) + BOTH, {1: "novice"}),
        (BOTH + "P1 resigns\n", {1: "novice"}),
        (BOTH + "P2 stand-in starts\n", {0: "master"}),
        (BOTH.replace('["master", "novice", "Ann"]', "master, novice, Ann"), {}),
    ],
)
def test_a_level_is_a_bot_unless_the_record_shows_a_person(record, bots):
    assert bot_levels(record, GAMES) == bots
    notes = read_notes(record)
    assert (bot_levels(notes.text, GAMES), notes.record.seat) == (bots, 0)


def test_a_record_need_not_be_sound():
    assert bot_levels(BOTH + "nonsense\nP1 resigns\n", GAMES) == {1: "novice"}
    assert bot_levels("names: master", GAMES) == {}
