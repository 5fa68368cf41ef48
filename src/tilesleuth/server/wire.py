"""What the JSON of every feature has in common.

What a client sends is a pydantic model, which checks it. What the server sends is a TypedDict, which mypy checks.
Both go into the OpenAPI description, from which the pages' types are generated.
"""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Header, Path
from pydantic import BaseModel, ConfigDict, Field

from tilesleuth.core.text import printable

Text = Annotated[str, Field(max_length=200)]
Authorization = Annotated[str | None, Header()]
"""``Bearer TOKEN``, as a route's parameter."""
PublicId = Annotated[str, Path(pattern="^[0-9a-z]{1,16}$")]


class Incoming(BaseModel):
    """A request's body or a socket message. Unknown fields and values of the wrong type are refused."""

    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


def describe_problem(where: Sequence[int | str], what: str) -> str:
    """Word one of pydantic's complaints for a refusal, short and free of control characters."""
    return printable(f"{'.'.join(map(str, where)) or 'message'}: {what}"[:300])


def attachment(name: str) -> dict[str, str]:
    """The header that has a browser save an answer as a file. The name must hold no user's text."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}
