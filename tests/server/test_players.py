"""Players, their devices and their seats, and what everyone else gets of them."""

import datetime
import json

import pytest

from tests.server.harness import Device, code_of, eventually, listening, on_both_databases, on_postgresql, sql
from tilesleuth import read_records
from tilesleuth.server.players import history
from tilesleuth.study.puzzles import daily_choice

OWN_ROUTES = [
    ("GET", "/players/me", None),
    ("GET", "/players/me/games", None),
    ("GET", "/players/me/tables", None),
    ("GET", "/players/me/records", None),
    ("GET", "/players/me/devices", None),
    ("POST", "/players/me/links", None),
    ("POST", "/players/me/recovery", None),
    ("POST", "/players/me/settings", {"name": "Mallory"}),
    ("POST", "/players/me/seats", {"seats": []}),
    ("POST", "/players/me/puzzles", {"game": "davinci", "grade": "easy", "seed": 1, "solved": True}),
    ("POST", "/challenges", {"player": "nobody", "game": "davinci"}),
    ("DELETE", "/tables/NOWHER/challenge", None),
    ("DELETE", "/players/me/devices/none", None),
    ("DELETE", "/players/me", None),
]


def redeem(server, code, own=None, **body):
    headers = {"Authorization": f"Bearer {own.token}"} if own else {}
    return server.http.post("/api/players/links", json={"code": code, **body}, headers=headers)


def test_a_players_token_works_wherever_the_seats_does(serve):
    server = serve(pace=1000)
    ann, bo = server.player("Ann"), server.player("Bo")
    seat = ann.create()
    code, desktop = seat["code"], ann.link()
    assert (desktop.id, desktop.token != ann.token) == (ann.id, True)
    assert desktop.join(code) == {"code": code, "key": 0, "token": desktop.token}
    assert bo.client(code).refusal() == code_of(bo.request("GET", f"/tables/{code}")) == "bad_token"
    bo.join(code)
    client = desktop.client(code)
    assert [(one["name"], one["player"]) for one in client.state["seats"]] == [("Ann", ann.id), ("Bo", bo.id)]
    assert client.command("configure", coach=True) == client.command("start") == "ok"
    by_seat = server.client(**seat).state
    assert by_seat["position"] == desktop.get(f"/tables/{code}")["position"] == client.state["position"]
    assert by_seat["position"] != bo.client(code).state["position"]
    assert desktop.get(f"/tables/{code}/coach")["odds"]


def test_other_tokens_and_repeated_requests_change_nothing(serve, database):
    server = serve()
    assert Device(server, {"id": "", "token": "a-seats-token"}).create()["key"] == 0
    body = {"token": "player." + "x" * 32}
    assert (
        server.http.post("/api/players", json=body).json()
        == server.http.post("/api/players", json=body).json()
    )
    assert len(sql(database, "SELECT 1 FROM players")) == 1


@on_both_databases
@pytest.mark.parametrize("who", ["spectator", "seat", "removed device", "deleted player"])
def test_only_a_players_present_devices_get_anything(serve, who):
    server = serve(pace=1000)
    ann, bo = server.player("Ann"), server.player("Bo")
    phone = ann.link()
    seat = phone.create()
    code = seat["code"]
    bo.join(code)
    assert ann.client(code).command("start") == "ok"
    sockets = [
        phone.inbox(),
        phone.client(code),
        server.client(**seat),
        server.follow("/api/lobby/socket", phone.token),
    ]
    if who == "removed device":
        ann.remove(phone)
    elif who == "deleted player":
        ann.request("DELETE", "/players/me").raise_for_status()
    token = {"spectator": "none", "seat": seat["token"]}.get(who, phone.token)
    asker = Device(server, {"id": "", "token": token})

    assert {code_of(asker.request(*route)) for route in OWN_ROUTES} == {"no_player"}
    assert asker.inbox().refusal() == server.follow("/api/lobby/socket", token).refusal() == "no_player"
    if token == phone.token:
        assert {socket.refusal() for socket in sockets} <= {"no_player", "moved"}
        for held in token, seat["token"]:
            assert server.client(code, held).refusal() in ("no_player", "bad_token")
            holder = Device(server, {"id": "", "token": held})
            for route in ("GET", ""), ("GET", "/coach"), ("POST", "/transfers"):
                body = {} if route[0] == "POST" else None
                assert holder.request(route[0], f"/tables/{code}{route[1]}", body).status_code == 403
        assert code_of(asker.request("POST", "/tables", {"game": "davinci"})) == "no_player"
    assert code_of(bo.request("GET", f"/players/{ann.id}")) == (
        "no_profile" if who == "deleted player" else "ok"
    )
    if who != "deleted player":
        assert ann.client(code).state["you"] == 0


