"""Bots that run in a process of their own, and speak the bot protocol."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tilesleuth.core import command_lines
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable, quote
from tilesleuth.core.view import AnyView

MAX_REPLY = 65_536
MOST_COUNTS = 20
START_UP = 10.0
"""Extra seconds that a process gets for its first move."""
LOADING = 120.0
"""Seconds for a Python bot to be imported and made."""


_running: "set[OutsideBot]" = set()


class ForfeitError(Exception):
    """A bot has failed to make a move. The message is the cause."""


class EndedError(ForfeitError):
    """Its process has ended, or could not be started."""


def command_for(name: str, seed: int = 0) -> list[str] | None:
    """How to start an outside bot. ``None`` for a built-in level. No shell is involved."""
    how, _, rest = name.partition(":")
    if how == "py":
        if not re.fullmatch(r"\w+(\.\w+)*(:\w+(\.\w+)*)?", rest):
            raise TilesleuthError(f"a Python bot is named like py:package.module:Class, not {quote(name)}")
        return [sys.executable, "-m", "tilesleuth.arena.host", rest, str(seed)]
    if how != "cmd":
        return None
    try:
        words = command_lines.split(rest)
    except ValueError as error:
        raise TilesleuthError(f"cannot read the command {quote(rest)}: {error}") from None
    if not words or not shutil.which(words[0]):
        raise TilesleuthError(f"cannot find the program of {quote(name)}")
    return words


def check_class(name: str, show_output: bool) -> None:
    """Refuse a Python bot that cannot even be made, before any game is lost over it."""
    bot = OutsideBot(name, show_output=show_output)
    try:
        bot.load()
    except ForfeitError as error:
        raise TilesleuthError(f"cannot load {name}: {str(error).removeprefix('it crashed: ')}") from None
    finally:
        bot.close()


def check_command(name: str, view: AnyView, timeout: float, show_output: bool) -> None:
    """Refuse a program that ends even when it is asked nothing. Whatever else it does is judged in games."""

    def ending(act: Callable[[OutsideBot], object]) -> EndedError | None:
        with contextlib.closing(OutsideBot(name, timeout=timeout, show_output=show_output)) as bot:
            try:
                act(bot)
            except ForfeitError as error:
                return error if isinstance(error, EndedError) else None
        return None

    # A trial request shows how long it must be watched, and spares a sound bot any wait.
    start = time.monotonic()
    if ending(lambda bot: bot.choose(view)):
        seconds = 2 * (time.monotonic() - start) + 1
        if error := ending(lambda bot: bot.watch(seconds)):
            raise TilesleuthError(f"{printable(name)} does not start: {error}")


def source_files(name: str) -> list[Path]:
    """The files that a bot's name refers to, relative to the current folder: a module, or words of a command."""
    how, _, rest = name.partition(":")
    words = [rest.partition(":")[0].replace(".", "/") + ".py"] if how == "py" else command_for(name) or []
    return [Path(word) for word in words if os.path.isfile(word)]  # noqa: PTH113 (a word may be too long for a path)


def end_all() -> None:
    """End the processes of all outside bots. A worker calls this before it exits."""
    for bot in list(_running):
        bot.close()


def _last_line(output: bytes) -> str:
    return printable(output.decode(errors="replace").strip().rpartition("\n")[2][:200])


