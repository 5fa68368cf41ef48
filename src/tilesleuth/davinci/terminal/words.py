"""The rules of Da Vinci Code in English."""

from tilesleuth.core.text import plural
from tilesleuth.davinci.rules import Rules


def rules_text(rules: Rules) -> list[str]:
    low, high = rules.numbers
    tiles = f"The tiles are black and white, {low} to {high} in each colour"
    if rules.jokers:
        opening = "may be" if rules.opening_jokers else "is never"
        tiles += (
            f", and a joker (-) of each. A joker stands anywhere, never moves, and {opening} an opening tile"
        )
    tie = "their owner chooses which" if rules.tie == "free" else rules.tie
    draw = "Draw the top tile" if rules.draw == "blind" else "Draw a tile of the colour you choose"
    place = (
        "and place it in your row" if rules.insert == "first" else "and keep it in hand until the turn ends"
    )
    penalty = (
        "one of your own hidden tiles, of your choice" if rules.penalty == "chosen" else "the tile you drew"
    )
    return [
        f"{tiles}. Everyone sees a tile's colour; only its owner sees its value.",
        *([] if rules.hand == "auto" else [f"Each player starts with {plural(rules.hand, 'tile')}."]),
        f"Rows run from low to high. Of two equal numbers, {tie} stands left.",
        f"{draw}, {place}. Then guess the value of another player's hidden tile. Any value may be named, "
        "also as a bluff.",
        f"A hit turns that tile face up, and you may guess again or stop. A miss ends your turn and reveals {penalty}.",
        "Once the pool is empty, a turn starts with the guess, and a miss reveals a tile of your choice.",
        "A player with no hidden tile is out. The last player in wins.",
        "A player who resigns shows all their tiles, and is out.",
    ]
