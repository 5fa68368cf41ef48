"""Fuzzing the reader. For a long run: ``python -m tests.core.fuzzing FIRST_SEED COUNT``."""

import json
import random
import signal
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from tests.helpers import cases
from tilesleuth import RecordError, read_record, read_records

LIMIT = 10
"""Seconds of processor time after which an input counts as a hang."""

PIECES = [
    *"\n\r\t\0 #＃:：﹕,、=-*•[]()\"'“”‘’「」\\?黒백ー①²\ufeff\u200b\u2028\u0301\ufffd\udcffİßﷺ",
    *["1. ", "- ", "**", "date: ", "event: ", "names: ", "game: ", "rules: ", "format: 2\n", "tie=", "Сǿ"],
    *["P1", "P9", "R5", "0", "999999", " tile 1 is not ", " resigns ", "aborted", "\nP2 tile 1 is not 3 -\n"],
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp949", "gbk", "shift_jis", "cp1252"]


class HangError(BaseException):
    pass


@contextmanager
def time_limit():
    """Stop a hang, on the systems that have a timer for processor time."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def stop(*_):
        raise HangError

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, LIMIT)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@cache
def samples():
    notes = sorted((Path(__file__).parents[1] / "cases/notes").iterdir())
    typed = [path.read_text(encoding="utf-8", errors="replace") for path in notes]
    played = [
        case["record"]
        for name in ("whole_games", "davinci_odds", "code777_odds")
        for case in cases(name)[::6]
    ]
    for record in played:
        read_record(record)  # so that no input is charged for compiling the solvers
    return typed * 2 + ["Friday\ndate: 1 May\nevent: Cup\n" + record for record in typed] + played


def damaged(seed):
    rng = random.Random(seed)
    text = "\n".join(rng.sample(samples(), rng.choice([1, 1, 1, 2])))
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(min(len(text), rng.choice([100, 10_000])) + 1)
        if rng.random() < 0.6:  # the start of a line, a value or a word, or the end of a line
            at = text.find(rng.choice("\n\n: "), at) + (rng.random() < 0.7)
        piece = "".join(rng.choices(PIECES, k=rng.choice([1, 1, 2, 3])))
        if rng.random() < 0.15:
            piece = text[at : at + rng.randrange(60)]
        times = rng.choice([300, 990, 20_000]) if rng.random() < 0.03 else 1
        text = text[:at] + piece * times + text[at + rng.choice([0, 0, 0, 1, 8]) :]
    if rng.random() < 0.6:
        return text
    data = text.encode(rng.choice(ENCODINGS), errors="replace")
    at = rng.randrange(len(data) + 1)
    return data[:at] + rng.randbytes(rng.choice([0, 0, 0, 1, 2])) + data[at:]


def check(data):
    """Any input gives an error with a line and a kind, or records that are the same when saved and read again."""
    with time_limit():
        records = []
        try:
            for record in read_records(data):
                records.append(record)
        except RecordError as error:
            assert 1 <= error.line <= len(data) + 1
            assert error.cause.isprintable()
            assert str(error.fault) == error.cause
            json.dumps(error.fault.json(), ensure_ascii=False).encode()
        for record in records:
            assert read_record(str(record).encode()) == record
            assert not any("\udcff" in name for name in record.names or ())
        with suppress(RecordError):
            assert [read_record(data)] == records


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    slowest = 0.0, first
    for seed in range(first, first + count):
        data, began = damaged(seed), time.process_time()
        try:
            check(data)
        except (Exception, HangError) as error:
            print(f"seed {seed}: {error!r:.200}", flush=True)
        slowest = max(slowest, (time.process_time() - began, seed))
    print(f"The slowest input took {slowest[0]:.2f} s, with seed {slowest[1]}.")
