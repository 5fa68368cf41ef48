import pytest

from tilesleuth.code777 import CODES, RACKS, Rules, card
from tilesleuth.code777.notation import parse_tiles


def answer(number, racks, rules="standard"):
    return card(number, Rules.parse(rules)).answer(tuple(sorted(parse_tiles([r]))) for r in racks.split("/"))


def test_there_are_251_racks_and_76_codes():
    assert (len(RACKS), len(CODES)) == (251, 76)


def test_known_answers():
    racks = "green1 yellow2 black3/blue7 blue7 yellow7/brown4 brown4 brown4/red5 pink6 pink7"
    assert " ".join(str(answer(number, racks)) for number in range(1, 24)) == (
        "2 2 1 1 2 2 2 7 1 0 2 equal second equal first equal first second second equal second equal second"
    )


EDGES = [
    (1, "red5 pink6 blue7", 1),
    (1, "red5 red5 blue7", 0),
    (2, "black3 brown4 red5", 1),
    (2, "brown4 brown4 red5", 0),
    (3, "red5 black5 blue7", 1),
    (3, "blue7 pink7 yellow7", 1),
    (3, "blue7 blue7 yellow7", 1),
    (3, "blue7 blue7 blue7/black3 black5 pink6", 0),
    (4, "blue7 pink7 yellow7", 1),
    (4, "black3 black5 blue7", 0),
    (5, "yellow2 brown4 pink6/green1 red5 blue7", 2),
    (5, "yellow2 brown4 red5", 0),
    (6, "brown4 brown4 brown4", 1),
    (6, "blue7 blue7 yellow7", 1),
    (6, "green6 pink6 blue7", 0),
    (7, "blue7 red5 green6", 1),
    (7, "green6 blue7 green1/blue7 green1 yellow2", 0),
    (7, "black3 black3 red5/black3 brown4 brown4", 0),
    (8, "green1 green6 green6/black3 black3 black5", 2),
    (9, "green1 green6 red5/green6 red5 blue7", 1),
    (9, "brown4 brown4 brown4/brown4 red5 red5", 1),
    (10, "green1 yellow2 black3/brown4 red5 pink6/blue7 blue7 blue7", 0),
    (10, "blue7 pink7 yellow7/blue7 blue7 blue7", 6),
    (11, "green1 black5 pink7", 3),
    (11, "green6 black3 pink6/red5 blue7 yellow7", 0),
    (12, "black3 black5 pink6", "equal"),
    (12, "black3 green6 pink7", "first"),
    (12, "black5 pink6 blue7", "second"),
    (13, "green1 yellow2 blue7", "equal"),
    (13, "green6 yellow2 yellow2", "first"),
    (13, "green1 pink6 yellow7", "second"),
    (14, "yellow2 yellow7 blue7", "equal"),
    (14, "yellow2 blue7 blue7", "first"),
    (14, "yellow2 yellow7 yellow7", "second"),
    (15, "green1 pink7 red5", "equal"),
    (15, "green1 pink6 red5", "first"),
    (15, "green6 pink7 red5", "second"),
    (16, "yellow7 red5 red5", "second"),
    (16, "blue7 blue7 pink7/yellow7 yellow2 pink6", "equal"),
    (16, "blue7 yellow2 pink6", "first"),
    (17, "red5 red5 red5", "equal"),
    (17, "brown4 yellow7 pink7", "first"),
    (17, "brown4 blue7 blue7", "second"),
    (18, "red5 pink6 pink7", "second"),
    (18, "red5 black5 pink7", "equal"),
    (18, "red5 green6 blue7", "first"),
    (19, "green1 green6 blue7", "first"),
    (19, "green1 blue7 yellow7", "equal"),
    (19, "pink6 blue7 yellow7", "second"),
    (20, "yellow2 yellow7 pink6", "first"),
    (20, "yellow2 yellow7 pink6/pink7 red5 red5", "equal"),
    (20, "yellow7 pink7 pink6", "second"),
    (21, "black3 black5 brown4", "first"),
    (21, "black5 red5 brown4", "equal"),
    (21, "red5 red5 brown4", "second"),
    (22, "black3 black5 red5", "first"),
    (22, "black5 red5 blue7", "equal"),
    (22, "black5 red5 red5", "second"),
    (23, "green1 green6 yellow2", "first"),
    (23, "green1 green6 yellow2/yellow7 pink6 blue7", "equal"),
    (23, "green6 yellow2 yellow7", "second"),
    (24, "yellow2 brown4 pink6", "no"),
    (24, "green1 brown4 pink6", "yes"),
    (25, "red5 red5 black5", "no"),
    (25, "green1 yellow2 pink6", "yes"),
]


@pytest.mark.parametrize(("number", "racks", "expected"), EDGES)
def test_edge_cases(number, racks, expected):
    assert answer(number, racks) == expected


def test_card_2_can_ask_for_12_or_more():
    assert answer(2, "black3 brown4 red5/brown4 brown4 red5/black3 brown4 brown4", "card2=more") == 2
