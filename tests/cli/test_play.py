import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import every_setup, some_positions, text
from tilesleuth import NotationError, Outcome, load_record, read_record
from tilesleuth.cli.seating import arrange
from tilesleuth.core.bots import RandomBot
from tilesleuth.games import GAMES

DAVINCI = text("davinci", "P1 holds B1 W3; P2 holds B0 W2; P1 draws W4")
CODE777 = text(
    "code777",
    "R1 gets green1 brown4 blue7; R2 gets yellow2 black3 red5; R3 gets brown4 red5 green6; "
    "R4 gets pink6 blue7 yellow7; P1 answers Q1 1",
    rules="target=1",
)


def resume(run, record, typed, *arguments):
    Path("game.tiles").write_text(record)
    return run("play", "--resume", "game.tiles", "--seed", 1, *arguments, typed=typed)


def test_davinci_with_short_forms_and_slips(run):
    out = resume(run, DAVINCI, "help\nrules\n1\n\ngess 1 0\ns\n1 0\nhlep\np2 2 2\n").out
    for expected in [
        "guess a joker",
        "black stands left",
        "W4 cannot go in position 1",
        "did you mean 'guess'",
        "only after a hit",
        "You guess that P2's tile 1 is 0: a hit!",
        "did you mean 'help'",
        "You win!",
    ]:
        assert expected in out
    assert "\x1b" not in out


def test_misses_and_positions_stand_under_their_tile(run):
    out = resume(run, DAVINCI, "\n2 9\n").out
    assert "  [B ?] [W ?]\n    1     2\n         x9\n" in out


def test_code777_with_the_notepad(run):
    out = resume(run, CODE777, "x 4\no green1\nx purple\n11\n147\n").out
    assert "green 1 o ▲ yellow 2 #. ★ black 3 #.. ■ brown 4 #xxx" in " ".join(out.split())
    for expected in ["unknown colour 'purple'", "three numbers", "You call 1 4 7: right!", "You win!"]:
        assert expected in out


def test_the_notepad_starts_afresh_with_a_new_rack():
    game, screen = read_record(CODE777).resume(seed=1), GAMES["code777"].screen(["", ""])
    screen.take_note("x 4 blue", game.view(0))
    assert len(screen._marks_on(game.view(0))) == 2
    game.play("call 7 7 7", 0)
    game.play("pass", 1)
    assert not screen._marks_on(game.view(0))


def test_people_at_one_keyboard_get_a_hand_over(run):
    out = resume(run, DAVINCI, "\n\n2 9\n1\n\n\n", "--bots", 0).out
    start, first, second = out.split("Pass the keyboard to ")
    assert "white 4" not in start
    assert "[W 3]" in first
    assert "[W 2]" not in first
    assert "[W 2]" in second
    assert "[W 3]" not in second
    assert "white 4" not in second


@pytest.mark.parametrize("name", GAMES)
def test_end_of_input_saves_and_the_printed_command_resumes(run, name):
    out = run("play", name, "--players", 3, "--bots", "random,person,novice", "--seed", 4).out
    command = shlex.split(out.split("To go on: ")[1])
    saved = Path(command[-1]).read_text()
    assert saved.startswith("# seats: random, person, novice\n")
    assert "P2, you" in run(*command[command.index("play") :]).out
    assert Path(command[-1]).read_text() == saved


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_saves(tmp_path, number):
    command = [sys.executable, "-u", "-m", "tilesleuth", "play", "davinci", "--seed", "1"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stdout if "Draw which colour" in line)
        process.send_signal(number)
        assert "--resume" in process.stdout.read()
    (saved,) = tmp_path.glob("*.tiles")
    assert load_record(saved).resume().to_move == 0


@pytest.mark.parametrize("name", GAMES)
def test_bots_alone_repeat_with_a_seed(run, name):
    for file in "ab":
        assert (
            "wins"
            in run("play", name, "--players", 2, "--bots", "novice,random", "--seed", 3, "--save", file).out
        )
    assert Path("a").read_text() == Path("b").read_text()
    assert load_record("a").winner == 0


def test_typed_notes_and_other_files_are_never_overwritten(run):
    assert "Saved to davinci-" in resume(run, DAVINCI, "\n").out
    assert "exists" in run("play", "davinci", "--save", "game.tiles").err
    assert Path("game.tiles").read_text() == DAVINCI


