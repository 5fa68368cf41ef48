"""Records that are built to cost as much as possible."""

import random
from collections.abc import Iterable
from itertools import cycle, islice

from tilesleuth import code777, davinci, read_record
from tilesleuth.core.seats import label


def set_up(rows: Iterable[str], seat: str | None, first: str = "P1") -> str:
    """A position of Da Vinci Code under the rules that allow the most worlds."""
    lines = [f"P{number} holds {row}\n" for number, row in enumerate(rows, 1)]
    header = f"game: davinci\nplayers: {len(lines)}\nrules: tie=free opening_jokers=yes\nfirst: {first}\n"
    return header + (f"seat: {seat}\n" if seat else "") + "".join(lines)


def hidden(*rows: str) -> list[str]:
    return [" ".join(f"{colour}?" for colour in colours) for colours in rows]


def random_set_up(rng: random.Random) -> str:
    """Nearly all tiles are hidden, in rows of uneven lengths. No deal may fit."""
    colours, seat = rng.sample("BW" * 13, rng.randint(24, 26)), rng.choice(["P1", "spectator"])
    own = [f"{colours.pop()}{rng.randrange(12)}"] if seat == "P1" else []
    rows = [colours.pop() for _ in range(rng.choice([2, 3, 4, 4]) - len(own))]
    weights = [rng.choice([1, 1, 3]) for _ in rows]
    for colour in colours:
        rows[rng.choices(range(len(rows)), weights)[0]] += colour
    return set_up(own + hidden(*rows), seat)


def played_set_up() -> str:
    """A game of Da Vinci Code that starts with 24 tiles in the rows, and is played at random to its end."""
    rows = "B0 W1 B3 W4 B7 W9", "W0 B2 W3 B6 W8 B11", "B1 W2 B5 W7 B9 W11", "B4 W5 W6 B8 B10 W10"
    game, rng = read_record(set_up(rows, None)).resume(seed=0), random.Random(0)
    while not game.over:
        game.play(rng.choice(game.legal_moves()))
    return game.record(0)


def wrong_calls(events: int) -> str:
    """Code 777 notes, as short as they can be written, in which P1 calls wrongly again and again.

    The racks in sight leave the 19 tiles that have the most subsets.
    """
    header = "game: code777\nplayers: 2\nrules: calls=free\nnames: a, b\nseat: P1\n"
    deal = "R1 gets ???;R2 gets black3 brown4 brown4;R3 gets red5 red5 green6;R4 gets pink6 blue7 blue7;a answers 1 1"
    call, rack = "a calls 666 wrong", "R1 gets ???"
    lines = [*deal.split(";"), *[call, rack] * 5, call, "shuffle", rack]
    lines += islice(cycle([*[call, rack] * 4, call, "shuffle", rack]), events)
    return header + "\n".join(lines[:events]) + "\n"


def at_a_table(events: int, players: int, callers: Iterable[int], rules: str = "standard") -> str:
    """P1's record of a game of Code 777 in which some seats call wrongly on every card, and the others pass."""
    game, wrong = code777.Game(players, rules, seed=0, bots_only=False), set(callers)
    while game.event_count < events - 3 * players:
        seat = game.to_move
        rack = game.view((seat + 1) % players).racks[seat]
        game.play("pass" if seat not in wrong else "call 6 6 6" if rack[0].number != 6 else "call 4 4 4")
    return game.record(0)


def handovers(size: int) -> str:
    """A record of about ``size`` bytes in which a stand-in takes over from P1 and hands back, again and again."""
    pair = f"{label(0)} stand-in starts\n{label(0)} stand-in ends\n"
    header, body = at_a_table(1900, 2, [1]).split("\n\n")
    return f"{header}\n{pair * ((size - len(body) - 200) // len(pair))}{body}"


def earlier_misses(count: int) -> str:
    """A set-up position with many lines of earlier misses, of which only the last is impossible."""
    position = set_up(["W5", *hidden("BWBWBWBW", "WBWBWBWB", "WBWBWBBWB")], "P1")
    values = " ".join(map(davinci.tiles.value_text, davinci.Rules().values))
    return position + "P2 tile 1 is not 11\n" * (count - 1) + f"P2 tile 1 is not {values}\n"
