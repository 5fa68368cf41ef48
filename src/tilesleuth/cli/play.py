"""``tilesleuth play``"""

import contextlib
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from tilesleuth.cli import saving, seating
from tilesleuth.cli.keyboard import Keyboard, QuitError
from tilesleuth.cli.output import complain
from tilesleuth.cli.seating import Seating
from tilesleuth.core import command_lines
from tilesleuth.core.errors import RulesError, TilesleuthError
from tilesleuth.core.game import AnyGame
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.seating import PERSON, noted_seating, seating_note
from tilesleuth.core.text import fold, listing, printable, quote
from tilesleuth.games import GAMES, LEVELS, game_kind, load_record, read_file

_LEVELS = ", ".join(LEVELS)
_PRESETS = "; ".join(f"{kind.name}: {', '.join(kind.rules.PRESETS)}" for kind in GAMES.values())


def play(
    game: Annotated[str | None, typer.Argument(help=f"{' or '.join(GAMES)}.", show_default=False)] = None,
    players: Annotated[int | None, typer.Option(help="How many, people and bots together.")] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            help=f"How many bots, or a level for each with commas between ({_LEVELS}). People take the "
            f"other seats, or those listed as '{PERSON}'. Without this, one person plays "
            f"{seating.USUAL_LEVEL} bots."
        ),
    ] = None,
    rules: Annotated[str | None, typer.Option(help=f"A preset ({_PRESETS}), then any option=value.")] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat a deal, and the bots' choices.")] = None,
    save: Annotated[Path | None, typer.Option(help="Keep the record in this file, move by move.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on with a saved game.")] = None,
) -> None:
    """Play in the terminal, with any mix of people and bots."""
    if resume is not None:
        kind, live, noted, untouched = _resumed(resume, game, players, rules, seed)
        seats = seating.arrange(kind, live.players, noted if bots is None else bots)
        if save is None and untouched:  # a file with anything typed into it is left as it is
            save = resume
    elif game is not None and game.endswith(".tiles"):
        raise RulesError(f"{quote(game)} is no game; a saved one goes on with --resume")
    else:
        kind = _ask_which_game() if game is None else game_kind(game)
        seats = seating.arrange(kind, players, bots)
        live = kind.game(len(seats), rules or "standard", seed)
    if live.names is None or all(name in ("", *kind.bots) for name in live.names):
        live.names = tuple("" if level == PERSON else level for level in seats)
    if save is not None:
        _first_save(save, resume, seating_note(seats) + live.record())
    _run(kind, live, seats, seed, save)


def _ask_which_game() -> AnyKind:
    numbered = {str(number): kind for number, kind in enumerate(GAMES.values(), 1)}
    print("Which game?", *(f"  {number}: {kind.title}" for number, kind in numbered.items()), sep="\n")
    while True:
        try:
            typed = fold(input("> ")[:200]).strip()
        except EOFError:
            raise RulesError(f"name a game ({' or '.join(GAMES)}), or give --resume FILE") from None
        if typed in ("quit", "q"):
            raise typer.Exit
        try:
            return numbered.get(typed) or game_kind(typed)
        except RulesError:
            print(f"Type {listing(numbered, 'or')}, or quit.")


def _resumed(
    path: Path, game: str | None, players: int | None, rules: str | None, seed: int | None
) -> tuple[AnyKind, AnyGame, str | None, bool]:
    """Load a saved game, and refuse options that contradict it.

    Returns its kind, the live game, the seating noted in the file, and whether the file is exactly as it was saved.
    """
    try:
        record, saved = load_record(path), read_file(path)
    except OSError as error:
        raise TilesleuthError(f"cannot read {path}: {error.strerror}") from None
    kind = GAMES[record.game]
    if game is not None and game_kind(game) is not kind:
        raise RulesError(f"{path} is a game of {kind.name}")
    if players not in (None, record.players):
        raise RulesError(f"{path} has {record.players} players, and --players cannot change that")
    if rules is not None and kind.rules.parse(rules) != record.rules:
        raise RulesError(f"{path} has the rules '{record.rules}', and --rules cannot change them")
    noted = noted_seating(saved.decode(errors="replace"))
    untouched = noted is not None and saved == (seating_note((noted,)) + str(record)).encode()
    return kind, record.resume(seed, bots_only=False), noted, untouched


def _first_save(save: Path, resume: Path | None, text: str) -> None:
    """Write the first save before the first move, to find out early if it fails. Refuses to replace another file."""
    try:
        if save.is_file() and save.stat().st_size and not (resume and save.samefile(resume)):
            raise TilesleuthError(f"{save} exists; go on with it by --resume, or save under another name")
        saving.write(save, text)
    except OSError as error:
        raise TilesleuthError(f"cannot save to {save}: {error.strerror}") from None


def _run(kind: AnyKind, game: AnyGame, seats: Seating, seed: int | None, save: Path | None) -> None:
    bots = {
        seat: kind.bot(level, None if seed is None else seed * 10 + seat + 1)
        for seat, level in enumerate(seats)
        if level != PERSON
    }
    # Ctrl-C can come in the middle of a move, so what is saved is the last whole position.
    text = seating_note(seats) + game.record()

    def after_move() -> None:
        nonlocal text
        text = seating_note(seats) + game.record()
        if save is not None:
            with contextlib.suppress(OSError):  # the last save reports it
                saving.write(save, text)

    keyboard = Keyboard(kind, game, bots)
    try:
        with _signals_interrupt():
            keyboard.run(after_move)
    except (QuitError, KeyboardInterrupt):
        pass
    finally:
        if save is not None or not game.over:
            path = saving.write_somewhere(save, kind.name, text)
    if not game.over:
        keyboard.hide_tiles()
    elif save is None:
        return
    _report(path, save, kind, game.over, text)


def _report(path: Path | None, wanted: Path | None, kind: AnyKind, over: bool, text: str) -> None:
    if path is None:
        complain("The game could not be saved anywhere. This is its record:")
        print(text)
        raise typer.Exit(1)
    if wanted not in (None, path):
        complain(f"{wanted} could not be written.")
    print(f"\nSaved to {printable(str(path))}.")
    if not over:
        command = command_lines.join([*_program(), "play", kind.name, "--resume", str(path)])
        print(f"To go on: {printable(command)}")


def _program() -> list[str]:
    """How to start this program again. After ``make run`` it is not on the PATH, and uv puts it there for one run."""
    if shutil.which("tilesleuth") and "UV" not in os.environ:
        return ["tilesleuth"]
    script = sys.argv[0]
    return [script] if Path(script).stem == "tilesleuth" else [sys.executable, "-m", "tilesleuth"]


@contextlib.contextmanager
def _signals_interrupt() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP like Ctrl-C, so that the game is saved when its window is closed."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
