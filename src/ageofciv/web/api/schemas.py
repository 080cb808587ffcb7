"""These models describe what the API takes and gives."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Security
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.match import Decider
from ageofciv.server.tables.model.result import Ending, Penalty, Unrated
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Context
from ageofciv.web.http.errors import NoToken

RequestId = Annotated[
    str,
    Field(
        pattern=r"^[A-Za-z0-9_-]{1,64}$",
        description="Your own id for this request. A retry with the same id is applied once.",
    ),
]
Colour = Annotated[int, Path(description="The seat's `colour`, which never changes.")]


async def _player(context: Context) -> RequestContext:
    if context.is_new:
        raise NoToken
    return context


Player = Annotated[RequestContext, Depends(_player)]
NEEDS_TOKEN = [Security(HTTPBearer(auto_error=False))]  # for the schema; `Player` enforces it


class Refusal(BaseModel):
    error: str = Field(description="Why, in the language of Accept-Language.")
    code: str = Field(description="The kind of refusal, such as `stale` or `illegal_move`.")


def api_router(prefix: str, tag: str) -> APIRouter:
    refused = {"model": Refusal, "description": "The request was refused, and nothing changed."}
    down = {
        "model": Refusal,
        "description": "Storage is down, or the server is busy. Send it again.",
    }
    return APIRouter(
        prefix=f"/api/v1{prefix}",
        tags=[tag],
        responses={"4XX": refused, 503: down},
        generate_unique_id_function=lambda route: route.name,
    )


class Body(BaseModel):
    """A request's body is refused if it has a misspelt field."""

    model_config = ConfigDict(extra="forbid")


class Undo(Body):
    version: int = Field(description="Of the state that you saw. Any other is refused as stale.")
    request: RequestId | None = None


class Move(Undo):
    move: str = Field(description="One of `legal_moves`.")


class SeatState(BaseModel):
    colour: int = Field(description="0 to 3. It names the seat in URLs and in chat.")
    name: str
    bot: str | None = Field(description="The level, for a seat that is a bot's own.")
    is_open: bool
    is_yours: bool
    is_host: bool
    away: Literal["invited", "clock", "left", "resigned", "removed"] | None
    rating: int | None
    stand_in_turns: int = Field(description="Played by a bot. More than 2 cost the seat its place.")
    missed_deadlines: int = Field(description="How often this seat's clock has run out.")


class Result(BaseModel):
    ending: Ending
    winners: list[int] = Field(description="Seats. Empty if nobody won.")
    places: list[int] = Field(description="By seat. They begin at 2 if nobody won.")
    penalties: list[Penalty | None] = Field(description="By seat: why it is placed lower.")
    is_rated: bool
    unrated_because: Unrated | None


class MatchState(BaseModel):
    game: int = Field(description="Which of the two games this table is.")
    first_game: str | None = Field(description="In game two, the id of game one.")
    wins: list[float] = Field(description="By seat, up to this game. A shared win is a half.")
    points: list[int] | None = Field(description="By seat. Null if a game was not played out.")
    decided_by: Decider | None = Field(description="Null until the match is over.")
    winner: int | None = Field(description="A seat.")


class ChatLine(BaseModel):
    number: int
    kind: str = Field(description="`said`, or a notice such as `left` or `returned`.")
    colour: int
    name: str
    text: str


class TableSummary(BaseModel):
    id: str
    url: str = Field(description="The page to give to friends and watchers.")
    status: Literal["gathering", "playing", "paused", "over"]
    is_public: bool
    is_your_turn: bool
    turn_seconds: int | None
    expansions: list[str]
    options: dict[str, str]
    seats: list[SeatState] = Field(description="Once playing, by the view's seat numbers.")
    result: Result | None = Field(description="Once the game is over, or only one person is left.")
    match: MatchState | None = Field(description="If the game is one of a match.")
    stake: Stake | None = Field(description="What the game does to its host's solo rating.")


class TableState(TableSummary):
    type: Literal["table"] = "table"
    version: int = Field(description="Rises with each move and undo. Send it with your move.")
    revision: int = Field(description="Rises with any change. The higher state is the newer.")
    view: dict[str, Any] | None = Field(description="As `Game.view()`. Null before the start.")
    moves: list[str] = Field(description="The moves so far.")
    legal_moves: list[str] = Field(description="Empty unless it is your turn.")
    can_undo: bool
    clock: float | None = Field(description="Seconds left in this turn.")
    places: list[int] | None = Field(description="The same as in `result`.")
    rematch: str | None = Field(description="The id of the rematch, once offered.")
    chat: list[ChatLine]


_STATUS = {"players": "gathering", "return": "paused", "nobody": "over"}


def _match(table: Table) -> dict[str, Any] | None:
    if not (table.match and (score := table.match_score)):
        return None
    return score._asdict() | {"game": table.match.game, "first_game": table.match.first_id or None}


def _summary(table: Table, context: RequestContext) -> dict[str, Any]:
    setup = table.game.setup
    return {
        "id": table.id,
        "url": f"{context.site_url}games/{table.id}",
        "status": _STATUS.get(table.waiting_for, "playing"),
        "is_public": table.is_listed,
        "is_your_turn": table.is_turn_of(context.player_id),
        "turn_seconds": table.turn_seconds or None,
        "expansions": setup.expansions,
        "options": setup.options,
        "result": table.result and table.result.as_json(),
        "match": _match(table),
        "stake": table.stake or None,
        "seats": [
            {
                "colour": seat.colour,
                "name": seat.name,
                "bot": seat.bot,
                "is_open": seat.is_open and not table.has_begun,
                "is_yours": seat.holder == context.player_id,
                "is_host": seat.holder == table.acting_host,
                "away": seat.away.value or None,
                "rating": seat.rating,
                "stand_in_turns": seat.stand_in_turns,
                "missed_deadlines": seat.missed_deadlines,
            }
            for seat in table.seats
        ],
    }


def summary(table: Table, context: RequestContext) -> TableSummary:
    return TableSummary.model_validate(_summary(table, context))


def state(tables: TableService, table: Table, context: RequestContext) -> TableState:
    is_mine = table.is_turn_of(context.player_id)
    return TableState.model_validate(
        {
            **_summary(table, context),
            "version": table.position_version,
            "revision": table.row_version,
            "view": table.view() if table.has_begun else None,
            "moves": table.game.moves,
            "legal_moves": list(map(str, table.game.legal_moves())) if is_mine else [],
            "can_undo": is_mine and table.can_undo,
            "clock": tables.seconds_left(table.deadline, table.turn_seconds),
            "places": table.result and table.result.places,
            "rematch": table.rematch,
            "chat": [line._asdict() for line in table.chat.heard_by(context.player_id)],
        }
    )
