"""Make ids and secrets. A secret is stored only as its hash."""

import base64
import hashlib
import hmac
import re
import secrets
import unicodedata

_ID = re.compile(r"[\w-]{1,32}", re.ASCII)
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)

ERASED = "erased-"
CODE_LENGTH = 20  # 100 bits
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, with no look-alikes
_TO_CODE = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", _CODE_LETTERS)
_MISREAD = str.maketrans("OIL", "011")


def new_id() -> str:
    """Make a random id of 12 bytes. It has no hyphen, which a command line could take for a flag."""
    return secrets.token_urlsafe(12).replace("-", "x")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def is_secret(text: str) -> bool:
    return _SECRET.fullmatch(text) is not None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived_secret(secret: str, nonce: str) -> str:
    """Derive a secret from a device's own and a form's nonce, so that a reload shows the same one."""
    return base64.urlsafe_b64encode(_derived(secret, nonce)).decode().rstrip("=")


def recovery_code(secret: str, nonce: str) -> str:
    """Derive a code as `derived_secret` does, in letters that are easy to write down."""
    code = base64.b32encode(_derived(secret, nonce)).decode()[:CODE_LENGTH].translate(_TO_CODE)
    return "-".join(code[n : n + 4] for n in range(0, CODE_LENGTH, 4))


def _derived(secret: str, nonce: str) -> bytes:
    return hmac.digest(secret.encode(), nonce.encode(errors="replace"), "sha256")


def plain_code(typed: str) -> str:
    """Normalise a typed recovery code, whatever its case, width and spacing."""
    return re.sub("[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_MISREAD)


def erased_id() -> str:
    """Make an id for the seats of a player who has deleted their identity. No secret hashes to it."""
    return ERASED + secrets.token_hex(16)


def is_erased(player_id: str) -> bool:
    return player_id.startswith(ERASED)


def for_log(table_id: str) -> str:
    """Shorten a table's id, so that the `tables` commands can find it but nobody can open it."""
    return table_id[:6]
