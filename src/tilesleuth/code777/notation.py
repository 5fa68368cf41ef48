"""Reading the moves and the record lines of Code 777. ``str`` writes them."""

import re
from collections.abc import Sequence

from tilesleuth.code777.cards import CARDS, Answer, Card
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Resigned, Sealed, Shuffled, Staked
from tilesleuth.code777.moves import PASS, Ask, Call, Move, Refresh, Stake
from tilesleuth.code777.tiles import SUPPLY, Colour, Rack, Tile
from tilesleuth.core.colours import with_english_colours
from tilesleuth.core.endings import ABANDONED, parse_halt
from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.core.numerals import number
from tilesleuth.core.seats import Roster
from tilesleuth.core.text import is_number, words

_ATOM = re.compile(r"[0-9]+|[^0-9 ]+")
_COLOURS = {colour.value: colour for colour in Colour}

_MOVES = {"call": "call 3 5 7", "pass": "pass", "refresh": "refresh R3", "ask": "ask P3", "stake": "stake 5"}
_LINES = {
    "gets": "R1 gets red5 blue7 yellow7",
    "answers": "P1 answers Q8 5",
    "calls": "P1 calls 3 5 7 wrong",
    "seals": "P1 seals pass",
    "stakes": "P1 stakes 5 wrong",
    "draws": "P1 draws Q24",
    "asks": "P1 asks P3 Q24 yes",
    "resigns": "P1 resigns",
}


def parse_tiles(parts: Sequence[str]) -> list[Tile]:
    """Tiles such as ``blue7``, ``blue 7`` or ``7 blue``."""
    atoms = _ATOM.findall(with_english_colours(" ".join(parts)))
    for atom in atoms:
        if not is_number(atom) and atom not in _COLOURS:
            raise NotationError(Fault("code777.unknown_colour", word=atom, advice=advice_on(atom, _COLOURS)))
    tiles = []
    for index in range(0, len(atoms), 2):
        pair = sorted(atoms[index : index + 2])  # digits sort before letters
        if len(pair) < 2 or not is_number(pair[0]) or is_number(pair[1]):
            raise NotationError(Fault("code777.half_a_tile"))
        tile = Tile(int(pair[0]), _COLOURS[pair[1]])
        if tile not in SUPPLY:
            numbers = [other.number for other in SUPPLY if other.colour == tile.colour]
            raise NotationError(
                Fault("code777.no_such_tile", colour=tile.colour, number=tile.number, numbers=numbers)
            )
        tiles.append(tile)
    return tiles


def _rack(parts: Sequence[str]) -> Rack | None:
    if "".join(parts) == "???":
        return None
    if any("?" in part for part in parts):
        raise NotationError(Fault("code777.half_seen_rack"))
    if len(tiles := parse_tiles(parts)) != 3:
        raise NotationError(Fault("code777.rack_size", count=len(tiles)))
    return tuple(sorted(tiles))


def parse_call(parts: Sequence[str]) -> Call:
    """Three tiles, or three numbers, which may be run together: ``357``."""
    digits = "".join(parts).replace("-", "")
    if not parts or (digits.isascii() and digits.isdigit()):
        if len(digits) != 3:
            raise NotationError(Fault("code777.call_of_numbers"))
        return Call(tuple(map(int, digits)))
    return Call(tuple(parse_tiles(parts)))


def _rack_index(word: str, roster: Roster) -> int:
    if not (word.startswith("r") and is_number(word[1:])):
        return roster.seat(word)
    if int(word[1:]) == 0:
        raise NotationError(Fault("code777.rack_zero"))
    return int(word[1:]) - 1


def _card(parts: Sequence[str]) -> tuple[Card, Sequence[str]]:
    """A card, as ``q17``, ``q 17`` or ``17``, and the words after it."""
    word, *rest = parts[1:] if parts[0] in ("q", "card") and len(parts) > 1 else parts
    digits = word.removeprefix("q")
    if not is_number(digits) or int(digits) not in CARDS:
        raise NotationError(Fault("code777.no_such_card", word=word))
    return CARDS[int(digits)], rest


