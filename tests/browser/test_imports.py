"""Pages share code through `board/`, `parts/` and `games/`, and never by importing each other."""

import re

from tilesleuth.server.pages import WEB

SCRIPTS = (WEB / "js").resolve()
PAGES = SCRIPTS / "pages"
IMPORT = re.compile(r'\b(?:from |import |import\()"(\.[^"]+)"')


def page_of(file):
    """The file or folder directly under `pages/` that holds a script, if any does."""
    return file.relative_to(PAGES).parts[0] if file.is_relative_to(PAGES) else None


def test_only_main_imports_a_page():
    importers = {
        file.relative_to(SCRIPTS).as_posix()
        for file in [*SCRIPTS.rglob("*.js"), *SCRIPTS.rglob("*.ts")]
        for target in IMPORT.findall(file.read_text(encoding="utf-8"))
        if page_of((file.parent / target).resolve()) not in (None, page_of(file))
    }
    assert importers == {"main.js"}
