"""Carry a warning about an uploaded record's encoding on to its replay."""

from typing import Annotated

from fastapi import Depends

from ageofciv.importing.text_files import LEGACY_ENCODINGS, encoding_warnings
from ageofciv.text.faults import fault_text
from ageofciv.web.http.dependencies import Context


def read_as(encoding: str) -> str:
    """Return the query that makes the next page warn of a legacy encoding."""
    return f"?read_as={encoding}" if encoding in LEGACY_ENCODINGS else ""


async def _warnings(context: Context, read_as: str = "") -> list[str]:
    return [fault_text(each, context.language) for each in encoding_warnings(read_as)]


UploadWarnings = Annotated[list[str], Depends(_warnings)]
