"""Work for the tests of the worker pool. Workers import this module, so it imports little."""

import os
import time

from tilesleuth.core.patience import expect_compile


def hold(folder, name, is_spinning=False):
    """Write this process's id to the file ``name``, and go on until the file ``name.go`` appears."""
    (draft := folder / f"{name}.draft").write_text(str(os.getpid()))
    draft.replace(folder / name)
    while not (folder / f"{name}.go").exists():
        if not is_spinning:
            time.sleep(0.005)
    return os.getpid()


def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    return os.getpid()


def compile_for(seconds):
    expect_compile(can_be_kept=True)
    return spin(seconds)


def load_slowly():
    spin(0.3)
    os.environ["LOADED"] = "yes"


def hoard(megabytes):
    held = b"x" * megabytes * 1_000_000
    time.sleep(1000)
    return held


def fail(error):
    print("stray output", flush=True)
    raise error