class OutsideBot:
    def __init__(self, name: str, seed: int = 0, timeout: float = 0, show_output: bool = False) -> None:
        self._command, self._is_class = command_for(name, seed) or [], name.startswith("py:")
        self._timeout, self._show_output = timeout, show_output
        self._process: subprocess.Popen[bytes] | None = None
        self._complaints = b""
        self.is_warm = False
        """Whether its process has made a move, and so has done with starting up."""
        self._counts: Counter[str] = Counter()

    def take_counts(self) -> dict[str, int]:
        """The sums of the ``counts`` in its replies since the last call."""
        counts, self._counts = self._counts, Counter()
        return dict(counts)

    def _add_counts(self, counts: object) -> None:
        for name, count in counts.items() if isinstance(counts, dict) else ():
            if type(count) is int and (name[:40] in self._counts or len(self._counts) < MOST_COUNTS):
                self._counts[name[:40]] += count

    def load(self) -> None:
        """Start a Python bot, and wait until its class has been imported and made."""
        self._exchange(b"{}\n", LOADING)  # a class that has loaded answers this with an error line

    def watch(self, seconds: float) -> None:
        """Start it and ask nothing. Raises `EndedError` if it ends within the time, and `ForfeitError` if it waits."""
        self._exchange(b"", seconds)

    def choose(self, view: AnyView) -> str:
        """Ask the bot for a move, and return its text unchecked.

        Raises `ForfeitError` if no move comes. Call `close` after that, and the next request starts the bot again.
        """
        if self._is_class and not self._process:
            self.load()
        seconds, self.is_warm = self._timeout + (0 if self.is_warm else START_UP), True
        request = {
            "seat": label(view.seat),
            "record": view.record(),
            "legal": list(map(str, view.legal_moves)),
        }
        line, _, surplus = self._exchange(json.dumps(request).encode() + b"\n", seconds).partition(b"\n")
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            raise ForfeitError(
                f"its reply is not JSON: {quote(line.decode(errors='replace').strip())}"
            ) from None
        if surplus.strip():
            raise ForfeitError("it flooded its output, with more than one line for a request")
        if isinstance(reply, dict) and isinstance(move := reply.get("move"), str):
            self._add_counts(reply.get("counts"))
            return move
        if isinstance(reply, dict) and "error" in reply:
            raise ForfeitError(f"it failed: {printable(str(reply['error'])[:200])}")
        raise ForfeitError(f"its reply has no move: {quote(line.decode(errors='replace').strip())}")

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process, replies = self._process or self._start(), list[bytes]()

        def talk() -> None:  # on a thread, since the writing can block as well as the reading
            assert process.stdin
            assert process.stdout
            with contextlib.suppress(OSError, ValueError):
                process.stdin.write(request)
                process.stdin.flush()
            with contextlib.suppress(OSError, ValueError):
                reply = b""
                while (
                    b"\n" not in reply
                    and len(reply) <= MAX_REPLY
                    and (chunk := os.read(process.stdout.fileno(), 4096))
                ):
                    reply += chunk
                replies.append(reply)

        (thread := threading.Thread(target=talk, daemon=True)).start()
        thread.join(seconds)
        if thread.is_alive():
            advice = "" if self._is_class else " (is each line flushed?)"
            raise ForfeitError(f"it timed out, with no reply in {seconds:g} seconds{advice}")
        if not any(replies):
            self._listener.join(1)
            raise EndedError(f"it crashed: {_last_line(self._complaints) or 'its output ended'}")
        if len(replies[0].partition(b"\n")[0]) > MAX_REPLY:
            raise ForfeitError(f"it flooded its output, with a line of over {MAX_REPLY:,} bytes")
        return replies[0]

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self._command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
                env={"PYTHONHASHSEED": "0", **os.environ},
            )
        except OSError as error:
            raise EndedError(f"it could not be started: {error.strerror}") from None

        def listen() -> None:
            assert process.stderr
            with process.stderr:
                while chunk := os.read(process.stderr.fileno(), 65_536):
                    self._complaints = (self._complaints + chunk)[-2000:]
                    if self._show_output:
                        print(chunk.decode(errors="replace"), end="", file=sys.stderr, flush=True)

        _running.add(self)
        self._process, self._complaints = process, b""
        self._listener = threading.Thread(target=listen, daemon=True)
        self._listener.start()
        return process

    def close(self) -> None:
        """End the process, and any that it started."""
        if process := self._process:
            self._process, self.is_warm = None, False
            _running.discard(self)
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()
            self._listener.join(1)
