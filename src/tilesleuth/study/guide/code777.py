"""The guided game of Code 777, to one point. Each of three answers proves one tile of the learner's rack."""

from tilesleuth.study.guide.script import NEXT, Script, Step

_OPENING = """
    game: code777
    players: 4
    rules: standard target=1
    first: P2
    seat: P1
    R1 gets ? ? ?
    R2 gets green1 brown4 yellow7
    R3 gets red5 green6 pink6
    R4 gets yellow2 black5 blue7
"""
_WRONG_CALL = """
    P2 calls 1 4 6 wrong
    R2 gets black3 blue7 yellow7
"""


def script() -> Script:
    yield Step("racks", NEXT, _OPENING)
    yield Step("notepad", NEXT)
    yield Step("answer", NEXT, "P2 answers Q11 2")
    yield Step("first", ["ring pink7"])
    yield Step("pass", ["pass"])
    yield Step("second", ["ring yellow2"], "P3 answers Q14 first")
    yield Step("choose", ["pass"])
    yield Step("wrong_call", NEXT, _WRONG_CALL)
    yield Step("third", ["ring brown4"], "P4 answers Q8 7")
    yield Step("call", ["call 2 4 7"])
    yield Step("won", [], "P1 calls 2 4 7 right yellow2 brown4 pink7")
