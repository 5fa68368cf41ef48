"""The files of the pages, read into memory as one version.

A page asks for its files under ``/static/VERSION/``, and the version is a digest of them all. So no cache can hand a
page a file of another version, whatever the files' dates and sizes are. They are read once, at the start, so that
the pages also match the running server while a new release is being installed beside it.
"""

import gzip
import hashlib
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tilesleuth import __version__

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
"""The kinds of file that browsers use. The system's own table is not asked, since some Windows registries are wrong."""

_IN_EVERY_LANGUAGE = re.compile(r"<!-- in every language: ([\w.]+) -->")


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str
    etag: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Site:
    """What is in a folder of pages. ``addresses`` is a regular expression for the paths at which there is a page."""

    def __init__(self, folder: Path, addresses: str) -> None:
        self._addresses = addresses
        paths = filter(Path.is_file, folder.rglob("*"))
        sources = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        digests = {name: _digest(content) for name, content in sorted(sources.items())}
        version = _digest(json.dumps([__version__, self._addresses, digests]).encode())
        used = [name for name in digests if Path(name).suffix in MEDIA_TYPES]
        filled = {
            "index.html": self._index(sources, version),
            "service-worker.js": f"const RELEASE = {json.dumps({'version': version, 'files': used})};\n".encode()
            + sources["service-worker.js"],
        }
        self.version = version
        self.files = {
            name: File(content, MEDIA_TYPES.get(Path(name).suffix, "text/plain"), f'"{_digest(content)}"')
            for name, content in {**sources, **filled}.items()
        }

    def _index(self, sources: Mapping[str, bytes], version: str) -> bytes:
        """``index.html``, with its blanks filled and its links pointing at this version's files."""
        catalogues = {
            Path(name).stem: json.loads(content)
            for name, content in sorted(sources.items())
            if name.startswith("locales/") and name.endswith(".json")
        }

        def in_every_language(blank: re.Match[str]) -> str:
            return "".join(
                f'<span lang="{language}">{html.escape(texts[blank[1]])}</span>'
                for language, texts in catalogues.items()
            )

        page = sources["index.html"].decode().replace('"/static/', f'"/static/{version}/')
        page = page.replace("{version}", version).replace("{addresses}", html.escape(self._addresses))
        return _IN_EVERY_LANGUAGE.sub(in_every_language, page).encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
