"""Who is asking, and in which language."""

import re
from functools import cached_property, lru_cache
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from ageofciv.tables.hall import Hall
from ageofciv.tables.keys import hashed, is_secret, new_secret
from ageofciv.tables.shelf import Shelf
from ageofciv.text.language import LANGUAGES, Language, get_language
from ageofciv.web.limits import Limits, network_of
from ageofciv.web.site import Site, is_local

SECRET_COOKIE = "ageofciv_player"
LANGUAGE_COOKIE = "ageofciv_language"
THEME_COOKIE = "ageofciv_theme"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every page renews it
# Browsers inside chat and social apps, which keep cookies of their own
_IN_APP = re.compile(
    r"\bLine/|FBAN|FBAV|Instagram|MicroMessenger|KAKAOTALK|Snapchat|Twitter|Discord|; wv\)"
)


class Visitor:
    """A browser or a program. It is known by the hash of its secret, and needs no account."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        self.site: Site = connection.app.state.site
        self.limits: Limits = connection.app.state.limits
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        # A proxy's own password comes as Basic, beside the cookie.
        is_program = scheme.lower() == "bearer"
        secret = token.strip() if is_program else connection.cookies.get(SECRET_COOKIE, "")
        self.is_new = not is_secret(secret)
        self.secret = new_secret() if self.is_new else secret
        self.key = hashed(self.secret)
        self.id = self.key  # until the hall has said which player this key belongs to
        self.address = connection.client.host if connection.client else ""

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Visitor":
        if "visitor" not in connection.scope:
            connection.scope["visitor"] = cls(connection)
        who: Visitor = connection.scope["visitor"]
        return who

    @cached_property
    def language(self) -> Language:
        return _language_of(self._connection)

    @property
    def theme(self) -> str:
        theme = self._connection.cookies.get(THEME_COOKIE, "")
        return theme if theme in ("light", "dark") else ""

    @property
    def page(self) -> str:
        """The address asked for, relative to the site's base."""
        return "./" + str(self._connection.scope["path"]).lstrip("/")

    @property
    def is_in_app(self) -> bool:
        return bool(_IN_APP.search(self._connection.headers.get("user-agent", "")))

    @cached_property
    def site_url(self) -> str:
        return self.site.url_for(self._scheme, self._connection.headers.get("host", "localhost"))

    @property
    def is_site_local(self) -> bool:
        return is_local(self.site_url)

    @property
    def _scheme(self) -> str:
        return "https" if self._connection.scope["scheme"] in ("https", "wss") else "http"

    def spend(self, limit: str) -> None:
        self.limits.spend(limit, "" if self.is_new else self.key, self.address)

    def spend_table(self) -> None:
        self.spend("tables")
        self._connection.app.state.hall.bots.networks[self.id] = network_of(self.address)

    def spend_analysis(self) -> str:
        """Returns whose share of the workers it uses."""
        self.spend("analyses")
        return network_of(self.address)

    def remember(self, response: Response) -> Response:
        path = self.site.base.rstrip("/") or "/"
        secure = self._scheme == "https" or self.site.origin.startswith("https:")
        response.set_cookie(
            SECRET_COOKIE, self.secret, COOKIE_SECONDS, path=path, httponly=True, secure=secure
        )
        if self._connection.query_params.get("lang") in LANGUAGES:
            response.set_cookie(LANGUAGE_COOKIE, self.language.code, COOKIE_SECONDS, path=path)
        return response


def _language_of(connection: HTTPConnection) -> Language:
    wishes = [
        connection.query_params.get("lang"),
        connection.cookies.get(LANGUAGE_COOKIE),
        *_accepted(connection.headers.get("accept-language", "")[:500]),
    ]
    return get_language(next((code for code in wishes if code and code in LANGUAGES), "en"))


@lru_cache(maxsize=256)
def _accepted(header: str) -> list[str]:
    found = re.findall(r"([a-z]+)[a-z0-9-]*(?:\s*;\s*q=([01](?:\.\d{0,3})?))?", header.lower())
    weighted = [(code, float(weight or 1)) for code, weight in found]
    return [code for code, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight]


async def identify(connection: HTTPConnection) -> Visitor:
    who = Visitor.of(connection)
    if not who.is_new:
        who.id = await connection.app.state.hall.player_for(who.key)
    return who


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _shelf(connection: HTTPConnection) -> Shelf:
    shelf: Shelf = connection.app.state.shelf
    return shelf


TheShelf = Annotated[Shelf, Depends(_shelf)]
Who = Annotated[Visitor, Depends(identify)]
TheHall = Annotated[Hall, Depends(_hall)]
