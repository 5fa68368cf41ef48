"""Reading the moves and the record lines of Da Vinci Code. ``str`` writes them."""

import re
from collections.abc import Sequence

from tilesleuth.core.colours import with_english_colours
from tilesleuth.core.endings import ABANDONED, parse_halt
from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.core.numerals import number
from tilesleuth.core.seats import Roster
from tilesleuth.core.text import is_number, words
from tilesleuth.davinci.events import (
    Drew,
    Event,
    Guessed,
    Held,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.tiles import BLACK, JOKER, WHITE, Row, Slot, Tile

COLOURS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}

_COLOUR, _VALUE = "black|white|b|w", r"joker|j|-|ー|\?|[0-9]{1,6}"
_TILE = re.compile(rf" ?(?:({_COLOUR}) ?({_VALUE})|({_VALUE}) ?({_COLOUR}))( ?\*)?")

_MOVES = {
    "draw": "draw B",
    "place": "place 3",
    "guess": "guess P2 1 5",
    "stop": "stop",
    "reveal": "reveal 3",
    "take": "take 2",
    "arrange": "arrange B1 W3 B7 W10",
}
_LINES = {
    "holds": "P1 holds B1 W3 B7 W10",
    "takes": "P1 takes B1 B7 W3 W10",
    "draws": "P1 draws B5",
    "places": "P1 places 3",
    "guesses": "P1 guesses P2 1 5 miss",
    "stops": "P1 stops",
    "reveals": "P1 reveals 3 B5",
    "resigns": "P1 resigns B1 W3 B7 W10 hand B5",
    "tile": "P1 tile 2 is not 3 4 9 -",
}


def parse_value(word: str) -> int:
    if word in ("-", "ー", "j", "joker"):
        return JOKER
    if not is_number(word) or int(word) > 11:
        raise NotationError(Fault("davinci.unreadable_value", word=word))
    return int(word)


def parse_row(parts: Sequence[str]) -> Row:
    """Tiles such as ``b7``, ``black 7`` or ``7 black``, each with ``*`` if it is face up."""
    text, start = with_english_colours(" ".join(parts)), 0
    row: list[Slot] = []
    while start < len(text):
        if not (found := _TILE.match(text, start)):
            word = text[start:].split()[0]
            raise NotationError(Fault("davinci.unreadable_tile", word=word))
        if len(row) == 26:
            raise NotationError(Fault("davinci.too_many_tiles"))
        value = found[2] or found[3]
        if value == "?" and found[5]:
            raise NotationError(Fault("davinci.face_up_without_value"))
        row.append(
            Slot(COLOURS[found[1] or found[4]], None if value == "?" else parse_value(value), bool(found[5]))
        )
        start = found.end()
    return tuple(row)


def _tiles(parts: Sequence[str]) -> tuple[Tile, ...]:
    row = parse_row(parts)
    if any(slot.face_up for slot in row):
        raise NotationError(Fault("davinci.misplaced_star"))
    return tuple(slot.tile for slot in row)


def _in_hand(tiles: Sequence[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: (tile.colour, tile.value or 0)))


def _resignation(seat: int, parts: list[str]) -> Resigned:
    """Read ``[abandoned] [the row] [hand TILES]``."""
    abandoned = ABANDONED in parts
    parts = [part for part in parts if part != ABANDONED]
    split = parts.index("hand") if "hand" in parts else len(parts)
    try:
        row, hand = (
            tuple(slot.tile for slot in parse_row(part)) for part in (parts[:split], parts[split + 1 :])
        )
    except NotationError as error:
        raise NotationError(
            Fault("davinci.unreadable_resignation", problem=error.fault, example=_LINES["resigns"])
        ) from None
    if "hand" in parts and not hand:
        raise NotationError(Fault("davinci.empty_hand", example=_LINES["resigns"]))
    return Resigned(seat, abandoned, row, _in_hand(hand))


def _index(word: str) -> int:
    if (position := number(word, "davinci.position_not_a_number")) == 0:
        raise NotationError(Fault("davinci.position_zero"))
    return position - 1


def parse_move(text: str, roster: Roster) -> Move:
    match words(text):
        case ["draw"]:
            return Draw()
        case ["draw", colour] if with_english_colours(colour) in COLOURS:
            return Draw(COLOURS[with_english_colours(colour)])
        case ["place", position]:
            return Place(_index(position))
        case ["guess", target, position, value]:
            return Guess(roster.seat(target), _index(position), parse_value(value))
        case ["stop"]:
            return Stop()
        case ["reveal", position]:
            return Reveal(_index(position))
        case ["take", blacks]:
            return Take(number(blacks, "davinci.blacks_not_a_number"))
        case ["arrange", *tiles] if tiles:
            return Arrange(_tiles(tiles))
        case [verb, *_] if verb in _MOVES:
            raise NotationError(Fault("move_form", example=_MOVES[verb]))
        case [verb, *_]:
            raise NotationError(Fault("unknown_move", word=verb, advice=advice_on(verb, _MOVES)))
    raise NotationError(Fault("empty_move"))


def parse_event(parts: Sequence[str], roster: Roster) -> Event:
    if halt := parse_halt(parts):
        return halt
    if len(parts) < 2:
        raise NotationError(Fault("davinci.unreadable_line", word=parts[0], example=_LINES["draws"]))
    who, verb, *rest = parts
    if verb not in _LINES:
        raise NotationError(Fault("unknown_event", word=verb, advice=advice_on(verb, _LINES)))
    seat = roster.seat(who)
    match verb, rest:
        case "holds", [_, *_]:
            return Held(seat, parse_row(rest))
        case "takes", [_, *_]:
            return Took(seat, _in_hand(_tiles(rest)))
        case "tile", [position, "is", "not", *values] if values:
            return Tried(seat, _index(position), tuple(dict.fromkeys(map(parse_value, values))))
        case "draws", _ if len(tiles := _tiles(rest)) == 1:
            return Drew(seat, tiles[0])
        case "places", [position]:
            return Placed(seat, _index(position))
        case "guesses", [target, position, value, "hit" | "miss" as result]:
            return Guessed(seat, roster.seat(target), _index(position), parse_value(value), result == "hit")
        case "resigns", _:
            return _resignation(seat, rest)
        case "stops", []:
            return Stopped(seat)
        case "reveals", [position, *tile] if is_number(position) and len(tiles := _tiles(tile)) == 1:
            if tiles[0].value is None:
                raise NotationError(Fault("davinci.revealed_without_value"))
            return Revealed(seat, _index(position), tiles[0])
    raise NotationError(Fault("line_form", example=_LINES[verb]))
