"""Reading the files that the first release wrote."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.server.harness import sql

FOLDER = Path(__file__).parent / "9cae45b"


def rows(name):
    data = (FOLDER / name).read_bytes()
    return [
        json.loads(line) for line in (gzip.decompress(data) if name.endswith(".gz") else data).splitlines()
    ]


def restore(database):
    """Fill an empty database as the release left one, and give what the release said of each table."""
    engine = "postgresql" if "://" in database else "sqlite"
    dump = (FOLDER / f"{engine}.sql").read_text(encoding="utf-8")
    if engine == "postgresql":
        sql(database, dump)
    else:
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(dump)
    return rows(f"{engine}_tables.jsonl.gz")


def released_part(found, released):
    """``found`` without the fields that were added since the release, at any depth."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {name: released_part(found[name], released[name]) for name in released if name in found}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return list(map(released_part, found, released))
    return found
