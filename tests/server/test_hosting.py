"""What a host relies on: settings, stopping, the log, and that no client can hold the others up."""

import asyncio
import logging
import socket
import threading
from contextlib import closing
from dataclasses import replace

import httpx
import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.load.processes import ServerProcess
from tests.server.harness import PATIENCE, TOKENS, Client, eventually, seed_table, seeded
from tests.server.test_tables import davinci_game
from tilesleuth import TilesleuthError, code777
from tilesleuth.cli.main import app
from tilesleuth.core.bots import SeededBot
from tilesleuth.server.logs import Formatter
from tilesleuth.server.sockets import connection, transport
from tilesleuth.server.tables.bot_queues import BotQueues
from tilesleuth.server.workers.queues import Threads


@pytest.mark.slow
def test_settings_come_from_the_environment_and_sigterm_stops_it_cleanly(database, monkeypatch, tmp_path):
    monkeypatch.setenv("TILESLEUTH_PUBLIC_URL", "https://tiles.example/")
    seed_table(database, davinci_game())
    with ServerProcess(database) as server:
        invitation = httpx.get(f"{server.url}/api/tables/SEEDED/invitation", trust_env=False).json()
        assert invitation == {"link": "https://tiles.example/t/SEEDED", "local_only": False}
        with connect(f"ws{server.url[4:]}/api/tables/SEEDED/socket", proxy=None) as line:
            player = Client(line, TOKENS[0])
            assert player.move("guess P2 1 0") == "ok"
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                player.receive()
        assert server.process.wait(PATIENCE) == 0
    assert (tmp_path / "games.sqlite3").stat().st_mode & 0o077 == 0
    assert not (tmp_path / "games.sqlite3-wal").exists(), "the file alone is the whole database"


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [("--public-url", "tiles.example", "like https://"), ("--public-url", "https://tiles.example/games", "no path"),
     ("--trusted-proxies", "10.0.0.0/8, proxy", "not 'proxy'")],
)  # fmt: skip
def test_a_bad_setting_is_named(database, option, value, cause):
    error = CliRunner().invoke(app, ["serve", "--port", "0", "--database", database, option, value]).exception
    assert isinstance(error, TilesleuthError)
    assert cause in str(error)


@pytest.mark.parametrize(("trusted", "second_client"), [("127.0.0.0/8", 201), ("", 429)])
def test_forwarding_headers_count_only_from_a_trusted_proxy(serve, trusted, second_client):
    http = serve(table_rate=1 / 50, trusted_proxies=trusted).http
    answers = [
        http.post("/api/tables", json={"game": "davinci"}, headers={"X-Forwarded-For": f"192.0.2.{client}"})
        for client in (1, 2)
    ]
    assert [answer.status_code for answer in answers] == [201, second_client]


def test_the_log_has_where_an_error_happened_and_not_its_text():
    tile = "W" + str(7)
    with pytest.raises(KeyError) as caught:
        {}[tile]
    record = logging.makeLogRecord({"msg": "It failed.", "exc_info": (caught.type, caught.value, caught.tb)})
    text = Formatter().format(record)
    assert ("test_hosting.py" in text, text.endswith("KeyError"), tile in text) == (True, True, False)


def test_bad_clients_are_refused_and_counted_while_another_table_plays_on(serve, database):
    seed_table(database, davinci_game())
    seed_table(database, code777.Game(2, seed=1), people=1, code="OTHERS")
    server = serve(message_rate=2)
    good = server.client("OTHERS", TOKENS[0])
    wrong_seat, watcher = server.client(token=TOKENS[1]), server.client()
    for refuse, code in [
        (lambda: wrong_seat.command("rename", name="x" * 5000), "too_large"),
        (lambda: wrong_seat.command("move", move=7), "malformed"),
        (lambda: wrong_seat.move("guess P1 1 0"), "illegal"),
        (lambda: watcher.move("guess P2 1 0", step=0), "not_seated"),
        (
            lambda: next(code for _ in range(1000) if (code := watcher.command("back")) != "not_seated"),
            "too_fast",
        ),
    ]:
        assert refuse() == code
        assert server.metric(f'tilesleuth_refusals_total{{code="{code}"}}') >= 1
        assert good.move(good.until(lambda state: state["legal"])["legal"][-1]) == "ok"
    assert server.metric("tilesleuth_command_seconds_count") == 5


