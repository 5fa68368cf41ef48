"""Emotes, and the broadcasts that carry them."""

import json
from threading import Event

import pytest
from sqlalchemy.exc import SQLAlchemyError

from tests.server.harness import PATIENCE, TOKENS, eventually, listening, on_postgresql, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth.server.sockets.connection import MOST_UNSENT
from tilesleuth.server.storage import notices
from tilesleuth.server.tables import emotes

WANTS = ["emote"]


@pytest.fixture(autouse=True)
def table(database, monkeypatch):
    """No allowance comes back while a test runs."""
    monkeypatch.setattr(emotes, "INTERVAL", 10_000)
    seed_table(database, davinci_game(), clock=3600, absence="wait")


def emotes_of(client):
    """The key and the name of each emote that a client has been sent up to now."""
    client.socket.send('{"type": "ping"}')
    client.next_of("pong")
    messages = map(json.loads, client.received)
    return [(message["key"], message["emote"]) for message in messages if message["type"] == "emote"]


def test_an_emote_reaches_those_who_want_it_and_changes_nothing(serve, database):
    server = serve()
    released = server.client(token=TOKENS[1])
    watcher = server.client(wants=["emote", "of a later release"])
    elsewhere = server.client(**server.create(), wants=WANTS)
    sender = server.client(token=TOKENS[0], wants=WANTS)
    stored, changes = sql(database, "SELECT * FROM tables"), server.metric("tilesleuth_changes_total")

    for _ in range(2):
        assert sender.command("emote", emote="hello", id="once") == "ok"
    assert [json.loads(text) for text in sender.received[1:]] == [
        {"type": "emote", "key": 0, "emote": "hello", "wait": 0},
        *[{"type": "answer", "id": "once", "ok": True}] * 2,
    ]
    assert emotes_of(watcher) == [(0, "hello")]
    assert emotes_of(released) == emotes_of(elsewhere) == emotes_of(server.client(wants=WANTS)) == []
    assert sql(database, "SELECT * FROM tables") == stored
    assert server.metric("tilesleuth_changes_total") == changes


def test_only_a_seat_sends_and_only_the_set_phrases(serve):
    server = serve()
    seats, (host, guest) = server.party(2)
    watcher = server.client(seats[0]["code"], wants=WANTS)
    assert watcher.command("emote", emote="hello") == "not_seated"
    assert host.command("emote", emote="my first tile is a 3") == "malformed"
    assert host.command("emote", emote="hello", text="3") == "malformed"
    assert host.command("remove", key=seats[1]["key"]) == "ok"
    assert guest.command("emote", emote="hello") == "not_seated"
    assert emotes_of(watcher) == []


def test_the_limit_is_for_each_seat_and_says_how_long_to_wait(serve):
    server = serve()
    watcher = server.client(wants=WANTS)
    for _ in range(3):
        assert server.client(token=TOKENS[0]).command("emote", emote="oops") == "ok"
    waits = [watcher.next_of("emote")["wait"] for _ in range(3)]
    assert waits == [0, 0, pytest.approx(10_000, abs=PATIENCE)]

    player = server.client(token=TOKENS[0])
    player.send("emote", emote="thanks")
    error = player.next_of("answer")["error"]
    assert (error["code"], error["retry_after"]) == ("too_fast", pytest.approx(10_000, abs=PATIENCE))
    assert player.move("guess P2 1 0") == "ok"
    assert server.client(token=TOKENS[1]).command("emote", emote="nice") == "ok"
    assert emotes_of(watcher) == [(0, "oops")] * 3 + [(1, "nice")]


def test_a_slow_reader_gets_the_newest_state_and_then_the_last_few_emotes(serve, monkeypatch):
    monkeypatch.setattr(emotes, "BURST", 100)
    server = serve(patience=2 * PATIENCE)
    player, watcher = server.client(token=TOKENS[0]), server.client(wants=WANTS)
    line = server.connections()[1]._socket

    async def call(method):
        method()

    server.inside(call(line.pause_writing))
    for name in ["hello"] * 20 + ["thanks"]:
        assert player.command("emote", emote=name) == "ok"
    assert player.move("guess P2 1 0") == "ok"
    server.inside(call(line.resume_writing))
    assert watcher.receive()["version"] == player.state["version"]
    assert emotes_of(watcher) == [(0, "hello")] * (MOST_UNSENT - 1) + [(0, "thanks")]
    for client in player, watcher:
        client.socket.close()
    eventually(lambda: not server.services.broadcasts._receivers)


@on_postgresql
def test_emotes_and_their_limit_reach_other_processes(serve, database):
    one, other = serve(), serve(beside=True)
    eventually(lambda: listening(database) == 2)
    sender, far = one.client(token=TOKENS[0], wants=WANTS), other.client(token=TOKENS[1], wants=WANTS)
    for _ in range(3):
        sender.send("emote", emote="hello")
    assert [far.next_of("emote")["key"] for _ in range(3)] == [0, 0, 0]
    assert other.client(token=TOKENS[0]).command("emote", emote="hello") == "too_fast"
    assert far.command("emote", emote="thanks") == "ok"
    while sender.next_of("emote")["key"] != 1:
        pass
    assert emotes_of(sender) == emotes_of(far) == [(0, "hello")] * 3 + [(1, "thanks")]


@pytest.mark.slow
@on_postgresql
def test_a_relay_that_hangs_and_fails_holds_up_no_move_and_stops_no_clock(serve, database, monkeypatch):
    is_hanging, may_fail, relay = Event(), Event(), notices.relay

    def hang_and_fail(*_, **__):
        monkeypatch.setattr(notices, "relay", relay)
        is_hanging.set()
        may_fail.wait(PATIENCE)
        raise SQLAlchemyError

    monkeypatch.setattr(notices, "relay", hang_and_fail)
    one, other = serve(), serve(beside=True)
    eventually(lambda: listening(database) == 2)
    player, far = one.client(token=TOKENS[0]), other.client(wants=WANTS)
    assert player.command("emote", emote="hello") == "ok"
    assert is_hanging.wait(PATIENCE)
    assert player.move("guess P2 1 0") == "ok"
    may_fail.set()
    assert player.command("emote", emote="thanks") == "ok"
    assert far.next_of("emote")["emote"] == "thanks"
    assert one.database.failures == 0
