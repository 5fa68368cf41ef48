"""Running a tournament, and what everyone but its organiser gets."""

import csv
import io
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.clubs import Club, count_from_records
from tests.server.harness import Device, code_of, eventually, listening, on_both_databases, on_postgresql, sql
from tests.server.test_absence import let_pass
from tests.twins import twin
from tilesleuth import SPECTATOR, davinci, read_records
from tilesleuth.core.text import as_spreadsheet_text
from tilesleuth.server.players import moderation
from tilesleuth.server.tournaments import store


def secret_of(link):
    return link["link"].rpartition("=")[2].rpartition(".")[2]


@on_both_databases
@pytest.mark.parametrize(("game", "size", "sizes"), [("davinci", 2, [2, 2, 2]), ("code777", 5, [4, 3])])
def test_the_standings_follow_from_the_records(serve, game, size, sizes):
    club = Club(serve(), 7, game=game, table_size=size, name="Night #1")
    for number in 1, 2, 3:
        state = club.start_round()
        assert (
            state["round"],
            sorted((len(table["players"]) for table in state["tables"]), reverse=True),
        ) == (number, sizes)
        assert code_of(club.try_to("rounds")) == "round_open"
        club.finish_round()
        assert club.post("rounds", round=number)["round"] == number
    assert (club.state()["phase"], code_of(club.try_to("rounds"))) == ("over", "tournament_over")
    text = club.request("GET", f"{club.path}/records").text
    counted = count_from_records(text, [club.points()] * 3)
    assert {one["name"]: (one["place"], one["points"]) for one in club.state()["standings"]} == counted
    assert next(iter(read_records(text))).event == "Night No. 1, round 1, table 1"
    assert club.players[0].rating(game)["games"] == 0


def test_only_the_organiser_organises_and_the_role_moves_once(serve):
    server = serve()
    club = Club(server, 2)
    table = club.start_round()["tables"][0]["code"]
    socket, secret = server.follow(f"/api{club.path}/socket", club.token), secret_of(club.post("transfers"))
    assert socket.state["organiser"]
    old_link = {"secret": secret_of(club.post("entries/1/transfers"))}
    for _ in range(2):
        moved = club.post("transfers/claim", secret=secret, token="n" * 32)
    assert code_of(club.try_to("transfers/claim", secret=secret)) == "bad_link"
    socket.until(lambda state: not state["organiser"])
    assert code_of(server.player().request("POST", f"{club.path}/entries/claim", old_link)) == "bad_link"
    acts = {
        "rounds": {},
        "settings": {"paused": True},
        "latecomers": {},
        "entries/1": {"withdrawn": True},
        "entries/1/transfers": {},
        "transfers": {},
        f"tables/{table}/places": {"places": [1, 2]},
    }
    for asker in club, club.players[0], Device(server, {"id": "", "token": "none"}):
        assert {
            code_of(asker.request("POST", f"{club.path}/{path}", body)) for path, body in acts.items()
        } == {"not_organiser"}
    club.token = moved["token"]
    assert club.post("settings", paused=True)["paused"]
    assert code_of(club.try_to("entries")) == "no_player"


def test_a_tournaments_table_is_the_organisers(serve):
    club = Club(serve(), 2)
    (table,) = club.start_round()["tables"]
    one, other = (player.client(table["code"]) for player in club.seated_at(table))
    assert (one.command("abort"), one.command("call_bot", key=1)) == ("not_organiser", "illegal")
    assert code_of(club.players[0].request("GET", f"/tables/{table['code']}/coach")) == "no_coach"
    assert code_of(club.players[0].request("POST", f"/tables/{table['code']}/transfers", {})) == "fixed"
    assert other.command("resign") == "ok"
    assert (one.command("rematch", number=1), one.command("rename", name="X")) == ("fixed", "fixed")
    assert club.get("/lobby")["open"] == []


