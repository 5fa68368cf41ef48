"""Names, rules that do not fit the seats, and making a table twice."""

import itertools
import random

import pytest

from tests.helpers import INVISIBLE_NAMES, VISIBLE_NAMES
from tests.server.harness import on_both_databases, sql
from tilesleuth.core.errors import RulesError
from tilesleuth.games import GAMES
from tilesleuth.server.tokens import derived_code

TOKEN = "t" * 32


def names(people):
    return [person["name"] for person in people]


def test_a_name_that_shows_nothing_is_no_name(serve):
    server = serve()
    host = server.client(**server.create(name="\u200b"))
    server.join(host.state["code"], "\u3164")
    assert names(host.until(lambda state: len(state["seats"]) == 2)["seats"]) == ["", ""]
    cases = dict.fromkeys(INVISIBLE_NAMES, "") | {name: name for name in VISIBLE_NAMES}
    for typed, kept in (cases | {"\u3164\u3164 Ann ": "Ann"}).items():
        assert (host.command("rename", name=typed), host.state["seats"][0]["name"]) == ("ok", kept)


def test_stored_names_that_show_nothing_are_no_names(serve, database):
    server = serve()
    seats, (ann, bo) = server.party(2)
    assert ann.command("start") == bo.command("resign") == bo.command("remove", key=1) == "ok"
    sql(database, "UPDATE participants SET name = '\u2800'")
    sql(
        database,
        "UPDATE tables SET members = replace(members, 'Ann', '\u3164'), former = replace(former, 'Bo', '\u200b')",
    )
    server, code = serve(), seats[0]["code"]
    state = server.get(code=code)
    (summary,) = server.http.post("/api/summaries", json={"tables": [code]}).json()
    assert names(state["seats"] + state["former"] + state["result"]["players"] + summary["seats"]) == [""] * 5


def test_a_name_entered_for_a_game_counts_after_that_game_has_started(serve):
    server = serve()
    seats, (ann, bo) = server.party(2, bots=["easy"])
    code = seats[0]["code"]
    assert ann.command("start") == "ok"
    assert bo.command("rename", name="x") == bo.command("rename", name="x", for_game=2) == "started"
    assert bo.command("rename", name="민수", for_game=1) == "ok"
    ann.until(lambda state: state["seats"][2]["name"] == "민수")

    server = serve()
    ann, bo = (server.client(**seat) for seat in seats)
    assert ann.command("abort") == bo.command("abort") == "ok"
    assert bo.command("rename", name="Too late", for_game=1) == "ok"
    assert names(bo.state["result"]["players"]) == ["Ann", "", "민수"]
    assert server.record(1, code).names == ("Ann", "novice", "민수")


def test_the_state_says_when_rules_and_seats_conflict(serve):
    server = serve()
    host = server.client(**server.create(rules="numbers=0-2"))
    too_few = {"range": "0-2", "players": 2, "needed": 8, "available": 6}
    assert host.state["conflict"] == {"kind": "too_few_tiles", "values": too_few}, (
        "no second player could be dealt to"
    )
    host.send("configure", options={"tie": "red"})
    assert host.next_of("answer")["error"]["fault"]["kind"] == "option_word"
    assert host.command("configure", options={"opening_jokers": "yes"}) == "ok"
    assert host.command("add_bot", level="easy") == "ok"
    assert host.state["conflict"] is None
    server.join(host.state["code"])
    conflict = host.until(lambda state: len(state["seats"]) == 3)["conflict"]
    assert conflict["values"] == too_few | {"players": 3, "needed": 12, "available": 8}
    assert host.command("start") == "rules"
    assert (host.command("remove", key=1), host.state["conflict"], host.command("start")) == (
        "ok",
        None,
        "ok",
    )


def test_rules_can_be_checked_before_there_is_a_table(serve):
    http = serve().http

    def check(game, rules, players):
        return http.post("/api/rules/check", json={"game": game, "rules": rules, "players": players}).json()

    assert check("davinci", "numbers=0-3", 2) == {"conflict": None}
    assert check("davinci", "numbers=0-3", 3)["conflict"]["values"]["needed"] == 12
    for wish, kind in [
        (("code777", "extra_cards=yes", 2), "extra_cards_need_answerer"),
        (("davinci", "standard", 5), "player_count"),
        (("chess", "standard", 2), "unknown_game"),
    ]:
        error = check(*wish)["error"]
        assert (error["code"], error["fault"]["kind"]) == ("rules", kind)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_any_other_mix_of_options_is_refused_at_once_or_can_be_played(name):
    kind, rng, played = GAMES[name], random.Random(1), 0
    values = {option: list(entry.values) for option, entry in kind.rules.OPTIONS.items()}
    extremes = {"numbers": ["0-2", "0-3", "0-4", "0-5"], "target": ["1", "9"], "tokens": ["0", "9"]}
    for mix in itertools.product(*(extremes.get(option, words) for option, words in values.items())):
        try:
            rules = kind.rules.parse(" ".join(map("=".join, zip(values, mix, strict=True))))
        except RulesError as error:
            assert str(error) == "extra_cards=yes needs answerer=chosen"
            continue
        for players in kind.rules.PLAYERS:
            try:
                game = kind.game(players, rules, seed=1)
            except RulesError as error:
                assert error.fault.kind == "too_few_tiles"
                continue
            played += 1
            for _ in range(12):
                if not game.over:
                    seat = game.waiting[0]
                    game.play(rng.choice(game.view(seat).legal_moves), seat)
    assert played > 300


@on_both_databases
def test_a_repeated_request_with_a_token_makes_one_table(serve, database):
    server = serve(max_tables=2)
    other = server.create()
    sql(database, f"UPDATE tables SET code = '{derived_code(TOKEN, 0)}' WHERE code = '{other['code']}'")
    first, again = (server.create(token=TOKEN, bots=["easy"], start=True) for _ in range(2))
    assert first == again == {"code": derived_code(TOKEN, 1), "token": TOKEN, "key": 0}
    assert len(sql(database, "SELECT 1 FROM tables")) == 2
