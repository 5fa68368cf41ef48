"""Other programs' cookies keep nobody out, and the host hears of every kind of handshake that is refused."""

import socket
from contextlib import suppress

import pytest
from websockets.exceptions import InvalidHandshake

from benchmarks.load.processes import ServerProcess
from tests.server.harness import PATIENCE, TOKENS, Client, eventually, seed_table
from tests.server.test_tables import davinci_game
from tilesleuth.server.settings import MAX_HEADERS
from tilesleuth.server.sockets import router

HANDSHAKE = {
    "Host": "tiles.example",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}
SOCKET = "/api/tables/SEEDED/socket"


def cookies(size):
    return "; ".join(f"other{number}={'x' * 990}" for number in range(size // 1000))


def status(url, path, headers, meanwhile=lambda: None):
    """Send a request in two parts, as a network would, and give the answer's status if there is one."""
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    with (
        socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), PATIENCE) as line,
        suppress(ConnectionError),
    ):
        line.sendall("\r\n".join(lines).encode())
        meanwhile()
        line.sendall(b"\r\n\r\n")
        return int(line.recv(12)[9:] or 0)
    return 0


@pytest.mark.parametrize(
    "headers",
    [
        [("Cookie", cookies(9000))],
        [("cookie", cookies(200_000))],
        [("Cookie", f"c{n}=x") for n in range(180)],
    ],
    ids=["9 KB", "200 KB", "a line each"],
)
def test_a_player_with_many_cookies_plays(serve, database, headers):
    seed_table(database, davinci_game())
    player = Client(serve().socket("SEEDED", additional_headers=headers), TOKENS[0])
    assert player.move("guess P2 1 0") == "ok"


def test_cookies_that_arrive_in_parts_are_accepted(serve):
    server, jar = serve(), {"Cookie": cookies(100_000)}
    for path, headers, expected in (SOCKET, HANDSHAKE, 101), ("/", {"Host": "tiles.example"}, 200):
        assert status(server.url, path, headers | jar, lambda: server.http.get("/healthz")) == expected


@pytest.mark.parametrize(
    ("path", "headers", "cause"),
    [(SOCKET, {"Authorization": "secret" * 2000}, "a header other than Cookie is too long"),
     (SOCKET, {f"X-{n}": "secret" for n in range(200)}, "too many headers"),
     (f"{SOCKET}?{'secret' * 2000}", {}, "its address or a header"),
     (SOCKET, {"Origin": "https://secret.example"}, "its Origin is not its Host"),
     (SOCKET, {"Sec-WebSocket-Version": "secret"}, "not a WebSocket's"),
     (SOCKET, {"X-Odd": "secret\x01"}, "not a WebSocket's"),
     ("/secret", {}, "no socket has its path")],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_a_refused_handshake_is_logged_once_and_not_quoted(serve, caplog, path, headers, cause):
    server = serve()
    for _ in range(3):
        assert status(server.url, path, HANDSHAKE | headers) != 101
    server.stop()
    assert [(record.levelname, cause in record.message) for record in caplog.records] == [("WARNING", True)]
    assert "secret" not in caplog.text


def test_a_cause_is_logged_again_after_a_while(serve, caplog, monkeypatch):
    monkeypatch.setattr(router, "REPORT_EVERY", 0)
    server = serve()
    for _ in range(2):
        with pytest.raises(InvalidHandshake):
            server.socket("SEEDED", origin="https://elsewhere.example")
    assert caplog.text.count("Refused a socket") == 2


@pytest.mark.slow
def test_headers_past_the_limit_are_logged_with_their_likely_cause(database, tmp_path):
    with (tmp_path / "log").open("w") as log, ServerProcess(database, log=log) as server:
        assert status(server.url, SOCKET, HANDSHAKE | {"Cookie": cookies(3 * MAX_HEADERS)}) != 101
        eventually(lambda: "over 256 KB of headers" in (tmp_path / "log").read_text())
