"""A feature that is no table gets a socket of its own, with nothing changed in the shared parts."""

import json
from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict
from websockets.sync.client import connect

from tests.server.harness import PATIENCE, eventually, listening, on_postgresql
from tilesleuth.server import monitoring
from tilesleuth.server.services import Feature
from tilesleuth.server.sockets.protocol import Command, SocketRoute
from tilesleuth.server.sockets.topics import topic


class Ring(Command):
    type: Literal["ring"]


class Rings(TypedDict):
    type: Literal["state"]
    rings: int


class Bell:
    def __init__(self, services, rings, name):
        self.services, self.rings, self.name, self.topics = services, rings, name, [topic("bell", name)]

    def state(self):
        return {"type": "state", "rings": self.rings.count(self.name)}

    async def apply(self, command):
        self.rings.append(self.name)
        database = self.services.database
        await database.write(lambda connection: database.announce(connection, self.topics))
        self.services.topics.publish(self.topics[0])

    def close(self):
        pass


def bells(rings):
    def feature(services):
        async def open_session(path, token):
            return Bell(services, rings, path["name"])

        async def reload(names):
            for name in names:
                services.topics.publish(topic("bell", name))

        services.topics.add_reloader("bell", reload)
        return Feature(APIRouter(), [SocketRoute("Bell", "/api/bells/{name}", Ring, Rings, open_session)])

    return feature


def listen(server, name):
    socket = server._open.enter_context(connect(f"ws://{server.address}/api/bells/{name}", proxy=None))
    socket.send('{"type": "hello"}')
    assert receive(socket) == {"type": "state", "rings": 0}
    return socket


def receive(socket):
    return json.loads(socket.recv(PATIENCE))


@on_postgresql
def test_a_topic_reaches_its_subscribers_on_every_process_and_no_others(serve, database, monkeypatch):
    monkeypatch.setattr(monitoring, "feature", bells([]))
    one, other = serve(), serve(beside=True)
    eventually(lambda: listening(database) == 2)
    ringer, near, far, unconcerned = listen(one, "a"), listen(one, "a"), listen(other, "a"), listen(one, "b")
    ringer.send('{"type": "ring", "id": "1"}')
    assert [receive(socket) for socket in (ringer, near, far)] == [{"type": "state", "rings": 1}] * 3
    assert receive(ringer) == {"type": "answer", "id": "1", "ok": True}
    unconcerned.send('{"type": "ping"}')
    assert receive(unconcerned) == {"type": "pong"}

    assert "/api/bells/{name}" in one.http.get("/api/openapi.json").json()["x-sockets"]
    far.close()
    eventually(lambda: not other.services.topics._subscribers)
