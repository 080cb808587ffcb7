"""The table's page says what a game against bots does to the solo rating."""

from typing import TypedDict

from ageofciv.server.players.model import SoloStep
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.stake_text import stake_text
from ageofciv.server.tables.model.table import Table
from ageofciv.solo.ladder import level_for
from ageofciv.web.http.context import RequestContext


class StakeSection(TypedDict):
    rival: str  # if Play chose it
    text: str
    notice: str  # what the player must not miss while the game goes on
    is_at_stake: bool
    is_counted: bool


class SoloChange(TypedDict):
    before: int
    after: int
    new_level: str | None  # the one that suits the player now, if this game has changed it


def stake_of(table: Table, context: RequestContext) -> StakeSection | None:
    if context.player_id != table.host or not (table.stake or table.mode.is_dealt_by_play):
        return None
    text = stake_text(table.stake, context.language)
    notice = text if table.stake in (Stake.SECOND, Stake.FORFEITED) else ""
    if table.is_conceded:
        text, notice = "", context.language.say("You resigned. The bots are playing the game out.")
    return {
        "rival": table.mode.label(context.language),
        "text": text,
        "notice": notice,
        "is_at_stake": table.stake == Stake.STAKED,
        "is_counted": table.stake in (Stake.SETTLED, Stake.FORFEITED),
    }


def solo_change(step: SoloStep) -> SoloChange:
    level = level_for(step.after)
    new_level = None if level == level_for(step.before) else level
    return {"before": step.before, "after": step.after, "new_level": new_level}
