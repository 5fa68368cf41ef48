"""Notes as people type and save them: each is read rightly, or refused at its line."""

import json
from pathlib import Path

import pytest

from tests.helpers import refusal, text
from tilesleuth import RecordError, code777, davinci, load_record, read_record, read_records
from tilesleuth.core.text import words
from tilesleuth.davinci.notation import parse_row

NOTES = Path(__file__).parents[1] / "cases/notes"
CLEAN = (NOTES / "clean.tiles").read_text(encoding="utf-8")
NO_RULES = CLEAN.replace("rules: standard tie=white\n", "")
RACKS = "R1 gets ? ? ?; R2 gets {}1 {}2 {}3; R3 gets {}4 {}5 {}6; R4 gets {}7 red5 red5"


@pytest.mark.parametrize(
    "name", ["clean", "rules-as-list-item", "bulleted", "japanese-colours", "curly-quotes"]
)
def test_a_case_gives_the_clean_result(name):
    record = load_record(NOTES / f"{name}.tiles")
    assert record.view() == read_record(CLEAN).view()
    assert davinci.odds(record.view())[1, 0] == {0: 1}
    assert record.names == (("North", "South") if name == "curly-quotes" else None)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("rules-with-label", 1, "looks like a setting"),
        ("names-cp949", 5, "save the file as UTF-8"),
        ("names-gbk", 5, "save the file as UTF-8"),
    ],
)
def test_a_case_is_refused_at_its_line(name, line, cause):
    with pytest.raises(RecordError, match=f":{line}: .*{cause}"):
        load_record(NOTES / f"{name}.tiles")


SETTINGS = [
    "House rules: tie=white",
    "House rules: white goes left",
    "tie=white",
    "(tie = white)",
    "Friday at the club, where as ever we play by our own tie=white",
    "Note: tei=white",
    "Note: tie=wite",
    "Note: tie is white",
    "NB - penalty: drawn",
    "// rules: coda",
    "**rules**: coda",
    '"rules": "coda"',
    "| rules | coda |",
    "We use the Korean rules",
    "Edition: coda",
    "Tonight with no jokers",
    "규칙: coda",
    "ルールはtie=white",
    "规则：白色在左",
    "P2 goes first",
    "Who is first: Ann",
    "My seat is P2",
    "Player names: Ann, Bob",
    "Number of players: 3",
    "Event: club night, tie=white",
    "Event: club night, rules: coda",
    "Korean",
    "Coda version",
    "Jokers: off",
    "Extra cards: yes",
    "Numbers 0 to 7",
    "Ties: white",
    "Tie-break: white",
    "White goes left on ties",
    "Da Vinci Code (Korean)",
    "Using Coda",
    "한국 룰",
    "アルゴのルール",
    "조커 없음",
    "ジョーカーなし",
    "la " * 900 + "tie=white",
]


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting[-30:])
@pytest.mark.parametrize("marker", ["", "- ", "2. "])
def test_a_setting_in_the_title_is_refused(marker, setting):
    error = refusal(f"Friday\n{marker}{setting}\n{NO_RULES}")
    assert (error.line, "looks like a setting" in error.cause) == (2, True), error


@pytest.mark.parametrize("setting", [s for s in SETTINGS if not s.startswith("Event")], ids=lambda s: s[-30:])
@pytest.mark.parametrize("at", [1, 2, 3])
def test_a_setting_among_the_header_is_refused(at, setting):
    lines = NO_RULES.split("\n")
    assert refusal("\n".join([*lines[:at], setting, *lines[at:]])).line == at + 1


@pytest.mark.parametrize(
    "title",
    [
        "My first game",
        "Algo night",
        "Ann rules!",
        "Score: Ann=3",
        "1. Friday",
        "Rematch (tie=white)",
        "A tie",
        "Standard rules",
    ],
)
def test_a_title_that_changes_nothing_stays_a_title(title):
    assert read_record(f"{title}\n{CLEAN}") == read_record(CLEAN)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        *[
            (form.format(*quotes), ("Ann Lee", "北"))
            for quotes in ["“”", "‘’", "''", '""', "「」", "『』", "«»", "„“", "＂＂", '“"']
            for form in [
                "[{0}Ann Lee{1}, {0}北{1}]",
                "{0}Ann Lee{1}、{0}北{1} # us",
                "［{0}Ann Lee{1}，{0}北{1}］",
            ]
        ],
        ("「北」「南」", ("北", "南")),
        ("‘O’Neil’, “Lee, Ann”", ("O’Neil", "Lee, Ann")),
        ("'Tis, O'Neil", ("'Tis", "O'Neil")),
        ('["“A”", "B"]', ("“A”", "B")),
    ],
)
def test_names_in_quotation_marks(typed, names):
    assert read_record(f"names: {typed}\n{CLEAN}").names == names


