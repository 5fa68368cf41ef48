"""Keeping a terminal game on disk."""

import os
import tempfile
import time
from itertools import count
from pathlib import Path

from platformdirs import user_data_path


def write(path: Path, text: str) -> None:
    """Replace a file's text atomically, so that an interruption leaves the earlier save whole."""
    if path.exists() and not path.is_file():
        path.write_text(text, encoding="utf-8")
        return
    path = path.resolve()
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".tilesleuth-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_somewhere(wanted: Path | None, game: str, text: str) -> Path | None:
    """Save to ``wanted``, else under a new name in the current folder, else in the user's data folder.

    Returns the path that was written, or ``None`` if all three failed.
    """
    for folder in None, Path(), user_data_path("tilesleuth", appauthor=False):
        try:
            if folder is not None:
                folder.mkdir(parents=True, exist_ok=True)
            if path := wanted if folder is None else _new_file(folder, game):
                write(path, text)
                return path
        except OSError:
            continue
    return None


def _new_file(folder: Path, game: str) -> Path:
    stem = time.strftime(f"{game}-%Y%m%d-%H%M%S")
    for attempt in count(1):
        path = folder / (f"{stem}.tiles" if attempt == 1 else f"{stem}-{attempt}.tiles")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path
