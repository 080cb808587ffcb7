"""Where a browser wants its alerts sent. The address comes from a visitor, so it is checked."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ageofciv.cards.faults import clip
from ageofciv.tables.model.errors import Refused
from ageofciv.text.language import N_

# No user name, backslash or escape before the path, so every URL parser finds the same host.
ORIGIN = re.compile(r"https?://[a-z0-9.-]+(?::\d{1,5})?", re.ASCII)
_ENDPOINT = re.compile(rf"({ORIGIN.pattern})/[\w.~%:/?=&+-]{{1,2000}}", re.ASCII)
# Those of Chrome, Chromium, Firefox, Safari and Edge
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str  # this server's address, which push services ask for as a contact

    @property
    def service(self) -> str:
        return self.endpoint.split("/")[2]


class Answer(NamedTuple):
    """A push service's."""

    trouble: str = ""  # for the log, so it never holds the address
    is_gone: bool = False
    may_retry: bool = False  # only if the message certainly did not arrive
    retry_after: float = 0


def check_endpoint(endpoint: str, listed: Collection[str]) -> None:
    """`listed` are the origins that the operator allows as well."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        raise Refused(N_("That is not the address of a push service."))
    if not (_KNOWN.fullmatch(found[1]) or found[1] in listed):
        message = N_(
            "This browser’s push service, {origin}, is not one that this server sends to. "
            "The server’s operator can allow it."
        )
        raise Refused(message, origin=clip(found[1]))
