"""Every byte that a seat or a spectator receives is the same in two games that differ only in their secrets."""

import itertools
import random
from collections import Counter

import pytest

from tests.helpers import positions
from tests.server.harness import TOKENS, Client, seeded
from tests.twins import twin
from tilesleuth import SPECTATOR, davinci

PROBES = ["guess P1 1 5", "guess P2 9 5", "place 9", "reveal 9", "call 1 1 1", "stake 9", "nonsense"]


def alike_moves(game, other, viewer, rng, most=12):
    """Moves, resignations and votes for both games, for as long as they look the same to the viewer.

    Others' secret choices differ. Each step is a seat, and its command in each game.
    """
    game, other, script = game.copy(), other.copy(), []
    while len(script) < most:
        if rng.random() < 0.15:
            script.append((rng.choice([0, 1]), [{"kind": "abort"}] * 2))
        if len(game.still_in) == 3 and rng.random() < 0.15:
            seat, trial = rng.choice([0, 1]), [game.copy(), other.copy()]
            for one in trial:
                one.resign(seat)
            if not any(one.over for one in trial) and trial[0].record(viewer) == trial[1].record(viewer):
                game, other = trial
                script.append((seat, [{"kind": "resign"}] * 2))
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
        script.append((seat, [{"kind": "move", "move": str(move)} for move in moves]))
    return script


def received(server, game, viewer, script, side):
    async def install():
        await server.database.write(lambda connection: connection.exec_driver_sql("DELETE FROM tables"))
        await server.rooms._unload("SEEDED")
        await server.rooms.store.create(seeded(game, absence="wait"), limit=10)
        (await server.rooms.get("SEEDED")).table.game = game.copy()  # with its tiles to come

    server.inside(install())
    players = {seat: server.client(token=TOKENS[seat]) for seat in range(game.players) if seat != viewer}
    token = None if viewer == SPECTATOR else TOKENS[viewer]
    watched = players[viewer] = Client(server.socket("SEEDED"), token)
    headers = {"authorization": f"Bearer {token}"} if token else {}
    for version, (seat, commands) in enumerate(script, 1):
        step = {"step": players[seat].state["step"]} if "move" in commands[side] else {}
        assert players[seat].command(**commands[side], **step, id=f"m{version}") == "ok"
        watched.until(lambda state: state["version"] == version)  # noqa: B023
    for move in PROBES:
        watched.move(move, id=move, step=-1)
        if move not in watched.state["legal"]:
            watched.move(move, id=move, step=watched.state["step"] or 0)
    players[2].leave(watched)
    watched.command("call_bot", key=2, id="call")
    watched.command("allow", key=2, id="allow")
    watched.command("resign", number=2, id="resign")
    got = list(watched.received)
    for path in (
        "",
        "/invitation",
        "/games",
        "/games/1",
        "/games/1/record",
        "/games/1/replay",
        "/games/1/replay?seat=P1",
    ):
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
    server, viewers, commands = serve(pace=1000), set(), Counter()
    for _, (game, other, viewer, script) in zip(range(8), pairs(name, rules, random.Random(1)), strict=False):
        assert received(server, game, viewer, script, 0) == received(server, other, viewer, script, 1)
        viewers.add(viewer == SPECTATOR)
        commands.update(both[0]["kind"] for _, both in script)
    assert viewers == {True, False}
    assert (commands["move"] >= 8, set(commands)) == (True, {"move", "abort", "resign"})


def test_the_comparison_notices_a_leak(serve, monkeypatch):
    game, other, viewer, _ = next(pairs("davinci", "standard", random.Random(1)))
    for event in davinci.Held, davinci.Drew:
        monkeypatch.setattr(event, "seen_by", lambda event, viewer: event)
    game._watchers.clear()
    other._watchers.clear()
    server = serve(pace=1000)
    assert received(server, game, viewer, [], 0) != received(server, other, viewer, [], 1)
