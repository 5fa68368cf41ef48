import json
import os
import random
import shlex
import shutil
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tilesleuth import TilesleuthError, __version__, load_record
from tilesleuth.arena import Match, outside, run, standings
from tilesleuth.arena.playing import Result
from tilesleuth.arena.standings import interval
from tilesleuth.arena.workers import local_workers

ROOT = Path(__file__).parents[2]
PYTHON = shlex.quote(sys.executable)


def here(match, **options):
    with ThreadPoolExecutor(2) as threads:
        return run(match, executor=threads, **options)


def outcome(report):
    return (
        report.games,
        report.draws,
        [(bot.wins, bot.forfeits, bot.interval, bot.rating) for bot in report.bots],
    )


def program(code):
    return f"cmd:{PYTHON} -c {shlex.quote(code)}"


@pytest.mark.parametrize(("game", "rules"), [("davinci", "standard"), ("code777", "quick")])
def test_every_deal_is_played_from_every_seat(tmp_path, game, rules):
    report = here(Match(game, ["expert", "novice", "random"], games=10, rules=rules), records=tmp_path)
    records = [load_record(file) for file in sorted(tmp_path.iterdir())]
    assert report.games == len(records) == 12
    deals = [(record.first, record.events[:3]) for record in records]
    assert sorted(Counter(deals).values()) == [3] * 4
    assert (
        len({(deal, record.names.index("expert")) for deal, record in zip(deals, records, strict=True)}) == 12
    )
    winners = Counter(record.names[record.winner] for record in records)
    assert [bot.wins for bot in report.bots] == [winners[bot.name] for bot in report.bots]


@pytest.mark.parametrize(("bots", "players", "games"), [(2, 2, 1), (2, 2, 1002), (4, 4, 100), (5, 3, 700)])
def test_the_batches_hold_each_game_once_and_none_shows_a_deal_twice(bots, players, games):
    match = Match("davinci", ["random"] * bots, games, players=players)
    assert sorted(n for batch in match.batches() for n in batch) == list(
        range(match.deals * match.games_a_deal)
    )
    assert all(len({deal for _, deal, _ in match.seatings(batch)}) == len(batch) for batch in match.batches())


@pytest.mark.slow
def test_one_seed_gives_one_result_whatever_the_workers():
    seeded = program(
        "import json, random, sys; random.seed(1)\n"
        'for l in sys.stdin: print(json.dumps({"move": random.choice(json.loads(l)["legal"])}), flush=True)'
    )
    match = Match("davinci", ["random", "random", seeded], games=36, seed=5)
    with local_workers(1) as one, local_workers(3) as three:
        assert (
            outcome(run(match, executor=one)) == outcome(run(match, executor=three)) == outcome(here(match))
        )
    assert outcome(here(Match("davinci", match.bots, games=36, seed=6))) != outcome(here(match))


def test_a_round_robin_rates_the_bots():
    report = here(Match("davinci", ["novice", "expert", "random"], games=200, players=2))
    novice, expert, chance = report.bots
    assert (report.games, novice.games) == (204, 136)
    assert expert.rating > novice.rating > chance.rating
    assert (expert.against[1], expert.against[0] + novice.against[1]) == (None, pytest.approx(1))
    assert (expert.against[0] + expert.against[2]) / 2 == pytest.approx(expert.share)
    assert expert.interval[0] < expert.share == expert.wins / 136 < expert.interval[1]


@pytest.mark.parametrize("luck", [0.0, 0.5, 1.0])
def test_intervals_cover_the_truth_however_much_the_deal_decides(luck):
    """With probability ``luck`` a deal suits one bot, and it wins from both seats."""
    rng = random.Random(1)

    def deal():
        return (
            float(rng.random() < 0.7)
            if rng.random() < luck
            else ((rng.random() < 0.7) + (rng.random() < 0.7)) / 2
        )

    intervals = [interval([deal() for _ in range(100)]) for _ in range(1000)]
    assert 0.92 < sum(low < 0.7 < high for low, high in intervals) / 1000 < 0.975


