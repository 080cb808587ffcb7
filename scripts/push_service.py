"""A stand-in for a browser's push service, on loopback. It checks and decrypts what it gets."""

import base64
import json
import os
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid


def _text(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


@dataclass
class Inbox:
    """One browser's subscription."""

    endpoint: str
    messages: list[dict[str, Any]] = field(default_factory=list)  # with `key`, `claims` and `ttl`
    attempts: list[float] = field(default_factory=list)
    # Statuses and headers for the next requests. When there are none, it takes the message.
    answers: deque[tuple[int, dict[str, str]]] = field(default_factory=deque)
    is_answering: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.is_answering.set()

    @property
    def subscription(self) -> dict[str, Any]:
        keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    @property
    def titles(self) -> list[str]:
        return [message["title"] for message in self.messages]

    def decrypt(self, body: bytes) -> dict[str, Any]:
        """By RFC 8291, and not with the library that encrypted it."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        shared, info = (
            self._key.exchange(ec.ECDH(), point),
            b"WebPush: info\0" + self._public + sender,
        )
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1])


class _Handler(BaseHTTPRequestHandler):
    server: "PushService"

    def do_POST(self) -> None:
        inbox, size = self.server.inboxes[self.path], int(self.headers["Content-Length"])
        if len(body := self.rfile.read(size)) < size:
            return  # the sender was killed
        inbox.attempts.append(time.time())
        inbox.is_answering.wait()
        status, headers = inbox.answers.popleft() if inbox.answers else (201, {})
        if not Vapid.verify(authorization := self.headers["Authorization"]):
            status = 403
        if status == 201:
            token, key = authorization.removeprefix("vapid t=").split(",k=")
            claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
            facts = {"key": key, "claims": claims, "ttl": int(self.headers["TTL"])}
            inbox.messages.append(inbox.decrypt(body) | facts)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.inboxes: dict[str, Inbox] = {}

    def new_inbox(self) -> Inbox:
        path = f"/{_text(os.urandom(9))}"
        return self.inboxes.setdefault(path, Inbox(self.origin + path))

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
