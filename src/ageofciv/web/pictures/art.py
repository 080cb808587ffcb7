"""Read the files that the pictures are made from."""

import tomllib
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Art:
    """This holds the parts of the pictures. Each field but the version is explained in one of the files."""

    version: str
    layout: dict[str, str]
    skies: dict[str, str]
    paints: dict[str, str]
    settings: dict[str, dict[str, Any]]
    emblems: dict[str, dict[str, Any]]
    scenery: dict[str, str]
    subjects: dict[str, str]
    silhouettes: dict[str, str]


@cache
def art() -> Art:
    text = "\n".join(path.read_text("utf-8") for path in sorted(_DATA.glob("*.toml")))
    code = Path(__file__).with_name("drawing.py").read_bytes()
    return Art(version=f"{zlib.crc32(text.encode() + code):08x}", **tomllib.loads(text))
