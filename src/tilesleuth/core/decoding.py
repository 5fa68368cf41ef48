"""Turning a file's bytes into text, and noticing when they were not the text that they seem to be."""

import codecs
import re
import unicodedata
from collections.abc import Sequence

from tilesleuth.core.errors import NotationError, RecordError
from tilesleuth.core.faults import Fault

UNDECODED = "\udcff"
"""Stands for bytes that are not text. U+FFFD cannot, since a name may hold it. No encoding gives a lone surrogate."""

codecs.register_error("tilesleuth.mark", lambda error: (UNDECODED, getattr(error, "end", 0)))

_MARKS = [  # UTF-32 first, since its little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|\0{3}.ftyp(?:hei|mif1|avif)",
    re.DOTALL,
)
_DOCUMENT = re.compile(rb"%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf")
_LOST = re.compile("[\ufffd\udc80-\udcff]|\x1b[$][@B]")  # the escape starts text in ISO-2022-JP
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_CONSONANTS = re.compile("[бвгджзйклмнпрстфхцчшщ]+", re.IGNORECASE)
_CODE_PAGES = [f"cp{number}" for number in range(1250, 1259)]


def to_text(data: str | bytes) -> str:
    """The text of UTF-8, UTF-16 or UTF-32 bytes, with `UNDECODED` for what is none. Raises `RecordError`."""
    if isinstance(data, str):
        return data
    if not isinstance(data, bytes):
        raise RecordError(1, f"a record is text or bytes, not {type(data).__name__}")
    if _PICTURE.match(data):
        raise RecordError(1, Fault("picture"))
    if _DOCUMENT.match(data):
        raise RecordError(1, Fault("document"))
    return data.decode(_encoding(data), errors="tilesleuth.mark")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 8:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"


def check_decoded(text: str) -> None:
    """Raise `NotationError` if some characters were lost, here or by a program that read the file before."""
    if _LOST.search(text):
        raise NotationError(Fault("encoding"))


def check_not_garbled(texts: Sequence[str], in_older_file: bool = False) -> None:
    """Raise `NotationError` for the names, or other values, of a line whose East Asian bytes happen to be valid UTF-8.

    That is so when each character has a first byte from C2 to DF and a second from A1 to BF. It then reads as a
    character below U+0800, and the words that these make belong to no alphabet: 小强 in GBK gives a Cyrillic
    and a Latin letter. Where other lines show that the file is not UTF-8, a likely word is not believed either.
    """
    if not all(c.isascii() or (ord(c) < 0x800 and c.encode()[1] >= 0xA1) for c in "".join(texts)):
        return
    for text in texts:
        words = re.findall(r"[A-Za-z\x80-\u07ff]+", text)
        for word in words:
            if re.search("[A-Za-z]", word):
                is_likely = not _CYRILLIC.search(word)  # as in 小A, a common way to name someone
            else:
                is_likely = not in_older_file and _could_be_a_word(word, is_alone=len(words) == 1)
            if not is_likely:
                raise NotationError(Fault("garbled", word=word))


def _could_be_a_word(word: str, is_alone: bool) -> bool:
    """Whether characters with no ASCII letter among them are a likely word, an initial, or a sign between words."""
    usual = any(word.encode(page, "ignore").decode(page) == word for page in _CODE_PAGES)
    if len(word) == 1:
        return usual and (not is_alone or word.isupper() or "α" <= word <= "ω")
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in word}
    if len(scripts) > 1 or scripts == {"LATIN"} or not word.isalpha() or _CONSONANTS.fullmatch(word):
        return False
    if word[1:] == word[1:].lower():
        return usual or len(word) > 2
    return usual and word.isupper()
