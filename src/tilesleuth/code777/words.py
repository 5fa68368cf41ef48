"""Code 777 in English."""

from tilesleuth.code777.cards import Answer, Card, card
from tilesleuth.code777.events import Answered, Called, Staked
from tilesleuth.code777.reasons import Reason
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import SUPPLY, Rack, Tile, spell
from tilesleuth.core.seats import label
from tilesleuth.core.text import listing, plural

SET = (
    "There are 28 tiles: one green 1, two yellow 2s, three black 3s, four brown 4s, four red 5s, one black 5, "
    "three green 6s, three pink 6s, four blue 7s, two yellow 7s and one pink 7."
)


def tile_name(tile: Tile) -> str:
    return f"{tile.colour} {tile.number}"


def rack_name(rack: Rack) -> str:
    return listing(map(tile_name, rack))


def answer_text(card: Card, answer: Answer) -> str:
    if not card.sides:
        return str(answer).capitalize()
    if answer == "equal":
        return "As many of each"
    return f"More {card.sides[answer == 'second'].name}"


def rules_text(rules: Rules) -> list[str]:
    if rules.answerer == "reader":
        turn = "The player on turn reads a card and answers it truthfully about all the racks that they see."
    else:
        turn = "The player on turn draws a card and picks another player, who answers about all the racks they see."
    if rules.extra_cards:
        turn += " Cards 24 and 25 are about the rack of the player on turn alone."
    what = "three numbers, in any order" if rules.name == "numbers" else "three tiles, with their colours"
    when = "secretly calls or passes" if rules.calls == "rounds" else "may call, as often as they like"
    paragraphs = [
        "You see every rack of three tiles except your own. A rack without a player is a dummy.",
        SET,
        turn,
        f"After each answer everyone {when}. A call names your own {what}. A right call scores a point, and "
        "then one dummy is replaced too. Right or wrong, you get a new rack; after a wrong call you never see "
        "the old one.",
        f"Old tiles stay out of play until the pile is down to {plural(rules.reshuffle, 'tile')}.",
        f"The first to {plural(rules.target, 'point')} wins.",
    ]
    if rules.tokens:
        paragraphs.insert(
            3,
            f"You have {plural(rules.tokens, 'token')}. Before your card you may stake one on your rack holding a "
            "number. Right: you keep it and gain a mark. Wrong: you lose it and a mark. Of calls on one card, "
            "that of the player with most marks counts first.",
        )
    return paragraphs


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    if reason.kind != "together":
        return _fact(reason) + (" rules it out" if reason.kind in ("answer", "stake", "call") else "")
    clues = [_fact(part) for part in reason.parts if part.kind in ("answer", "stake", "call")]
    counts = [_fact(part) for part in reason.parts if part.kind not in ("answer", "stake", "call")]
    if clues:
        verb = "rules" if len(clues) == 1 else "between them rule"
        counts.append(
            f"{listing(clues)} {verb} out {'its other colourings' if counts else 'all its colourings'}"
        )
    return "; ".join(counts)


def step_text(reason: Reason, rules: Rules) -> str:
    """A link in a chain: the fact itself."""
    if isinstance(event := reason.event, Answered):
        question = card(event.card, rules)
        return f'{_fact(reason)}: "{question.question}" {answer_text(question, event.answer)}'
    return _fact(reason)


def _fact(reason: Reason) -> str:
    shares = listing(
        f"{f'all but {spare} of the' if spare else 'the' if SUPPLY[tile] == 1 else 'all the'} "
        f"{tile_name(tile)}{'s' * (SUPPLY[tile] > 1)}"
        for tile, spare in reason.spare
    )
    match reason.kind, reason.event:
        case "in_sight", _:
            return f"you see {shares}"
        case "was_in_sight", _:
            return f"before a shuffle you saw {shares}"
        case "lost", _:
            return f"what you see and the racks that you lost take {shares}"
        case _, Answered(_, answerer, number):
            return f"{label(answerer)}'s answer to card {number}"
        case _, Staked(_, number, right):
            return f"your {'right' if right else 'wrong'} stake on {number}"
        case _, Called(_, call, right):
            return f"your {'right' if right else 'wrong'} call of {spell(call.code)}"
    return "what you know of the racks that you lost leaves too few tiles"