def test_pairing_narrows_an_interval_and_a_clean_sweep_is_not_certain():
    low, high = interval([0.5] * 95 + [1.0] * 5)
    assert high - low < 0.06
    assert interval([1.0] * 10) == (pytest.approx(0.72, abs=0.01), 1.0)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("input(); raise KeyError('oops')", "it crashed: KeyError: 'oops'"),
        ("import time; time.sleep(600)", "timed out"),
        ("import sys\nwhile True: sys.stderr.write('x' * 999)", "timed out"),
        ("while True: print('x' * 999, end='')", "flooded"),
        ("while True: print('hello')", "not JSON: 'hello'"),
        ("print('[]')", "no move"),
        ("import os; os.write(1, b'{}\\n{}\\n')", "more than one line"),
        ("""print('{"move": "stop"}')""", "illegal move 'stop'"),
        ("""print('{"move": "fly\\\\n"}')""", "unknown move 'fly'"),
    ],
)
def test_a_bot_that_fails_forfeits_with_the_cause_and_the_run_goes_on(tmp_path, monkeypatch, code, cause):
    hangs = cause == "timed out"
    monkeypatch.setattr(outside, "START_UP", 0)
    report = here(
        Match("davinci", [program(code), "random"], games=6, timeout=0.2 if hangs else 60), records=tmp_path
    )
    failing, other = report.bots
    assert (report.games, failing.forfeits, failing.wins, other.forfeits) == (6, 6, 0, 0)
    assert all(cause in named for named in failing.causes)
    assert other.wins < 6, "random finishes the seat, and its wins go to nobody"
    for file in tmp_path.iterdir():
        outcome, names = load_record(file).outcome, load_record(file).names
        assert (cause in file.read_text(), outcome.assisted) == (True, (1 - names.index("random"),))


def test_a_bot_that_never_starts_stops_the_run(tmp_path):
    with pytest.raises(TilesleuthError, match=r"does not start: it crashed: .*No module named 'absent'"):
        here(Match("davinci", [program("import absent"), "random"]), records=tmp_path)
    assert not list(tmp_path.iterdir())


COUNTS_ITS_STARTS = """
import json, sys
for number, line in enumerate(sys.stdin):
    print(json.dumps({"move": json.loads(line)["legal"][0], "counts": {"starts": int(not number)}}), flush=True)
"""


def test_a_kept_bot_starts_once_for_each_worker_and_sees_no_deal_twice(tmp_path):
    bots = [program(COUNTS_ITS_STARTS), "novice"]
    assert here(Match("davinci", bots, games=8)).bots[0].counts == {"starts": 8}
    report = here(Match("davinci", bots, games=8, keep_bots=True), records=tmp_path)
    assert report.bots[0].counts["starts"] in (1, 2)
    assert len({load_record(file).events[:2] for file in tmp_path.iterdir()}) == 8
    assert not outside._running


