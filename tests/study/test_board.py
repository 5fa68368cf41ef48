"""The analysis board's positions, outcomes, chances and games against bots."""

import random

import pytest

from tests.helpers import every_setup, positions, text
from tests.twins import twin
from tilesleuth import TilesleuthError, read_record
from tilesleuth.games import GAMES
from tilesleuth.server.study.board_answers import board_answer, chances_answer, play_on_answer
from tilesleuth.server.study.board_wire import BoardRequest, ChancesRequest, PlayOnRequest
from tilesleuth.study.board import play_on

ROWS = "P1 holds B1 W3 B7 W10; P2 holds B? W? B? W?"
DRAWN = f"{ROWS}; P1 draws W4; P1 places 3"
DEAL = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"
ANSWERED = f"{DEAL}; P2 answers Q8 3"


def davinci(lines):
    return text("davinci", lines, seat="P1")


def code777(lines, rules="standard"):
    return text("code777", lines, 2, rules, seat="P1")


def board(record, **fields):
    return board_answer(BoardRequest(record=record, **fields))


def chances(record, **fields):
    return chances_answer(ChancesRequest(record=record, effort=1, **fields))


def play(record, moves=(), seed=1, difficulty="easy", **fields):
    request = PlayOnRequest(record=record, seed=seed, difficulty=difficulty, moves=list(moves), **fields)
    return play_on_answer(request)


def lines_of(answer):
    return answer["record"].split("\n\n")[1].splitlines()


def outcomes(record, move, taps=()):
    """Every line that the taps after a move can enter."""
    answer = board(record, move=move, taps=list(taps))
    if not answer["move"]:
        return {lines_of(answer)[len(lines_of(board(record)))]}
    assert answer["offered"], f"{move} and {taps} lead nowhere"
    return {line for tap in answer["offered"] for line in outcomes(record, move, [*taps, tap])}


@every_setup
def test_any_position_can_be_analysed_tried_and_played_on(name, rules):
    rng = random.Random(rules)
    players = rng.choice(GAMES[name].rules.PLAYERS)
    *_, game = positions(name, rules, players, seed=3)
    seat = rng.randrange(players)
    whole = board(game.record(), seat=f"P{seat + 1}")
    header, lines = whole["record"].split("\n\n")[0], lines_of(whole)
    assert lines == list(map(str, game.view(seat).events))
    for count in rng.choices(range(whole["opening"], min(60, len(lines))), k=3):
        record = "\n".join([header, "", *lines[:count], ""])
        answer = board(record, passed=rng.choice([None, None, "call", "stake"]))
        assert answer["record"] == record
        place = {"record": record, "passed": answer["passed"]}
        if not answer["playable"]:
            continue
        found = chances(**place)
        assert 0 <= found["win"] <= 1
        assert bool(found["moves"]) == bool(answer["legal"])
        assert {value["move"] for value in found["moves"]} <= set(answer["legal"])
        assert lines_of(played := play(**place))[:count] == lines[:count]
        assert played["legal"] == answer["legal"] or not answer["legal"]
        if answer["legal"]:
            answer = board(**place, move=rng.choice(answer["legal"]))
            while answer["move"]:
                answer = board(
                    **place, move=answer["move"], taps=[*answer["taps"], rng.choice(answer["offered"])]
                )
            assert (answer["record"], answer["passed"]) != tuple(place.values())
            assert answer["record"].startswith(record)


@pytest.mark.parametrize(
    ("record", "move", "expected"),
    [
        (davinci(DRAWN), "guess P2 1 0", {"P1 guesses P2 1 0 hit", "P1 guesses P2 1 0 miss"}),
        (davinci(DRAWN), "guess P2 1 7", {"P1 guesses P2 1 7 miss"}),
        (davinci(ROWS), "draw W", {f"P1 draws W{value}" for value in [0, 1, 2, *range(4, 10), 11, "-"]}),
        (
            code777(ANSWERED),
            "call 4 5 7",
            {"P1 calls 4 5 7 wrong"}
            | {f"P1 calls 4 5 7 right brown4 red5 {c}7" for c in ("blue", "pink", "yellow")},
        ),
        (code777(DEAL, "tokens=1"), "stake 5", {"P1 stakes 5 right", "P1 stakes 5 wrong"}),
    ],
)
def test_a_move_offers_exactly_its_possible_outcomes(record, move, expected):
    assert outcomes(record, move) == expected


def test_taps_run_on_through_lines_until_one_does_not_fit():
    answer = board(davinci(ROWS), move="draw W", taps=["dv:W4", "spot:P2 1", "spot:P9 9", "value:0"])
    assert ("; ".join(lines_of(answer)), answer["taps"], answer["refused"]) == (DRAWN, ["spot:P2 1"], True)


