"""Who has a seat, and who is host, before a game and between games."""

import pytest

from tests.server.harness import on_both_databases


def names(state):
    return [seat["name"] or seat["bot"] for seat in state["seats"]]


def played(server, people, **wish):
    """A table whose first game the last player has won, since all the others resigned."""
    seats, clients = server.party(people, **wish)
    assert clients[0].command("start") == "ok"
    assert {client.command("resign") for client in clients[:-1]} == {"ok"}
    for client in clients:
        client.outcome()
    return seats, clients


@on_both_databases
def test_the_hosts_role_passes_on_when_the_host_stays_away(serve):
    server = serve()
    seats, (host, guest) = server.party(2)
    host.leave(guest)
    assert (guest.state["host_passes_in"] > 0, guest.command("start")) == (True, "not_host")
    server.end_warnings(seats[0]["code"])
    assert guest.until(lambda state: state["host"] == 1)["host_passes_in"] is None

    server = serve()
    assert server.client(**seats[0]).command("start") == "not_host"
    assert server.client(**seats[1]).command("start") == "ok"


@on_both_databases
def test_the_table_is_open_between_games_and_earlier_games_stay_as_they_were(serve):
    server = serve()
    seats, (ann, bo, cy) = played(server, 3)
    code, result, position = seats[0]["code"], cy.state["result"], cy.state["position"]
    assert bo.command("remove", key=1) == cy.command("rename", name="Cyd") == "ok"
    assert ann.command("configure", rules="algo") == ann.command("add_bot", level="easy") == "ok"
    assert ann.command("move_up", key=2) == "ok"
    di = server.client(**server.join(code, "Di"))

    state = cy.until(lambda state: len(state["seats"]) == 4)
    assert (state["status"], names(state), state["rules"]) == ("over", ["Cyd", "Ann", "easy", "Di"], "algo")
    assert (state["you"], state["viewer"], di.state["you"], di.state["viewer"]) == (0, 2, 3, None)
    assert (state["result"], state["position"]) == (result, position)
    assert [seat["wins"] for seat in state["seats"]] == [1, 0, 0, 0]

    assert {client.command("rematch", number=1) for client in (ann, cy, di)} == {"ok"}
    assert {client.command("abort") for client in (ann, cy, di)} == {"ok"}
    server = serve()
    second, first = server.get("/games", code)["games"]
    assert (first, server.get("/games?before=2", code)["games"]) == (result, [result])
    assert (second["rules"], server.record(2, code).names) == ("algo", ("Cyd", "Ann", "novice", "Di"))
    assert server.get("/games/1/replay", code)["result"] == result


def test_nothing_about_the_seats_can_change_during_a_game(serve):
    server = serve()
    seats, (host, _) = server.party(2)
    assert host.command("start") == "ok"
    changes = {
        "rename": {"name": "x"},
        "remove": {"key": 0},
        "configure": {},
        "add_bot": {"level": "easy"},
        "start": {},
    }
    assert {host.command(kind, **fields) for kind, fields in changes.items()} == {"started"}
    assert server.sit_again(seats[0]["code"], "t" * 32) == "started"


def test_someone_who_is_away_is_not_dealt_into_a_rematch_and_can_come_back_after_it(serve):
    server = serve()
    seats, (ann, bo, cy) = played(server, 3)
    assert cy.command("rematch", number=1) == "ok"
    cy.leave(ann, bo)
    assert ann.command("rematch", number=1) == bo.command("rematch", number=1) == "ok"
    assert bo.state["status"] == "over", "asking and then leaving is not being there"
    assert ann.command("start") == "away"
    assert bo.command("rematch", number=1, without_absent=True) == "ok"
    assert (bo.state["number"], names(bo.state)) == (2, ["Ann", "Bo"])
    assert bo.state["former"] == [{"key": 2, "name": "Cy", "wins": 1, "reason": "absent"}]

    assert (server.sit_again(**seats[2]), bo.command("resign"), server.sit_again(**seats[2])) == (
        "started",
        "ok",
        "ok",
    )
    state = server.client(**seats[2]).state
    assert ([seat["wins"] for seat in state["seats"]], state["former"]) == ([1, 0, 1], [])


