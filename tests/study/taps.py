"""The taps by which a person enters an event."""

from tilesleuth import code777, davinci
from tilesleuth.core.seats import label
from tilesleuth.davinci.tiles import value_text


def taps_for(event, before):
    """The companion may finish a line before the last of them."""
    match event:
        case davinci.Held(_, row):
            return [f"dv:{slot.tile}" for slot in row]
        case davinci.Drew(_, tile):
            return [f"dv:{tile}"]
        case davinci.Placed(_, index):
            return [f"position:{index + 1}"]
        case davinci.Guessed(_, target, index, value, hit):
            return [
                f"spot:{label(target)} {index + 1}",
                f"value:{value_text(value)}",
                f"word:{'hit' if hit else 'miss'}",
            ]
        case davinci.Stopped():
            return ["word:stop"]
        case davinci.Revealed(seat, index, tile):
            return [f"spot:{label(seat)} {index + 1}", f"value:{value_text(tile.value)}"]
        case code777.Dealt(rack, tiles):
            choice = [f"rack:{rack}"] if before.phase == "refresh" else []
            return [*choice, *(f"c7:{tile}" for tile in tiles)] if tiles else ["word:dealt"]
        case code777.Shuffled():
            return ["word:shuffle"]
        case code777.Staked(_, number, right):
            return ["word:stake", f"number:{number}", f"word:{'right' if right else 'wrong'}"]
        case code777.Drew(_, card):
            return [f"card:{card}"]
        case code777.Answered(seat, answerer, card, answer):
            return [f"card:{card}" if seat == answerer else f"seat:{answerer}", f"answer:{card} {answer}"]
        case code777.Called(seat, call, right, tiles):
            named = [f"c7:{tile}" for tile in tiles or call.rack or ()] or [f"number:{n}" for n in call.code]
            return [f"caller:{seat}", f"word:{'right' if right else 'wrong'}", *named]


def header_of(record):
    return str(record).split("\n\n")[0] + "\n"
