"""Child processes that never outlive the server. A child ends when its input closes, however the server has ended."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import BinaryIO, TypeVar

T = TypeVar("T")


if sys.platform == "win32":
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_GROUP = 0


def start_child(module: str, *arguments: str, is_quiet: bool = False) -> subprocess.Popen[bytes]:
    """Run a module as a program that finds the same modules as the server. Raises `OSError`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL if is_quiet else subprocess.PIPE,
        stderr=subprocess.DEVNULL if is_quiet else None,
        # Ctrl-C is for the server. Windows needs the flag for that, and the other systems a session.
        start_new_session=True,
        creationflags=_OWN_GROUP,
    )


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """In a child, move the pipes from and to the server out of reach of everything else.

    A stray ``print`` would garble the output, and on Windows a library can hang as it loads if a thread is waiting
    for the standard input.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in 0, 1:
        os.dup2(nowhere, standard)
    os.close(nowhere)
    return pipes


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not keep the process from ending."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
