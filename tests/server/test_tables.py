import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import text
from tests.server.harness import TOKENS, on_both_databases, seed_table, sql
from tilesleuth import code777, read_record
from tilesleuth.core.lines import MAX_BYTES
from tilesleuth.games import GAMES
from tilesleuth.server.tables.table import MOST_EVENTS

GUESSING = "P1 holds B1 W3 B7 W10; P2 holds B0 W2 B5 W11; P1 draws W4; P1 places 3"

pytestmark = on_both_databases


def davinci_game(lines=GUESSING, rules="standard"):
    return read_record(text("davinci", lines, rules=rules)).resume(seed=1)


def test_the_lobby(serve):
    server = serve()
    host = server.client(**server.create(name="Ann"))
    code = host.state["code"]
    assert host.command("start") == "too_few"
    guest = server.client(**server.join(code.lower(), "Ann"))
    assert [guest.command(kind) for kind in ("start", "configure")] == ["not_host"] * 2
    assert guest.command("remove", key=0) == "not_host"
    assert server.client(code).command("rename", name="x") == "not_seated"
    assert [host.command("add_bot", level=level) for level in ("easy", "hard", "easy")] == [
        "ok",
        "ok",
        "full",
    ]
    assert (
        host.command("move_up", key=2)
        == host.command("remove", key=3)
        == guest.command("rename", name="Bo")
        == "ok"
    )
    assert [(seat["name"], seat["bot"]) for seat in guest.state["seats"]] == [
        ("Ann", None),
        ("", "easy"),
        ("Bo", None),
    ]

    assert host.command("configure", rules="coda", options={"numbers": "0-3"}, clock=30) == "ok"
    assert host.command("configure", options={"tie": "pink"}) == host.command("start") == "rules"
    assert host.command("configure", options={"numbers": "0-11"}) == "ok"
    assert (host.state["rules"], host.state["clock"]) == ("coda", 30)

    assert host.command("remove", key=0) == "ok"
    assert guest.command("start") == "ok", "the host has left, so the guest is host"
    assert host.until(lambda state: state["status"] == "playing")["you"] is None
    assert server.http.post(f"/api/tables/{code}/seats", json={}).json()["error"]["code"] == "started"


def test_a_token_is_stored_hashed_and_holds_only_its_own_seat(serve, database):
    server = serve()
    one, other = server.create(), server.create()
    assert server.client(other["code"], one["token"]).first["error"]["code"] == "bad_token"
    assert one["token"] not in server.http.get(f"/api/tables/{one['code']}/invitation").text
    stored = str([sql(database, f"SELECT * FROM {name}") for name in ("tables", "games")])
    assert (one["code"] in stored, one["token"] in stored) == (True, False)


def test_a_repeated_or_stale_command_changes_nothing(serve, database):
    seed_table(database, davinci_game())
    server = serve()
    player, second_tab = server.client(token=TOKENS[0]), server.client(token=TOKENS[0])
    step = player.state["step"]
    assert player.move("guess P2 1 0", id="hit") == "ok"
    version = player.state["version"]
    assert player.move("guess P2 2 9", id="hit") == "ok"
    assert second_tab.move("guess P2 2 9", step=step) == "stale", "although it is still this seat's turn"
    assert player.move("guess P2 1 0") == server.client(token=TOKENS[1]).move("draw B") == "illegal"
    assert server.http.get("/api/tables/SEEDED").json()["version"] == version

    player = serve().client(token=TOKENS[0])
    assert player.move("guess P2 2 9", id="hit") == "ok"
    assert player.state["version"] == version, "ids are remembered across a restart"


def test_calls_sent_at_the_same_moment_all_count(serve, database):
    seed_table(database, code777.Game(5, seed=1))
    server = serve()
    players = [server.client(token=token) for token in TOKENS]
    for player in players:
        player.send("move", move="call 1 2 2", step=player.state["step"])
    assert [player.answer() for player in players] == ["ok"] * 5
    players[0].until(lambda state: state["position"]["cards_read"] == 2)
    assert sum(event["kind"] == "calls" for event in players[0].events) == 5


