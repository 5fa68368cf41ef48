"""Version 3 databases from the first release, on both engines."""

import random

import pytest

from tests.release.fixtures import released_part, restore
from tests.server.harness import on_both_databases, sql
from tilesleuth import read_record

pytestmark = on_both_databases


def test_every_table_is_shown_as_the_release_showed_it(serve, database):
    tables, http = restore(database), serve(keep_empty=1e6).http
    assert {table["spectator"]["status"] for table in tables} == {"waiting", "playing", "over"}
    for table in tables:
        path, games = f"/api/tables/{table['code']}", range(1, len(table["records"]) + 1)
        found = table | {
            "spectator": http.get(path).json(),
            "seats": [
                http.get(path, headers={"Authorization": f"Bearer {token}"}).json()
                for token in table["tokens"]
            ],
            "summary": http.post("/api/summaries", json={"tables": [table["code"]]}).json()[0],
            "records": [http.get(f"{path}/games/{number}/record").text for number in games],
            "replays": [http.get(f"{path}/games/{number}/replay?seat=P1").json() for number in games],
        }
        assert released_part(found, table) == table, table["about"]


def play_to_the_end(players, rng):
    while (state := players[0].state)["status"] != "over":
        movers = [player for player in players if player.state["legal"]]
        if movers:
            assert movers[0].move(rng.choice(movers[0].state["legal"])) == "ok"
        version = movers[0].state["version"] if movers else state["version"] + 1
        for player in players:
            player.until(lambda state: state["version"] >= version)  # noqa: B023


@pytest.mark.slow
def test_every_table_plays_on_with_its_tokens(serve, database):
    tables, server, rng = restore(database), serve(keep_empty=1e6), random.Random(1)
    for table in tables:
        before = table["spectator"]
        players = [server.client(table["code"], token) for token in table["tokens"]]
        if before["status"] == "waiting":
            assert players[0].command("add_bot", level="easy") == players[0].command("start") == "ok"
        elif before["status"] == "over":
            for player in players:
                if not player.state["seats"][player.state["you"]]["rematch"]:
                    assert player.command("rematch", number=before["number"]) == "ok"
        for player in players:
            player.until(lambda state: state["status"] == "playing")
        play_to_the_end(players, rng)

        after = players[0].state
        assert after["number"] == len(table["records"]) + 1
        path = f"/api/tables/{table['code']}/games"
        *earlier, last = [server.http.get(f"{path}/{n + 1}/record").text for n in range(after["number"])]
        assert (earlier, read_record(last).over) == (table["records"], True)
        helped = {player[field] for player in after["result"]["players"] for field in ("assisted", "coached")}
        assert (helped, after["outcome"]["assisted"]) == (
            {None if before["status"] == "playing" else False},
            [],
        )
        wins = [sum(seat["wins"] for seat in state["seats"]) for state in (before, after)]
        assert wins[1] == wins[0] + 1


def test_finished_games_get_results_from_their_records_with_null_for_the_rest(serve, database):
    tables, server, reasons = restore(database), serve(keep_empty=1e6), []
    for table in tables:
        seats, results = table["spectator"]["seats"], server.get("/games", table["code"])["games"]
        assert len(results) == len(table["records"])
        for result, record in zip(results[::-1], map(read_record, table["records"]), strict=True):
            outcome, players = result["outcome"], result["players"]
            assert (outcome["winner"], outcome["places"]) == (record.winner, list(record.outcome.places))
            assert (result["rules"], [player["name"] for player in players]) == (
                str(record.rules),
                [seat["name"] for seat in seats],
            )
            unknown = [player[field] for player in players for field in ("assisted", "coached")]
            assert {result["started"], result["ended"], outcome["assisted"], *unknown} == {None}
            reasons.append(outcome["reason"])
        credited = [
            sum(result["players"][seat]["credited"] for result in results) for seat in range(len(seats))
        ]
        assert credited == [seat["wins"] for seat in seats]
    assert sorted(reasons) == ["limit"] + ["played"] * 4


def test_a_damaged_game_does_not_stop_the_migration(serve, database):
    tables = restore(database)
    sql(database, "UPDATE games SET record = 'nonsense' WHERE code = 'DRAWN2'")
    http = serve(keep_empty=1e6).http
    statuses = {table["code"]: http.get(f"/api/tables/{table['code']}").status_code for table in tables}
    assert (statuses.pop("DRAWN2"), set(statuses.values())) == (503, {200})
