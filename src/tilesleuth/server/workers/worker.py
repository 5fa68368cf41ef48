"""The program of a worker process: ``python -m ... MODULE...``.

It imports the modules, and then calls the functions that the server sends, one at a time. It ends as soon as its
standard input closes, even in the middle of one.
"""

import os
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from queue import SimpleQueue

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.patience import on_compile
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers import progress
from tilesleuth.server.workers.children import in_thread, take_pipes
from tilesleuth.server.workers.messages import (
    Compiling,
    Failed,
    Progress,
    Refused,
    Returned,
    decode,
    encode,
    receive,
    send,
)


def _outcome(request: bytes) -> bytes:
    try:
        work: Callable[[], object] = decode(request)
        try:
            return encode(Returned(work()))
        except (TilesleuthError, RefusalError) as error:
            return encode(Refused(error))
    except Exception as error:
        return encode(Failed("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__))


def main(modules: list[str]) -> None:
    from_server, to_server = take_pipes()
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        while True:
            requests.put(receive(from_server))

    def reply(message: bytes) -> None:
        try:
            send(to_server, message)
        except OSError:
            os._exit(0)

    in_thread(listen).add_done_callback(lambda _: os._exit(0))
    for module in modules:
        import_module(module)
    progress.listener.set(lambda done: reply(encode(Progress(done))))
    with on_compile(lambda: reply(encode(Compiling()))):
        while True:
            reply(_outcome(requests.get()))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # A normal exit would stumble over the thread that listens.