def test_a_pass_leads_to_the_seats_stake_and_then_to_the_card():
    record = code777(ANSWERED, "tokens=1")
    staking = board(record, move="pass")
    assert (staking["passed"], staking["legal"][0], lines_of(staking)[-1]) == (
        "call",
        "stake 1",
        "P2 answers Q8 3",
    )
    assert play(record, passed="call")["legal"] == staking["legal"]
    reading = board(record, passed="call", move="pass")
    assert (reading["passed"], reading["legal"]) == ("stake", [])
    assert {tap for tap in reading["offered"] if not tap.startswith("card:")} == {"caller:1"}
    passing = chances(record, passed="call", move="pass")["moves"][0]
    assert chances(record, passed="stake") == {
        "win": passing["win"],
        "margin": passing["margin"],
        "moves": [],
    }


def test_hit_odds_are_the_exact_ones():
    record = davinci(DRAWN)
    tiles = {tile["position"]: tile["odds"] for tile in board(record)["odds"]["tiles"]}
    for value in chances(record)["moves"]:
        *_, position, named = value["move"].split()
        assert value["hit"] == pytest.approx(tiles[int(position)].get(named, 0))
    codes = board(code777(ANSWERED))["odds"]["codes"]
    assert {value["move"]: value["hit"] for value in chances(code777(ANSWERED))["moves"]}.items() >= {
        "pass": None,
        f"call {max(codes, key=codes.get)}": max(codes.values()),
    }.items()
    # Seventeen of the 19 unseen tiles are no 5.
    (stake,) = chances(code777(DEAL, "tokens=1"), move="stake 5")["moves"]
    assert stake["hit"] == pytest.approx(1 - 17 * 16 * 15 / (19 * 18 * 17))


@pytest.mark.parametrize("name", GAMES)
def test_twin_games_get_the_same_board_chances_and_game(name):
    rng, compared = random.Random(1), 0
    for index, game in enumerate(positions(name, "standard", 3, seed=2)):
        if index in (4, 9, 14) and (other := twin(game, seat := game.to_move, rng)):
            for answer in board, chances, play:
                assert answer(game.record(), seat=f"P{seat + 1}") == answer(
                    other.record(), seat=f"P{seat + 1}"
                )
            compared += 1
    assert compared >= 2


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize("record", [davinci(DRAWN), code777(ANSWERED, "target=1")])
def test_a_game_that_is_played_on_only_grows_and_hides_what_the_seat_cannot_see(record, difficulty):
    moves, answer = [], play(record, difficulty=difficulty)
    while answer["legal"]:
        moves.append(answer["legal"][-1])
        before, answer = answer, play(record, moves, difficulty=difficulty)
        assert answer["record"].startswith(before["record"])
        assert read_record(answer["record"]).seat == 0  # Such a record is refused if it shows a hidden tile.
    assert (answer["position"]["winner"], answer["bots"]) == (1, [None, difficulty])


def test_the_seed_decides_the_hidden_tiles():
    results = {lines_of(play(davinci(DRAWN), ["guess P2 1 0"], seed))[4] for seed in range(12)}
    assert results == {"P1 guesses P2 1 0 hit", "P1 guesses P2 1 0 miss"}


def test_a_game_that_is_played_on_ends_at_the_limit(monkeypatch):
    monkeypatch.setattr(play_on, "MOST_MOVES", 2)
    answer = play(code777(ANSWERED), ["pass", "pass"])
    assert (answer["legal"], answer["position"]["winner"]) == ([], None)


def test_a_person_who_is_named_like_a_bot_stays_one_in_earlier_positions():
    game = GAMES["davinci"].game(2, seed=1, names=["master", "novice"])
    game.resign(0)
    whole = board(game.record())
    earlier = board(whole["record"].rstrip().rpartition("\n")[0] + "\n")
    assert whole["bots"] == earlier["bots"] == [None, "easy"]


@pytest.mark.parametrize(
    ("ask", "kind"),
    [
        (lambda: board(davinci(DRAWN), move="stop"), "move_not_legal"),
        (lambda: board(text("davinci", "P1 holds B? W?", seat="spectator")), "analysis_of_spectator"),
        (lambda: chances(davinci("P1 holds B1 W3 B7 W10")), "analysis_before_deal"),
        (lambda: chances(davinci(DRAWN + "; P1 stops" * 600)), "too_long_for_analysis"),
        (lambda: board(davinci(DRAWN + "; P1 stops" * 2000)), "too_long_for_analysis"),
        (lambda: play(davinci(f"{DRAWN}; P1 resigns")), "nothing_to_play"),
        (lambda: play(davinci(DRAWN), ["stop"]), "davinci.stop_before_guess"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ask, kind):
    with pytest.raises(TilesleuthError) as caught:
        ask()
    assert caught.value.fault.kind == kind
