import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import SETUPS, positions, refusal
from tilesleuth import RecordError, SeatError, davinci, load_record, read_record

DAVINCI = """game: davinci
players: 2
first: P2
seat: P1

P1 holds B6 W6 B9 W9
P2 holds W? B? W? W?
P2 draws B?
P2 places 1
P2 guesses P1 4 11 miss
P2 reveals 1 B0
P1 draws W-
P1 places 3
P1 guesses P2 5 10 hit
P1 stops
"""
CODE777 = """game: code777
players: 3
first: P2
seat: P3

R1 gets red5 blue7 yellow7
R2 gets brown4 green6 yellow7
R3 gets ? ? ?
R4 gets brown4 red5 red5
P2 answers Q21 second
P1 calls 7 7 7 wrong
R1 gets black3 brown4 green6
P3 answers Q14 second
P1 answers Q8 5
P3 calls 1 4 7 right green1 brown4 blue7
R3 gets ? ? ?
R4 gets yellow2 black5 blue7
"""

BULLETS = ["- ", "-", "* ", "• ", "・", "> ", "\uf0b7\t", "o ", "- [x] "]
NUMBERS = ["a) ", "{}. ", "{}.", "{}) ", "({}) ", "{}: ", "{}、", "{} ", "① ", "1.{} "]
HABITS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "tabs": lambda text: text.replace(" ", "\t"),
    "spaces": lambda text: text.replace(" ", "  \u00a0").replace("\n", " \n  ").replace(":", " :"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "comments": lambda text: "# notes\n" + text.replace("\n", " # so: it goes\n"),
    "commas": lambda text: re.sub(r"(?<=[\d?]) (?=[BW?]|[a-z]+\d)", ", ", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "BOM in text": lambda text: "\ufeff" + text,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "a title in an old encoding": lambda text: ("금요일 게임\n" + text + "# 끝\n").encode("cp949"),
    "full width": lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text).replace(
        " ", "　"
    ),
    "title": lambda text: "Friday night\n=====\n" + text,
    "title with a colon": lambda text: "Club night: round 2\n" + text,
    "titles near a header": lambda text: "Sat: pub\nGames: Friday\nGame 3\n" + text,
    "title like a header": lambda text: "Game: Friday night\n" + text,
    "en dash": lambda text: text.replace("W-", "W–"),
    "em dash": lambda text: text.replace("W-", "W—"),
    "J": lambda text: text.replace("W-", "WJ"),
    "blue 7": lambda text: re.sub(r"\b(blue|red|B)(\d)", r"\1 \2", text),
    "7 blue": lambda text: re.sub(r"\b(blue|brown)(\d)", r"\2 \1", text),
    "unsorted rack": lambda text: text.replace("red5 blue7 yellow7", "yellow7 red5 blue7").replace(
        "1 4 7", "7 1 4"
    ),
    "no Q": lambda text: text.replace("Q", ""),
    "colour for a side": lambda text: text.replace("Q21 second", "Q21 brown").replace(
        "14 second", "14 yellow 7"
    ),
    **{
        f"list with {marker!r}": lambda text, marker=marker: "".join(
            f"{marker.format(number)}{line}\n" for number, line in enumerate(text.split("\n"), 1) if line
        )
        for marker in BULLETS + NUMBERS
    },
    "dividers and empty bullets": lambda text: text.replace("\n\n", "\n-----\n") + "- \n",
    "bold keys": lambda text: re.sub(r"(\w+:)", r"**\1**", text),
    "quoted values": lambda text: re.sub(r": (\w+)", r": “\1”", text),
    "no first": lambda text: text.replace("first: P2\n", ""),
    "format": lambda text: "format: 1\n" + text,
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("clean", [DAVINCI, CODE777], ids=["davinci", "code777"])
def test_typed_notes_read_as_clean_ones(clean, habit):
    assert str(read_record(HABITS[habit](clean))) == str(read_record(clean))


def test_a_one_word_name_stands_for_its_seat():
    typed = "names: Ann, 민수\n" + DAVINCI.replace("P1", "ANN").replace("P2", "민수")
    record = read_record(typed)
    assert record.names == ("Ann", "민수")
    assert record.view() == read_record(DAVINCI).view()


def test_p_numbers_win_a_clash_and_namesakes_are_ambiguous():
    assert read_record("names: P2, P1\n" + DAVINCI).view() == read_record(DAVINCI).view()
    error = refusal("names: Ann, ann\n" + DAVINCI.replace("P1 stops", "Ann stops"))
    assert (error.line, "more than one" in error.cause) == (16, True)


@settings(max_examples=100, derandomize=True)
@given(
    st.lists(
        st.text(st.characters() | st.sampled_from('#"\\,:\n\u2028\ud800\ufffd[]＃')), min_size=2, max_size=2
    )
)
def test_any_name_survives(names):
    names = [
        re.sub("[\udc00-\udfff]", "", name) for name in names
    ]  # JSON joins two halves into one character
    assert read_record(davinci.Game(names=names, seed=1).record().encode()).names == tuple(names)


@pytest.mark.parametrize(
    ("record", "line", "cause"),
    [
        ("", 1, "is empty"),
        ("hello\nworld", 1, "game: davinci"),
        ("game: davinci\n\nP1 holds B1", 3, "players: 2"),
        ("colour: blue\nformat: 3\ngame: chess\nmoon: full", 2, "format 3 is newer"),
        ("game: chess\nplayers: 2", 1, "unknown game 'chess'"),
        ("players: 5\ngame: davinci", 1, "2 to 4 players"),
        ("game: davinci\nplayers: two", 2, "must be a number"),
        ("game: davinci\nplayers: 2\nrules: numbers=0-1\nP1 holds B0 W0 B1 W1", 3, "too few"),
        ("game: davinci\nplayers: 2\nrules: numbers=0-2\nP1 holds B0 W1\nP2 holds W2 B1", 5, "stand left"),
        ("game: algo\nplayers: 2", 1, "the game is davinci"),
        (DAVINCI.replace("seat:", "seat"), 4, "needs a colon"),
        (DAVINCI + "a" + "\u0301" * 99_999 + "\u0316" * 99_999, 16, "longer than the limit"),
        ("names: Anna, Bob\n" + DAVINCI + "Anne draws B?", 17, "did you mean 'anna'"),
        *[
            (f"{setting}\n{DAVINCI}", 1, "looks like a setting")
            for setting in [
                "rules = korean",
                "preset: korean",
                "penalty: drawn",
                "first player: P2",
                "sat: P1",
            ]
        ],
        ("rulse: coda\n" + DAVINCI, 1, "'rules: ...'"),
        ("game: davinci\nfirst: P3\nplayers: 2\nrules: nope", 2, "no player P3"),
        ("players: 3\n" + DAVINCI, 3, "already has"),
        ("names: Ann\n" + DAVINCI, 1, "need 2 names"),
        ('names: ["Ann", 3]\n' + DAVINCI, 1, "JSON array"),
        ("names: " + "[" * 100_000 + "\n" + DAVINCI, 1, "JSON array"),
        (DAVINCI + "rules: coda", 16, "belongs in the header"),
        (DAVINCI + "P2 drows B?", 16, "did you mean 'draws'"),
        (DAVINCI + "P2 places " + "9" * 500, 16, "must be a number"),
        (DAVINCI.replace("P1 places 3", "P2 places 3") + "nonsense", 13, "not P2's turn"),
        (DAVINCI.replace("W-", "W–").encode("cp1252"), 12, "save the file as UTF-8"),
        (DAVINCI.replace("seat: P1", ""), 7, "add a 'seat:' line"),
        (CODE777.replace("Q14 second", "Q14 yellow"), 13, "both sides"),
        (CODE777.replace("Q14 second", "Q14 2"), 13, "first, second or equal"),
        (CODE777.replace("red5 blue7", "red7 blue7"), 6, "no red 7"),
        (DAVINCI + "#" * 1_000_000, 1, "1 MB"),
        (DAVINCI + "#" + "가" * 400_000, 1, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_refusal_names_the_first_line_at_fault(record, line, cause):
    error = refusal(record)
    assert (error.line, cause in error.cause) == (line, True), error


def test_an_error_quotes_no_control_characters():
    assert refusal(DAVINCI + "P2 \x1b[2J" + "x" * 999).cause.isprintable()


def test_a_file_is_named_in_its_error(tmp_path):
    (file := tmp_path / "notes.tiles").write_text(DAVINCI + "P1 stops")
    with pytest.raises(RecordError, match=r"notes\.tiles:16: it is not P1's turn"):
        load_record(file)


def test_a_seats_record_gives_only_that_view_and_no_game():
    record = read_record(DAVINCI)
    with pytest.raises(SeatError, match="no view for P2"):
        record.view(1)
    with pytest.raises(SeatError, match="only a full record"):
        record.resume()
    with pytest.raises(SeatError, match="a seat must be named"):
        read_record(davinci.Game().record()).view()


def _samples():
    for name, rules in SETUPS[::2]:
        for step, game in enumerate(positions(name, rules, 2, 7)):
            if step in (9, 30):
                yield from (game.record(seat) for seat in (None, 0, "spectator"))


SAMPLES = list(_samples())
WORDS = sorted(
    {word for sample in SAMPLES for word in sample.split()} | {"R9", "P0", "*", "B3*", "99", "²", "\n"}
)


@st.composite
def damaged_records(draw):
    lines = draw(st.sampled_from(SAMPLES)).splitlines()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(lines) - 1))
        parts = lines[at].split()
        start = draw(st.integers(0, len(parts)))
        match draw(st.integers(0, 3)):
            case 0:
                del lines[at]
            case 1:
                lines.insert(at, draw(st.sampled_from(draw(st.sampled_from(SAMPLES)).splitlines())))
            case _:
                new = draw(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=2))
                lines[at] = " ".join(parts[:start] + new + parts[start + 1 :])
    return "\n".join(lines[: draw(st.integers(5, 80))])


@pytest.mark.slow
@settings(max_examples=1500, derandomize=True, deadline=None)
@given(damaged_records() | damaged_records() | st.text() | st.binary())
def test_any_text_gives_a_game_or_an_error_with_a_line(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert 1 <= error.line <= len(data) + 1
        assert error.cause.isprintable()
        return
    assert read_record(str(record)) == record
    with contextlib.suppress(SeatError):
        game = record.resume(seed=1)
        assert game.over or game.legal_moves()