def test_another_player_and_a_spectator_get_no_code_and_no_device(serve):
    server = serve()
    ann, bo, cy = (server.player(name) for name in ("Ann", "Bo", "Cy"))
    code, open_code = ann.beats(bo), ann.create()["code"]
    (game,) = ann.get("games")["games"]
    assert (game["code"], game["number"]) == (code, 1)
    paths = [f"/players/{ann.id}", f"/players/{ann.id}/games", "/lobby", "/leaderboard/davinci"]
    paths += [f"/results/{game['id']}{part}" for part in ("", "/record", "/replay")]
    (device,) = ann.get("devices")["devices"]
    for path in paths:
        for answer in cy.request("GET", path), server.http.get(f"/api{path}"):
            said = answer.raise_for_status().text + str(answer.headers)
            assert [secret for secret in (code, open_code, device["id"]) if secret in said] == []
    assert cy.inbox().state["tables"] == cy.get("games")["games"] == []
    cy.request("DELETE", f"/players/me/devices/{device['id']}")
    assert ann.get()["name"] == "Ann"


def test_a_link_works_once_and_for_ten_minutes_and_a_recovery_code_until_it_is_replaced(serve, database):
    server = serve()
    ann = server.player()
    link, token = ann.post("links"), "player." + "y" * 32
    assert link["link"].endswith(f"/link#{link['code']}")
    assert code_of(redeem(server, link["code"], ann)) == "ok"
    for typed in link["code"].lower(), link["code"].replace("-", "　"):  # The second is a repeat.
        assert redeem(server, typed, token=token).json() == {"id": ann.id, "token": token}
    assert code_of(redeem(server, link["code"])) == "bad_code"
    late, recovery = ann.post("links")["code"], ann.post("recovery")["code"]
    sql(database, "UPDATE links SET expires = expires - 601")
    assert code_of(redeem(server, late)) == "bad_code"
    assert [redeem(server, recovery).json()["id"] for _ in range(2)] == [ann.id] * 2
    stored = str([sql(database, f"SELECT * FROM {table}") for table in ("players", "devices", "links")])
    secrets = ann.token, token, late, late.replace("-", ""), recovery, recovery.replace("-", "")
    assert [secret for secret in secrets if secret in stored] == []
    ann.post("recovery")
    assert code_of(redeem(server, recovery)) == "bad_code"


def test_guesses_at_codes_and_new_players_are_limited(serve):
    server = serve(player_rate=0.001)
    ann = server.player()
    assert {code_of(redeem(server, ann.post("links")["code"])) for _ in range(25)} == {"ok"}
    assert len(sql(str(server.services.settings.database), "SELECT 1 FROM devices")) == 20
    assert [code_of(redeem(server, "AAAA-AAAA")) for _ in range(11)] == ["bad_code"] * 10 + ["too_fast"]
    assert [code_of(server.http.post("/api/players", json={})) for _ in range(2)] == ["ok", "too_fast"]


@on_both_databases
def test_linking_a_device_that_has_games_loses_none(serve):
    server = serve()
    ann, tablet, bo = server.player("Ann"), server.player(), server.player("Bo")
    ann.beats(bo)
    codes = [tablet.beats(bo), tablet.beats(bo), tablet.beats(ann)]
    tablet.post("puzzles", game="davinci", grade="easy", seed=1, solved=True, first_try=True)
    surer, open_game = tablet.rating(), tablet.create(rated=True)["code"]
    bo.join(open_game)
    bo.client(open_game)
    assert tablet.client(open_game).command("start") == "ok"
    inbox = ann.inbox()

    assert redeem(server, ann.post("links")["code"], tablet).json() == {"id": ann.id, "token": tablet.token}
    assert inbox.refusal() == "stale"
    assert (tablet.get()["id"], ann.rating()) == (ann.id, surer)
    assert open_game in [table["code"] for table in ann.inbox().state["tables"]]
    assert ann.client(open_game).command("resign") == "ok"
    assert [game["code"] for game in ann.get("games")["games"]][:4] == [open_game, *reversed(codes)]
    profile = bo.get(f"/players/{tablet.id}")
    assert (profile["id"], profile["ratings"]["davinci"]["games"], profile["puzzles"]["solved"]) == (
        ann.id,
        4,
        1,
    )
    assert [(one["id"], one["wins"], one["losses"]) for one in profile["rivals"]] == [(bo.id, 3, 1)]
    assert (profile["yours"]["wins"], profile["yours"]["losses"]) == (1, 3)


