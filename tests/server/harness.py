"""A server on a loopback port of its own, and a client that does what docs/api.md says."""

import asyncio
import itertools
import json
import queue
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import cache
from types import SimpleNamespace

import fastapi.routing
import httpx
import psycopg
import pytest
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tilesleuth import read_record
from tilesleuth.games import GAMES
from tilesleuth.server import run
from tilesleuth.server.settings import Settings
from tilesleuth.server.storage.database import Database
from tilesleuth.server.tables.socket import socket_route
from tilesleuth.server.tables.store import TableStore
from tilesleuth.server.tables.table import Now, Table
from tilesleuth.server.tables.upkeep import Upkeep
from tilesleuth.server.workers.processes import Launcher

TOKENS = [f"token-{seat}" for seat in range(5)]
PATIENCE = 60
_ids = itertools.count()

on_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
on_both_databases = pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)], indirect=True
)


# Most of a server's start is FastAPI building the schemas of its answers, which are the same for every test's server.
fastapi.routing.create_model_field = cache(fastapi.routing.create_model_field)

_SERVER_MESSAGES = TypeAdapter(socket_route(None, None).server_messages)


def as_declared(text, messages=_SERVER_MESSAGES):
    """A socket message with only the fields that its type declares. It must have those, rightly typed."""
    return messages.dump_python(messages.validate_json(text, strict=True), mode="json")


def another_program(database):
    """A connection that commits each statement by itself."""
    if "://" in database:
        return psycopg.connect(database, autocommit=True)
    return closing(sqlite3.connect(database, isolation_level=None))


def sql(database, statement):
    with another_program(database) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def listening(database):
    """How many processes wait for notices."""
    query = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
    return len(sql(database, query))


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def now():
    return Now(time.time(), time.time())


def seeded(game, people=None, names=None, clock=None, code="SEEDED", absence="bot", shared=False):
    """A table in the middle of a game. The first seats are people with `TOKENS`, and the rest are easy bots."""
    table = Table(code, GAMES[game.rules.GAME], game.rules, clock, absence)
    for seat in range(game.players):
        if people is None or seat < people:
            table.join(names[seat] if names else "", TOKENS[seat])
        else:
            table.add_bot("easy")
    for person in table.people:
        person.shared = shared
    table.coach = shared
    table.game, table.number, table.started = game, 1, time.time()
    table.settle(now())
    return table


def seed_table(database, game, **options):
    # In another thread, since Playwright keeps this one's event loop busy.
    with closing(Database(str(database))) as opened, ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, TableStore(opened).create(seeded(game, **options), limit=1000)).result()


class SharedWorkers(Launcher):
    """Passes worker processes on from one test's server to the next, since each takes seconds to start."""

    def __init__(self):
        self._spare = queue.LifoQueue()

    def start(self, modules):
        with suppress(queue.Empty):
            return self._spare.get_nowait()
        return super().start(modules)

    def release(self, process):
        self._spare.put(process)


SHARED_WORKERS = SharedWorkers()


