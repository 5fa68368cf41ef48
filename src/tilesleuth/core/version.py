"""Which release this is, and which commit of it, so that a result can say where it came from."""

import json
import subprocess
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

RELEASE = "0.2.0"


@cache
def full_version() -> str:
    """Such as ``0.2.0+g3d35dfd``, with ``.dirty`` after it for a clone that has been edited.

    The commit is known in a clone, and after an install from a git URL. Otherwise it is the release alone.
    """
    clone = Path(__file__).parents[3]
    with suppress(OSError, subprocess.SubprocessError):
        if (clone / ".git").exists() and (clone / "CITATION.cff").exists():
            command = [
                "git",
                "-C",
                str(clone),
                "describe",
                "--always",
                "--abbrev=7",
                "--exclude=*",
                "--dirty=.dirty",
            ]
            return f"{RELEASE}+g{subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()}"
    with suppress(metadata.PackageNotFoundError, KeyError):
        origin = json.loads(metadata.distribution("tilesleuth").read_text("direct_url.json") or "{}")
        return f"{RELEASE}+g{origin['vcs_info']['commit_id'][:7]}"
    return RELEASE