@on_both_databases
def test_seats_that_a_browser_holds_are_taken_over_with_their_games(serve):
    server = serve()
    (host, guest), clients = server.party(2)
    assert clients[0].command("start") == clients[1].command("resign") == "ok"
    ann, bo = server.player(), server.player()
    proofs = [{"code": seat["code"], "token": seat["token"]} for seat in (host, guest)]
    ann.post("seats", seats=[{"code": host["code"], "token": "wrong"}])
    assert ann.get("games")["games"] == []
    for player, proof in (ann, proofs[0]), (ann, proofs[1]), (bo, proofs[0]), (bo, proofs[1]):
        player.post("seats", seats=[proof, {"code": "GONE22", "token": "any"}])
    assert [(game["code"], game["seat"]) for game in bo.get("games")["games"]] == [(host["code"], 1)]
    assert ann.get(f"/players/{bo.id}")["yours"]["wins"] == 1
    assert clients[0].command("rename", name="Anne") == "ok"
    assert ann.client(host["code"]).state["you"] == 0


def test_a_moved_seat_leaves_its_player_and_a_removed_player_stays_out(serve):
    server = serve()
    ann, bo, cy = (server.player() for _ in range(3))
    code = ann.create()["code"]
    key, old = bo.join(code)["key"], bo.client(code)
    cy.post(f"/tables/{code}/transfers/claim", secret=server.transfer(code, bo.token))
    assert (old.refusal(), bo.client(code).refusal(), cy.client(code).state["you"]) == (
        "moved",
        "bad_token",
        1,
    )
    assert ann.client(code).command("remove", key=key) == "ok"
    assert code_of(cy.link().request("POST", f"/tables/{code}/seats", {})) == "removed"


@on_postgresql
def test_a_players_socket_hears_of_their_tables_on_any_process(serve, database):
    one, other = serve(heartbeat=1000), serve(beside=True, heartbeat=1000)
    eventually(lambda: listening(database) == 2)
    ann, bo = one.player("Ann"), one.player("Bo")
    far = Device(other, {"id": bo.id, "token": bo.link().token})
    inbox, code = far.inbox(), ann.create(game="code777")["code"]
    bo.join(code)
    inbox.until(lambda state: [table["stage"] for table in state["tables"]] == ["waiting"])
    assert ann.client(code).command("start") == "ok"
    inbox.until(lambda state: state["tables"][0]["your_move"])
    assert bo.client(code).move("pass") == "ok"
    inbox.until(lambda state: not state["tables"][0]["your_move"])
    bo.post("settings", name="Bob")
    inbox.until(lambda state: state["name"] == "Bob")
    bo.remove(far)
    assert inbox.refusal() == "no_player"


@on_both_databases
def test_deleting_a_player_leaves_the_others_games_whole(serve, database):
    server = serve()
    ann, bo, cy = server.player("Ann"), server.player("Zebedee"), server.player("Cy")
    finished, playing, waiting = bo.beats(ann), ann.create(rated=True)["code"], ann.create()["code"]
    for player, code in (bo, playing), (cy, playing), (bo, waiting):
        player.join(code)
    client, *_ = (player.client(playing) for player in (ann, bo, cy))
    before = server.record(code=finished)
    assert client.command("start") == "ok"

    bo.request("DELETE", "/players/me").raise_for_status()
    client.until(lambda state: state["seats"][1]["name"] == "")
    assert cy.client(playing).command("resign") == "ok"
    assert client.outcome()["places"] == [1, 3, 2]
    after = server.record(code=finished)
    assert (after.events, after.names) == (before.events, ("", "Ann"))
    assert [len(game["players"]) for game in ann.get("games")["games"]] == [3, 2]
    assert ann.rating()["games"] == 2
    assert len(server.get(code=waiting)["seats"]) == 1
    assert [one["id"] for one in ann.get(f"/players/{ann.id}")["rivals"]] == [cy.id]
    everything = [
        sql(database, f"SELECT * FROM {table}") for table in ("players", "tables", "games", "participants")
    ]
    assert "Zebedee" not in f"{everything} {server.get(code=finished)}"


@on_both_databases
def test_games_come_in_pages_and_as_one_file(serve, monkeypatch):
    monkeypatch.setattr(history, "GAMES_IN_A_PAGE", 2)
    monkeypatch.setattr(history, "RECORDS_IN_A_QUERY", 2)
    server = serve()
    ann, bo = server.player("Ann"), server.player("Bo")
    codes, pages = [ann.beats(bo) for _ in range(5)], [ann.get("games")]
    while pages[-1]["next"]:
        pages.append(ann.get(f"games?before={pages[-1]['next']}"))
    assert [[game["code"] for game in page["games"]] for page in pages] == [
        codes[:2:-1],
        codes[2:0:-1],
        codes[:1],
    ]
    records = list(read_records(ann.request("GET", "/players/me/records").text))
    assert [record.events for record in records] == [
        server.record(code=code).events for code in reversed(codes)
    ]
    assert all(datetime.date.fromisoformat(record.date) for record in records)


