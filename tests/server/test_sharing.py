"""Tables at which several people share one device."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.harness import on_both_databases, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth.server.tokens import derived_code

SECRET = "s" * 32


def ask(server, **wish):
    body = {"game": "davinci", "names": ["Ann", "Bo", "Cy"], "secret": SECRET} | wish
    return server.http.post("/api/shared-tables", json=body)


def share(server, **wish):
    """A new table's seats."""
    table = ask(server, **wish).raise_for_status().json()
    return [{"code": table["code"], **seat} for seat in table["seats"]]


def test_each_person_has_a_view_of_their_own_and_nobody_is_ever_away(serve):
    server = serve(grace=0)
    seats = share(server, game="code777", rules="advanced", bots=["easy"], coach=True)
    for seat in reversed(seats):
        client = server.client(**seat)
        server.settle(seat["code"])
        state = server.get(code=seat["code"])
        assert (state["shared"], state["host"], state["host_passes_in"]) == (True, 0, None)
        assert (state["status"], state["rules"], state["coach_allowed"]) == ("playing", "advanced", True)
        assert [(one["name"], one["present"], one["warning"], one["stand_in"]) for one in state["seats"]] == [
            (name, True, None, False) for name in ["Ann", "Bo", "Cy", ""]
        ]
        assert [rack is None for rack in client.state["position"]["racks"]] == [
            index == seat["key"] for index in range(4)
        ]
        assert client.command("call_bot", key=(seat["key"] + 1) % 3) == "stale"
        client.socket.close()
    assert not server.get(code=server.create()["code"])["shared"]


def test_one_person_aborts_and_rematches_for_all_also_after_a_restart(serve):
    server = serve()
    seats = share(server)
    server.stop()
    bo = serve().client(**seats[1])
    assert bo.command("abort", number=1) == "ok"
    assert bo.state["outcome"]["reason"] == "aborted"
    assert bo.command("rematch", number=1) == "ok"
    assert (bo.state["status"], bo.state["number"], len(bo.state["seats"])) == ("playing", 2, 3)


@on_both_databases
def test_a_repeated_request_gives_the_same_table_although_the_server_is_then_full(serve, database):
    seed_table(database, davinci_game("P1 holds B1; P2 holds B0"), code=derived_code(SECRET, 0))
    server = serve(max_tables=3)
    with ThreadPoolExecutor() as threads:
        first, *repeats = threads.map(lambda _: share(server), range(4))
    assert first[0]["code"] == derived_code(SECRET, 1)
    assert share(server, secret=None)[0]["code"] != first[0]["code"]
    assert ask(server, secret="t" * 32).json()["error"]["code"] == "too_many_tables"
    assert [*repeats, share(server)] == [first] * 4
    assert sql(database, "SELECT count(*) FROM tables") == [(3,)]


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        ({"names": ["Ann"]}, "malformed"),
        ({"names": ["Ann", "B\no"]}, "malformed"),
        ({"bots": ["easy", "easy"]}, "full"),
        ({"rules": "numbers=0-2"}, "rules"),
    ],
)
def test_a_refused_request_stores_nothing(serve, database, wish, code):
    assert ask(serve(), **wish).json()["error"]["code"] == code
    assert sql(database, "SELECT count(*) FROM tables") == [(0,)]


def test_the_people_stay_together_and_get_no_clock(serve):
    server = serve()
    seat, *_ = share(server, bots=["easy"])
    ann, code = server.client(**seat), seat["code"]
    assert ann.command("abort") == "ok"
    assert ann.command("remove", key=3) == ann.command("configure", rules="algo") == "ok"
    headers = {"Authorization": f"Bearer {seat['token']}"}
    assert [
        ann.command("remove", key=0),
        ann.command("remove", key=1),
        ann.command("configure", clock=30),
        ann.command("configure", absence="bot"),
        server.sit_again(code, "t" * 32),
        server.http.post(f"/api/tables/{code}/transfers", json={}, headers=headers).json()["error"]["code"],
    ] == ["shared"] * 6