def test_someone_who_stays_away_forfeits_unless_the_clocks_are_paused(serve):
    server = serve()
    club = Club(server, 2, game="code777", clock=600)
    (table,) = club.start_round()["tables"]
    client = club.seated_at(table)[0].client(table["code"])
    assert client.state["seats"][1]["warning"]["seconds"] > 2 * server.services.settings.grace
    club.post("settings", paused=True)
    seats = client.until(lambda state: state["paused"])["seats"]
    assert [(seat["clock"], seat["warning"]) for seat in seats] == [(None, None)] * 2
    left = json.loads(sql(server.services.settings.database, "SELECT members FROM tables")[0][0])[1][
        "time_left"
    ]
    assert client.move("pass") == "ok"
    club.post("settings", paused=False)
    assert client.until(lambda state: not state["paused"])["seats"][1]["clock"] <= round(left, 1) <= 600
    server.end_warnings(table["code"])
    assert client.outcome() == {"winner": 0, "places": [1, 2], "reason": "abandoned", "assisted": []}
    assert club.state()["tables"][0]["forfeited"] == [1]


def test_a_forfeit_gets_no_points_whenever_it_comes(serve):
    club = Club(serve(), 4, table_size=4)
    (table,) = club.start_round()["tables"]
    for entry in table["entries"][:2]:
        club.post(f"entries/{entry}", withdrawn=True)
    assert club.seated_at(table)[2].client(table["code"]).command("resign") == "ok"
    assert club.state()["tables"][0]["forfeited"] == [0, 1]
    assert [club.points()[f"P{entry}"] for entry in table["entries"]] == [0, 0, 2 / 3, 1]


def test_nobody_wins_at_a_table_to_which_nobody_comes(serve):
    server = serve()
    club = Club(server, 2, clock=600)
    club.start_round()
    let_pass(server, 601)
    eventually(lambda: club.state()["phase"] == "between")
    assert [(one["points"], one["wins"]) for one in club.state()["standings"]] == [(0, 0)] * 2


def test_a_device_that_has_played_a_second_entry_gets_the_first_back(serve):
    club = Club(serve(), ["Kim", "Kim", "Lee"], table_size=3)
    club.start_round()
    again, secret = club.players[1], secret_of(club.post("entries/1/transfers"))
    assert code_of(again.request("POST", f"{club.path}/entries/claim", {"secret": secret})) == "entered"
    club.post("entries/2", withdrawn=True)
    assert again.post(f"{club.path}/entries/claim", secret=secret)["entry"] == 1
    club.post("entries/3", withdrawn=True)
    club.post("entries/3", name="Nice")
    (record,) = read_records(club.request("GET", f"{club.path}/records").text)
    assert sorted(record.names) == ["Kim 1", "Kim 2", "Nice"]


def test_a_player_with_two_entries_gets_one_seat_and_the_hosts_name_for_them(serve):
    server = serve()
    club, database = Club(server, 3), server.services.settings.database
    first, second, _ = (one.id for one in club.players)
    sql(database, f"UPDATE players SET merged_into = '{first}' WHERE id = '{second}'")
    with moderation.transaction(database, writes=True) as connection:
        moderation.rename(connection, first, "Nice", store.rename_player)
    state = club.start_round()
    assert ([sorted(table["entries"]) for table in state["tables"]], state["bye"]) == ([[1, 3]], None)
    assert {one["status"] for one in state["standings"] if one["name"] == "Nice"} == {"in", "withdrawn"}


