"""A subscription says where a browser wants its alerts sent. It comes from a visitor, so it is checked."""

import re
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from ageofciv.cards.faults import clip
from ageofciv.server.errors import Refused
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

    @property
    def origin(self) -> str:
        return "/".join(self.endpoint.split("/")[:3])


class Delivery(StrEnum):
    """A delivery is what came of sending an alert. A lasting failure is stored with the subscription."""

    TAKEN = "taken"
    BUSY = "busy"  # or unreachable, and so worth waiting for
    REFUSED = "refused"
    GONE = "gone"  # the subscription has ended for good


# After so many failures in a row, the last kind of failure counts as lasting and the player is told.
LASTING = {Delivery.BUSY: 6, Delivery.REFUSED: 3, Delivery.GONE: 1}


class Answer(NamedTuple):
    """This is what a push service answered to one message."""

    delivery: Delivery
    detail: str  # for the log, so it never holds the address
    retry_after: float = 0


def delivery_of(status: int) -> Delivery:
    if 200 <= status < 300:
        return Delivery.TAKEN
    if status in (404, 410):
        return Delivery.GONE
    # Edge's service says "slow down" with 406.
    return Delivery.BUSY if status in (406, 408, 429) or status >= 500 else Delivery.REFUSED


def check_endpoint(endpoint: str, listed: Collection[str]) -> None:
    """Refuse an address unless its push service is well known or `listed` by the operator."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        raise Refused(N_("That is not the address of a push service."))
    if not (_KNOWN.fullmatch(found[1]) or found[1] in listed):
        message = N_(
            "This browser’s push service, {origin}, is not one that this server sends to. "
            "The server’s operator can allow it."
        )
        raise Refused(message, origin=clip(found[1]))
