"""A PostgreSQL server of the tests' own, on a loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
"""PostgreSQL refuses to run so."""


def find_programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent  # a link on the PATH may come without the other programs


class Postgres:
    def __init__(self):
        self.folder, self._numbers = tempfile.mkdtemp(), itertools.count()
        if AS_ROOT:
            shutil.chown(self.folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://tester@127.0.0.1:{self.port}"
        self._run(
            "initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder, *arguments]
        subprocess.run(command, check=True, capture_output=True, cwd="/", user="nobody" if AS_ROOT else None)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += " -c fsync=off"  # The machine never crashes, and a recovery would first sync every test's database.
        self._run("pg_ctl", "start", "--wait", "-l", f"{self.folder}/log", "-o", options)

    def crash(self):
        """As after a power cut, the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self, options=""):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{self.url}/{name}"

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)
