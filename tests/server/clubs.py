"""A tournament to start a test from, and its standings counted separately from the server."""

from fractions import Fraction

from tests.server.harness import Device
from tilesleuth import read_records


class Club(Device):
    """Makes the organiser's requests. ``players`` have entered, as P1, P2 and so on unless they are given names."""

    def __init__(self, server, players, **settings):
        wish = {"game": "davinci", "table_size": 2} | settings
        made = server.http.post("/api/tournaments", json=wish).raise_for_status().json()
        super().__init__(server, {"id": None, "token": made["token"]})
        self.code, self.path = made["code"], f"/tournaments/{made['code']}"
        names = [f"P{number + 1}" for number in range(players)] if isinstance(players, int) else players
        self.players = [self.enter(server.player(name)) for name in names]

    def enter(self, player):
        player.post(f"{self.path}/entries")
        return player

    def post(self, path, **body):
        return super().post(f"{self.path}/{path}", **body)

    def try_to(self, path, **body):
        return self.request("POST", f"{self.path}/{path}", body)

    def state(self):
        return self.get(self.path)

    def start_round(self):
        return self.post("rounds")

    def seated_at(self, table):
        return [next(one for one in self.players if one.id == player) for player in table["players"]]

    def finish_round(self):
        """At each table, those who entered later resign first."""
        for table in self.state()["tables"]:
            for player in sorted(self.seated_at(table), key=self.players.index, reverse=True)[:-1]:
                client = player.client(table["code"])
                assert table["places"] or client.command("resign") == "ok"
                client.socket.close()

    def points(self):
        return {one["name"]: one["points"] for one in self.state()["standings"]}


def count_from_records(text, entered_by_round):
    """Names in the order of the standings, each with their points. Whoever is entered and has no game has a bye."""
    points, met, wins = {}, {}, {}
    records = list(read_records(text))
    for number, entered in enumerate(entered_by_round, 1):
        games = [record for record in records if f"round {number}," in record.event]
        for name in set(entered) - {name for game in games for name in game.names}:
            points[name] = points.get(name, 0) + 1
        for game in games:
            places = dict(zip(game.names, game.outcome.places, strict=True))
            for name, own in places.items():
                others = [place for other, place in places.items() if other != name]
                beaten = sum(1 if own < place else Fraction(own == place, 2) for place in others)
                points[name] = points.get(name, 0) + Fraction(beaten) / len(others)
                met.setdefault(name, []).extend(set(places) - {name})
                wins[name] = wins.get(name, 0) + (own == 1)
    merit = {
        name: (points[name], sum(points[one] for one in met[name]) / len(met[name]), wins[name])
        for name in met
    }
    return {
        name: (1 + sum(other > own for other in merit.values()), float(own[0])) for name, own in merit.items()
    }
