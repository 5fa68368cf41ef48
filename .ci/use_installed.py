"""Uses an installed tilesleuth, with no extra, as a host and a player would. .ci/installed runs it."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import tilesleuth

CHECKOUT = Path(__file__).parent.parent
INSTALLED = Path(tilesleuth.__file__).parent
PROGRAM = Path(sys.executable).with_name("tilesleuth")
FILLED_IN = ("index.html", "service-worker.js")


def get(url: str) -> bytes:
    with urlopen(url, timeout=60) as response:
        return response.read()


assert CHECKOUT not in INSTALLED.parents
source = CHECKOUT / "src" / "tilesleuth"
files = [file.relative_to(source) for file in source.rglob("*.*") if "__pycache__" not in file.parts]
assert [file for file in files if not (INSTALLED / file).exists()] == []

with closing(sqlite3.connect("games.sqlite3")) as database:
    database.executescript((CHECKOUT / "tests" / "server" / "version_1.sql").read_text(encoding="utf-8"))
command = [PROGRAM, "serve", "--no-browser", "--port", "0", "--pace", "0", "--database", "games.sqlite3"]
command += ["--keep-empty", "1e6"]  # The waiting table was stored long ago.
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = server.stdout.readline().split()[-1]
        for path in re.findall(r'(?:href|src)="(/[^"]+)"', get(url).decode()):
            assert get(url + path)
        for icon in json.loads(get(f"{url}/manifest.webmanifest"))["icons"]:
            assert get(url + icon["src"]).startswith(b"\x89PNG")
        assert b"js/main.js" in get(f"{url}/service-worker.js")
        for file in (file for file in files if file.parts[0] == "web" and file.name not in FILLED_IN):
            assert get(f"{url}/static/{'/'.join(file.parts[1:])}") == (source / file).read_bytes()
        assert json.loads(get(f"{url}/api/tables/WAITIN"))["seats"][0]["name"] == "민수"
        assert tilesleuth.read_record(get(f"{url}/api/tables/FINISH/games/1/record")).over
        subprocess.run(
            [sys.executable, CHECKOUT / "examples" / "take_a_seat.py", url], check=True, timeout=600
        )
    finally:
        server.terminate()
assert server.returncode == 0
print(f"The installed tilesleuth has all {len(files)} files, serves them, migrates a database and plays.")