@pytest.mark.parametrize(
    ("absence", "clock", "status"),
    [
        ("bot", None, "over"),
        ("forfeit", None, "over"),
        ("wait", 60, "over"),
        ("wait", 86400, "playing"),
        ("wait", None, "playing"),
    ],
)
def test_a_rematch_waits_for_someone_who_asked_and_left_unless_the_game_itself_will(
    serve, absence, clock, status
):
    server = serve()
    seats, (ann, bo) = played(server, 2, absence=absence, clock=clock)
    assert ann.command("rematch", number=1) == "ok"
    ann.leave(bo)
    assert (bo.command("rematch", number=1), bo.state["status"]) == ("ok", status)
    assert server.client(**seats[0]).until(lambda state: state["status"] == "playing")["number"] == 2


def test_a_rematch_starts_when_the_last_who_had_not_asked_leaves_but_never_under_other_rules(serve):
    _, (ann, bo, cy) = played(serve(), 3)
    assert bo.command("rematch", number=1) == ann.command("configure", rules="standard") == "ok"
    assert ann.state["seats"][1]["rematch"]
    assert (ann.command("configure", clock=15), ann.state["seats"][1]["rematch"]) == ("ok", False)
    assert (
        ann.command("rematch", number=1)
        == bo.command("rematch", number=1)
        == cy.command("remove", key=2)
        == "ok"
    )
    assert names(ann.until(lambda state: state["number"] == 2)) == ["Ann", "Bo"]


def test_a_rematch_that_was_taken_back_does_not_start(serve):
    _, (ann, bo) = played(serve(), 2)
    assert ann.command("rematch", number=1) == ann.command("rematch", number=1, withdraw=True) == "ok"
    assert bo.command("rematch", number=1) == "ok"
    assert (bo.state["status"], [seat["rematch"] for seat in bo.state["seats"]]) == ("over", [False, True])


def test_a_rematch_that_cannot_be_dealt_is_refused_by_name(serve):
    _, (ann, bo) = played(serve(), 2)
    assert ann.command("configure", options={"numbers": "0-2"}) == "ok"
    assert ann.command("rematch", number=1) == "rules"
    assert bo.command("remove", key=1) == "ok"
    assert (
        ann.command("rematch", number=1) == ann.command("rematch", number=1, without_absent=True) == "too_few"
    )


@on_both_databases
def test_someone_who_was_removed_stays_out_until_the_host_allows_it(serve):
    server = serve()
    seats, (host, _, third) = server.party(3)
    assert host.command("remove", key=1) == third.command("remove", key=2) == "ok"
    assert [former["reason"] for former in third.state["former"]] == ["removed", "left"]

    server = serve()
    assert [server.sit_again(**seat) for seat in seats[1:]] == ["removed", "ok"]
    assert server.client(**seats[1]).first["error"]["code"] == "bad_token"
    assert server.client(**seats[2]).command("allow", key=1) == "not_host"
    assert server.client(**seats[0]).command("allow", key=1) == server.sit_again(**seats[1]) == "ok"
    assert [seat["key"] for seat in server.client(**seats[1]).state["seats"]] == [0, 2, 1]


@pytest.mark.slow
def test_comings_and_goings_do_not_make_a_table_forget_who_was_removed(serve):
    server = serve()
    seats, (host, _) = server.party(2)
    assert host.command("remove", key=1) == "ok"
    for _ in range(35):
        seat = server.join(seats[0]["code"])
        assert server.client(**seat).command("remove", key=seat["key"]) == "ok"
    assert (len(server.get(code=seats[0]["code"])["former"]), server.sit_again(**seats[1])) == (30, "removed")


@on_both_databases
def test_a_table_that_everyone_has_left_does_not_count_towards_the_limit(serve):
    server = serve(max_tables=1)
    seat = server.create(bots=["easy"])
    assert server.http.post("/api/tables", json={"game": "davinci"}).status_code == 503
    assert server.client(**seat).command("remove", key=0) == "ok"
    assert server.create()["code"]
    assert server.client(**server.join(seat["code"])).command("start") == "ok", "whoever comes next is host"
