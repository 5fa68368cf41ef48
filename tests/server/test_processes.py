"""Several servers on one PostgreSQL database."""

import pytest

from tests.server.harness import TOKENS, eventually, listening, on_postgresql, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth import code777
from tilesleuth.server.storage import notices

pytestmark = on_postgresql


def test_notices_alone_carry_moves_and_presence(serve, database):
    seed_table(database, davinci_game())
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    eventually(lambda: listening(database) == 2)
    player, opponent = one.client(token=TOKENS[0]), other.client(token=TOKENS[1])
    for client in player, opponent:
        client.until(lambda state: all(seat["present"] for seat in state["seats"]))
    assert player.move("guess P2 1 0") == "ok"
    opponent.until(lambda state: state["version"] == player.state["version"])
    assert opponent.events[-1]["line"] == "P1 guesses P2 1 0 hit"
    opponent.socket.close()
    player.until(lambda state: not state["seats"][1]["present"])


def test_news_that_comes_while_a_table_is_being_loaded_is_not_missed(serve, database, monkeypatch):
    monkeypatch.setattr(notices, "send", lambda *_: None)
    seed_table(database, davinci_game())
    player, other = serve().client(token=TOKENS[0]), serve(beside=True, heartbeat=1000)
    load = other.rooms.store.load

    async def load_before_a_move(code):
        monkeypatch.setattr(other.rooms.store, "load", load)
        loaded = await load(code)
        assert player.move("guess P2 1 0") == "ok"
        return loaded

    monkeypatch.setattr(other.rooms.store, "load", load_before_a_move)
    assert other.client(token=TOKENS[1]).events[-1]["line"] == "P1 guesses P2 1 0 hit"


def test_lost_notices_are_made_up_for(serve, database, monkeypatch):
    monkeypatch.setattr(notices, "send", lambda *_: None)
    seed_table(database, davinci_game())
    player, opponent = (
        serve().client(token=TOKENS[0]),
        serve(beside=True, heartbeat=0.2).client(token=TOKENS[1]),
    )
    assert player.move("guess P2 1 0") == "ok"
    opponent.until(lambda state: state["version"] == player.state["version"] and state["seats"][0]["present"])


def test_a_process_that_has_heard_nothing_still_answers_from_the_stored_table(serve, database, monkeypatch):
    monkeypatch.setattr(notices, "send", lambda *_: None)
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    seat = one.create(game="code777")
    host = one.client(**seat)
    guest = one.client(**other.join(seat["code"]))
    assert guest.state["you"] == 1
    guest = other.client(seat["code"], other.join(seat["code"])["token"])
    assert host.command("start") == "ok"
    assert guest.command("move", move="pass", step=1, id="once") == "ok"
    assert host.move("pass") == "ok"
    assert guest.command("move", move="pass", step=1, id="once") == "ok"
    assert other.http.get(f"/api/tables/{seat['code']}").json()["position"]["waiting"] == [1]


def test_bots_go_on_when_their_process_stops_though_nobody_is_there(serve, database):
    survivor, doomed = serve(heartbeat=0.1), serve(beside=True, pace=1000)
    code = doomed.create(game="code777", bots=["easy"], start=True)["code"]
    doomed.stop()
    eventually(lambda: sql(database, "SELECT waiting::text FROM tables") == [("[0]",)])
    assert survivor.http.get(f"/api/tables/{code}").json()["position"]["waiting"] == [0]


def test_a_clock_goes_on_from_where_it_stood_on_another_process(serve, database):
    seed_table(database, davinci_game(), clock=3600)
    one, other = serve(), serve(beside=True)
    one.client(token=TOKENS[0])
    eventually(lambda: sql(database, "SELECT 1 FROM presence"))
    sql(database, "UPDATE presence SET since = since - 1000")
    sql(database, "UPDATE tables SET updated = updated - 2000")
    assert other.client(token=TOKENS[1]).state["seats"][0]["clock"] == pytest.approx(2540, abs=61)


def test_a_stand_in_is_known_everywhere_and_ends_everywhere(serve, database):
    seed_table(database, code777.Game(2, seed=1), clock=3600)
    one, other = serve(grace=0, pace=1000), serve(beside=True, grace=0, pace=1000)
    watcher = one.client(token=TOKENS[1])
    watcher.until(lambda state: state["seats"][0]["stand_in"])
    eventually(lambda: sql(database, "SELECT members->0->>'stand_in' FROM tables") == [("left",)])
    assert other.client().state["seats"][0]["stand_in"]
    assert not other.client(token=TOKENS[0]).state["seats"][0]["stand_in"]
    watcher.until(lambda state: not state["seats"][0]["stand_in"])


def test_the_people_of_a_silent_process_are_away_and_get_a_stand_in(serve, database):
    seed_table(database, code777.Game(2, seed=1))
    sql(database, "INSERT INTO processes VALUES ('killed', 1e12)")
    sql(database, "INSERT INTO presence VALUES ('SEEDED', 'killed', '[0]', 0)")
    player = serve(grace=0, heartbeat=0.1).client(token=TOKENS[1])
    assert player.state["seats"][0]["present"]
    sql(database, "UPDATE processes SET seen = 0 WHERE id = 'killed'")
    player.until(lambda state: state["seats"][0]["stand_in"] and state["position"]["waiting"] == [1])


def test_a_process_that_was_taken_for_dead_says_again_who_is_there(serve, database):
    seed_table(database, davinci_game())
    serve(heartbeat=0.1).client(token=TOKENS[0])
    for _ in range(2):
        eventually(lambda: sql(database, "SELECT people::text FROM presence") == [("[0]",)])
        sql(database, "DELETE FROM processes")


def test_a_process_that_loads_a_table_late_gives_an_absent_player_the_whole_warning(serve, database):
    seed_table(database, davinci_game())
    one, other = serve(grace=3600), serve(beside=True, grace=3600)
    one.client(token=TOKENS[1])
    eventually(lambda: sql(database, "SELECT 1 FROM presence"))
    sql(database, "UPDATE presence SET since = 0; UPDATE tables SET updated = 0")
    seat = other.client().state["seats"][0]
    assert (seat["stand_in"], seat["warning"]["cause"]) == (False, "left")


def test_a_token_is_never_refused_by_a_table_that_is_out_of_date(serve, monkeypatch):
    monkeypatch.setattr(notices, "send", lambda *_: None)
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    code = one.create()["code"]
    behind = other.inside(other.rooms.get(code))
    assert other.inside(behind.key_for(one.join(code)["token"])) == 1
