"""Schemathesis sends what the OpenAPI description suggests, good and bad, and holds the answers to it."""

import subprocess
import sys

import httpx
import pytest
import schemathesis
from schemathesis.core.failures import FailureGroup

from tests.helpers import positions
from tests.server.clubs import Club
from tests.server.harness import TOKENS, on_both_databases, seed_table
from tests.server.test_tables import davinci_game
from tilesleuth.games import GAMES

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
AT_A_REAL_TABLE = """
[[operations]]
include-path-regex = "code"
parameters = { code = "SEEDED", number = 1 }
"""


@pytest.mark.slow
@on_both_databases
def test_every_request_gets_an_answer_of_the_described_shape(serve, database, tmp_path):
    finished = davinci_game("P1 holds B1; P2 holds B0; P1 draws W4; P1 places 2; P1 guesses P2 1 0 hit")
    seed_table(database, finished)
    (tmp_path / "schemathesis.toml").write_text("" if "://" in database else AT_A_REAL_TABLE)
    server = serve(table_rate=1e6)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"http://{server.address}/api/openapi.json"]
    command += [f"--checks={CHECKS}", "--max-examples=15", "--seed=1", "--phases=coverage,fuzzing"]
    command += ["--suppress-health-check=all", "--header", f"Authorization: Bearer {TOKENS[0]}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert server.metric('tilesleuth_refusals_total{code="malformed"}') > 20


def players_requests(server, name):
    """One for each JSON route of players, with the token that it needs."""
    ann, bo, cy = (server.player(one) for one in ("Ann", "Bo", "Cy"))
    code = ann.beats(bo, game=name)
    result, link = ann.get("games")["games"][0]["id"], cy.post("links")["code"]
    challenged = bo.post("/challenges", player=ann.id, game=name)["code"]
    puzzle = {"game": name, "grade": "easy", "seed": 1, "solved": True, "first_try": True}
    requests = {
        ("GET", "/api/server"): {},
        ("GET", "/api/lobby"): {},
        ("POST", "/api/players"): {"body": {"name": "Di"}},
        ("GET", "/api/players/me"): {},
        ("POST", "/api/players/me/settings"): {"body": {"listed": False}},
        ("POST", "/api/players/me/seats"): {"body": {"seats": [{"code": code, "token": "none"}]}},
        ("POST", "/api/players/me/links"): {},
        ("POST", "/api/players/me/recovery"): {},
        ("POST", "/api/players/links"): {"body": {"code": link}, "token": "none"},
        ("GET", "/api/players/me/devices"): {},
        ("DELETE", "/api/players/me/devices/{device}"): {"device": "none"},
        ("POST", "/api/players/me/puzzles"): {"body": puzzle},
        ("GET", "/api/players/me/tables"): {},
        ("GET", "/api/players/me/games"): {},
        ("GET", "/api/players/{player}"): {"player": bo.id},
        ("GET", "/api/players/{player}/games"): {"player": bo.id},
        ("GET", "/api/leaderboard/{game}"): {"game": name},
        ("GET", "/api/tables/{code}/ratings"): {"code": code},
        ("GET", "/api/results/{result}"): {"result": result},
        ("GET", "/api/results/{result}/replay"): {"result": result},
        ("POST", "/api/challenges"): {"body": {"player": bo.id, "game": name}},
        ("DELETE", "/api/tables/{code}/challenge"): {"code": challenged},
        ("DELETE", "/api/players/me"): {},
    }
    return {route: {"token": ann.token} | given for route, given in requests.items()}


def tournament_requests(server, name):
    club = Club(server, 2, game=name, rounds=2)
    table, late = club.start_round()["tables"][0]["code"], server.player()
    role, entry = (
        club.post(path)["link"].rpartition("=")[2] for path in ("transfers", "entries/1/transfers")
    )
    at = "/api/tournaments/{code}"
    requests = {
        ("POST", "/api/tournaments"): {"body": {"game": name}},
        ("GET", at): {},
        ("GET", f"{at}/tables"): {},
        ("GET", f"{at}/invitation"): {},
        ("POST", f"{at}/entries"): {"token": late.token},
        ("DELETE", f"{at}/entries/me"): {"token": late.token},
        ("POST", f"{at}/entries/claim"): {"token": late.token, "body": {"secret": entry.partition(".")[2]}},
        ("POST", f"{at}/latecomers"): {"body": {"name": "Di"}},
        ("POST", f"{at}/entries/{{entry}}"): {"entry": 1, "body": {"name": "Ed"}},
        ("POST", f"{at}/entries/{{entry}}/transfers"): {"entry": 1},
        ("POST", f"{at}/settings"): {"body": {"paused": True}},
        ("POST", f"{at}/tables/{{table}}/places"): {"table": table, "body": {"places": [1, 2]}},
        ("POST", f"{at}/rounds"): {},
        ("POST", f"{at}/transfers/claim"): {"body": {"secret": role, "token": "t" * 32}},
        ("POST", f"{at}/transfers"): {"token": "t" * 32},
    }
    return {route: {"code": club.code, "token": club.token} | given for route, given in requests.items()}


def sound_requests(name, notes, finished, secret):
    """One for each JSON route. Random requests seldom name a real game or hold a legal record."""
    return {
        ("GET", "/healthz"): {},
        ("GET", "/api/games"): {},
        ("POST", "/api/rules/check"): {"body": {"game": name, "rules": "standard", "players": 2}},
        ("POST", "/api/tables"): {"body": {"game": name}},
        ("POST", "/api/shared-tables"): {"body": {"game": name, "names": ["Ann", "Bo"]}},
        ("POST", "/api/tables/{code}/seats"): {"code": "WAITIN", "body": {}},
        ("POST", "/api/summaries"): {"body": {"tables": ["SEEDED", "FINISH"]}},
        ("GET", "/api/tables/{code}"): {"code": "SEEDED"},
        ("GET", "/api/tables/{code}/invitation"): {"code": "SEEDED"},
        ("GET", "/api/tables/{code}/games/{number}/replay"): {"code": "FINISH", "number": 1},
        ("GET", "/api/tables/{code}/games"): {"code": "FINISH"},
        ("GET", "/api/tables/{code}/games/{number}"): {"code": "FINISH", "number": 1},
        ("POST", "/api/tables/{code}/transfers"): {"code": "FINISH", "body": {}},
        ("POST", "/api/tables/{code}/transfers/claim"): {"code": "WAITIN", "body": {"secret": secret}},
        ("GET", "/api/tables/{code}/coach"): {"code": "SEEDED"},
        ("POST", "/api/study/review"): {"body": {"record": notes}},
        ("POST", "/api/study/companion"): {"body": {"record": notes}},
        ("POST", "/api/study/board"): {"body": {"record": notes}},
        ("POST", "/api/study/chances"): {"body": {"record": notes, "effort": 1}},
        ("POST", "/api/study/play"): {"body": {"record": notes, "seed": 1, "difficulty": "easy"}},
        ("POST", "/api/study/guide"): {"body": {"game": name, "taps": ["next", "next"]}},
        ("GET", "/api/puzzles/{game}/move/{number}"): {"game": name, "number": 1},
        ("POST", "/api/study/decision"): {"body": {"record": finished, "decision": 0}},
        ("GET", "/api/study/progress/{ticket}"): {"ticket": "a" * 16},
        ("GET", "/api/puzzles/{game}/daily"): {"game": name},
        ("GET", "/api/puzzles/{game}/{grade}/{seed}"): {"game": name, "grade": "easy", "seed": 1},
    }


@pytest.mark.parametrize("name", GAMES)
def test_every_json_route_describes_its_real_answer(serve, database, name):
    games = [game.copy() for game in positions(name, "standard", 2, seed=1)]
    seed_table(database, games[6], people=1)
    seed_table(database, games[-1], code="FINISH")
    server = serve()
    host = server.create(game=name)
    waiting, secret = host["code"], server.transfer(**host)
    description = server.http.get("/api/openapi.json").json()
    schema, requests = (
        schemathesis.openapi.from_dict(description),
        sound_requests(name, games[6].record(0), games[-1].record(0), secret)
        | players_requests(server, name)
        | tournament_requests(server, name),
    )
    assert set(requests) == {
        (method.upper(), path)
        for path, operations in description["paths"].items()
        for method, operation in operations.items()
        for status, response in operation["responses"].items()
        if status.startswith("2") and "application/json" in response["content"]
    }
    for (method, path), given in requests.items():
        url, headers = (
            path.format(**given).replace("WAITIN", waiting),
            {"Authorization": f"Bearer {given.get('token', TOKENS[0])}"},
        )
        response = server.http.request(
            method, url, json=given.get("body"), headers=headers
        ).raise_for_status()
        schema[path][method].validate_response(response)

        # The description must be tight enough to notice an answer of another shape.
        other = httpx.Response(response.status_code, json={"some": "thing"}, request=response.request)
        other.elapsed = response.elapsed
        with pytest.raises((FailureGroup, AssertionError)):
            schema[path][method].validate_response(other)
