"""Tell a player what their game does to the solo rating."""

from ageofciv.server.tables.model.ladder import is_rated
from ageofciv.server.tables.model.stake import IDLE_DAYS, Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_, Language

_STAKES = {
    Stake.NONE: N_("This game does not count for your solo rating."),
    Stake.OPEN: N_("This game counts for your solo rating from your first move on."),
    Stake.STAKED: N_(
        "This game counts for your solo rating. "
        "If you resign, delete it or leave it for {days} days, it counts as a loss."
    ),
    Stake.HINTED: N_("This game is not rated, because you took a hint."),
    Stake.SECOND: N_("This game is not rated, because you had another rated game to finish."),
    Stake.FORFEITED: N_("This game was left for {days} days, so it counted as a loss."),
}


def stake_text(stake: Stake, language: Language) -> str:
    """A game that was rated as usual needs no remark."""
    return language.say(_STAKES[stake], days=IDLE_DAYS) if stake in _STAKES else ""


def hint_warning(table: Table, language: Language) -> str:
    """Return what to ask before a hint, which is nothing if the hint costs nothing."""
    return language.say("A hint makes this game unrated. Take one?") if is_rated(table) else ""
