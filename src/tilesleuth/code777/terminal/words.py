"""The rules of Code 777 in English."""

from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import SUPPLY_TEXT
from tilesleuth.core.text import plural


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
        SUPPLY_TEXT,
        turn,
        f"After each answer everyone {when}. A call names your own {what}. A right call scores a point, and "
        "then one dummy is replaced too. Right or wrong, you get a new rack; after a wrong call you never see "
        "the old one.",
        f"Old tiles stay out of play until the pile is down to {plural(rules.reshuffle, 'tile')}.",
        f"The first to {plural(rules.target, 'point')} wins.",
        "A player who resigns no longer reads, answers or calls, but their rack counts in answers. The last player "
        "left wins.",
    ]
    if rules.tokens:
        paragraphs.insert(
            3,
            f"You have {plural(rules.tokens, 'token')}. Before your card you may stake one on your rack holding a "
            "number. Right: you keep it and gain a mark. Wrong: you lose it and a mark. Of calls on one card, "
            "that of the player with most marks counts first.",
        )
    return paragraphs