@pytest.mark.parametrize(
    "typed", ["[“Ann”, “Bob]", "[“Ann”, Bob]", '["A\\qn", "Bob"]', "Ann,", "Ann,,Bob", ""]
)
def test_names_that_are_unclear_are_refused(typed):
    assert refusal(f"names: {typed}\n{CLEAN}").line == 1


@pytest.mark.parametrize("name", ["1.", "7", "o", "-", "*Ann*", "“Ann”", "白", "date"])
@pytest.mark.parametrize("marker", ["", "• "])
def test_a_name_may_look_like_something_else(marker, name):
    header, events = CLEAN.split("\n\n")
    events = "".join(f"{marker}{line}\n" for line in events.replace("P1", name).splitlines())
    record = read_record(f"{header}\nnames: {json.dumps([name, 'Bob'])}\n{events}")
    assert record.view() == read_record(CLEAN).view()


@pytest.mark.parametrize("line", ["// P1 stops", "~~P1 stops~~", "❌ P1 stops", "12"])
def test_a_line_that_is_struck_out_or_only_a_number_is_not_read(line):
    assert refusal(f"{CLEAN}{line}").line == 11


def test_an_unknown_bullet_is_named():
    assert refusal(f"{CLEAN}@ P1 stops").fault.values["word"] == "@"


@pytest.mark.parametrize(
    "colours", ["흑 백", "검정 하양", "검은색 흰색", "黒 白", "くろ しろ", "ﾌﾞﾗｯｸ ﾎﾜｲﾄ", "黑 白", "黑色 白色"]
)
def test_the_colours_of_da_vinci_code(colours):
    black, white = colours.split()
    assert read_record(CLEAN.replace("B", black).replace("W", white)) == read_record(CLEAN)
    assert parse_row(words(f"1 {black} {white}ー 3{white}*")) == parse_row(words("B1 W- W3*"))
    assert davinci.Game().parse_move(f"draw {white}") == davinci.Draw(davinci.WHITE)


@pytest.mark.parametrize(
    "colours",
    [
        "초록 노랑 검정 갈색 빨강 분홍 파랑",
        "녹색 노란색 검은색 갈색 빨간색 핑크 파란색",
        "緑 黄 黒 茶 赤 ピンク 青",
        "緑色 黄色 黒の 茶色 レッド 桃色 ブルー",
        "绿色 黄色 黑色 棕色 红色 粉色 蓝色",
        "綠 黃 黑 咖啡色 紅 粉紅色 藍",
    ],
)
def test_the_colours_of_code_777(colours):
    def read(colours):
        lines = f"{RACKS.format(*colours)}; P1 answers Q21 {colours[3]}".replace("P1", "P2")
        return read_record(text("code777", lines, seat="P1"))

    assert read(colours.split()) == read(list(code777.Colour))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("동쪽", "서쪽"), "cp949"),
        (("천치", "Bob"), "cp949"),
        (("小强", "小叶"), "gbk"),
        (("毛毛", "Bob"), "gbk"),
        (("强", "叶"), "gbk"),
        *[((name, "Bob"), "gbk") for name in ("小谢", "小小", "小A", "毛", "陆")],
        (("천", "Bob"), "cp949"),
        (("ﾐｷ", "Bob"), "cp932"),
        (("太郎", "花子"), "shift_jis"),
        (("太郎", "花子"), "euc_jp"),
        (("小明", "阿華"), "big5"),
        (("Zoë", "René"), "cp1252"),
        (("Тома", "Иван"), "cp1251"),
    ],
)
@pytest.mark.parametrize("form", ["{}, {}", '["{}", "{}"]', '["#{}", "{}"]'])
def test_a_name_is_never_garbled(form, names, encoding):
    typed = f"names: {form.format(*names)}\n{CLEAN}"
    assert read_record(typed.encode()).names[1] == names[1]
    for data in typed.encode(encoding), typed.encode(encoding).decode(errors="replace"):
        error = refusal(data)
        assert (error.line, "save the file as UTF-8" in error.cause) == (1, True), error


