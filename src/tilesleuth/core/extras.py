"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilesleuth.core.errors import MissingExtraError


@contextmanager
def need_extra(extra: str, feature: str) -> Iterator[None]:
    """Wrap imports in this to turn a missing package into a `MissingExtraError` that says what to install."""
    try:
        yield
    except ImportError:
        raise MissingExtraError(
            f"{feature} needs an extra. In the clone, run: pip install '.[{extra}]'"
        ) from None
