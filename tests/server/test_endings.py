"""Resigning and aborting, stand-ins in the result, and how results are stored."""

import pytest

from tests.server.harness import TOKENS, on_both_databases, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth import code777, davinci
from tilesleuth.games import GAMES
from tilesleuth.server.tables import table

both_games = pytest.mark.parametrize("name", GAMES)
ONE_HIT_WINS = "P1 holds B1; P2 holds B0; P1 draws W4; P1 places 2"


def seated(server, count):
    return [server.client(token=token) for token in TOKENS[:count]]


def wins(client):
    return [seat["wins"] for seat in client.state["seats"]]


@on_both_databases
@both_games
def test_resignations_give_places_and_outlive_a_restart(serve, database, name):
    seed_table(database, GAMES[name].game(3, seed=1, first=0))
    first, _, third = seated(serve(), 3)
    assert third.command("resign", number=2) == "stale"
    assert [third.command("resign"), third.command("resign")] == ["ok", "illegal"]
    assert (third.state["outcome"], third.state["legal"]) == (None, [])

    server = serve()
    first = server.client(token=TOKENS[0])
    assert server.client().command("resign") == "not_seated"
    assert [first.command("resign", id="once") for _ in range(2)] == ["ok", "ok"]
    outcome = {"winner": 1, "places": [2, 1, 3], "reason": "resigned", "assisted": []}
    assert (first.state["outcome"], wins(first), first.command("resign")) == (outcome, [0, 1, 0], "stale")
    assert [event["line"] for event in first.events] == list(map(str, server.record().view(0).events))
    result = server.get("/games/1")
    assert (
        result == first.state["result"] == server.get("/games/1/replay")["result"] == serve().get()["result"]
    )
    assert result["started"] < result["ended"]


@both_games
def test_a_game_is_aborted_when_every_person_who_is_still_in_has_voted(serve, database, name):
    seed_table(database, GAMES[name].game(4, seed=1, first=0), people=3)
    server = serve()
    first, second, third = seated(server, 3)
    assert first.command("abort") == first.move(first.state["legal"][-1]) == "ok"
    assert not first.state["seats"][0]["abort"], "a move withdraws the vote"
    assert second.command("abort") == second.command("abort", withdraw=True) == first.command("abort") == "ok"
    assert third.command("abort") == "ok"
    assert [seat["abort"] for seat in third.state["seats"]] == [True, False, True, False]
    assert second.command("resign") == "ok"
    assert first.outcome() == {"winner": None, "places": None, "reason": "aborted", "assisted": []}
    assert (wins(first), server.record().outcome.reason) == ([0] * 4, "aborted")


def test_bots_play_on_after_the_last_person_resigns_unless_someone_votes(serve, database):
    seed_table(database, davinci.Game(3, seed=1, first=0), people=1)
    player = serve(pace=1000).client(token=TOKENS[0])
    assert (player.command("resign"), player.state["status"]) == ("ok", "playing")
    assert (player.command("abort"), player.state["outcome"]["reason"]) == ("ok", "aborted")

    seed_table(database, davinci.Game(3, seed=1, first=0), people=1, code="OTHERS")
    player = serve().client("OTHERS", TOKENS[0])
    assert player.command("resign") == "ok"
    assert (player.outcome()["reason"], player.outcome()["places"][0]) == ("played", 3)


def test_a_win_that_a_stand_in_finishes_is_marked_everywhere_and_does_not_count(serve, database):
    seed_table(database, davinci_game("P1 holds B1 B2; P2 holds B0; P1 draws B3; P1 places 3", "numbers=0-3"))
    server = serve()
    loser = server.client(token=TOKENS[1])
    server.end_warnings()
    assert loser.outcome() == {"winner": 0, "places": [1, 2], "reason": "played", "assisted": [0]}
    assert (wins(loser), loser.state["result"]["players"][0]["credited"]) == ([0, 0], False)

    back = server.client(token=TOKENS[0])
    marked = [event["line"] for event in back.events if event.get("stand_in")]
    assert marked == ["P1 guesses P2 1 0 hit"]
    assert back.state["stand_ins"] == [{"seat": 0, "start": 4, "end": None}]
    assert server.get("/games/1/replay?seat=P1")["events"] == back.events
    assert (server.record().outcome.assisted, dict(server.record().stand_in_events)) == ((0,), {4: 0})


def test_a_player_who_is_back_before_the_end_gets_the_win(serve, database):
    seed_table(database, code777.Game(2, seed=1))
    server = serve()
    other = server.client(token=TOKENS[1])
    server.end_warnings()
    other.until(lambda state: state["position"]["waiting"] == [1])
    back = server.client(token=TOKENS[0])
    assert not back.state["seats"][0]["stand_in"]
    server.settle()
    assert other.command("resign") == "ok"
    assert (other.state["outcome"]["assisted"], wins(other)) == ([0], [1, 0])


def test_the_result_says_whom_the_coach_advised(serve):
    server = serve()
    seats, (host, _) = server.party(2)
    assert host.command("configure", coach=True) == "ok"
    for helped in [False, True], [False, False]:
        assert host.command("start") == "ok"
        if any(helped):
            headers = {"Authorization": f"Bearer {seats[1]['token']}"}
            server.http.get(f"/api/tables/{seats[1]['code']}/coach", headers=headers).raise_for_status()
        assert host.command("resign") == "ok"
        assert [player["coached"] for player in host.state["result"]["players"]] == helped


@on_both_databases
def test_the_result_is_stored_with_the_last_move_or_not_at_all(serve, database):
    seed_table(database, davinci_game(ONE_HIT_WINS))
    player = serve().client(token=TOKENS[0])
    sql(database, "ALTER TABLE participants RENAME TO elsewhere")
    assert player.move("guess P2 1 0") == "storage"
    assert (sql(database, "SELECT status FROM tables"), sql(database, "SELECT 1 FROM results")) == (
        [("playing",)],
        [],
    )
    sql(database, "ALTER TABLE elsewhere RENAME TO participants")
    assert player.move("guess P2 1 0") == "ok"
    assert sql(database, "SELECT seat, place FROM participants ORDER BY seat") == [(0, 1), (1, 2)]


def test_a_game_that_an_earlier_release_left_at_the_limit_ends_when_it_is_opened(
    serve, database, monkeypatch
):
    seed_table(database, game := code777.Game(2, seed=1))
    monkeypatch.setattr(table, "MOST_EVENTS", len(game.events))
    assert serve().client().outcome()["reason"] == "limit"


@on_both_databases
@pytest.mark.parametrize("keep", [False, True])
def test_results_outlive_their_table_only_if_the_host_wants_that(serve, database, keep):
    for code in "SEEDED", "RECENT":
        seed_table(database, davinci_game(f"{ONE_HIT_WINS}; P1 guesses P2 1 0 hit"), code=code)
    sql(database, "UPDATE tables SET updated = 0 WHERE code = 'SEEDED'")
    server = serve(keep_finished=1, keep_results=keep)
    server.inside(server.upkeep.expire())
    statuses = [
        server.http.get(f"/api/tables/SEEDED{path}").status_code for path in ("", "/games", "/games/1")
    ]
    assert statuses == [404, *[200 if keep else 404] * 2]
    assert len(sql(database, "SELECT 1 FROM participants")) == (4 if keep else 2)