def _answer(card: Card, parts: Sequence[str]) -> Answer:
    text = " ".join(parts)
    answer = int(text) if is_number(text) else "equal" if text == "same" else text
    if answer in card.answers:
        return answer
    if card.sides and isinstance(answer, str) and (sides := _sides_named(card, answer)):
        if len(sides) > 1:
            raise NotationError(Fault("code777.ambiguous_side", card=card.number, word=text))
        return sides[0]
    if not text:
        raise NotationError(Fault("code777.missing_answer", card=card.number, answers=card.answers))
    raise NotationError(Fault("code777.no_such_answer", card=card.number, answers=card.answers, word=text))


def _sides_named(card: Card, text: str) -> list[Answer]:
    """The sides of a comparison that a colour, a tile or the side's own name stands for."""
    word = with_english_colours(text).replace(" ", "").removeprefix("more")
    named: list[Answer] = []
    for answer, side in zip(("first", "second"), card.sides, strict=True):
        spellings = {side.name.replace(" ", "")}
        if len(colours := {tile.colour for tile in side.tiles}) == 1:
            spellings |= colours
        else:
            spellings |= {"other", "others"}
        if len(side.tiles) == 1:
            (tile,) = side.tiles
            spellings |= {str(tile), f"{tile.number}{tile.colour}"}
        if word in spellings:
            named.append(answer)
    return named


def parse_move(text: str, roster: Roster) -> Move:
    match words(text):
        case ["pass"]:
            return PASS
        case ["call", *code]:
            return parse_call(code)
        case ["refresh", rack] if rack.startswith("r"):
            return Refresh(_rack_index(rack, roster))
        case ["ask", seat]:
            return Ask(roster.seat(seat))
        case ["stake", staked]:
            return Stake(number(staked, "code777.stake_not_a_number"))
        case [verb, *_] if verb in _MOVES:
            raise NotationError(Fault("move_form", example=_MOVES[verb]))
        case [verb, *_]:
            raise NotationError(Fault("unknown_move", word=verb, advice=advice_on(verb, _MOVES)))
    raise NotationError(Fault("empty_move"))


def parse_event(parts: Sequence[str], roster: Roster) -> Event:
    if halt := parse_halt(parts):
        return halt
    if len(parts) < 2:
        if parts[0] == "shuffle":
            return Shuffled()
        raise NotationError(Fault("code777.unreadable_line", word=parts[0], example=_LINES["answers"]))
    who, verb, *rest = parts
    if verb not in _LINES:
        raise NotationError(Fault("unknown_event", word=verb, advice=advice_on(verb, _LINES)))
    if verb == "gets":
        rack = _rack_index(who, roster)
        return Dealt(rack, _rack(rest), rack >= roster.players)
    seat = roster.seat(who)
    match verb, rest:
        case "answers", [_, *_]:
            card, answer = _card(rest)
            return Answered(seat, seat, card.number, _answer(card, answer))
        case "asks", [answerer, _, *_]:
            card, answer = _card(rest[1:])
            return Answered(seat, roster.seat(answerer), card.number, _answer(card, answer))
        case "draws", [_, *_] if not (drawn := _card(rest))[1]:
            return Drew(seat, drawn[0].number)
        case "calls", [*code, "wrong"]:
            return Called(seat, parse_call(code), False)
        case "calls", _ if "right" in rest:
            split = rest.index("right")
            call, shown = parse_call(rest[:split]), rest[split + 1 :]
            return Called(seat, call, True, (_rack(shown) if shown else None) or call.rack)
        case "stakes", [staked, "right" | "wrong" as result]:
            return Staked(seat, number(staked, "code777.stake_not_a_number"), result == "right")
        case "resigns", _ if rest in ([], [ABANDONED]):
            return Resigned(seat, bool(rest))
        case "seals", ["?"]:
            return Sealed(seat, None)
        case "seals", ["pass"]:
            return Sealed(seat, PASS)
        case "seals", ["call", *code]:
            return Sealed(seat, parse_call(code))
    raise NotationError(Fault("line_form", example=_LINES[verb]))