@pytest.mark.parametrize("header", ["names: 肖, 小校", 'format: 1\nnames: ["毛", "小谢"]'])
def test_a_comment_shows_that_likely_names_are_garbled(header):
    data = f"{header}\n{CLEAN}# 周五".encode("gbk")
    assert refusal(data).fault.kind == "garbled"
    with pytest.raises(RecordError, match="older encoding"):
        next(read_records(data + b"\n" + CLEAN.encode()))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(": ", "：").encode("gbk"),
        f"• {CLEAN}".encode("cp1252"),
        f"names: 太郎, Bob\n{CLEAN}".encode("iso2022_jp"),
    ],
    ids=["colon", "bullet", "escapes"],
)
def test_a_header_in_an_older_encoding_is_told_so(data):
    assert refusal(data).fault.kind == "encoding"


def test_a_small_letter_before_a_capital_is_a_garbled_name():
    assert refusal(f"names: 谢小, Bob\n{CLEAN}".encode("gbk")).fault.kind == "garbled"


def test_honest_names_outlive_a_comment_in_another_encoding():
    assert read_record(f"names: José, Zoë\n{CLEAN}".encode() + b"# caf\xe9").names == ("José", "Zoë")


def test_an_event_above_the_header_is_no_title():
    assert refusal(f"P2 tile 1 is not 3\n{CLEAN}").fault.kind == "event_above_header"


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        *[("P1 draws", f"{marker}P1 draws") for marker in ("❸ ", "가. ", "三、", "（三）", "=> ")],
        *[("P1 draws", f"{marker} P1 draws") for marker in ("👉", "◾", "➔", "»", "ー", "㉠", "1️⃣", "【1】")],
        *[
            ("P1 draws", f"{marker} P1 draws")
            for marker in ("1번", "1/", "1-2.", "Turn 1:", "Step 1.", "No.1")
        ],
        (CLEAN, f"```tiles\n{CLEAN}```"),
        *[("W10", f"W10{mark}") for mark in ".。;！"],
        ("B1 W3", "黒い1 白い3"),
        ("standard tie=white", "“standard” (tie=“white”)."),
        ("standard tie=white", "standard; tie=white"),
    ],
)
def test_punctuation_changes_nothing(plain, typed):
    assert plain in CLEAN
    assert read_record(CLEAN.replace(plain, typed)) == read_record(CLEAN)


def test_dots_for_what_was_left_out_are_refused():
    assert refusal(CLEAN.replace(" W10", "…")).fault.kind == "davinci.unreadable_tile"


def test_a_saved_record_in_another_encoding_is_refused():
    saved = davinci.Game(names=["동쪽", "서쪽"], seed=1).record()
    assert "save the file as UTF-8" in refusal(saved.encode("cp949")).cause


@pytest.mark.parametrize(
    "name", ["Тома", "Ұлан", "Σαβ", "ليلى", "سعاد", "שרת", "Անի", "Ян", "Я", "α", "Zé é", "Çağ", "Þór", "×"]
)
def test_names_of_other_alphabets_are_not_taken_for_garbled_ones(name):
    assert read_record(f"names: {name}, Bob\n{CLEAN}".encode()).names == (name, "Bob")


def test_a_saved_record_keeps_even_a_garbled_name():
    names = ("Сǿ", "СҶ")
    assert read_record(davinci.Game(names=names, seed=1).record().encode()).names == names


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *[(empty, "is empty") for empty in ("", b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe")],
        (b"\x89PNG\r\n\x1a\n" + bytes(2_000_000), "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"RIFF\n\0\0\0WEBPVP8", "a picture"),
        (b"PK\x03\x04", "a document"),
        (b"{\\rtf1\\ansi\n" + CLEAN.encode(), "a document"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_file_that_is_no_record_is_told_so(data, cause):
    error = refusal(data)
    assert (error.line, cause in error.cause) == (1, True), error
