import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from benchmarks import costly
from tests.server.harness import PATIENCE, TOKENS, seed_table
from tilesleuth import davinci, read_record
from tilesleuth.server.tables.game_json import frames


def coach(server, code, token):
    return server.http.get(
        f"/api/tables/{code}/coach?hint=true", headers={"authorization": f"Bearer {token}"}
    )


def test_with_other_people_the_coach_is_the_hosts_option_and_the_server_holds_to_it(serve):
    server = serve()
    for allowed, status in (False, 403), (True, 200):
        seat = server.create()
        host, guest = server.client(**seat), server.join(seat["code"])
        assert server.client(**guest).command("configure", coach=True) == "not_host"
        assert not host.state["coach"]
        assert host.command("configure", coach=allowed) == host.command("start") == "ok"
        assert server.client(seat["code"]).state["coach"] == allowed
        assert coach(server, seat["code"], guest["token"]).status_code == status
    assert coach(serve(), seat["code"], guest["token"]).json()["odds"]["seat"] == "P2"


def test_against_bots_it_needs_only_a_seat(serve, database):
    seed_table(database, davinci.Game(seed=1, first=0), people=1)
    server = serve()
    assert coach(server, "SEEDED", TOKENS[0]).json()["hint"]["why"] == "draw"
    assert coach(server, "SEEDED", TOKENS[1]).status_code == 403


def test_bad_study_requests(serve):
    http, notes = serve().http, davinci.Game(seed=1).record(0)
    responses = [
        http.post("/api/study/review", json={"record": "hello"}),
        http.post("/api/study/review", json={"record": "game: davinci\nplayers: 2\n"}),
        http.post("/api/study/companion", json={"record": "game: davinci\nplayers: 9"}),
        http.post(
            "/api/study/companion", json={"record": "game: davinci\nplayers: 2\nseat: P1", "taps": ["dv:X"]}
        ),
        http.get("/api/puzzles/chess/daily"),
        http.get("/api/puzzles/davinci/tough/1"),
    ]
    assert [response.json()["error"]["code"] for response in responses] == ["record"] * 6
    kinds = [response.json()["error"]["fault"]["kind"] for response in responses]
    assert kinds == [
        "missing_header",
        "no_events",
        "player_count",
        "davinci.unreadable_tile",
        "unknown_game",
        "unknown_grade",
    ]
    assert http.post("/api/study/review", json={"record": notes + "#" * 70_000}).status_code == 413


def test_a_long_record_is_refused_before_its_lines_are_checked(serve):
    """A check of the lines would name the shuffle above the deal, which is illegal."""
    calls = (Path(__file__).parents[1] / "cases/faults/many-wrong-calls.tiles").read_text()
    http = serve().http
    for record in calls, calls.replace("R1 gets", "shuffle\nR1 gets", 1):
        error = http.post("/api/study/review", json={"record": record}).json()["error"]
        assert error["code"] == "record"
        assert "at most 2,000 events" in error["message"]


def test_the_positions_of_a_long_game_take_little_more_memory_than_they_fill():
    """With a view kept for each event, the longest game's replay would pass the workers' limit."""
    record = read_record(costly.at_a_table(1000, 5, []))
    tracemalloc.start()
    try:
        shown = frames(record, 0)
        held, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(shown["positions"]) == len(record.events) and peak < 1.5 * held


def test_a_records_fault_comes_as_data(serve):
    http = serve().http
    notes = "game: davinci\nnames: Ann, Bob\nseat: P1\nP1 holds B1\nP2 holds B?\nP2 draws B?"
    duty = {"kind": "davinci.must_draw", "values": {"seat": 0}}
    fault = {"kind": "out_of_turn", "values": {"seat": 1, "duty": duty}, "line": 7}
    body = {"record": f"first: P1\n{notes}"}
    assert http.post("/api/study/review", json=body).json()["error"]["fault"] == fault | {
        "names": ["Ann", "Bob"]
    }
    cause = "it is not P2's turn: P1 must draw a tile"
    assert http.post("/api/study/companion", json=body).json()["fault"] == fault | {"cause": cause}


def test_a_name_that_no_encoding_has_still_reaches_the_page(serve):
    record = 'format: 1\ngame: davinci\nnames: ["\\ud800", "Bob"]\nP1 stops'
    http = serve().http
    error = http.post("/api/study/review", json={"record": record}).json()["error"]
    assert error["fault"]["names"] == ["?", "Bob"]
    game = davinci.Game(2, "numbers=0-4", seed=1, names=["\ud800", "Bob"])
    while not game.over:
        game.play(davinci.bot("baseline", 1).choose(game.view(game.to_move)))
    for route, notes in ("companion", game.record(0)), ("review", game.record()):
        answer = http.post(f"/api/study/{route}", json={"record": notes})
        assert answer.json()["names"] == ["?", "Bob"]


@pytest.mark.slow
def test_a_review_tells_its_progress_to_the_holder_of_its_ticket(serve):
    http, ticket, seen = serve().http, "a" * 16, []
    record = (Path(__file__).parents[1] / "cases/faults/review-of-hints.tiles").read_text()
    with ThreadPoolExecutor(1) as threads:
        body = {"record": record, "ticket": ticket}
        answer = threads.submit(http.post, "/api/study/review", json=body, timeout=PATIENCE)
        while not wait([answer], 0.1).done:
            seen.append(http.get(f"/api/study/progress/{ticket}").json()["done"])
    parts = [part for part in seen if part]
    assert answer.result().status_code == 200
    assert parts and parts == sorted(parts) and parts[-1] <= 1
    assert http.get(f"/api/study/progress/{ticket}").json() == {"done": None}


def test_another_move_is_judged_at_one_of_a_reviews_decisions(serve):
    http, game = serve().http, davinci.Game(seed=1, first=0)
    game.play("draw B")

    def ask(**body):
        return http.post("/api/study/decision", json={"record": game.record(), "decision": 0} | body)

    assert (ask().json()["legal"], ask().json()["judged"]) == (["draw B", "draw W"], None)
    assert ask(move="draw W").json()["judged"]["move"] == "draw W"
    assert ask(move="draw W").json() == ask(move="draw W", record=game.record(0)).json()
    for wrong in {"move": "stop"}, {"decision": 1}, {"decision": -1}, {"seat": "P2"}, {"seat": "spectator"}:
        assert ask(**wrong).status_code == 422
