"""The program that compiles kernels into the cache for a server: ``python -m ... MODULE FUNCTION``.

It calls the function, and ends early if its standard input closes, so that it never outlives the server.
"""

import os
import sys
from importlib import import_module

from tilesleuth.server.workers.children import in_thread, take_pipes

if __name__ == "__main__":
    from_server, _ = take_pipes()
    in_thread(from_server.read).add_done_callback(lambda _: os._exit(1))
    module, function = sys.argv[1:]
    try:
        getattr(import_module(module), function)()
    except BaseException:
        os._exit(1)  # The fault shows when the server calls the function.
    os._exit(0)  # The server is waiting, and Numba is slow to unload.
