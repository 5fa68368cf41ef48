"""Servers in processes of their own."""

import subprocess
import sys
from typing import IO, Self

UNLIMITED = "--message-rate", "1e6", "--table-rate", "1e6", "--player-rate", "1e6"
"""All of a load comes from one address, and faster than people play."""


class ServerProcess:
    """``tilesleuth serve``, which keeps its port when it is started again."""

    def __init__(self, database: object, *options: str, log: IO[str] | None = None) -> None:
        self._command = [
            sys.executable,
            "-m",
            "tilesleuth",
            "serve",
            "--no-browser",
            "--database",
            str(database),
        ]
        self._command += options
        self._log, self.port = log, "0"
        self.start()

    def start(self) -> None:
        command = [*self._command, "--port", self.port]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log, text=True)
        if not (greeting := self.process.stdout.readline()):
            raise RuntimeError(f"the server ended with status {self.process.wait()}")
        self.url = greeting.split()[-1]
        self.port = self.url.rpartition(":")[2]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
