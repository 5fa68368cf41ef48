"""What a table does about someone who is away: stand in, wait or forfeit."""

import time

import pytest

from tests.server.harness import TOKENS, eventually, on_both_databases, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth.server.settings import MAX_CLOCK

FORFEITED = {"winner": 1, "places": [2, 1], "reason": "abandoned", "assisted": []}
DAY = 24 * 60 * 60


def test_the_host_chooses_what_absence_means(serve):
    server = serve()
    assert server.client(**server.create()).state["absence"] == "bot"
    _, (host, guest) = server.party(2, absence="forfeit")
    assert (host.state["absence"], guest.command("configure", absence="wait")) == ("forfeit", "not_host")
    assert (
        host.command("configure", absence="nap")
        == host.command("configure", clock=MAX_CLOCK + 1)
        == "malformed"
    )
    assert host.command("configure", absence="wait", clock=3 * DAY) == "ok"
    assert (host.state["absence"], host.state["clock"]) == ("wait", 3 * DAY)


def test_a_table_that_waits_hurries_nobody_until_a_bot_is_called(serve, database):
    seed_table(database, davinci_game(), absence="wait")
    server = serve(grace=0, pace=1000)
    friend = server.client(token=TOKENS[1])
    server.settle()
    seat = server.get()["seats"][0]
    assert (seat["present"], seat["warning"], seat["stand_in"]) == (False, None, False)
    assert (friend.command("call_bot", key=1), server.client().command("call_bot", key=0)) == (
        "stale",
        "not_seated",
    )
    assert (friend.command("call_bot", key=0), friend.state["seats"][0]["stand_in"]) == ("ok", True)

    server = serve()
    server.client(token=TOKENS[1]).until(lambda state: state["stand_ins"])
    server.client(token=TOKENS[0])
    eventually(lambda: not server.get()["seats"][0]["stand_in"])


def test_someone_who_stays_away_forfeits_after_the_warning(serve, database):
    seed_table(database, davinci_game(), absence="forfeit")
    server = serve()
    other = server.client(token=TOKENS[1])
    assert (other.state["seats"][0]["warning"]["cause"], other.command("call_bot", key=0)) == (
        "left",
        "illegal",
    )
    server.end_warnings()
    assert (other.outcome(), other.state["seats"][1]["wins"], other.events[-1]["abandoned"]) == (
        FORFEITED,
        1,
        True,
    )


@pytest.mark.parametrize("absence", ["wait", "forfeit"])
def test_a_clock_that_runs_out_is_a_resignation(serve, database, absence):
    seed_table(database, davinci_game(), clock=1, absence=absence)
    assert serve().client(token=TOKENS[0]).outcome() == FORFEITED


def seconds_left(server):
    return server.get()["seats"][0]["clock"]


def let_pass(server, seconds):
    """As if the server had been running for so much longer."""
    server.inside(
        server.database.write(lambda c: c.exec_driver_sql(f"UPDATE uptime SET lost = lost - {seconds}"))
    )
    server.inside(server.rooms.uptime.tick(is_needed=True))


@on_both_databases
def test_a_stored_clock_runs_with_nobody_there_and_is_not_charged_for_downtime(serve, database):
    seed_table(database, davinci_game(), clock=3 * DAY, absence="wait")
    server = serve()
    let_pass(server, DAY)
    assert seconds_left(server) == pytest.approx(2 * DAY, abs=120)

    server.stop()  # Then a week goes by. Rather than move the time of day on, move all that is stored back.
    sql(database, f"UPDATE uptime SET seen = seen - {7 * DAY}, lost = lost - {7 * DAY}")
    sql(database, f"UPDATE tables SET updated = updated - {7 * DAY}")
    server = serve(heartbeat=0.1)
    assert seconds_left(server) == pytest.approx(2 * DAY, abs=120)

    for _ in range(2):
        server.inside(server.rooms.sweep())
    let_pass(server, 2 * DAY + 120)
    eventually(lambda: sql(database, "SELECT reason FROM results") == [("abandoned",)])
    assert server.get()["outcome"] == FORFEITED


def test_each_move_has_a_whole_stored_clock(serve, database):
    seed_table(database, davinci_game(), clock=DAY, absence="wait")
    server = serve()
    let_pass(server, DAY / 2)
    player = server.client(token=TOKENS[0])
    assert player.move("guess P2 1 0") == "ok"
    assert [seat["clock"] for seat in player.state["seats"]] == [pytest.approx(DAY, abs=120), None]


def test_a_process_that_was_frozen_forfeits_nobody_on_waking(serve, database, monkeypatch):
    seed_table(database, davinci_game(), clock=3600, absence="forfeit")
    server = serve(heartbeat=100)
    player, now = server.client(token=TOKENS[0]), time.time
    monkeypatch.setattr(time, "time", lambda: now() + DAY)
    assert seconds_left(server) > 3000
    server.inside(server.upkeep.poll())
    assert seconds_left(server) == pytest.approx(3600, abs=120)
    assert player.move("guess P2 1 0") == "ok"


def test_no_clock_runs_for_a_player_while_a_bot_stands_in(serve, database):
    seed_table(database, davinci_game(), clock=3600, absence="wait")
    server = serve(pace=1000)
    friend = server.client(token=TOKENS[1])
    assert friend.command("call_bot", key=0) == "ok"
    let_pass(server, DAY)
    assert (seconds_left(server), sql(database, "SELECT deadline FROM tables")) == (None, [(None,)])
    back = server.client(token=TOKENS[0])
    assert back.until(lambda state: state["seats"][0]["clock"])["seats"][0]["clock"] == pytest.approx(
        3600, abs=120
    )


@pytest.mark.parametrize("absent", [0, 1], ids=["on their move", "on the other's"])
def test_someone_who_only_looked_in_still_gets_their_seat_back_from_a_called_bot(serve, database, absent):
    seed_table(database, davinci_game(), absence="wait")
    server = serve(pace=1000)
    friend = server.client(token=TOKENS[1 - absent])
    for _ in range(2):
        assert friend.command("call_bot", key=absent) == "ok"
        version, visitor = friend.state["version"], server.client(token=TOKENS[absent])
        assert not friend.until(lambda state: state["version"] > version)["seats"][absent]["stand_in"]  # noqa: B023
        visitor.leave(friend)