def test_games_with_deals_of_their_own_each_count_in_the_interval():
    results = [Result(n, n // 2, [0, 1], 0, [None] * 2, [1, 1], [0, 0], [0, 0]) for n in range(120)]
    for keep_bots, independent in (False, 60), (True, 120):
        winner, _ = standings.report(
            Match("davinci", ["expert", "random"], 120, keep_bots=keep_bots), results
        ).bots
        assert winner.interval[0] == pytest.approx(independent / (independent + 1.96**2), abs=1e-4)


def test_a_function_that_makes_no_bot_is_refused_with_advice():
    with pytest.raises(TilesleuthError, match=r"missing a required argument: 'text'.*such as a LanguageBot"):
        here(Match("davinci", ["py:textwrap:dedent", "random"]))


@pytest.mark.parametrize("game", ["davinci", "code777"])
@pytest.mark.parametrize("bot", [f"cmd:{PYTHON} examples/my_bot.py", "cmd:node examples/my_bot.js"])
def test_the_example_programs(monkeypatch, game, bot):
    if "node" in bot and not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("needs Node.js")
    monkeypatch.chdir(ROOT)
    example, _ = here(Match(game, [bot, "novice"], games=2, timeout=60)).bots
    assert (example.causes, example.mean_ms > 0) == ({}, True)


@pytest.mark.slow
def test_python_classes(monkeypatch, tmp_path, capfd):
    monkeypatch.chdir(ROOT)
    assert (
        here(Match("davinci", ["py:examples.odds_bot:Careful", "random"], games=2, timeout=120)).bots[0].wins
        == 2
    )
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(
        "class Chatty:\n    def __init__(self, seed): print(seed)\n"
        "    def choose(self, view): print('hm'); return view.legal_moves[0]\n"
        "class Broken:\n    def choose(self, view): return 1 / 0\n"
    )
    chatty, broken = here(
        Match("code777", ["py:mine:Chatty", "py:mine:Broken"], games=2, timeout=60, bot_output=True)
    ).bots
    assert (chatty.causes, broken.causes) == (
        {},
        {"it crashed: ZeroDivisionError: division by zero (mine.py:5)": 2},
    )
    shown = capfd.readouterr().err
    assert "hm" in shown and "return 1 / 0" in shown
    with pytest.raises(TilesleuthError, match="cannot load py:mine:Missing: AttributeError"):
        here(Match("davinci", ["py:mine:Missing", "random"]))


def test_a_stopped_run_keeps_its_games_and_resumes(tmp_path):
    match, journal, seen = Match("davinci", ["novice", "random"], games=96), tmp_path / "journal", []

    def stop_midway(done):
        if done >= 40:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        here(match, journal=journal, progress=stop_midway)
    with journal.open("a") as file:
        file.write('\n[{"number": 9')
    assert outcome(here(match, journal=journal, progress=seen.append)) == outcome(here(match))
    assert (seen[0], seen[-1]) == (40, 96)
    with pytest.raises(TilesleuthError, match="not the journal of this match"):
        here(Match("davinci", ["novice", "novice"]), journal=journal)


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_although_a_worker_is_killed():
    from distributed import LocalCluster

    from tilesleuth.arena.workers import cluster_workers

    match = Match("code777", ["novice", "novice"], games=96)
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**options) as cluster, cluster_workers(cluster.scheduler_address) as executor:
        victims = [cluster.workers[0].pid]

        def kill_one(done):
            if done and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        report = run(match, executor=executor, progress=kill_one)
    assert not victims
    assert outcome(report) == outcome(here(match))


def command(tmp_path, *arguments):
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    line = [sys.executable, "-m", "tilesleuth", "arena", *arguments]
    return subprocess.run(line, cwd=tmp_path, env=env, capture_output=True, text=True)


@pytest.mark.slow
def test_the_command(tmp_path):
    arguments = "davinci", "novice", "random", "--games", "9", "--seed", "3"
    result = json.loads(command(tmp_path, *arguments, "--json", "--plot", "a.png", "--records", "out").stdout)
    assert (result["games"], result["draws"], [bot["name"] for bot in result["bots"]]) == (
        10,
        0,
        ["novice", "random"],
    )
    assert result["version"].startswith(__version__)
    assert {"wins", "forfeits", "share", "interval"} <= set(result["bots"][0])
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert len(list((tmp_path / "out").glob("*.tiles"))) == 10
    assert f"{result['bots'][0]['share']:.1%}" in command(tmp_path, *arguments).stdout
    assert list(tmp_path.rglob("*.jsonl")) == []


def test_the_files_whose_change_starts_a_run_afresh(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = "py:examples.odds_bot:Careful", f"cmd:sh examples/my_bot.py {'x' * 5000}", "master"
    assert list(map(outside.source_files, names)) == [
        [Path("examples/odds_bot.py")],
        [Path("examples/my_bot.py")],
        [],
    ]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"bots": ["novice"]}, "each of the 2 seats"),
        ({"players": 3}, "each of the 3 seats"),
        ({"bots": ["novice"] * 5}, "round robin"),
        ({"games": 0}, "1 to 10,000,000 games"),
        ({"bots": ["novice", "mastr"]}, "did you mean 'master'"),
        ({"bots": ["novice", "cmd:no-such-program"]}, "cannot find the program"),
        ({"bots": ["novice", "mine:Bot"]}, "as in 'py:mine:Bot'"),
        ({"bots": ["novice", "py:./mine.py:Bot"]}, "named like py:package.module:Class"),
        ({"bots": ["novice", object()]}, "a list of names"),
        ({"rules": "quick"}, "preset"),
    ],
)
def test_bad_settings_are_refused_before_any_game(settings, cause):
    with pytest.raises(TilesleuthError, match=cause):
        here(Match(**{"game": "davinci", "bots": ["novice", "random"]} | settings))