@pytest.mark.slow
def test_a_review_keeps_its_accuracy_only_for_the_stored_record(serve):
    server = serve()
    ann = server.player()
    code = ann.create(bots=["easy"], start=True, rules="numbers=0-4")["code"]
    ann.client(code).finish()
    result = ann.get("games")["games"][0]["id"]
    record = server.http.get(f"/api/results/{result}/record").text
    for text in record + "\n", record:
        review = ann.post("/study/review", record=text, result=result)["review"]
        kept = [point["value"] for point in ann.get(f"/players/{ann.id}")["curves"]["davinci"]["accuracies"]]
        assert kept == ([review["accuracy"]] if text == record and review["accuracy"] is not None else [])


def test_puzzles_count_once_and_daily_ones_make_a_streak(serve):
    ann, today = serve().player(), datetime.datetime.now(datetime.UTC).date()

    def solve(days_ago, **report):
        grade, seed = daily_choice(today - datetime.timedelta(days_ago))
        report = {"solved": True, "first_try": True, "on_its_day": True} | report
        return ann.post("puzzles", game="davinci", grade=grade, seed=seed, **report)

    missed = solve(1, solved=False, first_try=False)
    assert (missed["rating"]["rating"] < 1500, missed["solved"], missed["streak"]) == (True, 0, 0)
    assert solve(1) == solve(1) == missed | {"solved": 1, "streak": 1, "latest": solve(1)["latest"]}
    assert solve(2)["rating"]["rating"] > missed["rating"]["rating"]
    assert [solve(*when)["streak"] for when in ([4], [-1], [0])] == [2, 2, 3]
    assert solve(3, on_its_day=False)["streak"] == 3


def test_a_challenge_goes_only_to_someone_met_and_starts_when_accepted(serve):
    server = serve()
    ann, bo, cy = (server.player(name) for name in ("Ann", "Bo", "Cy"))
    wish = {"player": bo.id, "game": "davinci", "rated": True}
    assert code_of(ann.request("POST", "/challenges", wish)) == "no_challenge"
    ann.beats(bo)
    inbox, code = bo.inbox(), ann.post("/challenges", **wish)["code"]
    assert ann.post("/challenges", **wish)["code"] == code
    assert code_of(ann.request("POST", "/challenges", wish | {"game": "code777"})) == "challenged"
    inbox.until(lambda state: any(table["stage"] == "challenged" for table in state["tables"]))
    assert code_of(cy.request("DELETE", f"/tables/{code}/challenge")) == "stale"
    assert code_of(bo.request("DELETE", f"/tables/{code}/challenge")) == "ok"
    inbox.until(lambda state: code not in json.dumps(state))
    assert server.get(code=code)["challenge"] == {"player": bo.id, "name": "Bo", "declined": True}
    again = ann.post("/challenges", **wish)["code"]
    bo.join(again)
    assert [server.get(code=again)[field] for field in ("status", "game_rated", "challenge")] == [
        "playing",
        True,
        None,
    ]
    bo.post("settings", takes_challenges=False)
    assert code_of(ann.request("POST", "/challenges", wish)) == "no_challenge"


def test_a_player_with_two_seats_at_one_table_can_be_deleted_and_cannot_undo_a_rated_game(serve):
    server = serve()
    ann, bo = server.player(), server.player()
    rated, casual = (ann.create(rated=rated)["code"] for rated in (True, False))
    for code in rated, casual:
        bo.join(code)
        bo.client(code)
        assert ann.client(code).command("start") == "ok"
    assert code_of(redeem(server, ann.post("links")["code"], bo)) == "opponents"
    assert (
        bo.client(rated).command("resign") == code_of(redeem(server, ann.post("links")["code"], bo)) == "ok"
    )
    assert code_of(ann.request("DELETE", "/players/me")) == "ok"
    assert len(server.get("/games/1", casual)["players"]) == 2


def test_a_removed_devices_link_moves_no_seat(serve):
    server = serve()
    ann = server.player()
    phone, code = ann.link(), ann.create()["code"]
    secret = server.transfer(code, phone.token)
    ann.remove(phone)
    assert (
        code_of(server.http.post(f"/api/tables/{code}/transfers/claim", json={"secret": secret}))
        == "bad_link"
    )
