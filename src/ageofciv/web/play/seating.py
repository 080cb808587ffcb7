"""An update's `table` section holds the seats and terms, and what a player may do about them."""

import math
from collections.abc import Sequence
from typing import TypedDict

from ageofciv.game.setup import MIN_PLAYERS
from ageofciv.server.deals.model.deal import can_challenge
from ageofciv.server.tables.model.absences import can_hand_over
from ageofciv.server.tables.model.hosting import is_protected, needs_missed_deadline
from ageofciv.server.tables.model.names import names_for
from ageofciv.server.tables.model.result import Scoring
from ageofciv.server.tables.model.result_text import absence_warning, rating_text
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.ladder import StakeSection, stake_of
from ageofciv.web.play.match import MatchSection, match_of
from ageofciv.web.play.puzzles import task_text
from ageofciv.web.play.terms import attempt_terms, terms_of


class SeatSection(TypedDict):
    name: str
    colour: int
    bot: str | None
    away: str
    rating: int | None
    is_open: bool
    is_mine: bool
    is_host: bool
    is_muted: bool
    can_return: bool
    can_reissue: bool
    can_remove: bool
    removal_voids: bool
    removal_forfeits: bool
    stand_in_turns: int
    missed_deadlines: int


class ModeSection(TypedDict):
    name: str
    kind: str
    has_review: bool
    has_rematch: bool
    is_dealt_by_play: bool
    is_challenge: bool


class Trial(TypedDict):
    card: str
    editor: str  # the address of the card's form
    again: str  # the address that starts another trial of it


class TableSection(TypedDict):
    id: str
    viewer: str
    pack: str
    seats: list[SeatSection]
    terms: Sequence[str]
    mode: ModeSection
    trial: Trial | None
    match: MatchSection | None
    puzzle: str | None  # its level, and where it comes from
    link: str
    is_link_local: bool
    is_listed: bool
    is_shared: bool
    has_begun: bool
    is_running: bool
    has_shared_deal: bool
    can_challenge: bool
    is_paused: bool
    is_over_days: bool
    club: str | None
    rematch: str | None
    pace: str | None
    rating: str
    stake: StakeSection | None
    stand_in_rule: str
    is_at_risk: bool
    is_host: bool
    is_standing_in: bool
    is_barred: bool
    is_party: bool
    can_talk: bool
    can_leave: bool
    can_resign: bool
    can_start_with: int


def viewer_of(context: RequestContext) -> str:
    """Return a mark that changes when the browser becomes another player."""
    return context.player_id[:8]


def seating_of(table: Table, context: RequestContext) -> TableSection:
    player_id, language, mode = context.player_id, context.language, table.mode
    own, is_host = table.seats_of(player_id), table.may_host(player_id)
    is_barred = player_id in table.barred
    staying = [seat for seat in own if not seat.is_out]
    most_absent = max(staying, key=lambda seat: seat.stand_in_turns, default=Seat(0))
    ready = sum(bool(seat.bot or seat.is_playing) for seat in table.seats)
    has_bots = table.is_running and any(seat.level for seat in table.seats)
    names = names_for(table, player_id, language)
    return {
        "id": table.id,
        "viewer": viewer_of(context),
        "pack": table.pack.digest[:8],
        "seats": [_seat(table, *each, player_id) for each in zip(table.seats, names, strict=True)],
        "terms": (*attempt_terms(table.mode, language), *terms_of(table, language)),
        "mode": {
            "name": mode.name,
            "kind": mode.kind,
            "has_review": mode.has_review,
            "has_rematch": mode.has_rematch,
            "is_dealt_by_play": mode.is_dealt_by_play,
            "is_challenge": mode.is_challenge,
        },
        "trial": _trial(table) if player_id == table.host else None,
        "match": match_of(table, names, language),
        "puzzle": task_text(table, language),
        "link": f"{context.site_url}games/{table.id}",
        "is_link_local": context.is_site_local,
        "is_listed": table.is_listed,
        "is_shared": table.is_shared,
        "has_begun": table.has_begun,
        "is_running": table.is_running,
        "has_shared_deal": bool(table.deal),
        "can_challenge": can_challenge(table, player_id),
        "is_paused": table.waiting_for == "return",
        "is_over_days": table.is_over_days,
        "club": table.club if own or is_host else None,  # its id is its private link
        "rematch": table.rematch if table.is_shared and (own or is_host) else None,
        "pace": table.pace if has_bots and is_host else None,
        "rating": rating_text((table.result or table).unrated_because, language),
        "stake": stake_of(table, context),
        "stand_in_rule": absence_warning(most_absent, language),
        "is_at_risk": any(s.stand_in_turns or s.can_return for s in staying) and not table.result,
        "is_host": is_host,
        "is_standing_in": player_id == table.stand_in_host,
        "is_barred": is_barred,
        "is_party": bool(own or player_id == table.host) and not is_barred,
        "can_talk": bool(own) and not is_barred,
        "can_leave": not table.result and any(seat.is_playing for seat in own),
        "can_resign": table.is_running and bool(staying),
        "can_start_with": ready if ready >= MIN_PLAYERS else 0,
    }


def _trial(table: Table) -> Trial | None:
    if not (tried := table.mode.tried):
        return None
    base, card = f"packs/{tried[0]}", table.pack.card(tried[1]).id
    return {"card": card, "editor": f"{base}/edit?card={card}", "again": f"{base}/try?card={card}"}


def _seat(table: Table, seat: Seat, name: str, player_id: str) -> SeatSection:
    is_mine = seat.holder == player_id
    manages = table.may_host(player_id) and not (table.is_over or is_mine or seat.is_open)
    manages = manages and not is_protected(table, seat)
    may_remove = manages and seat.holder not in table.barred and not table.awaits_game_two
    decides = table.has_begun and not table.result and not seat.is_out
    return {
        "name": name,
        "colour": seat.colour,
        "bot": seat.bot,
        "away": "forfeited" if seat.is_out and table.scoring == Scoring.WALKOVER else seat.away,
        "rating": seat.rating,
        "is_open": seat.is_open,
        "is_mine": is_mine,
        "is_host": [seat] == table.seats_of(table.acting_host)[:1],
        "stand_in_turns": seat.stand_in_turns,
        "missed_deadlines": seat.missed_deadlines,
        "is_muted": (player_id, seat.colour) in table.chat.mutes,
        "can_return": seat.can_return,
        "can_reissue": manages and bool(seat.holder) and not seat.is_out,
        "can_remove": may_remove and not needs_missed_deadline(table, player_id, seat),
        "removal_voids": decides and not table.scoring.has_forfeits,
        "removal_forfeits": decides and table.scoring.has_forfeits,
    }


def may_hand_over(table: Table, player_id: str) -> bool:
    """Return whether the player can give this turn to a bot, once it has lasted long enough."""
    return bool(table.mover and can_hand_over(table, player_id, table.mover, math.inf))
