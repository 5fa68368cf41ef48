"""Pairs of games that differ only in what one seat cannot know.

A twin is made by rewriting the full record's text, so it owes nothing to the code that makes views.
"""

import re

from tilesleuth import SPECTATOR, RecordError, read_record
from tilesleuth.code777.tiles import RACKS, spell


def twin(game, seat, rng, tries=60):
    """A legal game that looks the same from ``seat``, or None if none was found."""
    record = game.record()
    rewrite = {"davinci": _swap_two_tiles, "code777": _change_rack_and_seals}[game.rules.GAME]
    for _ in range(tries):
        try:
            other = read_record(rewrite(record, game, seat, rng))
        except RecordError:
            continue
        if str(other) != record:
            return other.resume(seed=rng.randrange(1000))
    return None


def _swap_two_tiles(record, game, seat, rng):
    state = game._state
    seen = {slot.tile for s, row in enumerate(state.rows) for slot in row if slot.face_up or s == seat}
    seen |= set() if seat == SPECTATOR else set(state.hands[seat])
    seen |= {tile for other in state.resigned for tile in state.hands[other]}
    colour = rng.randrange(2)
    unseen = [str(tile) for tile in game.rules.tiles if tile.colour == colour and tile not in seen]
    if len(unseen) < 2:
        return record
    one, other = rng.sample(unseen, 2)
    return re.sub(r"[BW](\d+|-)", lambda tile: {one: other, other: one}.get(tile[0], tile[0]), record)


def _change_rack_and_seals(record, game, seat, rng):
    lines = record.splitlines()
    racks = [f"R{s + 1} gets" for s in range(game.players) if seat in (s, SPECTATOR)]
    deals = [n for n, line in enumerate(lines) if line.startswith(tuple(racks))]
    if rng.random() < 0.8:
        n = rng.choice(deals[-3:])
        lines[n] = f"{lines[n][:7]} {spell(rng.choice(RACKS))}"
    if game.view(0).phase in ("call", "refresh"):
        for n, line in enumerate(lines):
            if " seals " in line and int(line[1]) - 1 != seat:
                lines[n] = f"{line[:8]} {rng.choice(['pass', 'call 4 5 6', 'call red5 red5 blue7'])}"
    return "\n".join([*lines, ""])
