"""Report a missing library by the extra that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f"this needs the extra {self.extra}: pip install '.[{self.extra}]' in a clone"


@contextmanager
def needing_extra(name: str) -> Iterator[None]:
    """Raise `MissingExtra` if an import in the block finds no module."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(name) from error