def test_a_save_with_comments_added_is_not_overwritten(run):
    run("play", "davinci", "--save", "game.tiles", "--seed", 1)
    annotated = Path("game.tiles").read_text() + "# my plan\n"
    assert "Saved to davinci-" in resume(run, annotated, "").out
    assert Path("game.tiles").read_text() == annotated


def test_names_stay_text(run):
    out = resume(run, 'names: ["[red]Ann", "\\u001b[2J"]\n' + DAVINCI, "").out
    assert "[red]Ann" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("davinci --players 5", "2 to 4 players"),
        ("davinci --players 2 --bots 3", "has 2 players"),
        ("davinci --bots novise", "did you mean 'novice'"),
        ("code777 --rules coda", "preset 'coda'"),
        ("chess", "unknown game"),
        ("", "name a game"),
        ("davinci --save no/such/folder", "cannot save"),
        ("--resume nothing.tiles", "cannot read"),
    ],
)
def test_bad_options_are_refused_by_name(run, arguments, cause):
    result = run("play", *arguments.split())
    assert (result.status, cause in result.err) == (2, True), result


@pytest.mark.parametrize(
    ("players", "bots", "seats"),
    [
        (None, None, "person novice"),
        (3, None, "person novice novice"),
        (None, "0", "person person"),
        (4, "1", "person person person novice"),
        (None, "random, novice", "person random novice"),
        (None, "random,person", "random person"),
    ],
)
def test_seating(players, bots, seats):
    assert arrange(GAMES["davinci"], players, bots) == tuple(seats.split())


@every_setup
def test_every_move_can_be_typed_in_full_or_short(name, rules):
    for game in some_positions(name, rules, share=0.2):
        for seat in game.waiting[:1]:
            screen, view = GAMES[name].screen([""] * game.players), game.view(seat)
            for move in view.legal_moves[:: max(1, len(view.legal_moves) // 4)]:
                verb, _, rest = str(move).partition(" ")
                for typed in str(move), f"{verb[0]} {rest}", rest or verb:
                    assert screen.read_move(typed, view) == move
            with pytest.raises(NotationError):
                screen.read_move("xyzzy", view)


THREE = text("davinci", "P1 holds B1 W3; P2 holds B0 W2; P3 holds B5 W6; P1 draws W4", players=3)


@pytest.mark.parametrize("record", [DAVINCI, CODE777])
def test_resigning_asks_first_and_is_saved(run, record):
    out = resume(run, record, "resing\nresign\n\nresign\nyes\n", "--save", "kept.tiles").out
    assert out.count("Do you want to resign?") == 2
    for expected in ["did you mean 'resign'", "You resign.", "wins. P1 resigned."]:
        assert expected in out
    assert load_record("kept.tiles").outcome == Outcome(1, (2, 1), "resigned", ())


def test_the_bots_play_on_after_a_resignation(run):
    out = resume(run, THREE, "resign\ny\n", "--bots", "novice,novice").out
    assert "You show B1 W3 in the row and W4 in hand." in out
    assert ", 3rd P1." in out


def test_bots_that_are_left_alone_reach_the_card_limit(run, monkeypatch):
    monkeypatch.setattr(RandomBot, "decide", lambda bot, view: view.legal_moves[-1])
    out = run("play", "code777", "--bots", "random,random", "--seed", 1, typed="resign\ny\n").out
    assert "A draw: the bots reached the card limit.\nPlaces: 1st P2 (random) and P3 (random), 3rd P1." in out


def test_one_person_can_abort(run):
    out = resume(run, DAVINCI, "abort\nno\nabort\ny\n", "--save", "kept.tiles").out
    assert "No result: the game was aborted." in out
    assert load_record("kept.tiles").outcome == Outcome(None, None, "aborted", ())


def test_an_abort_needs_everyone_who_is_still_in(run):
    typed = "\nresign\ny\n" + "\n\nabort\ny\nno\n" + "\nabort\ny\nyes\n"
    out = resume(run, THREE, typed, "--bots", 0).out
    _, refused, agreed = out.split("P2 wants to end the game with no result.\nP3, do you agree?")
    assert "The game goes on.\nPass the keyboard to P2." in re.sub("\n+", "\n", refused)
    assert "No result" in agreed
    assert "P1, do you agree?" not in out


def test_the_end_screen_names_a_stand_in(run):
    out = resume(run, f"{DAVINCI}P1 stand-in starts\nP1 places 3\n", "1 0\n2 2\n").out
    assert "You win!\nIn this game a stand-in moved for P1." in out
