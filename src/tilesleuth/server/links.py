"""Links to this server that are meant for another device, and their QR codes."""

import io

import segno
from fastapi import Request, Response
from typing_extensions import TypedDict

from tilesleuth.server.addresses import is_loopback
from tilesleuth.server.settings import Settings

LONGEST_SITE = 480
"""A request can name any host, and a QR code holds only so much."""


class Invitation(TypedDict):
    link: str
    local_only: bool
    """Whether the link works only on the server's own machine."""


class SvgResponse(Response):
    media_type = "image/svg+xml"


def invitation_to(path: str, request: Request, settings: Settings) -> Invitation:
    """The link to a page, by the best address that is known for this server."""
    from_this_machine = is_loopback(request.url.hostname or "")
    better = settings.public_url or (settings.network_url if from_this_machine else None)
    site = better or str(request.base_url).rstrip("/")
    return {"link": site[:LONGEST_SITE] + path, "local_only": from_this_machine and not better}


def qr_picture(link: str) -> SvgResponse:
    picture = io.BytesIO()
    segno.make(link, micro=False).save(picture, "svg", light="#fff", omitsize=True)
    return SvgResponse(picture.getvalue())


def qr_rows(link: str) -> list[str]:
    """A QR code without a margin, in which 1 is dark and 0 is light. It suits a secret link, as it has no address."""
    return ["".join(map(str, row)) for row in segno.make(link, micro=False).matrix]
