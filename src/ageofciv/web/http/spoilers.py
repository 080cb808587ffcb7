"""Keep every route that names a table from showing a shared deal to someone who has yet to play it."""

from fastapi import Depends
from starlette.requests import HTTPConnection

from ageofciv.server.deals.live.deals import DealService
from ageofciv.web.http.dependencies import identify, service

_SHOW_NOTHING = ("claim", "claim_page", "delete", "reveal")  # the names of routes


async def _check_sight(connection: HTTPConnection) -> None:
    # A socket is checked once it is open, so that it can say why it closes.
    if connection.scope["type"] != "http" or connection.scope["route"].name in _SHOW_NOTHING:
        return
    deals, table_id = service(connection, DealService), connection.path_params.get("table_id", "")
    if await deals.is_hidden_from_some(table_id):
        await deals.check_played(table_id, (await identify(connection)).player_id)


NO_SPOILERS = [Depends(_check_sight)]
