"""Decide what hints, walking away and results do to a game that has a stake."""

from dataclasses import replace

from ageofciv.server.players.model import SoloResult
from ageofciv.server.tables.model.stake import AT_STAKE, LAST_FREE_HINT, Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.solo.ladder import Outcome, rival_ratings


def with_hint(table: Table) -> Table:
    """Note that the player has had a hint."""
    table = table if table.had_hint else replace(table, had_hint=True)
    if table.stake not in (Stake.OPEN, Stake.STAKED, Stake.SECOND):
        return table
    is_late = table.stake == Stake.STAKED and table.game.round > LAST_FREE_HINT
    return replace(table, stake=Stake.AIDED if is_late else Stake.HINTED)


def given_up(table: Table) -> Table:
    """Have the game count as a loss, if the rating is at stake in it."""
    return replace(table, stake=Stake.GIVEN_UP) if table.stake in AT_STAKE else table


def is_due(table: Table) -> bool:
    """Tell whether the game is decided, and has yet to go into the solo rating."""
    return table.stake == Stake.GIVEN_UP or (table.stake in AT_STAKE and table.result is not None)


def settled(table: Table) -> tuple[Stake, SoloResult | None]:
    """Return the last stake of a game that is due, and its result unless a hint has voided that."""
    seats, is_aided = table.seats, table.stake == Stake.AIDED
    own = next(n for n, seat in enumerate(seats) if not seat.bot)
    rivals = rival_ratings([seat.bot for seat in seats], table.game.setup.options)
    bots = tuple(seat.bot for seat in seats if seat.bot)
    if table.stake == Stake.GIVEN_UP or not table.result:
        # The bots' places are not known, so they are taken to be as their ratings suggest.
        places = [len(seats), *(1 + sum(other > each for other in rivals) for each in rivals)]
        return Stake.FORFEITED, SoloResult(table.id, bots, Outcome(rivals, places))
    places = list(table.result.places)
    places.insert(0, places.pop(own))
    if is_aided and places[0] == 1:
        return Stake.HINTED, None
    outcome = Outcome(rivals, places, may_raise=not is_aided)
    civs = tuple(table.game.view()["players"][own]["civs"])
    return Stake.SETTLED, SoloResult(table.id, bots, outcome, civs)
