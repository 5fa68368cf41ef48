"""The program that compiles kernels into the cache for a server: ``python -m ... MODULE FUNCTION``.

It calls the function, and ends early if its standard input closes, so that it never outlives the server.
"""

import os
import sys
import threading
from importlib import import_module


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    module, function = sys.argv[1:]
    getattr(import_module(module), function)()
    os._exit(0)  # The server is waiting, and Numba is slow to unload.
