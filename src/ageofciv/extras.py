"""The message for a library that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    extra = ""


@contextmanager
def needing_extra(name: str) -> Iterator[None]:
    """Around the imports of the extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing = MissingExtra(
            f"{error}. Install ageofciv with its extra: pip install '.[{name}]' in a clone"
        )
        missing.extra = name
        raise missing from error
