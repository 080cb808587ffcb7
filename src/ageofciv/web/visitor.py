"""Who is asking, and in which language."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from ageofciv.tables.hall import Hall
from ageofciv.tables.shelf import Shelf
from ageofciv.text.language import LANGUAGES, Language, language

SECRET_COOKIE = "ageofciv_player"
LANGUAGE_COOKIE = "ageofciv_language"
THEME_COOKIE = "ageofciv_theme"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; every page renews it


class Visitor:
    """A browser. It is known by the hash of a secret in its cookie, and needs no account."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        secret = connection.cookies.get(SECRET_COOKIE, "")
        self._secret = (
            secret if re.fullmatch(r"[\w-]{43}", secret, re.A) else secrets.token_urlsafe()
        )
        self.id = hashlib.sha256(self._secret.encode()).hexdigest()
        self.tongue = _language_of(connection)
        theme = connection.cookies.get(THEME_COOKIE)
        self.theme = theme if theme in ("light", "dark") else ""

    def remember(self, response: Response) -> Response:
        secure = self._connection.url.scheme == "https"
        response.set_cookie(
            SECRET_COOKIE, self._secret, COOKIE_SECONDS, httponly=True, secure=secure
        )
        if self._connection.query_params.get("lang") in LANGUAGES:
            response.set_cookie(LANGUAGE_COOKIE, self.tongue.code, COOKIE_SECONDS)
        return response


def _language_of(connection: HTTPConnection) -> Language:
    wishes = [
        connection.query_params.get("lang"),
        connection.cookies.get(LANGUAGE_COOKIE),
        *_accepted(connection.headers.get("accept-language", "")),
    ]
    return language(next((code for code in wishes if code and code in LANGUAGES), "en"))


def _accepted(header: str) -> list[str]:
    found = re.findall(
        r"([a-z]+)[a-z0-9-]*(?:\s*;\s*q=([01](?:\.\d{0,3})?))?", header[:500].lower()
    )
    weighted = [(code, float(weight or 1)) for code, weight in found]
    return [code for code, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight]


async def _visitor(connection: HTTPConnection) -> Visitor:
    return Visitor(connection)


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _shelf(connection: HTTPConnection) -> Shelf:
    shelf: Shelf = connection.app.state.shelf
    return shelf


TheShelf = Annotated[Shelf, Depends(_shelf)]
Who = Annotated[Visitor, Depends(_visitor)]
TheHall = Annotated[Hall, Depends(_hall)]
