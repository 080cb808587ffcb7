"""Encrypt, sign and send one Web Push message. Everything here blocks, and needs an extra."""

import base64
import hmac
import json
import time
from threading import Lock

from cachetools import TTLCache

from ageofciv.extras import needing_extra
from ageofciv.server.alerts.model.subscriptions import Answer, Delivery, Subscription, delivery_of
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.errors import Refused
from ageofciv.text.language import N_

with needing_extra("alerts"):
    import requests
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid
    from pywebpush import WebPusher, WebPushException
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

TIMEOUT_SECONDS = 10
# A token may last a day at most, and Apple asks for no more than one new one an hour.
TOKEN_SECONDS, TOKEN_REUSE_SECONDS = 12 * HOUR, 6 * HOUR


class Sender:
    def __init__(self, signing_key: str, contact: str) -> None:
        self._signer, self._contact = Vapid.from_string(signing_key), contact
        self._signer.conf["no-strict"] = True  # it would refuse a contact address with a path
        # They age by the wall clock, as their expiry does, even while the machine sleeps.
        self._tokens: TTLCache[str, dict[str, str]] = TTLCache(1000, TOKEN_REUSE_SECONDS, time.time)
        self._signing = Lock()

    @property
    def public_key(self) -> str:
        key = self._signer.public_key
        return _base64(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def check_keys(self, subscription: Subscription) -> None:
        try:
            WebPusher(_info(subscription)).encode(b"test")
        except (WebPushException, ValueError, IndexError):
            raise Refused(N_("The subscription’s keys are not valid.")) from None

    def send(self, subscription: Subscription, message: dict[str, str], seconds: int) -> Answer:
        """Send a message, which the push service keeps for so many `seconds` while the device is off."""
        headers = {
            **self._authorization(subscription.origin),
            "Urgency": "high",
            "Topic": _topic(subscription, message["path"]),
        }
        text = json.dumps(message, ensure_ascii=False)
        with requests.Session() as session:
            session.max_redirects = 0  # a redirect could lead anywhere
            pusher = WebPusher(_info(subscription), session)
            try:
                response = pusher.send(text, headers, seconds, timeout=TIMEOUT_SECONDS)
            except requests.TooManyRedirects:
                return Answer(Delivery.REFUSED, "a redirect")
            except requests.RequestException as error:
                return Answer(Delivery.BUSY, type(error).__name__)
        status, wait = response.status_code, _wait(response.headers.get("Retry-After"))
        return Answer(delivery_of(status), f"status {status}", wait)

    def _authorization(self, origin: str) -> dict[str, str]:
        with self._signing:
            if (header := self._tokens.get(origin)) is None:
                expiry = int(time.time()) + TOKEN_SECONDS
                claims = {"aud": origin, "sub": self._contact, "exp": expiry}
                header = self._tokens[origin] = self._signer.sign(claims)
        return header


def _topic(subscription: Subscription, path: str) -> str:
    """Make the topic by which a table's newer message replaces one that is still waiting.

    The service can read this, so it is a keyed hash that neither names a table nor links its players.
    """
    return _base64(hmac.digest(subscription.auth.encode(), path.encode(), "sha256")[:24])


def _base64(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _info(subscription: Subscription) -> dict[str, object]:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    return {"endpoint": subscription.endpoint, "keys": keys}


def _wait(header: str | None) -> float:
    try:
        return Retry(retry_after_max=DAY).parse_retry_after(header or "0")
    except InvalidHeader:
        return 0
