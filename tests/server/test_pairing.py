"""Quick pairing, and the lists of public tables."""

import random

import pytest

from tests.server.harness import code_of, eventually, listening, on_both_databases, on_postgresql, sql
from tilesleuth.server.pairing.matching import FIRST_REACH, REACH_A_SECOND, Pool, Seek, match

DUEL = Pool("davinci", "standard", 2)


def seeking(player, **wish):
    client = player.server.follow("/api/lobby/socket", player.token)
    assert client.command("seek", **{"game": "davinci"} | wish) == "ok"
    return client


def table_of(client):
    return client.until(lambda state: state["table"])["table"]


@pytest.mark.parametrize("seed", range(20))
def test_tables_are_full_near_in_rating_and_seat_nobody_twice(seed):
    rng = random.Random(seed)
    pools = [DUEL, Pool("davinci", "coda", 3), Pool("code777", "standard", 5)]
    seeks = [
        Seek(str(rng.randrange(40)), rng.choice(pools), rng.gauss(1500, 300), -rng.random() * 10)
        for _ in range(60)
    ]
    for now in 0, 1000:
        tables = match(seeks, now)
        seated = [seek.player for table in tables for seek in table]
        assert 0 < len(seated) == len(set(seated))
        for table in tables:
            assert [seek.pool for seek in table] == [table[0].pool] * table[0].pool.players
            reach = FIRST_REACH + REACH_A_SECOND * (now - max(seek.since for seek in table))
            assert max(seek.rating for seek in table) - min(seek.rating for seek in table) <= reach
    for pool in pools:  # After a long wait, only those are left who cannot fill a table.
        assert len({seek.player for seek in seeks if seek.pool == pool} - set(seated)) < pool.players


def test_the_nearest_is_taken_and_the_reach_widens():
    ann, bo, cy = Seek("ann", DUEL, 1500, 0), Seek("bo", DUEL, 1900, 1), Seek("cy", DUEL, 1450, 1)
    assert match([ann, bo, cy], 100) == [[cy, ann]]
    assert (match([ann, bo], 10), match([ann, bo], 11)) == ([], [[ann, bo]])


@on_both_databases
def test_two_strangers_get_one_table_that_cannot_be_changed(serve):
    server = serve()
    ann, bo, cy = (server.player(name) for name in ("Ann", "Bo", "Cy"))
    tabs = [seeking(ann), seeking(ann.link()), seeking(ann, game="code777")]
    elsewhere = seeking(cy, rules="coda")
    assert [tab.state["table"] for tab in tabs] == [None] * 3
    code = table_of(seeking(bo))
    assert [table_of(tab) for tab in (*tabs, seeking(bo, rules="coda"))] == [code] * 4
    assert elsewhere.until(lambda state: len(state["waiting"]) == 1)["table"] is None

    clients = ann.client(code), bo.client(code)
    assert [clients[0].state[field] for field in ("status", "game_rated", "absence")] == [
        "playing",
        True,
        "forfeit",
    ]
    assert [table["code"] for table in cy.get("/lobby")["live"]] == [code]
    assert clients[1].command("resign") == "ok"
    assert ann.rating()["rating"] > 1500 > bo.rating()["rating"]
    changes = {
        "configure": {"clock": 5},
        "add_bot": {"level": "easy"},
        "remove": {"key": 0},
        "rename": {"name": "X"},
    }
    assert {client.command(kind, **fields) for kind, fields in changes.items() for client in clients} == {
        "fixed"
    }
    assert code_of(cy.request("POST", f"/tables/{code}/seats", {})) == "fixed"
    assert [client.command("rematch", number=1) for client in clients] == ["ok"] * 2
    assert clients[1].state["number"] == 2


@pytest.mark.parametrize("how", ["cancel", "close", "delete", "restart"])
def test_nobody_is_paired_after_they_have_left(serve, database, how):
    server = serve()
    ann, bo = server.player(), server.player()
    client = seeking(ann)
    if how == "cancel":
        assert client.command("cancel") == "ok"
    elif how == "close":
        client.socket.close()
        eventually(lambda: server.metric("tilesleuth_seeks") == 0)
    elif how == "delete":
        ann.request("DELETE", "/players/me")
    else:
        bo.server = serve()
        sql(database, "UPDATE seeks SET seen = 1e12")
    assert seeking(bo).state["table"] is None
    assert sql(database, "SELECT 1 FROM tables") == []


def test_what_cannot_be_sought(serve):
    server = serve()
    client = server.follow("/api/lobby/socket", server.player().token)
    wishes = {"rules": "jokers=no"}, {"players": 5}, {"game": "chess"}
    assert [client.command("seek", **{"game": "davinci"} | wish) for wish in wishes] == [
        "rated",
        "rules",
        "rules",
    ]
    assert server.follow("/api/lobby/socket").command("seek", game="davinci") == "no_player"


@on_postgresql
def test_seekers_on_two_processes_each_get_one_table(serve, database):
    servers = serve(), serve(beside=True)
    eventually(lambda: listening(database) == 2)
    players = [servers[0].player() for _ in range(12)]
    tabs = [server.follow("/api/lobby/socket", one.token) for one in players for server in servers]
    for tab in tabs:
        tab.send("seek", game="davinci", players=3)
    codes = [table_of(tab) for tab in tabs]
    assert codes[::2] == codes[1::2]
    assert sorted(sql(database, "SELECT player, code FROM holdings")) == sorted(
        zip([one.id for one in players], codes[::2], strict=True)
    )


def test_only_public_tables_with_someone_there_are_listed(serve):
    server = serve(heartbeat=0.05)
    ann, lobby = server.player("Ann"), server.follow("/api/lobby/socket")
    private, empty, code = (ann.create(public=public)["code"] for public in (False, True, False))
    hosts = ann.client(private), ann.client(code)
    assert hosts[1].command("configure", public=True) == "ok"
    assert [table["code"] for table in lobby.until(lambda state: state["open"])["open"]] == [code]
    for host in hosts:
        assert host.command("add_bot", level="easy") == host.command("start") == "ok"
    assert [table["code"] for table in lobby.until(lambda state: state["live"])["live"]] == [code]
    assert not any(private in text or empty in text for text in lobby.received)
    assert server.client(**server.create()).command("configure", public=True) == "no_player"


def test_a_server_that_is_closed_to_strangers(serve):
    server = serve(strangers=False)
    ann, bo, cy = (server.player() for _ in range(3))
    code = ann.beats(bo)
    paths = "/lobby", "/leaderboard/davinci", f"/players/{ann.id}", f"/players/{ann.id}/games"
    assert {code_of(cy.request("GET", path)) for path in paths} == {"closed"}
    assert code_of(server.http.get(f"/api/players/{ann.id}")) == "closed"
    assert ann.get(f"/players/{ann.id}")["played"] == bo.get(f"/players/{ann.id}")["played"] == 1
    assert server.follow("/api/lobby/socket", cy.token).refusal() == "closed"
    assert code_of(cy.request("POST", "/tables", {"game": "davinci", "public": True})) == "closed"
    assert ann.client(code).command("configure", public=True) == "closed"


def test_a_seeker_whose_rematch_begins_is_not_paired_as_well(serve):
    server = serve()
    ann, bo, cy = (server.player() for _ in range(3))
    seeking(ann)
    code = table_of(seeking(bo))
    own, rival = ann.client(code), bo.client(code)
    assert rival.command("abort") == own.command("abort") == own.command("rematch", number=1) == "ok"
    waiting = seeking(ann)
    assert rival.command("rematch", number=1) == "ok"
    assert (seeking(cy).state["table"], table_of(waiting)) == (None, code)
