"""``tilesleuth serve`` and its compiling child, as real processes, with one tiny kernel in place of the bots'."""

import os
import signal
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.server.harness import PATIENCE, eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these tests send POSIX signals")

TINY = """
import os, pathlib, sys
from filelock import FileLock
from tilesleuth.core.compiled import kernel

ROLE = "child" if sys.argv[0].endswith("compiler.py") else "server"
ALIVE = FileLock(f"{ROLE}.alive", thread_local=False)
if ROLE == "child":
    ALIVE.acquire()
    pathlib.Path("draft").write_text(str(os.getpid()))
    os.replace("draft", "child.pid")

@kernel
def tiny():
    return 7

def load():
    tiny()
    with open("loads", "a") as file:
        print(ROLE, "loaded" if tiny.stats.cache_hits else "compiled", file=file)
"""
SERVE = """
import os, tiny
from tilesleuth.cli.main import main
from tilesleuth.server.workers import pool, warming
warming.built_in_needs = lambda: {("davinci", "odds"): [tiny.load]}
if not os.environ["HAS_WORKERS"]:
    pool.WorkerPool.start = lambda _: None
main()
"""


class Install:
    def __init__(self, folder):
        self.folder, self.servers = folder, []
        (folder / "tiny.py").write_text(TINY)
        self.env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        self.env |= {"HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "home" / "cache")}

    def serve(self, has_workers=False):
        options = ["--no-browser", "--port", "0", "--database", f"games{len(self.servers)}.sqlite3"]
        server = subprocess.Popen(
            [sys.executable, "-B", "-c", SERVE, "serve", *options],
            cwd=self.folder,
            env=self.env | {"HAS_WORKERS": "yes" if has_workers else ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.servers.append(server)
        return server

    def endless_compile(self):
        """While this lock is held, the kernel's compile does not end."""
        return FileLock(self.folder / "__pycache__" / "tiny.tiny.lock")

    def child(self):
        eventually((self.folder / "child.pid").exists)
        return int((self.folder / "child.pid").read_text())

    def loads(self, servers=1):
        """Who got the kernel, and how, once so many servers have it."""
        file = self.folder / "loads"
        eventually(lambda: file.exists() and file.read_text().count("server") == servers)
        return file.read_text().splitlines()


@pytest.fixture
def install(tmp_path):
    yield (install := Install(tmp_path))
    for server in install.servers:
        server.kill()
        server.communicate()


def stop(server, number=signal.SIGTERM):
    """Signal its process group, as a terminal does. Returns its status and its log."""
    os.killpg(server.pid, number)
    errors = server.communicate(timeout=PATIENCE)[1]
    return server.returncode, errors


@pytest.mark.slow
def test_two_servers_compile_once_in_a_child_and_a_later_one_starts_none(install):
    servers = [install.serve(), install.serve()]
    loads = install.loads(2)
    assert [line for line in loads if "compiled" in line] == ["child compiled"]
    assert [stop(server) for server in servers] == [(0, "")] * 2
    install.serve()
    assert install.loads(3) == [*loads, "server loaded"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_a_stop_during_the_compile_is_clean_and_leaves_no_child(install, name, status):
    with install.endless_compile():
        server = install.serve(has_workers=True)  # They share its log, which ends only when they have.
        install.child()
        assert stop(server, signal.Signals[name]) == (status, "")
        with FileLock(install.folder / "child.alive", timeout=PATIENCE):
            assert not (install.folder / "loads").exists()


@pytest.mark.slow
def test_if_the_child_dies_the_server_compiles_by_itself(install):
    with install.endless_compile():
        install.serve()
        os.kill(install.child(), signal.SIGKILL)
    assert install.loads() == ["server compiled"]


@pytest.mark.slow
def test_a_stop_does_not_wait_for_the_server_s_own_compile(install):
    with install.endless_compile():
        server = install.serve()
        os.kill(install.child(), signal.SIGKILL)
        assert "compiles by itself" in server.stderr.readline()
        assert stop(server) == (0, "")


def test_without_a_folder_for_the_cache_no_child_compiles_in_vain(install):
    for folder in "__pycache__", "home":
        (install.folder / folder).touch()  # a file in the folder's place stops even root
    install.serve()
    assert install.loads() == ["server compiled"]