def test_a_client_that_floods_is_hung_up_on(serve):
    server = serve(message_rate=0.4)
    client = server.client(**server.create())
    with pytest.raises(ConnectionClosed, match="1008"):
        for _ in range(2 * connection.MOST_TOO_FAST):
            client.send("back")
        while True:
            client.receive()


def test_the_limit_on_sockets(serve):
    server = serve(max_sockets=1)
    seat = server.create()
    assert server.client(**seat).first["type"] == "state"
    assert "limit of 1 connections" in server.client(**seat).first["error"]["message"]


def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(serve, database, caplog, monkeypatch):
    monkeypatch.setattr(transport, "PING", 1000)
    caplog.set_level(logging.INFO, "tilesleuth")
    seed_table(database, code777.Game(2, seed=1))
    server = serve(patience=2)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", int(server.address.rpartition(":")[2])))
    deaf = server.socket("SEEDED", sock=narrow, max_queue=1, close_timeout=0)
    deaf.send('{"type": "hello"}')
    eventually(lambda: server.metric("tilesleuth_sockets") == 1)
    players = [server.client(token=token) for token in TOKENS[:2]]

    async def much_news():
        for _ in range(500):
            for line in server.connections():
                if line._session._key is None:
                    line._session._events_sent = 0
                    line._on_change()
            await asyncio.sleep(0)

    def dropped():
        server.inside(much_news())
        assert [player.move("pass") for player in players] == ["ok", "ok"]
        return server.metric("tilesleuth_sockets") == 2

    eventually(dropped)
    assert "stopped reading" in caplog.text


def test_a_long_queue_of_hard_bots_holds_up_no_other_bot(serve, database):
    server, release, stuck = serve(), threading.Event(), 2000
    queue = server.services.threads.queues["master"]

    async def fill():
        return [asyncio.ensure_future(queue.run(release.wait)) for _ in range(stuck)]

    waiting = server.inside(fill())
    try:
        hard = server.client(**server.create(game="code777", bots=["hard"], start=True))
        server.client(**server.create(bots=["easy"], start=True)).finish()
        eventually(lambda: server.metric('tilesleuth_queued{queue="master"}') == stuck + 1)
    finally:
        release.set()
    hard.until(lambda state: state["position"]["waiting"] == [0])
    eventually(lambda: all(work.done() for work in waiting))
    assert all(work.result() for work in waiting)


@pytest.mark.parametrize(("difficulty", "queue"), [("easy", "bots"), ("hard", "master")])
def test_bots_take_their_turns_in_order_and_an_unwanted_move_is_not_worked_out(
    serve, monkeypatch, difficulty, queue
):
    release, thought = threading.Event(), []
    tables = [seeded(code777.Game(2, seed=1), people=1) for _ in range(1100)]
    views = [table.game.view(1) for table in tables]
    for table, view in zip(tables, views, strict=True):
        monkeypatch.setattr(table.game, "view", lambda _, view=view: view)
    monkeypatch.setattr(SeededBot, "choose", lambda _, view: thought.append(view))

    async def play(threads):
        queues = BotQueues(replace(serve().services, threads=threads))
        ahead = asyncio.create_task(threads.queues[queue].run(lambda: release.wait(PATIENCE)))
        moves = [
            asyncio.create_task(queues.choose(table, replace(table.members[1], bot=difficulty)))
            for table in tables
        ]
        await asyncio.sleep(0)
        moves[5].cancel()
        await asyncio.wait([moves.pop(5)])
        release.set()
        await asyncio.gather(ahead, *moves)

    with closing(Threads()) as threads:
        asyncio.run(play(threads))
    assert list(map(id, thought)) == list(map(id, views[:5] + views[6:]))


def test_a_body_that_never_comes_is_refused(serve):
    host, port = serve(patience=0.1).address.split(":")
    with socket.create_connection((host, int(port)), PATIENCE) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: here\r\nContent-Type: application/json\r\n")
        line.sendall(b"Content-Length: 9\r\n\r\n{")
        assert line.recv(100).startswith(b"HTTP/1.1 422")
