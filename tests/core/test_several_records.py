"""Files that hold several records, and the date and the event that tell them apart."""

import pytest

from tests.helpers import cases, positions, refusal, text
from tilesleuth import RecordError, read_record, read_records

GAMES = [case["record"].rstrip() + "\n" for case in cases("whole_games")[::4]]
SHORT = text("davinci", "P1 holds B1; P2 holds B2")


@pytest.mark.parametrize("between", ["", "\n", "\n-----\n# the next\n\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_records_come_one_by_one(between, encoding):
    data = ("Friday\n" + between.join(GAMES)).encode(encoding)
    assert list(read_records(data)) == list(map(read_record, GAMES))


def test_a_record_starts_at_any_header_line():
    records = read_records(f"Date: 1 May\nat the pub\n{SHORT}event: Cup\n{SHORT}- names: A, B\n{SHORT}")
    assert [(record.date, record.event, record.names) for record in records] == [
        ("1 May", None, None),
        (None, "Cup", None),
        (None, None, ("A", "B")),
    ]


@pytest.mark.parametrize("start", range(9))
def test_any_header_line_may_come_first(start):
    header = [
        "format: 2",
        "game: davinci",
        "players: 2",
        "rules: coda",
        "first: P2",
        "seat: P1",
        "names: A, B",
    ]
    header += ["date: 1 May", "event: Blitz target=5"]
    events = "\nP1 holds B1\nP2 holds B?\n"
    turned = "\n".join(header[start:] + header[:start]) + events
    assert list(read_records(turned * 2)) == [read_record("\n".join(header) + events)] * 2


def test_each_record_keeps_its_closing_comment():
    saved = (game.record() for game in positions("code777", "quick", 2, seed=1))
    record = next(record for record in saved if "# The round is over" in record)
    assert list(map(str, read_records(f"{record}# seats: you, master\n{record}"))) == [record, record]


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        (SHORT + "P2 stops", 13, "must draw"),
        (SHORT.replace("davinci", "chess") + SHORT, 7, "unknown game"),
        (SHORT + "#" * 1_000_000, 7, "1 MB"),
        (SHORT + "# filler\n" * 300_000, 7, "1 MB"),
    ],
    ids=["event", "header", "long line", "many lines"],
)
def test_a_fault_comes_after_the_records_above_it_with_the_files_line(rest, line, cause):
    records = read_records(SHORT + rest)
    assert next(records) == read_record(SHORT)
    with pytest.raises(RecordError, match=f"line {line}: .*{cause}"):
        next(records)


@pytest.mark.parametrize("stray", ["rules: coda", "date: today\nP1 draws B3\n" + SHORT])
def test_a_stray_header_line_spoils_its_record(stray):
    with pytest.raises(RecordError, match=r"line 7: .*belongs in the header"):
        next(read_records(SHORT + stray))


def test_the_limit_of_1_mb_is_for_each_record():
    assert len(list(read_records((SHORT + "#" * 600_000 + "\n") * 3))) == 3
    with pytest.raises(RecordError, match="50 MB"):
        next(read_records(b"x" * 50_000_001))


def test_a_reader_of_one_record_names_the_second():
    error = refusal(SHORT + SHORT)
    assert (error.line, "a second record" in error.cause) == (7, True)


def test_a_date_and_an_event_are_kept():
    record = read_record(
        SHORT.replace("rules:", "Event: 금요일 Cup: “final”\ndate: 2026-05-01 18:30\nrules:")
    )
    lines = "date: 2026-05-01 18:30\nevent: 금요일 Cup: “final”\n"
    assert (record.date, record.event) == ("2026-05-01 18:30", "금요일 Cup: “final”")
    for written in str(record), record.resume(1).record(), record.resume(1).copy().record(0):
        assert written.startswith("format: 2\n")
        assert lines in written
        assert str(read_record(written)) == written
    assert str(read_record(SHORT)).startswith("format: 1\n")


@pytest.mark.parametrize(
    "title",
    [
        b"Date: Friday\nat the pub",
        b"Date: Friday\nPlace: the pub\nGame: the third",
        b"Date: Friday\nDate: or Saturday",
        b"Date:",
        b"Event: Korean rules night",
        b"Event: " + b"long " * 500,
        "Event: 금요일".encode("cp949"),
    ],
    ids=lambda title: repr(title[:24]),
)
def test_a_title_may_start_like_a_date_or_an_event(title):
    data = title + b"\n" + SHORT.encode()
    (record,) = read_records(data)
    assert record == read_record(data) == read_record(str(record).encode())
    assert record.view(0) == read_record(SHORT).view(0)
