"""Ids and secrets. A secret is stored only as its hash."""

import hashlib
import re
import secrets

_ID = re.compile(r"[\w-]{1,32}", re.ASCII)
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


def new_id() -> str:
    """96 random bits. No hyphen comes first, which a command line would take for a flag."""
    return secrets.token_urlsafe(12).replace("-", "x")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def is_secret(text: str) -> bool:
    return _SECRET.fullmatch(text) is not None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def for_log(table_id: str) -> str:
    """Enough for the `tables` commands to find it, and too little to open it."""
    return table_id[:6]
