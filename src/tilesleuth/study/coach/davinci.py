"""What the coach needs to know of Da Vinci Code."""

from tilesleuth.davinci import Guess, Move, View, odds


def chances(view: View) -> dict[Guess, float]:
    return {
        Guess(tile.owner, tile.at, value): chance
        for tile in odds(view)
        if tile.at is not None
        for value, chance in tile.odds.items()
    }


def purpose(view: View, move: Move) -> str | None:
    return None if isinstance(move, Guess) else str(move).split()[0]
