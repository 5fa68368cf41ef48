"""Finding the part of a model's reply that is its answer."""

import re
import unicodedata

_COMMANDS = re.compile(r"\\[a-zA-Z]+|</?\w+>")
"""Those of LaTeX and HTML."""


def candidates(reply: str, marker: str) -> list[str]:
    """Where to look, the likeliest first: what follows the last ``Marker:``, or else the whole reply.

    A model may go on explaining after its answer, so the first line and the first sentence are tried before the rest.
    """
    text = _COMMANDS.sub(" ", unicodedata.normalize("NFKC", reply))
    *earlier, rest = re.split(rf"(?i){marker}[\s*_`\"'}}\])]*:", text)
    if not earlier:
        return [text]
    line = next((line for line in rest.splitlines() if re.search(r"[^\W_]", line)), "")
    return [line, re.split(r"[.;!](?:\s|$)|\s\(", line.strip())[0], rest]
