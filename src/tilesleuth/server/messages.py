"""What clients may send."""

import unicodedata
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from tilesleuth.core.text import printable
from tilesleuth.server.settings import MAX_NAME


def _plain_name(name: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name):
        raise ValueError("a name cannot hold control characters")
    return name.strip()


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_plain_name)]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
Clock = Annotated[int, Field(ge=1, le=3600)]
Text = Annotated[str, Field(max_length=200)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(Message):
    game: Text
    name: Name = ""
    rules: Text = "standard"
    clock: Clock | None = Field(None, description="Seconds for each move.")
    bots: list[Difficulty] = Field([], max_length=4)
    start: bool = False


class Join(Message):
    name: Name = ""
    token: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{32,200}$")] | None = Field(
        None,
        description="A random secret of your own to be the seat's token. The request can then be repeated.",
    )


class Lookup(Message):
    tables: list[Annotated[str, Field(max_length=20)]] = Field(max_length=100)


class ReviewWish(Message):
    record: str
    seat: Text = Field("P1", description="For a full record.")


class CompanionWish(Message):
    record: str
    taps: list[Text] = Field([], max_length=8)


class Hello(Message):
    type: Literal["hello"]
    token: Text | None = None


class Ping(Message):
    type: Literal["ping"]


class Command(Message):
    id: Annotated[str, Field(min_length=1, max_length=64)]


class Move(Command):
    type: Literal["move"]
    move: Text
    step: int


class Rename(Command):
    type: Literal["rename"]
    name: Name


class Configure(Command):
    """Changes only what it names."""

    type: Literal["configure"]
    rules: Text | None = None
    options: dict[Text, Text] = {}
    coach: bool | None = None
    clock: Clock | None = None


class AddBot(Command):
    type: Literal["add_bot"]
    level: Difficulty


class Remove(Command):
    type: Literal["remove"]
    key: int


class MoveUp(Command):
    type: Literal["move_up"]
    key: int


class Start(Command):
    type: Literal["start"]


class Rematch(Command):
    type: Literal["rematch"]
    number: int
    without_absent: bool = False


class Back(Command):
    type: Literal["back"]


AnyCommand: TypeAlias = Move | Rename | Configure | AddBot | Remove | MoveUp | Start | Rematch | Back
INCOMING: TypeAdapter[Hello | Ping | AnyCommand] = TypeAdapter(
    Annotated[Hello | Ping | AnyCommand, Field(discriminator="type")]
)


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    return describe(problem["loc"], problem["msg"])


def describe(where: tuple[int | str, ...], what: str) -> str:
    return printable(f"{'.'.join(map(str, where)) or 'message'}: {what}"[:300])
