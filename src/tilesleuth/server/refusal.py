"""The ways in which the server says no."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilesleuth.core.errors import TilesleuthError

STATUS = {
    "malformed": 422,
    "too_large": 413,
    "too_fast": 429,
    "too_many_tables": 503,
    "too_many_watchers": 503,
    "storage": 503,
    "no_route": 404,
    "no_table": 404,
    "no_game": 404,
    "bad_token": 403,
    "not_seated": 403,
    "not_host": 403,
    "no_coach": 403,
    "busy": 503,
    "record": 422,
    "not_over": 403,
    "full": 409,
    "started": 409,
    "too_few": 409,
    "too_long": 409,
    "stale": 409,
    "illegal": 409,
    "rules": 422,
}
"""Each refusal's code, which pages translate, with its HTTP status."""


class RefusalError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.status = STATUS[code]

    def json(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self)}


@contextmanager
def refused_as(code: str) -> Iterator[None]:
    try:
        yield
    except TilesleuthError as error:
        raise RefusalError(code, str(error)) from None