def test_latecomers_drop_outs_and_new_names(serve):
    server = serve()
    club = Club(server, 4)
    tables = club.start_round()["tables"]
    club.post("settings", open=False)
    late = server.player()
    assert code_of(late.request("POST", f"{club.path}/entries", {})) == "entries_closed"
    entry = club.post("latecomers", name="Late")["entry"]
    assert club.post("latecomers", name="Late")["entry"] == entry
    club.post("latecomers", name="Never came")
    late.post(f"{club.path}/entries/claim", secret=secret_of(club.post(f"entries/{entry}/transfers")))

    (gone, _), (leaver, renamed) = (club.seated_at(table) for table in tables)
    club.post(f"entries/{tables[1]['entries'][1]}", name="민수")
    assert renamed.client(tables[1]["code"]).state["seats"][1]["name"] == "민수"
    club.post(f"entries/{tables[0]['entries'][0]}", withdrawn=True)
    leaver.request("DELETE", f"{club.path}/entries/me").raise_for_status()
    assert [table["places"] for table in club.state()["tables"]] == [[2, 1]] * 2
    assert code_of(gone.request("POST", f"{club.path}/entries", {})) == "withdrawn"
    club.enter(leaver)
    seated = {player for table in club.start_round()["tables"] for player in table["players"]}
    assert seated == {one.id for one in (*club.players, late) if one is not gone}


def test_a_lost_entry_moves_alone_and_ends_the_old_access(serve):
    server = serve()
    club = Club(server, 2)
    (table,) = club.start_round()["tables"]
    (lost, rival), code = club.seated_at(table), table["code"]
    old, witness, own_table = lost.client(code), rival.client(code), lost.create()["code"]
    new, secret = (
        club.enter(server.player("Again")),
        secret_of(club.post(f"entries/{table['entries'][0]}/transfers")),
    )
    assert code_of(rival.request("POST", f"{club.path}/entries/claim", {"secret": secret})) == "entered"
    for _ in range(2):
        assert new.post(f"{club.path}/entries/claim", secret=secret)["entry"] == table["entries"][0]
    assert code_of(lost.request("POST", f"{club.path}/entries/claim", {"secret": secret})) == "bad_link"
    assert (old.refusal(), lost.client(code).refusal()) == ("moved", "bad_token")
    witness.until(lambda state: state["seats"][0]["handed_over"])
    assert new.client(code).state["position"] == old.state["position"]
    assert (new.client(own_table).refusal(), lost.client(own_table).state["you"]) == ("bad_token", 0)
    assert {one["id"] for one in club.state()["standings"]} == {new.id, rival.id}


def test_settling_a_table_and_correcting_an_earlier_round(serve):
    club = Club(serve(), 3, table_size=3)
    (table,) = club.start_round()["tables"]
    names, path = [f"P{entry}" for entry in table["entries"]], f"tables/{table['code']}/places"
    client = club.players[0].client(table["code"])
    assert code_of(club.try_to(path, places=[1, 2])) == "malformed"
    assert club.post(path, places=[2, 3, 2])["tables"][0]["places"] == [1, 3, 1]
    assert client.outcome()["reason"] == "aborted"
    club.start_round()
    assert club.points() == dict(zip(names, [0.75, 0, 0.75], strict=True))
    club.post(path, places=[3, 2, 1])
    assert club.points() == dict(zip(names, [0, 0.5, 1], strict=True))
    assert "# The organiser's places: 3 2 1" in club.request("GET", f"{club.path}/records").text
    assert code_of(club.try_to(path, places=None)) == "illegal"

    club.finish_round()
    played, path = club.points(), f"tables/{club.state()['tables'][0]['code']}/places"
    club.post(path, places=[1, 1, 1])
    assert club.points() != played
    club.post(path, places=None)
    assert club.points() == played


@pytest.mark.parametrize(
    "name", ["May 5", "5 June", "$5", "(5)", "#N/A", "1e5", "3월 1일", "2:30 pm", "TRUE"]
)
def test_a_name_that_looks_like_a_value_is_kept_as_text(name):
    assert as_spreadsheet_text(name) == f"'{name}"
    assert [as_spreadsheet_text(one) for one in ("May", "Mark 2", "a;=1")] == ["May", "Mark 2", "a;'=1"]


