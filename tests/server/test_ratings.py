"""Which games are rated, what they do to ratings, and computing those again."""

import random

import pytest

from tests.server.harness import another_program, code_of, eventually, on_both_databases, on_postgresql, sql
from tilesleuth.server.players import counting, moderation
from tilesleuth.server.players.ratings import BOT_RATINGS, Rating, after_game
from tilesleuth.server.storage.locks import Lock


def recount(database, repair=False):
    with moderation.transaction(database, writes=repair) as connection:
        return counting.recount(connection, repair)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_equals_gain_by_their_places_and_a_tie_is_shared(players):
    means = [rating.mean for rating in after_game([Rating()] * players, range(1, players + 1))]
    assert means == sorted(set(means), reverse=True)
    assert sum(means) == pytest.approx(1500 * players)
    tied = [
        rating.mean
        for rating in after_game([Rating(1300), Rating(1700), *[Rating()] * (players - 2)], [1] * players)
    ]
    assert 1300 < tied[0] < tied[1] < 1700


def test_the_scale_is_the_arenas():
    """Someone who beats a bot three times in four settles 400 log10(3) points above it."""
    rng, rating, seen = random.Random(1), Rating(), []
    for _ in range(3000):
        rating = after_game([rating, Rating.fixed(1400)], [1, 2] if rng.random() < 0.75 else [2, 1])[0]
        seen.append(rating.mean)
    assert sum(seen[200:]) / len(seen[200:]) == pytest.approx(1591, abs=20)


def test_a_game_against_a_bot_moves_the_persons_rating_alone(serve):
    ann = serve(pace=1000).player()
    client = ann.client(ann.create(game="code777", bots=["hard"], start=True, rated=True)["code"])
    assert client.command("resign") == "ok"
    own, bot = (one["rating"] for one in client.state["result"]["players"])
    assert bot == {
        "before": BOT_RATINGS["code777"]["hard"],
        "after": BOT_RATINGS["code777"]["hard"],
        "provisional": False,
    }
    assert (own["before"], own["provisional"]) == (1500, True)
    assert own["after"] == ann.rating("code777")["rating"] < 1500 == ann.rating("davinci")["rating"]


def test_what_a_rated_table_refuses(serve):
    server = serve()
    ann, bo = server.player(), server.player()
    for wish in {"rules": "jokers=no"}, {"absence": "bot"}:
        assert code_of(ann.request("POST", "/tables", {"game": "davinci", "rated": True} | wish)) == "rated"
    assert code_of(server.http.post("/api/tables", json={"game": "davinci", "rated": True})) == "no_player"
    code = ann.create(game="code777", rated=True, absence="wait")["code"]
    assert code_of(server.http.post(f"/api/tables/{code}/seats", json={})) == "unrated_player"
    key, host = bo.join(code)["key"], ann.client(code)
    for change in {"coach": True}, {"options": {"target": "2"}}, {"absence": "bot"}, {"clock": 1}:
        assert host.command("configure", **change) == "rated"
    assert host.command("start") == "away"
    bo.client(code)
    assert host.command("start") == "ok"
    assert host.command("call_bot", key=key) == "illegal"
    assert code_of(ann.request("GET", f"/tables/{code}/coach?unrate=true")) == "no_coach"
    assert code_of(ann.request("POST", f"/tables/{code}/transfers", {})) == "rated"
    assert host.move("pass") == host.command("abort") == "ok"
    guest = bo.client(code)
    assert guest.move("pass") == "ok"
    assert (guest.state["can_abort"], guest.state["seats"][0]["abort"], guest.command("abort")) == (
        False,
        False,
        "rated",
    )


def test_aborted_casual_shared_and_coached_games_are_unrated(serve):
    server = serve(pace=1000)
    ann, bo = server.player(), server.player()
    ann.beats(bo, rated=False)
    wish = {"bots": ["easy"], "start": True, "rated": True}
    assert ann.client(ann.create(**wish)["code"]).command("abort") == "ok"
    shared = ann.post("/shared-tables", game="davinci", names=["A", "B"])
    ann.post("seats", seats=[{"code": shared["code"], "token": shared["seats"][0]["token"]}])
    client = server.client(shared["code"], shared["seats"][0]["token"])
    assert (client.command("resign"), client.command("configure", rated=True)) == ("ok", "shared")

    code = ann.create(**wish)["code"]
    client = ann.client(code)
    assert code_of(ann.request("GET", f"/tables/{code}/coach")) == "rated"
    assert server.get(code=code)["game_rated"]
    ann.get(f"/tables/{code}/coach?unrate=true")
    assert client.command("resign") == "ok"
    assert [game["rated"] for game in ann.get("games")["games"]] == [False] * 3
    assert ann.rating()["games"] == 0
    assert client.command("rematch", number=1) == "ok"
    assert client.state["game_rated"]


def test_walking_away_from_a_bot_loses_after_a_day(serve, database):
    ann = serve(heartbeat=0.1).player()
    code = ann.create(game="code777", bots=["easy"], start=True, rated=True)["code"]
    ann.server.settle(code)
    ann.server = serve(heartbeat=0.1)
    ann.server.inside(ann.server.rooms.uptime.tick())
    sql(database, "UPDATE uptime SET lost = lost - 86401")
    eventually(lambda: ann.rating("code777")["games"])
    assert ann.get("games")["games"][0]["outcome"]["reason"] == "abandoned"


@on_both_databases
def test_the_leaderboard_and_computing_all_ratings_again(serve, database):
    server = serve(keep_finished=0, table_rate=1e6)
    ann, bo, cy, old = (server.player(name) for name in ("Ann", "Bo", "Cy", "Old"))
    for _ in range(9):
        ann.beats(bo)
    assert ann.get("/leaderboard/davinci")["players"] == []
    ann.beats(cy, bo, old)
    assert [one["name"] for one in ann.get("/leaderboard/davinci")["players"]] == ["Ann", "Bo"]
    ann.post("settings", listed=False)
    old.beats(ann)
    assert [one["name"] for one in ann.get("/leaderboard/davinci")["players"]] == ["Bo"]

    old.post("/players/links", code=cy.post("links")["code"])
    cy.beats(bo)
    bo.request("DELETE", "/players/me")
    for _ in range(2):
        server.inside(server.rooms.sweep())
    server.inside(server.upkeep.expire())
    assert sql(database, "SELECT 1 FROM tables UNION SELECT 1 FROM holdings") == []
    assert {game["has_record"] for game in ann.get("games")["games"]} == {False}
    right = ann.rating(), cy.rating()
    assert recount(database) == (12, 3, 0)
    sql(database, "UPDATE ratings SET mean = 0 WHERE game = 'davinci'")
    sql(database, f"DELETE FROM ratings WHERE player = '{cy.id}'")
    assert recount(database) == recount(database, repair=True) == (12, 3, 3)
    assert (ann.rating(), cy.rating()) == right


@on_postgresql
def test_a_result_that_waits_for_the_players_lock_holds_up_no_other_table(serve, database):
    server = serve(pace=1000)
    ann, (_, others) = server.player(), server.party(2)
    client = ann.client(ann.create(bots=["easy"], start=True, rated=True)["code"])
    with another_program(database) as holder:
        holder.execute(f"SELECT pg_advisory_lock({Lock.PLAYERS.value}, hashtext(''))")
        client.send("resign", id="once")
        assert others[0].command("start") == "ok"
        assert ann.rating()["games"] == 0
    assert client.answer() == "ok" or client.command("resign", id="once") == "ok"
    assert ann.rating()["games"] == 1