def test_sealed_calls_and_bots_go_on_after_a_restart(serve, database):
    seed_table(database, code777.Game(3, seed=1), people=1)
    assert serve(pace=1000).client(token=TOKENS[0]).move("call 1 2 2") == "ok"
    server = serve()
    player = server.client(token=TOKENS[0])
    player.until(lambda state: state["position"]["cards_read"] == 2)
    assert "P1 calls 1 2 2 wrong" in [event["line"] for event in player.events]


@pytest.mark.parametrize("game", ["davinci", "code777"])
def test_the_end_gives_the_record_a_replay_and_a_rematch_with_a_running_score(serve, database, game):
    seed_table(database, GAMES[game].game(3, seed=1, first=0), people=1)
    server = serve()
    player = server.client(token=TOKENS[0])
    path = f"/api/tables/{player.state['code']}/games"
    assert [server.http.get(f"{path}/1/{part}").status_code for part in ("record", "replay")] == [403, 403]
    assert player.command("rematch", number=1) == "stale"
    player.finish()
    record = read_record(server.http.get(f"{path}/1/record").content)
    assert [event["line"] for event in player.events] == list(map(str, record.view(0).events))
    assert server.http.get(f"{path}/1/replay?seat=P1").json()["events"] == player.events
    assert server.http.get(f"{path}/1/replay?seat=P7").status_code == 422

    assert [player.command("rematch", number=1) for _ in range(2)] == ["ok", "stale"]
    player.finish()
    assert (player.state["number"], sum(seat["wins"] for seat in player.state["seats"])) == (2, 2)
    assert read_record(server.http.get(f"{path}/1/record").content) == record
    (summary,) = server.http.post("/api/summaries", json={"tables": [player.state["code"], "NOSUCH"]}).json()
    assert summary["status"] == "over"


def test_a_rematch_leaves_someone_out_only_if_asked_to_and_they_are_away(serve, database):
    seed_table(database, davinci_game("P1 holds B1; P2 holds B0; P1 draws W4; P1 places 2"))
    server = serve()
    winner, loser = server.client(token=TOKENS[0]), server.client(token=TOKENS[1])
    assert winner.move("guess P2 1 0") == winner.command("rematch", number=1, without_absent=True) == "ok"
    loser.socket.close()
    winner.until(lambda state: not state["seats"][1]["present"])
    assert (winner.command("rematch", number=1), winner.state["status"]) == ("ok", "over")
    assert winner.command("rematch", number=1, without_absent=True) == "ok"
    assert (winner.state["number"], winner.state["seats"][0]["wins"]) == (2, 1)
    assert [seat["bot"] for seat in winner.state["seats"]] == [None, "medium"]


def test_a_damaged_table_is_refused_and_the_others_go_on(serve, database):
    for code in "BROKEN", "SEEDED":
        seed_table(database, code777.Game(2, seed=1), people=1, code=code)
    sql(database, "UPDATE games SET record = record || 'R1 gets red5' WHERE code = 'BROKEN'")
    server = serve()
    assert server.http.get("/api/tables/BROKEN").json()["error"]["code"] == "storage"
    assert server.client().until(lambda state: state["position"]["waiting"] == [0])


def test_a_bot_stands_in_when_the_clock_runs_out_until_the_player_is_back(serve, database):
    seed_table(database, code777.Game(2, seed=1), clock=1)
    server = serve(grace=0, pace=1000)
    player = server.client(token=TOKENS[0])
    player.until(lambda state: state["seats"][0]["stand_in"])
    assert player.command("back") == "ok"
    assert not player.state["seats"][0]["stand_in"]


def test_stand_ins_count_as_bots_for_the_card_limit(serve, database):
    game = code777.Game(2, "advanced", seed=1)
    while game.view(0).cards_read < 200:
        game.play("pass")
    game.play("call green1 yellow2 yellow2", 1)
    seed_table(database, game, people=1, clock=1)
    assert (
        serve(grace=0).client(token=TOKENS[0]).until(lambda s: s["status"] == "over")["position"]["winner"]
        is None
    )
    assert serve().client(token=TOKENS[0]).state["status"] == "over"


def test_an_idle_table_leaves_memory_and_comes_back(serve, database):
    seed_table(database, davinci_game())
    server = serve()
    before = server.http.get("/api/tables/SEEDED").json()
    for _ in range(2):
        server.inside(server.rooms.sweep())
    assert not server.rooms._rooms
    assert server.http.get("/api/tables/SEEDED").json() == before


