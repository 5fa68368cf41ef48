"""The guided game of Da Vinci Code. The opponent's row ends as ``W0 B1 B9 B- B10``, and a white 10 or 11."""

from tilesleuth.study.guide.script import NEXT, Script, Step

_OPENING = """
    game: davinci
    players: 2
    first: P2
    seat: P1
    P1 holds B4 W4 W7 B11
    P2 holds W? B? B? W?
"""
_FIRST_TURN = """
    P2 draws B?
    P2 places 3
    P2 guesses P1 3 8 miss
    P2 reveals 3 B9
"""


def script() -> Script:
    yield Step("row", NEXT, _OPENING)
    yield Step("goal", NEXT)

    draw = yield Step("draw", ["draw B", "draw W"], _FIRST_TURN)
    drawn = f"{draw[-1]}6"
    yield Step("place", ["place 3"], f"P1 draws {drawn}")
    yield Step("guess", ["guess P2 4 10"], "P1 places 3")

    # The learner is to meet a miss, so the tile turns out to be whichever number they do not name.
    risks = {"guess P2 5 10": (10, 11), "guess P2 5 11": (11, 10)}
    missed, left = risks[(yield Step("risk", list(risks), "P1 guesses P2 4 10 hit"))]
    row = ["B4", "W4", drawn, "W7", "B11"]
    reveals = {f"reveal {position}": position for position in range(1, len(row) + 1)}
    shown = reveals[(yield Step("miss", list(reveals), f"P1 guesses P2 5 {missed} miss"))]

    bad_guess = "1 3" if shown == len(row) else "5 8"
    second_turn = f"""
        P1 reveals {shown} {row[shown - 1]}
        P2 draws B?
        P2 places 4
        P2 guesses P1 {bad_guess} miss
        P2 reveals 2 B1
    """
    yield Step("draw_white", ["draw W"], second_turn)
    places = {f"place {position}": position for position in range(1, len(row) + 2)}
    place = places[(yield Step("joker", list(places), "P1 draws W-"))]
    yield Step("other", [f"guess P2 6 {left}"], f"P1 places {place}")
    yield Step("tie", ["guess P2 1 0"], f"P1 guesses P2 6 {left} hit")
    yield Step("last", ["guess P2 4 -"], "P1 guesses P2 1 0 hit")
    yield Step("won", [], "P1 guesses P2 4 - hit")
