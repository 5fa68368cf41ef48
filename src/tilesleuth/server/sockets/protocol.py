"""What every socket says, whatever its path, and what a feature provides to have a socket of its own."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, NotRequired, Protocol, TypeAlias, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from tilesleuth.server.refusal import Refusal
from tilesleuth.server.wire import Incoming, Text

MAX_ID = 64


class Hello(Incoming):
    """The first message. The token comes in a message, since addresses end up in logs."""

    type: Literal["hello"]
    token: Text | None = None
    wants: list[Text] = Field([], max_length=16)
    """The types of broadcast that the client understands, such as ``emote``. It is sent no others."""


class Ping(Incoming):
    type: Literal["ping"]


class Command(Incoming):
    """A request for a change. Each kind has a ``type``, and gets an `Answer`."""

    id: Annotated[str, Field(min_length=1, max_length=MAX_ID)]
    """Of the client's choosing. A command that is sent again with the same id is carried out only once."""


class Pong(TypedDict):
    type: Literal["pong"]


class Answer(TypedDict):
    """The answer to a command. It follows the state that the command led to."""

    type: Literal["answer"]
    id: str | None
    """The command's, or null if none could be read."""
    ok: bool
    error: NotRequired[Refusal]


class Refused(TypedDict):
    """Why the socket is about to be closed."""

    type: Literal["refused"]
    error: Refusal


C_contra = TypeVar("C_contra", bound=Command, contravariant=True)


class Session(Protocol[C_contra]):
    """A feature's side of one open socket."""

    @property
    def topics(self) -> Collection[str]:
        """Whenever one of these is published, the client is sent a new `state`. It also gets their broadcasts."""

    def state(self) -> Mapping[str, object]:
        """The message that brings the client up to date. Each one that is asked for is sent.

        Raises `RefusalError` if the client may no longer have it, and the socket is then closed.
        """

    async def apply(self, command: C_contra) -> None:
        """Carry out a command, unless one with its id was carried out before, or raise `RefusalError`."""

    def close(self) -> None:
        """The client has gone."""


@dataclass(frozen=True)
class SocketRoute(Generic[C_contra]):
    name: str
    """Names the messages in the OpenAPI description: ``Table`` gives ``TableClientMessage``."""
    path: str
    """With parameters in braces, as for an HTTP route."""
    commands: Any
    """The union of the `Command` types that it takes, or ``None`` if it takes none."""
    states: Any
    """The type of what its sessions' ``state`` returns."""
    open: Callable[[Mapping[str, str], str | None], Awaitable[Session[C_contra]]]
    """Makes a session from the path's parameters and the hello's token, or raises `RefusalError`."""
    broadcasts: Any = None
    """The type of what is broadcast on its sessions' topics, if anything is."""

    @property
    def client_messages(self) -> Any:
        messages = Hello | Ping if self.commands is None else Hello | Ping | self.commands
        return Annotated[messages, Field(discriminator="type")]

    @property
    def server_messages(self) -> Any:
        messages = self.states | Answer | Pong | Refused
        return messages if self.broadcasts is None else messages | self.broadcasts


AnySocketRoute: TypeAlias = SocketRoute[Any]
