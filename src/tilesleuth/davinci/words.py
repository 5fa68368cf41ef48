"""Da Vinci Code in English."""

from collections.abc import Iterable, Iterator

from tilesleuth.core.seats import label
from tilesleuth.core.text import listing
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.steps import Reason, Spot, Step
from tilesleuth.davinci.tiles import JOKER, Tile


def value_name(value: int) -> str:
    return "joker" if value == JOKER else str(value)


def tile_name(tile: Tile) -> str:
    """``the black 7``, ``the white joker``, or ``a black tile`` for one seen from behind."""
    return f"a {tile.colour} tile" if tile.value is None else f"the {tile.colour} {value_name(tile.value)}"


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
        f"Rows run from low to high. Of two equal numbers, {tie} stands left.",
        f"{draw}, {place}. Then guess the value of another player's hidden tile. Any value may be named, "
        "also as a bluff.",
        f"A hit turns that tile face up, and you may guess again or stop. A miss ends your turn and reveals {penalty}.",
        "Once the pool is empty, a turn starts with the guess, and a miss reveals a tile of your choice.",
        "A player with no hidden tile is out. The last player in wins.",
    ]


def spot_name(spot: Spot) -> str:
    if spot.at is None:
        return f"the {spot.colour} tile in {label(spot.owner)}'s hand"
    return f"{label(spot.owner)}'s tile {spot.at + 1}"


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    spots, tiles = listing(map(spot_name, reason.spots)), listing(map(tile_name, reason.tiles))
    match reason.kind:
        case "held":
            return "you hold it"
        case "face_up":
            return "it has been found elsewhere"
        case "missed":
            return "it was tried here and missed"
        case "opening_joker":
            return "no opening tile is a joker"
        case "above":
            return f"it cannot stand to the right of {tiles}"
        case "below":
            return f"it cannot stand to the left of {tiles}"
        case "room_left" | "room_right":
            return _room_text(reason)
        case "taken":
            return f"{spots} must be {tiles}"
        case "shared":
            return f"{spots} need {tiles} between them"
        case "only_place":
            return f"{tiles} is not in the pool, and fits nowhere else"
        case "starves":
            return f"that would leave no value for {spots}"
        case "strands":
            return f"that would leave no place for {tiles}, which is not in the pool"
    return "no deal of the other tiles fits with it"


def _room_text(reason: Reason) -> str:
    side, way = ("left", "up") if reason.kind == "room_left" else ("right", "down")
    numbers = [tile for tile in reason.tiles if tile.value != JOKER]
    edge = tile_name(numbers[-1] if side == "left" else numbers[0])
    if len(reason.spots) == 1:
        return (
            f"the hidden tile to its {side} can be no {'lower' if side == 'left' else 'higher'} than {edge}"
        )
    jokers = ", even with a joker among them" if len(numbers) < len(reason.tiles) else ""
    return f"the {len(reason.spots)} hidden tiles to its {side} need room {way} to {edge}{jokers}"


def steps_text(steps: Iterable[Step], subject: Spot | None, indent: str = "") -> Iterator[str]:
    """One line for all the values of a tile that fall to the same argument."""
    groups: dict[tuple[Spot, str, tuple[Step, ...]], list[int]] = {}
    for step in steps:
        groups.setdefault((step.spot, reason_text(step.reason), step.reason.steps), []).append(step.value)
    for (spot, reason, consequences), values in groups.items():
        who = "" if spot == subject else f"{spot_name(spot)} is "
        yield f"{indent}{who}not {', '.join(map(value_name, sorted(values)))}: {reason}"
        yield from steps_text(consequences, None, indent + "  then ")
