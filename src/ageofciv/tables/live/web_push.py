"""Encrypt, sign and send one Web Push message. Everything here blocks, and needs an extra."""

import base64
import json

from ageofciv.extras import needing_extra
from ageofciv.tables.model.errors import Refused
from ageofciv.tables.model.subscriptions import Answer, Subscription
from ageofciv.text.language import N_

with needing_extra("alerts"):
    import requests
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid
    from pywebpush import WebPusher, WebPushException, webpush
    from urllib3.exceptions import InvalidHeader, MaxRetryError
    from urllib3.util import Retry

TIMEOUT_SECONDS = 10


def public_key(signing_key: str) -> str:
    key = Vapid.from_string(signing_key).public_key
    raw = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def check_keys(subscription: Subscription) -> None:
    try:
        WebPusher(_info(subscription)).encode(b"test")
    except (WebPushException, ValueError, IndexError):
        raise Refused(N_("The subscription’s keys are not valid.")) from None


def send(
    subscription: Subscription, message: dict[str, str], seconds: int, signing_key: str
) -> Answer:
    """The service keeps it for so many `seconds` while the device is off."""
    signer = Vapid.from_string(signing_key)
    signer.conf["no-strict"] = True  # it would refuse a contact address with a port or a path
    with requests.Session() as session:
        session.max_redirects = 0  # a redirect could lead anywhere
        try:
            webpush(
                _info(subscription),
                json.dumps(message, ensure_ascii=False),
                signer,
                {"sub": subscription.site},
                timeout=TIMEOUT_SECONDS,
                ttl=seconds,
                headers={"Urgency": "high"},
                requests_session=session,
            )
        except WebPushException as error:
            status = error.status_code or 0
            is_busy = status in (429, 503)  # after any other, it may have taken the message
            return Answer(
                f"status {status}", status in (404, 410), is_busy, _wait(error.retry_after)
            )
        except requests.RequestException as error:
            never_connected = any(isinstance(each, MaxRetryError) for each in error.args)
            return Answer(type(error).__name__, may_retry=never_connected)
    return Answer()


def _info(subscription: Subscription) -> dict[str, object]:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    return {"endpoint": subscription.endpoint, "keys": keys}


def _wait(header: str | None) -> float:
    try:
        return Retry(retry_after_max=10**9).parse_retry_after(header or "0")
    except InvalidHeader:
        return 0
