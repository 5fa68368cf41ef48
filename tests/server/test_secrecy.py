"""Every byte that a seat or a spectator receives is the same in two games that differ only in their secrets."""

import itertools
import random

import pytest

from tests.helpers import positions
from tests.server.harness import TOKENS, Client, seeded
from tests.twins import twin
from tilesleuth import SPECTATOR, davinci

PROBES = ["guess P1 1 5", "guess P2 9 5", "place 9", "reveal 9", "call 1 1 1", "stake 9", "nonsense"]


def alike_moves(game, other, viewer, rng, most=12):
    """Moves for both games for as long as they look the same to the viewer. Others' secret choices differ."""
    game, other, script = game.copy(), other.copy(), []
    while len(script) < most:
        seat = rng.choice(game.waiting)
        moves = [rng.choice(game.legal_moves(seat))] * 2
        if seat != viewer and len(game.waiting) > 1:
            moves = [game.legal_moves(seat)[0], "pass"]
        elif moves[0] not in other.legal_moves(seat):
            break
        game.play(moves[0], seat)
        other.play(moves[1], seat)
        if game.over or other.over or game.record(viewer) != other.record(viewer):
            break
        script.append((seat, list(map(str, moves))))
    return script


def received(server, game, viewer, script, side):
    async def install():
        await server.database.write(lambda connection: connection.exec_driver_sql("DELETE FROM tables"))
        server.rooms._rooms.clear()
        await server.rooms.store.create(seeded(game), limit=10)
        (await server.rooms.get("SEEDED")).table.game = game.copy()  # with its tiles to come

    server.inside(install())
    players = {seat: server.client(token=TOKENS[seat]) for seat in range(game.players) if seat != viewer}
    token = None if viewer == SPECTATOR else TOKENS[viewer]
    watched = players[viewer] = Client(server.socket("SEEDED"), token)
    headers = {"authorization": f"Bearer {token}"} if token else {}
    for version, (seat, moves) in enumerate(script, 1):
        assert players[seat].move(moves[side], id=f"m{version}") == "ok"
        watched.until(lambda state: state["version"] == version)  # noqa: B023
    for move in PROBES:
        watched.move(move, id=move, step=-1)
        if move not in watched.state["legal"]:
            watched.move(move, id=move, step=watched.state["step"] or 0)
    got = list(watched.received)
    for path in "", "/invitation", "/games/1/record", "/games/1/replay", "/games/1/replay?seat=P1":
        response = server.http.get(f"/api/tables/SEEDED{path}", headers=headers)
        got += [
            response.status_code,
            response.content,
            [h for h in response.headers.items() if h[0] != "date"],
        ]
    (summary,) = server.http.post("/api/summaries", json={"tables": ["SEEDED"]}).json()
    for player in players.values():
        player.socket.close()
    return [*got, summary | {"updated": None}]


def pairs(name, rules, rng):
    viewers = itertools.cycle([0, SPECTATOR, 1])
    viewer = next(viewers)
    for game in itertools.chain.from_iterable(positions(name, rules, 3, seed) for seed in range(2, 9)):
        if not game.over and rng.random() < 0.4 and (other := twin(game, viewer, rng, tries=10)):
            script = alike_moves(game, other, viewer, rng)
            if script:
                yield game, other, viewer, script
                viewer = next(viewers)


@pytest.mark.parametrize(
    ("name", "rules"),
    [("davinci", "standard"), ("davinci", "coda"), ("code777", "standard"), ("code777", "quick")],
)
def test_twins_send_the_same_bytes(serve, name, rules):
    server, viewers, moves = serve(), set(), 0
    for _, (game, other, viewer, script) in zip(range(8), pairs(name, rules, random.Random(1)), strict=False):
        assert received(server, game, viewer, script, 0) == received(server, other, viewer, script, 1)
        viewers.add(viewer == SPECTATOR)
        moves += len(script)
    assert viewers == {True, False}
    assert moves >= 8


def test_the_comparison_notices_a_leak(serve, monkeypatch):
    game, other, viewer, _ = next(pairs("davinci", "standard", random.Random(1)))
    for event in davinci.Held, davinci.Drew:
        monkeypatch.setattr(event, "seen_by", lambda event, viewer: event)
    game._watchers.clear()
    other._watchers.clear()
    server = serve()
    assert received(server, game, viewer, [], 0) != received(server, other, viewer, [], 1)
