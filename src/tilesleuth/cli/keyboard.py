"""A game at one keyboard: showing each person their view, and asking for their moves."""

import contextlib
import sys
import time
from collections.abc import Callable, Mapping
from typing import cast

from rich.table import Table

from tilesleuth.cli import endings
from tilesleuth.cli.output import new_console
from tilesleuth.core.bots import AnyBot
from tilesleuth.core.errors import IllegalMoveError, NotationError
from tilesleuth.core.game import AnyGame, final_view
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.screen import AnyScreen
from tilesleuth.core.seats import SPECTATOR, Viewer, label
from tilesleuth.core.text import nearest, words
from tilesleuth.core.view import AnyView
from tilesleuth.games import GameView
from tilesleuth.study.coach import explain_move
from tilesleuth.study.coach.hint import hint

BEAT = 0.5
"""Seconds between the sentences about a bot's move. The time that the bot took counts towards the first."""

_COMMANDS = {
    "help": "this list",
    "rules": "the rules in force",
    "hint": "a good move, with the exact odds",
    "odds": "the exact odds alone",
    "why": "the odds, with reasons",
    "log": "the whole game so far",
    "table": "show the tiles again",
    "resign": "give up, and let any others play on",
    "abort": "end the game with no result, if all the people agree",
    "quit": "save and leave (or Ctrl-C)",
}


class QuitError(Exception):
    """The people have left before the end."""


def _drop_early_keys() -> None:
    """Discard what was typed ahead, so that a double Enter cannot show the next person's tiles to the last."""
    if not sys.stdin.isatty():
        return
    time.sleep(BEAT)
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _hint(view: AnyView) -> str:
    """The same move that the coach in the browser suggests."""
    found = hint(cast(GameView, view), explain_move)
    chance = (
        ""
        if found["win"] is None
        else f" After it you win about {found['win']:.0%} of games against strong play."
    )
    bluff = " It is a bluff, and cannot be right." if found["why"] == "bluff" else ""
    return f"Hint: {found['move']}.{bluff}{chance}"


