"""Check the address at which push services can reach the operator (RFC 8292, section 2.1)."""

import re

# Apple refuses every alert whose contact has a local name, but it does not look a public one up.
NOBODY = "mailto:ageofciv@example.com"
_LOCAL_ENDINGS = (
    *("localhost", "local", "localdomain", "lan", "home", "internal", "intranet"),
    *("private", "corp", "arpa", "test", "example", "invalid"),
)
_HOST = r"(?P<host>(?:[a-z0-9-]+\.)+(?P<ending>[a-z][a-z0-9-]+))"
_MAIL = re.compile(rf"(?:mailto:)?(?P<user>[\w.%+'-]+)@{_HOST}", re.ASCII | re.IGNORECASE)
_PAGE = re.compile(rf"https://{_HOST}(?::\d+)?(?:/[!-~]*)?", re.ASCII | re.IGNORECASE)


def parse_contact(text: str) -> str | None:
    """Return the contact as a URI, or None unless it is a mail address or https URL on a public host."""
    mail, page = _MAIL.fullmatch(text), _PAGE.fullmatch(text)
    if not (found := mail or page) or found["ending"].lower() in _LOCAL_ENDINGS:
        return None
    return f"mailto:{mail['user']}@{mail['host']}" if mail else "https" + text[len("https") :]


def default_contact(public_origin: str) -> str:
    return parse_contact(public_origin) or NOBODY
