"""This stands in for a browser's push service, on loopback. It decrypts what it gets.

It refuses whatever RFC 8030, RFC 8292 or the strictest real service, Apple's, would refuse.
"""

import base64
import json
import os
import re
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

HOUR, DAY, MAX_BYTES = 3600, 86400, 4096
_LOCAL_HOST = re.compile(r"[^.]*|.*\.(\d+|localhost|local|lan|internal|arpa|test|example|invalid)")


def _text(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


@dataclass
class Inbox:
    """An inbox is one browser's subscription, with all that was sent to it."""

    endpoint: str
    messages: list[dict[str, Any]] = field(default_factory=list)  # with facts of their requests
    broken_rules: list[str] = field(default_factory=list)
    attempts: list[float] = field(default_factory=list)
    # Statuses and headers for the next requests. When there are none, it takes the message.
    answers: deque[tuple[int, dict[str, str]]] = field(default_factory=deque)
    # While the first is clear, every request hangs. While the second is, one that it would take does.
    is_answering: threading.Event = field(default_factory=threading.Event)
    is_taking: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.is_answering.set()
        self.is_taking.set()

    @property
    def subscription(self) -> dict[str, Any]:
        keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    @property
    def titles(self) -> list[str]:
        return [message["title"] for message in self.messages]

    @property
    def waiting(self) -> list[dict[str, Any]]:
        """Return the last message of each topic, which is what a device that had been off would get."""
        return list({each["topic"]: each for each in self.messages}.values())

    def decrypt(self, body: bytes) -> dict[str, Any]:
        """Decrypt a message by RFC 8291, and not with the library that encrypted it."""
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


class _Refusal(Exception):
    """A message is refused. The arguments are a status, and the rule that was broken."""


def _require(condition: object, status: int, rule: str) -> None:
    if not condition:
        raise _Refusal(status, rule)


class _Handler(BaseHTTPRequestHandler):
    server: "PushService"

    def do_POST(self) -> None:
        inbox, size = self.server.inboxes[self.path], int(self.headers["Content-Length"])
        if len(body := self.rfile.read(size)) < size:
            return  # the sender was killed
        inbox.attempts.append(time.time())
        inbox.is_answering.wait()
        status, headers = inbox.answers.popleft() if inbox.answers else (201, {})
        try:
            facts = self._token_facts() | self._message_facts(body)
        except _Refusal as refusal:
            status, rule = refusal.args
            inbox.broken_rules.append(rule)
        else:
            if status == 201:
                inbox.is_taking.wait()
                inbox.messages.append(inbox.decrypt(body) | facts)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _token_facts(self) -> dict[str, Any]:
        found = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", self.headers["Authorization"] or "")
        _require(found and Vapid.verify(found[0]), 403, "signature")
        token, key = found.groups()
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        _require(claims.get("aud") == self.server.origin, 403, "aud")
        _require(0 < claims.get("exp", 0) - time.time() <= DAY, 403, "exp")
        contact = urlsplit(claims.get("sub", ""))
        hosts = {"https": contact.hostname, "mailto": contact.path.partition("@")[2]}
        _require(not _LOCAL_HOST.fullmatch(hosts.get(contact.scheme) or ""), 403, "sub")
        _require(not self.server.is_signed_too_often(key, token), 429, "a new token within an hour")
        return {"key": key, "claims": claims, "token": token}

    def _message_facts(self, body: bytes) -> dict[str, Any]:
        ttl, topic = self.headers["TTL"] or "", self.headers["Topic"] or ""
        _require(ttl.isdecimal() and int(ttl), 400, "TTL")
        # A real service takes a message with no topic, but then lets stale ones pile up.
        _require(re.fullmatch(r"[A-Za-z0-9_-]{1,32}", topic) and len(topic) % 4 != 1, 400, "Topic")
        _require(
            self.headers["Urgency"] in (None, "very-low", "low", "normal", "high"), 400, "Urgency"
        )
        _require(self.headers["Content-Encoding"] == "aes128gcm", 400, "Content-Encoding")
        _require(len(body) <= MAX_BYTES, 413, "size")
        return {"ttl": int(ttl), "topic": topic}

    def log_message(self, *_: object) -> None:
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64  # a server sends many alerts at once

    def __init__(self, signers: int = 1) -> None:
        """`signers` is how many server processes may share one key, counting restarts."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.inboxes: dict[str, Inbox] = {}
        self.signers = signers
        self._tokens: dict[str, dict[str, float]] = {}  # for each key, when each was first seen

    def is_signed_too_often(self, key: str, token: str) -> bool:
        seen = self._tokens.setdefault(key, {})
        seen.setdefault(token, time.time())
        return sum(at > time.time() - HOUR for at in list(seen.values())) > self.signers

    def new_inbox(self) -> Inbox:
        path = f"/{_text(os.urandom(9))}"
        return self.inboxes.setdefault(path, Inbox(self.origin + path))

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
