"""The code for Windows, with stand-ins for what only Windows has."""

import asyncio
import mimetypes
import os
import random
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tilesleuth.arena import workers
from tilesleuth.arena.outside import command_for
from tilesleuth.cli import keyboard, play
from tilesleuth.core import command_lines
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.games import GAMES
from tilesleuth.server import run
from tilesleuth.server.windows_loop import accept_next


@pytest.fixture
def windows_quoting(monkeypatch):
    monkeypatch.setattr(command_lines, "WINDOWS", True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r'"C:\Program Files\node.exe" bots\mine.js', [r"C:\Program Files\node.exe", r"bots\mine.js"]),
        (r"'C:\My Bots\bot.exe'  --fast", [r"C:\My Bots\bot.exe", "--fast"]),
        (r'bot --model="my nets\a.npz" ""', ["bot", r"--model=my nets\a.npz", ""]),
        (r"C:\Users\O'Neil\bot.exe \\host\share #1", [r"C:\Users\O'Neil\bot.exe", r"\\host\share", "#1"]),
        (r'''python -c "print('a', \"b\")"''', ["python", "-c", """print('a', "b")"""]),
    ],
)
def test_commands_lose_their_quotes_and_keep_their_backslashes(windows_quoting, line, words):
    assert command_lines.split(line) == words


def test_splitting_undoes_pythons_own_quoting_for_windows(windows_quoting):
    dice = random.Random(1)
    for _ in range(2000):
        words = ["".join(dice.choices('a \\"', k=dice.randrange(6))) for _ in range(3)]
        assert command_lines.split(subprocess.list2cmdline(words)) == words


def test_a_bot_is_found_at_a_quoted_path(windows_quoting, tmp_path):
    (program := tmp_path / "my bot.exe").touch(0o700)
    assert command_for(f'cmd:"{program}" nets\\a') == [str(program), "nets\\a"]
    with pytest.raises(TilesleuthError, match="No closing quotation"):
        command_for(f'cmd:"{program}')


@pytest.mark.parametrize(
    ("path", "shown"),
    [(r"C:\games\a.tiles",) * 2, (r"my games\a.tiles", r'"my games\a.tiles"'), ("a&b.tiles", '"a&b.tiles"')],
)
def test_the_resume_hint_has_no_single_quotes(windows_quoting, capsys, path, shown):
    play._report(Path(path), None, GAMES["davinci"], False, "")
    assert capsys.readouterr().out.endswith(f" play davinci --resume {shown}\n")


def test_the_resume_hint_does_not_rely_on_a_path_that_uv_has_set(monkeypatch):
    monkeypatch.setattr(play.shutil, "which", lambda name: name)
    monkeypatch.setattr(sys, "argv", ["/clone/.venv/bin/tilesleuth"])
    monkeypatch.setattr(os, "environ", {})
    assert play._program() == ["tilesleuth"]
    monkeypatch.setattr(os, "environ", {"UV": "uv"})
    assert play._program() == ["/clone/.venv/bin/tilesleuth"]


def test_early_keys_are_discarded(monkeypatch):
    keys = list("\r\ry\r")
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(kbhit=lambda: bool(keys), getwch=keys.pop))
    monkeypatch.setattr(keyboard, "sys", Mock(platform="win32"))
    monkeypatch.setattr(keyboard, "BEAT", 0)
    keyboard._drop_early_keys()
    assert keys == []


@pytest.mark.parametrize(
    ("platform", "wanted", "started"),
    [("win32", None, 61), ("win32", 62, 61), ("win32", 8, 8), ("linux", None, 128)],
)
def test_a_pool_is_no_larger_than_the_system_allows(monkeypatch, platform, wanted, started):
    monkeypatch.setattr(workers, "sys", Mock(platform=platform))
    monkeypatch.setattr(workers, "cores", lambda: 128)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool := Mock())
    with workers.local_workers(wanted):
        assert pool.call_args.args[0] == started


def sends_at_once(connection):
    return bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))


def test_connections_send_at_once_without_uvloop():
    with run.listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert sends_at_once(connection)


def test_failed_accepts_leave_the_listener_open():
    """Runs asyncio's own accepting code for Windows, which closes the listener at the first error that it sees."""
    failures = [OSError(22, "The specified network name is no longer available"), ConnectionResetError()]

    async def accept(listener):
        if failures:
            raise failures.pop()
        return await asyncio.get_running_loop().sock_accept(listener)

    async def serve(listener):
        outcome = asyncio.get_running_loop().create_future()
        loop = Mock(
            _debug=False,
            _accept_futures={},
            is_closed=outcome.done,
            call_soon=asyncio.get_running_loop().call_soon,
            call_exception_handler=lambda context: outcome.set_exception(context["exception"]),
            _make_socket_transport=lambda connection, *_, **__: outcome.set_result(connection),
        )
        loop._proactor.accept = lambda listener: asyncio.create_task(accept_next(accept, listener))
        BaseProactorEventLoop._start_serving(loop, asyncio.Protocol, listener)
        return await asyncio.wait_for(outcome, 60)

    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.setblocking(False)
        with asyncio.run(serve(listener)) as connection:
            assert sends_at_once(connection)
        assert not failures
        assert listener.fileno() != -1


def test_accepting_ends_once_the_listener_is_closed():
    async def accept(listener):
        return listener.accept()

    (listener := socket.socket()).close()
    with pytest.raises(OSError, match=r"descriptor|socket"):
        asyncio.run(asyncio.wait_for(accept_next(accept, listener), 60))


def test_a_wrong_registry_mislabels_no_file(serve, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    http = serve().http
    for path, kind in (
        ("/", "text/html"),
        ("/static/styles/frame.css", "text/css"),
        ("/static/icon.svg", "image/svg+xml"),
    ):
        assert http.get(path).headers["content-type"].startswith(kind)