class Keyboard:
    def __init__(self, kind: AnyKind, game: AnyGame, bots: Mapping[int, AnyBot]) -> None:
        self._game = game
        self._bots = bots
        self._console = new_console()
        if sys.platform != "win32" and sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # for the arrow keys

                readline.set_auto_history(False)  # a history would show one person what another typed
        self._people = [seat for seat in range(game.players) if seat not in bots]
        names = game.names or [""] * game.players
        viewers: list[Viewer] = [*self._people, SPECTATOR]
        self._screens: dict[Viewer, AnyScreen] = {viewer: kind.screen(names) for viewer in viewers}
        self._told = dict.fromkeys(viewers, 0)
        self._looking: Viewer = self._people[0] if len(self._people) == 1 else SPECTATOR
        """Whose view is on the screen."""

    def run(self, after_move: Callable[[], None]) -> None:
        game = self._game
        self._console.print(
            f"{game.rules.TITLE}, {game.rules} rules. {label(game.first)} starts.", style="bold"
        )
        if self._people:
            self._console.print("Type 'help' or 'rules' at any prompt.", style="dim")
        self._print_new_log()
        while not game.over:
            game.bots_only = not self._people_in()
            seat = self._next_seat()
            if seat in self._bots:
                started = time.monotonic()
                game.play(self._bots[seat].choose(game.view(seat)), seat)
                after_move()
                self._print_new_log(started)
            else:
                self._hand_over(seat)
                self._ask(seat)
                after_move()
                self._print_new_log()
        self._finish()

    def _people_in(self) -> list[int]:
        return [seat for seat in self._game.still_in if seat not in self._bots]

    def _next_seat(self) -> int:
        """The waiting seat to serve next: bots first, then whoever has the keyboard, to save handing it over."""
        return min(self._game.waiting, key=lambda seat: (seat not in self._bots, seat != self._looking))

    def _print_new_log(self, paced_from: float | None = None) -> None:
        """Print the sentences of the log that the present viewer has not seen. With ``paced_from``, one per `BEAT`."""
        viewer = self._looking
        view = self._game.view(viewer)
        log = self._screens[viewer].log(view)
        is_watched = any(seat not in view.resigned for seat in self._people)
        for sentence in log[self._told[viewer] :]:
            if paced_from is not None and is_watched and sys.stdin.isatty():
                time.sleep(max(0, paced_from + BEAT - time.monotonic()))
                paced_from = time.monotonic()
            self._console.print(sentence)
        self._told[viewer] = len(log)

    def _hand_over(self, seat: int) -> None:
        if seat == self._looking:
            return
        name = self._screens[seat].name(seat)
        if self._looking != SPECTATOR:
            self._pause(f"{name} is next. Press Enter to hide your tiles.")
        self._wipe()
        self._looking = SPECTATOR
        self._pause(f"Pass the keyboard to {name}. Press Enter when nobody else is looking.")
        self._wipe()
        self._looking = seat
        self._print_new_log()

    def _pause(self, message: str) -> None:
        _drop_early_keys()
        self._console.print(message, style="bold")
        if words(self._read()) in (["quit"], ["q"]):
            raise QuitError

    def _wipe(self) -> None:
        """Clear the screen and its scrollback, so that the next player cannot scroll up to the last one's tiles."""
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            self._console.clear()
            self._console.file.write("\x1b[3J")
            self._console.file.flush()
        else:
            self._console.print("\n" * (self._console.height if sys.stdout.isatty() else 0))

    def hide_tiles(self) -> None:
        if len(self._people) > 1 and self._looking != SPECTATOR:
            self._wipe()

    def _read(self) -> str:
        try:
            text = input("> ")
        except EOFError:
            raise QuitError from None
        if not sys.stdin.isatty():
            print()
        return text[:200]

    def _ask(self, seat: int) -> None:
        screen, view = self._screens[seat], self._game.view(seat)
        self._show(screen, view)
        while True:
            self._console.print(screen.question(view), style="bold")
            text = self._read()
            command = " ".join(words(text))
            try:
                if command == "resign":
                    if self._confirm("Do you want to resign? You cannot take it back."):
                        self._game.resign(seat)
                        return
                elif command == "abort":
                    if self._confirm("Do you want to end the game with no result?"):
                        self._propose_abort(seat)
                        return
                elif screen.take_note(text, view):
                    self._show(screen, view)
                elif not self._run_command(command, screen, view):
                    self._game.play(screen.read_move(text, view), seat)
                    return
            except (NotationError, IllegalMoveError) as error:
                meant = nearest(text.strip().lower(), _COMMANDS)
                cause = f"did you mean '{meant}'?" if meant else str(error)
                self._console.print(f"Not played: {cause}", style="red")

    def _confirm(self, question: str) -> bool:
        _drop_early_keys()
        self._console.print(f"{question} (yes or no)", style="bold")
        answer = words(self._read())
        if answer in (["quit"], ["q"]):
            raise QuitError
        return answer in (["yes"], ["y"])

    def _propose_abort(self, seat: int) -> None:
        """Abort the game if the other people who are still in agree. Nobody's tiles show while they are asked."""
        screen, others = self._screens[seat], [other for other in self._people_in() if other != seat]
        if others:
            self._wipe()
            self._looking = SPECTATOR
            self._told[SPECTATOR] = len(screen.log(self._game.view(SPECTATOR)))  # it is old news
            self._console.print(f"{screen.name(seat)} wants to end the game with no result.")
        for other in others:
            if not self._confirm(f"{screen.name(other)}, do you agree?"):
                self._console.print("The game goes on.")
                return
        self._game.abort()

    def _run_command(self, command: str, screen: AnyScreen, view: AnyView) -> bool:
        """Carry out a typed command such as ``help``. Returns false if the text is not a command."""
        match command:
            case "help" | "h" | "?":
                table = Table.grid(padding=(0, 2))
                table.add_column(style="bold", no_wrap=True)
                for row in (*screen.help(), *_COMMANDS.items()):
                    table.add_row(*row)
                self._console.print(table)
            case "rules":
                self._console.print("\n\n".join(screen.rules(view)))
            case "hint" | "odds" | "why":
                self._console.print(screen.odds(view, why=command == "why"))
                if command == "hint":
                    self._console.print(_hint(view), style="bold")
            case "log":
                self._console.print("\n".join(screen.log(view)) or "Nothing has happened yet.")
            case "table":
                self._show(screen, view)
            case "quit" | "q" | "exit" | "save":
                raise QuitError
            case _:
                return False
        return True

    def _show(self, screen: AnyScreen, view: AnyView) -> None:
        self._console.print()
        self._console.print(screen.table(view, self._console.width))

    def _finish(self) -> None:
        game, screen = self._game, self._screens[self._looking]
        self._show(screen, final_view(game, self._looking))
        outcome = game.outcome
        assert outcome is not None
        cause = endings.cause(outcome, game.events, screen.name)
        if outcome.winner is None:
            result = f"{'No result' if outcome.reason == 'aborted' else 'A draw'}: {cause}."
        else:
            result = (
                "You win!" if self._people == [outcome.winner] else f"{screen.name(outcome.winner)} wins."
            )
            result += f" {cause}." if cause else ""
        self._console.print(result, style="bold green")
        if outcome.places and (game.players > 2 or outcome.winner is None):
            self._console.print(f"Places: {endings.places(outcome, screen.name)}.")
        if assistance := endings.assistance(outcome, screen.name):
            self._console.print(f"In this game {assistance}.")
