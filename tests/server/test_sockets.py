"""The WebSocket itself: frames, pings, handshakes and addresses."""

import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.server.harness import PATIENCE, Client, eventually
from tilesleuth.server.limits import RateLimit
from tilesleuth.server.sockets import transport

HANDSHAKE = (
    "GET /api/tables/{}/socket HTTP/1.1\r\nHost: here\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n\r\n"
)


def by_hand(server, code, key="A" * 22 + "=="):
    host, port = server.address.split(":")
    line = socket.create_connection((host, int(port)), PATIENCE)
    line.sendall(HANDSHAKE.format(code, key).encode())
    return line


def test_messages_may_come_in_pieces_or_many_at_once(serve):
    server = serve()
    client = server.client(**server.create())
    client.socket.send(['{"type": "rename", ', '"id": "a", ', '"name": "Ann"}'])
    assert (client.answer(), client.state["seats"][0]["name"]) == ("ok", "Ann")
    for number in range(40):
        client.send("rename", name=str(number))
    assert [(client.answer(), client.state["seats"][0]["name"]) for _ in range(40)] == [
        ("ok", str(number)) for number in range(40)
    ]
    assert client.socket.ping().wait(PATIENCE)


def test_bad_handshakes(serve):
    server = serve()
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{server.address}/api/games", proxy=None).close()
    with by_hand(server, "ABC", key="short") as line:
        assert line.recv(100).startswith(b"HTTP/1.1 400")


def test_a_client_that_answers_no_ping_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(transport, "PING", 0.05)
    server = serve(patience=2 * PATIENCE)
    with by_hand(server, server.create()["code"]) as line:
        assert b"\x89\x00" in b"".join(iter(lambda: line.recv(1000), b""))
    eventually(lambda: server.metric("tilesleuth_sockets") == 0)


@pytest.mark.parametrize("opcode", [Opcode.PONG, Opcode.PING, Opcode.CONT], ids=lambda opcode: opcode.name)
def test_a_flood_of_frames_that_make_no_message_is_cut_short(serve, monkeypatch, opcode):
    taken, take = [], transport.Socket._take
    monkeypatch.setattr(transport.Socket, "_take", lambda *given: taken.append(1) or take(*given))
    server = serve(patience=2 * PATIENCE)
    start, more = Frame(Opcode.TEXT, b"", fin=False), Frame(opcode, b"", fin=opcode is not Opcode.CONT)
    with by_hand(server, server.create()["code"]) as line:
        assert line.recv(1000).startswith(b"HTTP/1.1 101")
        line.sendall(start.serialize(mask=True) + more.serialize(mask=True) * 50_000)
        assert b"".join(iter(lambda: line.recv(1000), b"")).endswith(b"\x88\x02" + (1008).to_bytes(2))
    assert len(taken) < 5_000


def test_a_socket_that_says_no_hello_is_closed(serve):
    server = serve(patience=0.1)
    with pytest.raises(ConnectionClosed, match="1008"):
        server.socket(server.create()["code"]).recv(PATIENCE)


@pytest.mark.parametrize(("trusted", "second_client"), [("127.0.0.0/8", "no_table"), ("", "too_fast")])
def test_a_sockets_forwarding_header_counts_only_from_a_trusted_proxy(serve, trusted, second_client):
    server = serve(trusted_proxies=trusted)
    server.sockets._requests = RateLimit("requests", 1e-9, burst=1)
    answers = [
        Client(
            server.socket("NOSUCH", additional_headers={"X-Forwarded-For": f"192.0.2.{client}"}), None
        ).first
        for client in (1, 2)
    ]
    assert [answer["error"]["code"] for answer in answers] == ["no_table", second_client]


def test_a_full_socket_gets_only_the_newest_state_when_it_drains(serve):
    server = serve()
    seat = server.create()
    watcher, host = server.client(seat["code"]), server.client(**seat)
    watcher.until(lambda state: state["seats"][0]["present"])
    line = server.connections(seat["code"])[0]._socket

    async def call(method):
        method()

    server.inside(call(line.pause_writing))
    assert [host.command("rename", name=name) for name in "ABC"] == ["ok"] * 3
    server.inside(call(line.resume_writing))
    assert watcher.receive()["seats"][0]["name"] == "C"
    assert watcher.command("back") == "not_seated"
