"""Decide what hints, walking away and results do to a game that has a stake."""

from dataclasses import replace

from ageofciv.server.players.model import SoloResult
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.tables.model.table import Table
from ageofciv.solo.ladder import Outcome, rival_ratings


def is_rated(table: Table) -> bool:
    """Tell whether the game is still to count for the solo rating."""
    return table.stake in (Stake.OPEN, Stake.STAKED)


def with_hint(table: Table) -> Table:
    """Note that the player has had a hint, which makes the game unrated."""
    if table.had_hint:
        return table
    return replace(table, had_hint=True, stake=Stake.HINTED if is_rated(table) else table.stake)


def given_up(table: Table) -> Table:
    """Have the game count as a loss, if the rating is at stake in it."""
    return replace(table, stake=Stake.GIVEN_UP) if table.stake == Stake.STAKED else table


def is_due(table: Table) -> bool:
    """Tell whether the game is decided, and has yet to go into the solo rating."""
    return table.stake == Stake.GIVEN_UP or (table.stake == Stake.STAKED and bool(table.result))


def settled(table: Table) -> tuple[Stake, SoloResult]:
    """Return the last stake of a game that is due, and its result."""
    seats = table.seats
    own = next(n for n, seat in enumerate(seats) if not seat.bot)
    rivals = rival_ratings([seat.bot for seat in seats], table.game.setup.options)
    bots = tuple(seat.bot for seat in seats if seat.bot)
    if table.stake == Stake.GIVEN_UP or not table.result:
        # The bots' places are not known, so they are taken to be as their ratings suggest.
        places = [len(seats), *(1 + sum(other > each for other in rivals) for each in rivals)]
        return Stake.FORFEITED, SoloResult(table.id, bots, Outcome(rivals, places))
    places = list(table.result.places)
    places.insert(0, places.pop(own))
    civs = tuple(table.game.view()["players"][own]["civs"])
    return Stake.SETTLED, SoloResult(table.id, bots, Outcome(rivals, places), civs)
