"""People do anything to a table, in any order, while a small model says who should have a seat.

After every step the table must agree with the model, and each finished game must have exactly one outcome, which never
changes. Every so often, the people who happen to be there must be able to finish the game and to start another.
TILESLEUTH_MODEL_SEEDS=40 makes a longer run.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.server.harness import Client, eventually, on_both_databases, sql
from tilesleuth.core import bots, game
from tilesleuth.games import GAMES

SEEDS = int(os.environ.get("TILESLEUTH_MODEL_SEEDS", "2"))
ROUNDS, STEPS = 10, 12
EXPECTED = {"ok", "started", "stale", "illegal", "not_host", "full", "too_few", "away"}


@dataclass
class Person:
    token: str
    key: int | None = None
    is_seated: bool = False
    is_removed: bool = False
    client: Client | None = None


class Model:
    def __init__(self, serve, database, name, rng):
        self.serve, self.database, self.rng, self.server = serve, database, rng, serve()
        self.most = GAMES[name].rules.PLAYERS[-1]
        seat = self.server.create(game=name, rules="target=1" if name == "code777" else "numbers=0-6")
        self.code = seat["code"]
        self.people = [Person(seat["token"], seat["key"], True), *(Person(str(n) * 32) for n in range(4))]
        self.results, self.done = {}, Counter()

    @property
    def present(self):
        return [person for person in self.people if person.client]

    def state(self, person=None):
        headers = {"Authorization": f"Bearer {person.token}"} if person else {}
        return self.server.http.get(f"/api/tables/{self.code}", headers=headers).raise_for_status().json()

    def command(self, person, kind, **fields):
        answer = person.client.command(kind, **fields)
        assert answer in EXPECTED, (kind, fields)
        self.done[kind] += answer == "ok"
        return answer == "ok"

    def come(self, person):
        state = self.state()
        if not person.is_seated:
            is_full = len(state["seats"]) == self.most
            why = [
                (person.is_removed, "removed"),
                (state["status"] == "playing", "started"),
                (is_full, "full"),
            ]
            expected = next((refusal for holds, refusal in why if holds), "ok")
            assert self.server.sit_again(self.code, person.token) == expected
            self.done["join"] += expected == "ok"
            person.is_seated = expected == "ok"
        if person.is_seated:
            person.client = self.server.client(self.code, person.token)
            key = person.client.state["seats"][person.client.state["you"]]["key"]
            assert person.key in (None, key)
            person.key = key

    def drop(self, person):
        if person.client:
            person.client.socket.close()
            person.client = None

    def remove(self, person, key):
        if self.command(person, "remove", key=key):
            for other in self.people:
                if other.key == key:
                    other.is_seated, other.is_removed = False, other is not person
                    self.drop(other)

    def allow(self, person):
        other = self.rng.choice([other for other in self.people if other.is_removed] or [person])
        if self.command(person, "allow", key=other.key):
            other.is_removed = False

    def rematch(self, person, without_absent):
        self.command(person, "rematch", number=self.state()["number"], without_absent=without_absent)
        left_out = {former["key"] for former in self.state()["former"] if former["reason"] == "absent"}
        for other in self.people:
            if other.is_seated and other.key in left_out:
                assert without_absent and not other.client
                other.is_seated = False

    def move(self, person):
        if legal := (state := self.state(person)).get("legal"):
            assert self.command(person, "move", move=self.rng.choice(legal), step=state["step"])
        return bool(legal)

    def transfer(self, person):
        body = {"secret": self.server.transfer(self.code, person.token)}
        person.token = self.server.http.post(f"/api/tables/{self.code}/transfers/claim", json=body).json()[
            "token"
        ]
        assert person.client.next_of("refused")["error"]["code"] == "moved"
        person.client = None

    def emote(self, person):
        assert person.client.command("emote", emote="hello") in ("ok", "too_fast")

    def restart(self):
        for person in self.people:
            person.client = None
        self.server = self.serve()
        self.done["restart"] += 1

    def do_anything(self):
        rng, state = self.rng, self.state()
        person = rng.choice(self.people)
        if not person.client:
            self.come(person)
            if not self.present or person.client:
                return
            person = rng.choice(self.present)
        key, settings = rng.choice(state["seats"])["key"], {"clock": rng.choice([None, 3600])}
        at_any_time = [
            (5, lambda: self.drop(person)),
            (4, lambda: self.server.end_warnings(self.code)),
            (0.5, self.restart),
            (1, lambda: self.emote(person)),
            (0.5, lambda: self.transfer(person)),
        ]
        in_a_game = [
            (5, lambda: self.move(person)),
            (1, lambda: self.command(person, "resign")),
            (2, lambda: self.command(person, "abort", withdraw=rng.random() < 0.2)),
            (2, lambda: self.command(person, "call_bot", key=key)),
        ]
        between_games = [
            (1, lambda: self.remove(person, person.key)),
            (3, lambda: self.remove(person, key)),
            (2, lambda: self.allow(person)),
            (1, lambda: self.command(person, "add_bot", level="easy")),
            (
                5,
                lambda: self.command(
                    person, "configure", absence=rng.choice(["bot", "wait", "forfeit"]), **settings
                ),
            ),
            (3, lambda: self.command(person, "start")),
            (4, lambda: self.rematch(person, rng.random() < 0.5)),
        ]
        fitting = (state["status"] == "playing") == (rng.random() < 0.9)
        weights, actions = zip(*at_any_time, *(in_a_game if fitting else between_games), strict=True)
        rng.choices(actions, weights)[0]()

    def settled(self):
        """The state, once the server has noticed who has gone, and its bots and clocks have nothing left to do."""
        room, keys = (
            self.server.inside(self.server.rooms.get(self.code)),
            {person.key for person in self.present},
        )
        eventually(lambda: room.present == keys)
        self.server.settle(self.code)
        return self.state()

    def check(self):
        state = self.settled()
        keys = {seat["key"] for seat in state["seats"] if not seat["bot"]}
        assert keys == {person.key for person in self.people if person.is_seated}
        assert (state["host"] is not None and state["seats"][state["host"]]["key"] in keys) == bool(keys)

        results = self.server.get("/games", self.code)["games"]
        finished = state["number"] - (state["status"] == "playing")
        assert [result["number"] for result in results] == list(range(finished, 0, -1))
        assert state["result"] == (results[0] if state["status"] == "over" else None)
        for result in results:
            if result["number"] not in self.results:
                outcome = self.server.record(result["number"], self.code).outcome
                in_record = [outcome.winner, outcome.places and list(outcome.places), outcome.reason]
                assert list(result["outcome"].values()) == [*in_record, list(outcome.assisted)]
            assert self.results.setdefault(result["number"], result) == result
        wins = Counter(
            player["key"] for result in results for player in result["players"] if player["credited"]
        )
        assert all(seat["wins"] == wins[seat["key"]] for seat in state["seats"] + state["former"])

    def play_out(self):
        """Those who are there finish the game, with no help from those who are not, and without giving up."""
        for _ in range(1000):
            state = self.settled()
            if state["status"] != "playing":
                return
            if not any([self.move(person) for person in self.present]):  # noqa: C419 (everyone moves)
                if state["absence"] == "wait":
                    absent = state["seats"][state["position"]["waiting"][0]]
                    assert self.command(self.present[0], "call_bot", key=absent["key"])
                self.server.end_warnings(self.code)
                assert self.settled()["version"] > state["version"]
        raise AssertionError("the game does not end")

    def start_another(self):
        """One of those who are there becomes host, and they get a game going."""
        self.settled()
        self.server.end_warnings(self.code)
        self.settled()
        for person in self.people:
            if not person.client and self.rng.random() < 0.5:
                self.come(person)
        if (state := self.settled())["status"] == "playing":  # The last who had asked for a rematch is back.
            return
        (host,) = [person for person in self.present if person.key == state["seats"][state["host"]]["key"]]
        absence = self.rng.choice(["bot", "wait", "forfeit"])
        assert self.command(host, "configure", absence=absence)
        if len(state["seats"]) < 2:
            assert self.command(host, "add_bot", level="easy")
        if state["status"] == "waiting":
            assert self.command(host, "start")
        for person in self.present if state["status"] == "over" else ():
            self.rematch(person, without_absent=True)
        assert self.settled()["number"] == state["number"] + 1


@pytest.mark.slow
@on_both_databases
@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_table_gets_stuck_and_each_game_has_one_outcome(serve, database, monkeypatch, seed):
    deals = random.Random(seed)
    monkeypatch.setattr(game, "new_random", lambda _: random.Random(deals.random()))
    monkeypatch.setattr(bots.SeededBot, "__init__", lambda bot, _: setattr(bot, "rng", random.Random(seed)))
    model = Model(serve, database, list(GAMES)[seed % 2], random.Random(seed))
    for _ in range(ROUNDS):
        for _ in range(STEPS):
            model.do_anything()
            model.check()
        if model.present:
            model.play_out() if model.state()["status"] == "playing" else model.start_another()
            model.check()
    assert len(sql(database, "SELECT 1 FROM results")) == len(model.results) >= 3
    print(dict(model.done), Counter(result["outcome"]["reason"] for result in model.results.values()))
