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


def code777_table(tmp_path, game, **options):
    seed_table(tmp_path / "games.sqlite3", game, **options)


def own_call(game, seat, right):
    """A call of a seat's own rack, as a move: the right one, or a wrong one."""
    code = " ".join(sorted(str(tile)[-1] for tile in game.view((seat + 1) % game.players).racks[seat]))
    return f"call {code if right else '5 6 7' if code != '5 6 7' else '4 6 7'}"


def everyone(game, **moves):
    """Each seat that is awaited makes its move, such as ``P2="call 1 2 2"``, or else passes."""
    for seat in game.view(0).waiting:
        game.play(moves.get(f"P{seat + 1}", "pass"), seat)
