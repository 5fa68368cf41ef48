"""What passes through a worker's pipes. The server sends a function, and the worker replies with its outcome."""

import io
import pickle
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

_LENGTH_SIZE = 8


@dataclass(frozen=True)
class Returned:
    value: Any


@dataclass(frozen=True)
class Refused:
    """The function has raised an error that is meant for the caller."""

    error: Exception


@dataclass(frozen=True)
class Failed:
    """The function has raised any other error."""

    trace: str
    """Where it happened and its type. Its own text could quote a hidden tile."""


@dataclass(frozen=True)
class Compiling:
    """The function has to compile a kernel. Its outcome is still to come."""


@dataclass(frozen=True)
class Progress:
    """The function has done this part of its work. Its outcome is still to come."""

    done: float


Outcome: TypeAlias = Returned | Refused | Failed


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Errors keep all their attributes, whatever arguments their classes take."""
        if isinstance(value, Exception):
            return _new_error, (type(value), value.args), vars(value)
        return NotImplemented


def _new_error(kind: type[Exception], args: tuple[object, ...]) -> Exception:
    error = kind.__new__(kind)
    error.args = args
    return error


def encode(message: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(message)
    return buffer.getvalue()


def decode(message: bytes) -> Any:
    return pickle.loads(message)


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_SIZE) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises `EOFError` if the other process has ended."""
    return _read(pipe, int.from_bytes(_read(pipe, _LENGTH_SIZE)))


def _read(pipe: IO[bytes], size: int) -> bytes:
    if len(content := pipe.read(size)) < size:
        raise EOFError
    return content