def test_the_example_program_takes_a_seat_and_plays(serve):
    example = Path(__file__).parents[2] / "examples" / "take_a_seat.py"
    assert subprocess.check_output(
        [sys.executable, example, f"http://{serve().address}"], text=True
    ).endswith("won.\n")


def test_someone_who_was_removed_is_not_company_for_those_who_left(serve):
    server = serve(grace=0)
    host = server.client(**(seat := server.create(bots=["easy"])))
    removed = server.client(**server.join(seat["code"]))
    assert host.command("remove", key=2) == host.command("start") == "ok"
    host.socket.close()
    removed.until(lambda state: not state["seats"][0]["present"] and state["position"]["waiting"] == [0])
    assert (removed.state["you"], removed.state["seats"][0]["stand_in"]) == (None, False)


def test_a_request_for_a_seat_can_be_repeated_with_ones_own_token(serve):
    server, wish = serve(), {"token": "0123456789abcdef" * 2}
    host = server.client(**server.create())
    path = f"/api/tables/{host.state['code']}/seats"
    first = server.http.post(path, json=wish).json()
    assert host.command("start") == "ok"
    assert server.http.post(path, json=wish).json() == first == wish | {"code": host.state["code"], "key": 1}
    assert server.http.post(path, json={"token": "short"}).status_code == 422


@pytest.mark.parametrize("game", GAMES)
def test_a_sockets_state_is_always_the_one_made_afresh(serve, database, game):
    seed_table(database, GAMES[game].game(2, "standard" if game == "davinci" else "target=1", seed=1))
    server, rng = serve(), random.Random(1)
    players = [server.client(token=token) for token in TOKENS[:2]]
    while players[0].state["status"] != "over":
        mover = next(player for player in players if player.state["legal"])
        assert mover.move(rng.choice(mover.state["legal"])) == "ok"
        for player, token in zip(players, TOKENS, strict=False):
            fresh = server.http.get("/api/tables/SEEDED", headers={"Authorization": f"Bearer {token}"}).json()
            player.until(lambda state: state["version"] == fresh["version"])  # noqa: B023
            assert player.state | {"log": {"from": 0, "events": player.events}} == fresh


@pytest.mark.slow
def test_a_game_ends_at_a_length_that_can_still_be_loaded(serve, database):
    game = code777.Game(2, "calls=free name=colours target=9", seed=1, bots_only=False)
    while len(game._state.events) < MOST_EVENTS - 1:
        rack = game._state.racks[0]
        game.play("call yellow2 yellow2 brown4" if rack[0].number != 2 else "call green6 yellow7 yellow7", 0)
    seed_table(database, game)
    player = serve().client(token=TOKENS[0])
    assert [player.move("call green1 black5 pink7") for _ in range(2)] == ["ok", "illegal"]
    ended = {"winner": None, "places": [1, 1], "reason": "limit", "assisted": []}
    assert player.state["outcome"] == serve().client().state["outcome"] == ended
    assert len(game.record()) < MAX_BYTES / 2


def test_how_many_ids_are_remembered(serve, database):
    server = serve()
    host = server.client(**server.create())
    for number in *range(33), 1:
        assert host.command("rename", name=str(number), id=str(number)) == "ok"
    assert host.state["seats"][0]["name"] == "32"
    assert (host.command("rename", name="0", id="0"), host.state["seats"][0]["name"]) == ("ok", "0")
    seed_table(database, code777.Game(2, "calls=free", seed=1))
    player, moves = server.client(token=TOKENS[0]), []
    for number in range(5):
        moves.append({"id": str(number), "step": player.state["step"]})
        assert player.move("call 1 2 2", **moves[-1]) == "ok"
    assert [player.move("call 1 2 2", **move) for move in moves] == ["stale", "ok", "ok", "ok", "ok"]


@pytest.mark.parametrize("game", ["davinci", "code777"])
def test_a_tricky_bot_is_the_expert(serve, game):
    server = serve()
    rules = {"davinci": "numbers=0-5", "code777": "quick target=1"}[game]
    player = server.client(**server.create(game=game, rules=rules, bots=["tricky"], start=True))
    player.finish()
    assert player.state["seats"][1]["bot"] == "tricky"
    record = server.http.get(f"/api/tables/{player.state['code']}/games/1/record").text
    assert read_record(record).names[1] == "expert"