def test_the_csv_opens_in_a_spreadsheet_with_names_as_text(serve):
    names = ["김민수", "=1+1", "＋SUM(A1)", "@x", "-2", "007", "1/2", 'a,"b"', "2반 철수"]
    club = Club(serve(), names, table_size=3)
    club.start_round()
    club.finish_round()
    content = club.request("GET", f"{club.path}/standings.csv").content
    assert content.startswith(b"\xef\xbb\xbfplace,name,points")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {names[0], *(f"'{name}" for name in names[1:7]), *names[7:]}
    assert [row["round 1"] for row in rows] == ["1"] * 3 + ["0.5"] * 3 + ["0"] * 3


def test_a_deleted_player_and_deleted_tables_leave_the_standings_whole(serve, database):
    server = serve(keep_finished=0)
    club = Club(server, ["Ann", "Zebedee"])
    club.start_round()
    club.players[1].request("DELETE", "/players/me")
    for _ in range(2):
        server.inside(server.rooms.sweep())
    server.inside(server.upkeep.expire())
    assert (club.points(), sql(database, "SELECT 1 FROM tables")) == ({"Ann": 1, "": 0}, [])
    assert server.inside(server.database.read(lambda connection: store.expired(connection, 0))) == []
    sql(database, "UPDATE tournaments SET updated = 0")
    serve(keep_finished=0)
    eventually(lambda: sql(database, "SELECT 1 FROM tournaments UNION SELECT 1 FROM results") == [])


@on_postgresql
def test_two_processes_start_a_round_once_and_tell_each_other(serve, database):
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    eventually(lambda: listening(database) == 2)
    club = Club(one, 4)
    socket, organisers = other.follow(f"/api{club.path}/socket"), [club, Device(other, vars(club))]
    with ThreadPoolExecutor() as threads:
        answers = threads.map(
            lambda organiser: code_of(organiser.request("POST", f"{club.path}/rounds")), organisers
        )
        assert sorted(answers) == ["ok", "round_open"]
    table = socket.until(lambda state: state["tables"])["tables"][0]
    far = other.client(table["code"], club.seated_at(table)[0].token)
    club.post("settings", paused=True)
    far.until(lambda state: state["paused"])
    club.finish_round()
    socket.until(lambda state: state["phase"] == "between")


def seen_by_the_room(server, club, code, game):
    """All that the organiser and the projector are sent, with a game put at a table."""

    async def install():
        await server.rooms._unload(code)
        (await server.rooms.get(code)).table.game = game.copy()

    server.inside(install())
    paths = [club.path + part for part in ("", "/tables", "/records", "/standings.csv")]
    paths += [f"/tables/{code}{part}" for part in ("", "/coach", "/games/1/record", "/games/1/replay")]
    got = [club.request("GET", path).content for path in paths] + [
        server.http.get(f"/api/tables/{code}").content
    ]
    sockets = [
        server.follow(f"/api{club.path}/socket", club.token),
        server.client(code),
        server.client(code, club.token),
    ]
    return got + [socket.received for socket in sockets]


@pytest.mark.parametrize("name", ["davinci", "code777"])
def test_twins_look_the_same_to_the_organiser_and_the_projector(serve, monkeypatch, name):
    server = serve()
    club = Club(server, 3, game=name, table_size=3)
    code = club.start_round()["tables"][0]["code"]
    game = server.inside(server.rooms.get(code)).table.kind.game(3, seed=1)
    other = twin(game, SPECTATOR, random.Random(1), tries=100)
    assert game.record() != other.record()
    assert seen_by_the_room(server, club, code, game) == seen_by_the_room(server, club, code, other)
    if name == "davinci":  # The comparison notices a leak.
        monkeypatch.setattr(davinci.Held, "seen_by", lambda event, viewer: event)
        game._watchers.clear()
        other._watchers.clear()
        assert seen_by_the_room(server, club, code, game) != seen_by_the_room(server, club, code, other)
