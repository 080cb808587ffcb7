"""Work out who is asking, and in which language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from urllib.parse import urlencode

from babel import negotiate_locale
from starlette.requests import HTTPConnection
from starlette.responses import Response

from ageofciv.server.identity.model import Device
from ageofciv.server.keys import hashed, is_secret, new_secret
from ageofciv.text.language import LANGUAGES, Language, get_language
from ageofciv.web.http.limits import Limits, network_of
from ageofciv.web.http.public_url import PublicUrl, is_local

SECRET_COOKIE = "ageofciv_player"
LANGUAGE_COOKIE = "ageofciv_language"
THEME_COOKIE = "ageofciv_theme"
REFUND = 0.9  # not all, since a refusal can be much work
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every page renews it
MAX_USER_AGENT_LENGTH = 400
# Browsers inside chat and social apps, which keep cookies of their own
_IN_APP = re.compile(
    r"\bLine/|FBAN|FBAV|Instagram|MicroMessenger|KAKAOTALK|Snapchat|Twitter|Discord|; wv\)"
)


class RequestContext:
    """This describes the browser or program that asks.

    It is known by the hash of its secret, and needs no account.
    """

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        self.public_url: PublicUrl = connection.app.state.public_url
        self.limits: Limits = connection.app.state.limits
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        # A proxy's own password comes as Basic, beside the cookie.
        is_program = scheme.lower() == "bearer"
        secret = token.strip() if is_program else connection.cookies.get(SECRET_COOKIE, "")
        self.use_secret(secret)
        # A socket closes by itself once its device has become another player's.
        self.accepts_cached_identity = connection.scope["type"] == "websocket"
        self.waiting_turns = 0  # in other games than the one shown; `identify` counts for a page
        self.address = connection.client.host if connection.client else ""
        self.network = network_of(self.address)  # whose share of the workers a job uses

    def use_secret(self, secret: str) -> None:
        """Take the secret that the request came with or, if it has no valid one, make a new player."""
        self.is_new = not is_secret(secret)
        self.secret = new_secret() if self.is_new else secret
        self.key = hashed(self.secret)
        self.player_id = self.key  # until `identify` has looked up whose key this is

    @classmethod
    def of(cls, connection: HTTPConnection) -> "RequestContext":
        if "context" not in connection.scope:
            connection.scope["context"] = cls(connection)
        context: RequestContext = connection.scope["context"]
        return context

    @cached_property
    def language(self) -> Language:
        return _language_of(self._connection)

    @property
    def theme(self) -> str:
        theme = self._connection.cookies.get(THEME_COOKIE, "")
        return theme if theme in ("light", "dark") else ""

    @property
    def page(self) -> str:
        """Return the address that was asked for, relative to the site's base."""
        return "./" + str(self._connection.scope["path"]).lstrip("/")

    def query_with(self, **changes: object) -> str:
        """Return this address's query, from its `?` on, with some values changed."""
        return "?" + urlencode({**self._connection.query_params, **changes})

    @property
    def wants_page(self) -> bool:
        is_api = self._connection.scope["path"].startswith("/api/")
        return "text/html" in self._connection.headers.get("accept", "") and not is_api

    @cached_property
    def _user_agent(self) -> str:
        return self._connection.headers.get("user-agent", "")[:MAX_USER_AGENT_LENGTH]

    @property
    def device(self) -> Device:
        return Device(self.key, self._user_agent)

    @property
    def is_in_app(self) -> bool:
        return bool(_IN_APP.search(self._user_agent))

    @cached_property
    def site_url(self) -> str:
        return self.public_url.url_for(
            self._scheme, self._connection.headers.get("host", "localhost")
        )

    @property
    def is_site_local(self) -> bool:
        return is_local(self.site_url)

    @property
    def needs_https(self) -> bool:
        """Tell whether the page may have been opened by an address where the cookie is not kept."""
        return self.public_url.origin.startswith("https:") and self._scheme == "http"

    @property
    def _scheme(self) -> str:
        return "https" if self._connection.scope["scheme"] in ("https", "wss") else "http"

    def spend(self, limit: str) -> None:
        self.limits.spend(limit, "" if self.is_new else self.key, self.address)

    @contextmanager
    def spending(self, limit: str) -> Iterator[None]:
        """Spend from a limit, but refund most of it after a refusal, so that a corrected file can follow."""
        self.spend(limit)
        try:
            yield
        except Exception:
            self.limits.refund(limit, "" if self.is_new else self.key, self.address, REFUND)
            raise

    def remember(self, response: Response) -> Response:
        path = self.public_url.base.rstrip("/") or "/"
        secure = self._scheme == "https" or self.public_url.origin.startswith("https:")
        response.set_cookie(
            SECRET_COOKIE, self.secret, COOKIE_SECONDS, path=path, httponly=True, secure=secure
        )
        if self._connection.query_params.get("lang") in LANGUAGES:
            response.set_cookie(LANGUAGE_COOKIE, self.language.code, COOKIE_SECONDS, path=path)
        return response


def _language_of(connection: HTTPConnection) -> Language:
    header = connection.headers.get("accept-language", "")[:500]
    weighted = re.findall(r"([a-z-]+)\d*(?:\s*;\s*q=([01](?:\.\d{0,3})?))?", header.lower())
    weighted.sort(key=lambda pair: -float(pair[1] or 1))
    chosen = [connection.query_params.get("lang", ""), connection.cookies.get(LANGUAGE_COOKIE, "")]
    accepted = [code for code, weight in weighted if float(weight or 1)]
    code = negotiate_locale([*chosen, *accepted], LANGUAGES, sep="-", aliases={})
    return get_language((code or "en").lower())
