import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tilesleuth.server.addresses import network_urls, own_url


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_socket_from_another_sites_page_is_refused(serve):
    server = serve()
    code = server.create()["code"]
    for origin in "https://example.com", "null", f"http://{server.address}.example.com":
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(code, origin=origin)
    socket = server.socket(code, origin=f"http://{server.address}")
    socket.send('{"type": "hello"}')
    assert json.loads(socket.recv(60))["type"] == "state"


def test_every_response_carries_the_policy(serve):
    server = serve()
    for path in "/", "/t/ABC", "/static/js/main.js", "/api/games", "/api/openapi.json", "/healthz":
        response = server.http.get(path)
        policy = response.headers["content-security-policy"]
        assert (response.status_code, "default-src 'none'" in policy, "unsafe" in policy) == (
            200,
            True,
            False,
        )


def test_bad_messages_are_answered_and_the_socket_goes_on(serve):
    server = serve()
    client = server.client(**server.create())
    for text in "{", "[]", "[" * 4000, '{"type": "dance"}', '{"type": "hello"}', b"\xff", '{"type": "start"}':
        client.socket.send(text)
        assert client.answer() == "malformed"
    assert client.command("rename", name="x" * 25) == client.command("rename", name="a\nb") == "malformed"
    assert client.command("move", move="stop", step="1") == "malformed"
    client.send("rename", name="x" * 5000, id="long")
    answer = client.next_of("answer")
    assert (answer["id"], answer["error"]["code"], "4096 bytes" in answer["error"]["message"]) == (
        "long",
        "too_large",
        True,
    )
    assert client.command("rename", name="Ann") == "ok"
    client.socket.send("x" * 70_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        client.receive()


def test_bad_requests(serve):
    http = serve().http
    as_json = {"content-type": "application/json"}
    assert code_of(http.post("/api/tables", json={"game": "chess"})) == (422, "rules")
    assert code_of(http.post("/api/tables", json={"game": "davinci", "bots": ["easy"] * 4})) == (409, "full")
    assert code_of(http.post("/api/tables", json={"game": "x" * 5000})) == (413, "too_large")
    assert code_of(http.post("/api/tables", content='{"game": "davinci"}')) == (422, "malformed")
    for body in (
        "{",
        '{"game": "davinci", "\\ud800": 1}',
        '{"game": "davinci", "name": "\\ud800"}',
        "[" * 4000,
        b"\xff",
    ):
        assert code_of(http.post("/api/tables", content=body, headers=as_json))[1] == "malformed"
    assert [code_of(http.get(path)) for path in ("/api/nothing", "/api/tables")] == [
        (404, "no_route"),
        (405, "no_route"),
    ]
    assert code_of(http.get("/api/tables/%27%00")) == (404, "no_table")
    assert code_of(http.get(f"/api/tables/A/games/{10**30}/record")) == (422, "malformed")


def test_rates(serve):
    server = serve(message_rate=0.6)  # bursts of three
    client = server.client(**server.create())
    assert "too_fast" in [client.command("back") for _ in range(50)]
    assert (429, "too_fast") in [code_of(server.http.get("/api/tables/NOSUCH")) for _ in range(50)]
    http = serve(table_rate=1 / 30).http
    assert 429 in [http.post("/api/tables", json={"game": "davinci"}).status_code for _ in range(10)]


def test_the_limits_on_tables_and_spectators(serve):
    server = serve(max_tables=1, max_watchers=1)
    seat = server.create()
    assert code_of(server.http.post("/api/tables", json={"game": "davinci"})) == (503, "too_many_tables")
    assert server.client(seat["code"]).first["type"] == "state"
    assert server.client(seat["code"]).first["error"]["code"] == "too_many_watchers"
    assert server.client(**seat).first["type"] == "state", "spectators cannot crowd a player out"


def test_invitations_use_the_address_that_phones_can_reach(serve):
    for base, settings in [
        (None, {}),
        ("http://tiles.example:7770", {"network_url": "http://tiles.example:7770"}),
    ]:
        server = serve(**settings)
        code = server.create()["code"]
        link = f"{base or f'http://{server.address}'}/t/{code}"
        assert server.http.get(f"/api/tables/{code}/invitation").json() == {
            "link": link,
            "local_only": not base,
        }
        assert "<svg" in server.http.get(f"/api/tables/{code}/invitation.svg").text


def test_addresses():
    assert network_urls("127.0.0.1", 1) == network_urls("localhost", 1) == []
    assert network_urls("tiles.example", 1) == ["http://tiles.example:1"]
    assert not any("127.0.0.1" in url for url in network_urls("0.0.0.0", 1))
    assert (own_url("0.0.0.0", 1), own_url("::", 1)) == ("http://127.0.0.1:1", "http://[::1]:1")