class Served:
    def __init__(self, database, warming=None, launcher=SHARED_WORKERS, **settings):
        settings = {"pace": 0, "grace": 1000, "message_rate": 1e6} | settings
        ready, listener = threading.Event(), run.listen("127.0.0.1", 0)
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"http://{self.address}"
        self._server = run.Server(
            Settings(str(database), **settings), lambda: self._on_ready(ready), warming, launcher
        )
        parts = self._server.config.app.state
        self.services, self.rooms, self.sockets = parts.services, parts.rooms, parts.sockets
        self.database, self.upkeep = self.services.database, Upkeep(self.services, self.rooms)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])
        self._thread.start()
        assert ready.wait(PATIENCE)
        self._open = ExitStack()
        # The server closes idle connections after five seconds, and a request at that moment would fail.
        limits = httpx.Limits(keepalive_expiry=1)
        self.http = self._open.enter_context(
            httpx.Client(base_url=self.url, trust_env=False, limits=limits, timeout=PATIENCE)
        )

    def _on_ready(self, ready):
        self._loop = asyncio.get_running_loop()
        ready.set()

    def inside(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def connections(self, code="SEEDED"):
        """The server's side of the sockets at a table, oldest first."""
        return [subscriber.__self__ for subscriber in self.services.topics._subscribers[f"table:{code}"]]

    def end_warnings(self, code="SEEDED"):
        """As if their time had passed."""

        async def end():
            room = await self.rooms.get(code)
            warnings = room.attendance.warnings
            warnings.update({key: warning._replace(ends=0) for key, warning in warnings.items()})
            room.attendance.host_passes = room.attendance.host_passes and 1e-9
            room.refresh()

        self.inside(end())

    def stop(self):
        self._open.close()
        self._server.should_exit = True
        self._thread.join()

    def metric(self, name):
        values = [
            line.split()[-1]
            for line in self.http.get("/metrics").text.splitlines()
            if line.startswith(f"{name} ")
        ]
        return float(values[0]) if values else 0

    def create(self, **wish):
        return self.http.post("/api/tables", json={"game": "davinci"} | wish).raise_for_status().json()

    def join(self, code, name=""):
        return self.http.post(f"/api/tables/{code}/seats", json={"name": name}).raise_for_status().json()

    def sit_again(self, code, token, **_):
        """``ok``, or the code of the refusal."""
        answer = self.http.post(f"/api/tables/{code}/seats", json={"token": token})
        return code_of(answer)

    def party(self, people, **wish):
        """A new table with so many people at it. Gives their seats and their clients, once all see each other."""
        seats = [self.create(name="Ann", **wish)]
        seats += [self.join(seats[0]["code"], name) for name in ["Bo", "Cy", "Di", "Ed"][: people - 1]]
        clients = [self.client(**seat) for seat in seats]
        for client in clients:
            client.until(lambda state: all(seat["present"] for seat in state["seats"]))
        return seats, clients

    def get(self, path="", code="SEEDED"):
        return self.http.get(f"/api/tables/{code}{path}").raise_for_status().json()

    def record(self, number=1, code="SEEDED"):
        return read_record(
            self.http.get(f"/api/tables/{code}/games/{number}/record").raise_for_status().content
        )

    def settle(self, code="SEEDED"):
        """Wait until the table's bots and clocks have nothing left to do."""

        async def is_busy():
            room = await self.rooms.get(code)
            return bool(room._bots.tasks or room._attending or room._lock.locked())

        eventually(lambda: not self.inside(is_busy()))

    def transfer(self, code, token, **_):
        """The secret of a new link that moves a seat."""
        headers = {"Authorization": f"Bearer {token}"}
        answer = self.http.post(f"/api/tables/{code}/transfers", json={}, headers=headers).raise_for_status()
        return answer.json()["link"].rpartition(".")[2]

    def player(self, name=""):
        """A new player, on their first device."""
        return Device(self, self.http.post("/api/players", json={"name": name}).raise_for_status().json())

    def follow(self, path, token=None):
        """A client of any socket but a table's, whose messages are held to that socket's types."""
        route = self.sockets._matches(SimpleNamespace(path=path))[0][0].route
        socket = self._open.enter_context(connect(f"ws://{self.address}{path}", proxy=None, max_queue=None))
        return Client(socket, token, messages=TypeAdapter(route.server_messages))

    def socket(self, code, **options):
        options = {
            "max_queue": None
        } | options  # With a limit, a client that has not read all would be slow to close.
        return self._open.enter_context(
            connect(f"ws://{self.address}/api/tables/{code}/socket", proxy=None, **options)
        )

    def client(self, code="SEEDED", token=None, wants=None, **_):
        return Client(self.socket(code), token, wants)


def code_of(response):
    """``ok``, or the code of the refusal."""
    return "ok" if response.is_success else response.json()["error"]["code"]


class Device:
    """Makes requests with a player's token."""

    def __init__(self, server, access):
        self.server, self.id, self.token = server, access["id"], access["token"]

    def request(self, method, path, body=None):
        return self.server.http.request(
            method, f"/api{path}", json=body, headers={"Authorization": f"Bearer {self.token}"}
        )

    def get(self, path=""):
        return (
            self.request("GET", path if path.startswith("/") else f"/players/me/{path}".rstrip("/"))
            .raise_for_status()
            .json()
        )

    def post(self, path, **body):
        return (
            self.request("POST", path if path.startswith("/") else f"/players/me/{path}", body)
            .raise_for_status()
            .json()
        )

    def create(self, **wish):
        return self.post("/tables", **{"game": "davinci"} | wish)

    def join(self, code):
        return self.post(f"/tables/{code}/seats")

    def client(self, code):
        return self.server.client(code, self.token)

    def inbox(self):
        return self.server.follow("/api/players/me/socket", self.token)

    def link(self):
        """Another device of this player's."""
        body = {"code": self.post("links")["code"]}
        return Device(
            self.server, self.server.http.post("/api/players/links", json=body).raise_for_status().json()
        )

    def remove(self, other):
        (device,) = [one["id"] for one in other.get("devices")["devices"] if one["this"]]
        self.request("DELETE", f"/players/me/devices/{device}").raise_for_status()

    def beats(self, *others, **wish):
        """Play a rated game, which the others resign from the last to the first. Gives the table's code."""
        code = self.create(**{"rated": True} | wish)["code"]
        for other in others:
            other.join(code)
        clients = [one.client(code) for one in (self, *others)]
        clients[0].until(lambda state: all(seat["present"] for seat in state["seats"]))
        assert clients[0].command("start") == "ok"
        for client in reversed(clients[1:]):
            assert client.command("resign") == "ok"
        for client in clients:
            client.socket.close()
        return code

    def rating(self, game="davinci"):
        return self.get()["ratings"][game]


class Client:
    def __init__(self, socket, token, wants=None, messages=_SERVER_MESSAGES):
        self._messages = messages
        self.socket, self.state, self.received, self.events = socket, None, [], []
        with suppress(ConnectionClosed):  # a refusal can come first
            socket.send(json.dumps({"type": "hello", "token": token} | ({"wants": wants} if wants else {})))
        self.first = self.receive()

    def receive(self):
        self.received.append(self.socket.recv(PATIENCE))
        message = json.loads(self.received[-1])
        assert as_declared(self.received[-1], self._messages) == message
        if message["type"] == "state":
            self.state = message
            if log := message.get("log"):
                self.events[log["from"] :] = log["events"]
        return message

    def until(self, holds):
        while not holds(self.state):
            self.receive()
        return self.state

    def next_of(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "id": f"c{next(_ids)}"} | fields))

    def refusal(self):
        """The code with which the socket is closed."""
        return (self.first if self.first["type"] == "refused" else self.next_of("refused"))["error"]["code"]

    def answer(self):
        """``ok``, or the code of the refusal."""
        answer = self.next_of("answer")
        return "ok" if answer["ok"] else answer["error"]["code"]

    def command(self, kind, **fields):
        self.send(kind, **fields)
        return self.answer()

    def move(self, move, **fields):
        return self.command("move", **{"move": move, "step": self.state["step"]} | fields)

    def leave(self, *others):
        """Close the socket, and wait until these other clients have been told."""
        seat = self.state["you"]
        self.socket.close()
        for other in others:
            other.until(lambda state: not state["seats"][seat]["present"])

    def outcome(self):
        return self.until(lambda state: state["outcome"])["outcome"]

    def finish(self):
        """Play the last legal move until the game is over."""
        while self.until(lambda state: state.get("legal") or state["status"] == "over")["status"] != "over":
            assert self.move(self.state["legal"][-1]) == "ok"
