"""The keys of a header, and the two halves of a line that has one."""

import re
from collections.abc import Mapping

from tilesleuth.core.errors import RulesError
from tilesleuth.core.kind import AnyKind, find_kind
from tilesleuth.core.lines import Line, without_comment

SETTINGS = ("format", "game", "players", "rules", "first", "seat", "names")
OCCASION = ("date", "event")
"""The keys whose values are free text. A title may start with them too."""
KEYS = SETTINGS + OCCASION

COLON = re.compile("[:：﹕︓]")


def key_of(line: Line) -> str | None:
    if ":" not in line.plain:
        return None
    key, colon, _ = line.item.partition(":")
    return key.strip() if colon else None


def value_of(line: Line) -> str:
    """The text after a header line's colon, as typed and without a comment. A JSON array keeps any ``#``."""
    value = COLON.split(line.raw, maxsplit=line.marker.count(":") + 1)[-1].strip()
    if not (key_of(line) == "names" and value.startswith("[")):
        value = without_comment(value).strip()
    if line.marker.endswith("**"):  # bold type in Markdown
        value = value.removeprefix("**").removesuffix("**").strip()
    return value


def opens_header(line: Line, kinds: Mapping[str, AnyKind]) -> bool:
    """Whether a line is surely of the header, and not a title such as ``Game: Friday night`` or ``Date: 1 May``."""
    if key_of(line) != "game":
        return key_of(line) in SETTINGS
    try:
        find_kind(line.item.partition(":")[2], kinds)
    except RulesError:
        return False
    return True
