"""Moving a seat to another browser."""

import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.harness import TOKENS, on_both_databases, on_postgresql, seed_table, sql
from tests.server.test_tables import davinci_game

NEW = "n" * 32


def claim(server, secret, token=NEW):
    answer = server.http.post(
        "/api/tables/SEEDED/transfers/claim", json={"secret": secret, "token": token}
    ).json()
    return answer["error"]["code"] if "error" in answer else answer


@on_both_databases
def test_a_link_moves_the_seat_once_and_ends_the_old_access(serve, database):
    seed_table(database, davinci_game())
    secret = serve().transfer("SEEDED", TOKENS[0])
    assert secret not in str(sql(database, "SELECT members FROM tables"))
    server = serve()
    old = server.client(token=TOKENS[0])
    for path in "/t/SEEDED", "/api/tables/SEEDED/transfers/claim":  # as a chat's preview would
        server.http.get(path, params={"secret": secret})

    assert claim(server, secret) == claim(server, secret) == {"code": "SEEDED", "token": NEW, "key": 0}
    assert claim(server, secret, "o" * 32) == "bad_link"
    assert old.next_of("refused")["error"]["code"] == "moved"
    with pytest.raises(ConnectionClosed):
        old.receive()
    assert server.client(token=TOKENS[0]).first["error"]["code"] == "bad_token"
    assert server.client(token=NEW).move("guess P2 1 0") == "ok"


def test_a_link_needs_the_seat_and_lasts_until_it_is_replaced_or_runs_out(serve, database, monkeypatch):
    seed_table(database, davinci_game())
    server = serve()
    stranger = server.http.post(
        "/api/tables/SEEDED/transfers", json={}, headers={"Authorization": "Bearer x"}
    )
    assert stranger.json()["error"]["code"] == "bad_token"
    replaced, latest = (server.transfer("SEEDED", TOKENS[0]) for _ in range(2))
    assert claim(server, replaced) == claim(server, "") == "bad_link"
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 601)
    assert claim(server, latest) == "bad_link"


def test_one_token_never_holds_two_seats(serve, database):
    seed_table(database, davinci_game())
    server = serve()
    assert claim(server, server.transfer("SEEDED", TOKENS[0]))["key"] == 0
    assert claim(server, server.transfer("SEEDED", TOKENS[1])) == "malformed"


@on_postgresql
def test_the_old_browser_cannot_move_through_a_process_that_has_not_heard(serve, database, monkeypatch):
    monkeypatch.setattr("tilesleuth.server.storage.notices.send", lambda *_: None)
    seed_table(database, davinci_game())
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    old = other.client(token=TOKENS[0])
    assert claim(one, one.transfer("SEEDED", TOKENS[0]))["key"] == 0
    old.send("move", move="guess P2 1 0", step=old.state["step"])
    assert old.next_of("refused")["error"]["code"] == "moved"
    assert one.get()["log"]["events"][-1]["kind"] == "places"
