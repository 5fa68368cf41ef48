"""Tables to start a browser test from."""

import json

from tests.browser.harness import PHONE
from tests.helpers import text
from tests.server.harness import TOKENS, seed_table
from tilesleuth import read_record

OPENING = "P1 holds B1 W3 B7 W10; P2 holds B0 W2 B5 W11"


def open_seat(visit, server, held, size=PHONE, **options):
    """A browser that holds a seat, stored as the first release stored it."""
    visitor = visit(server.url, size, **options)
    visitor.page.evaluate("held => localStorage.setItem('tilesleuth.seats', held)", json.dumps([held]))
    visitor.page.goto(f"{server.url}/t/{held['code']}")
    visitor.page.wait_for_selector(".table, .lobby")
    return visitor


def sit_down(visit, server, seat=0, size=PHONE, **options):
    """A browser that holds a seat at the seeded table."""
    return open_seat(visit, server, {"code": "SEEDED", "token": TOKENS[seat], "key": seat}, size, **options)


def davinci_table(tmp_path, lines, rules="standard", players=2, **options):
    seed_table(
        tmp_path / "games.sqlite3", read_record(text("davinci", lines, players, rules)).resume(), **options
    )


def gather(server, *names, **settings):
    """A new table, and the seat of each person at it. The first is the host."""
    host = server.create(name=names[0], **settings)
    return [host, *(server.join(host["code"], name) for name in names[1:])]


def play_a_game(server, seats):
    """Start the first game, and end it: all but the first person resign."""
    clients = [server.client(**seat) for seat in seats]
    assert clients[0].command("start") == "ok"
    for client in clients[1:]:
        assert client.command("resign", number=1) == "ok"
    for client in clients:
        client.socket.close()
