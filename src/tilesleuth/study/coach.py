"""Advice during a game, from one seat's view."""

from typing import Any

from tilesleuth.games import GAMES
from tilesleuth.study.review.decision import ADVISER_SEED


def advice(view: Any, with_hint: bool) -> dict[str, Any]:
    """The odds with their reasons, and on request the strongest bot's move with why it makes it."""
    kind = GAMES[view.rules.GAME]
    odds = kind.odds_json(view, True)
    if not (with_hint and view.legal_moves):
        return {"odds": odds, "hint": None}
    move = str(kind.bot(list(kind.bots)[-1], ADVISER_SEED).choose(view))
    chances = _chances(odds, colours=view.rules.options().get("name") == "colours")
    verb, chance, best = move.split()[0], chances.get(move, 0.0), max(chances.values(), default=0.0)
    if len(view.legal_moves) == 1:
        why = "only"
    elif verb in ("guess", "call"):
        why = (
            "certain"
            if chance > 1 - 1e-9
            else "likeliest"
            if chance > best - 1e-9
            else "read"
            if chance
            else "bluff"
        )
    else:
        why = "no_stake" if verb == "pass" and view.phase == "stake" else verb
    return {"odds": odds, "hint": {"move": move, "why": why, "chance": chance or best}}


def _chances(odds: dict[str, Any], colours: bool) -> dict[str, float]:
    """By the text of each guess or call."""
    if "codes" in odds:
        return {f"call {call}": chance for call, chance in odds["racks" if colours else "codes"].items()}
    placed = [tile for tile in odds["tiles"] if tile["position"]]
    return {
        f"guess {t['owner']} {t['position']} {value}": chance
        for t in placed
        for value, chance in t["odds"].items()
    }
