"""This is the JSON API. Its routes and fields are public, and these modules are internal."""

from typing import Any

from ageofciv.web.api import players, seats, tables

ROUTERS = (players.router, tables.router, seats.router)
DESCRIPTION: dict[str, Any] = {
    "title": "ageofciv",
    "version": "1",
    "openapi_url": "/api/v1/openapi.json",
    "description": (
        "Take a seat at an unofficial edition of Age of Civilization. Get a token from "
        "`POST /api/v1/players`, and send it as `Authorization: Bearer TOKEN`.\n\n"
        "For live updates, open a WebSocket to `/api/v1/tables/{table_id}/live` with the same "
        "header. It sends a `TableState` at once and after each change, and in between a message "
        "of the type `heartbeat` every 5 seconds. A refusal has the type `error`."
    ),
}
