"""A table's stake says what its game does to the solo rating."""

from collections.abc import Sequence
from enum import StrEnum

from ageofciv.cards.loading import BUILT_IN, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.server.tables.model.modes import Mode
from ageofciv.server.tables.model.seat import Seat

IDLE_DAYS = 14  # a rated game that is left for longer counts as a loss


class Stake(StrEnum):
    NONE = ""  # it is no game for the ladder, or began before there was one
    OPEN = "open"  # it is rated from the player's first move on
    STAKED = "staked"
    HINTED = "hinted"
    SECOND = "second"  # another game of the player's was at stake
    SETTLED = "settled"
    GIVEN_UP = "given_up"  # storing the table counts the loss, and makes it `FORFEITED`
    FORFEITED = "forfeited"  # it was resigned, deleted or left, and can still be played


def first_stake(host: str, seats: Sequence[Seat], pack: Pack, mode: Mode) -> Stake:
    """Return the stake of a game that begins now.

    The person must be its host, since another host could end it for them.
    """
    is_alone = [seat.holder for seat in seats if not seat.bot] == [host]
    is_rated = is_alone and mode.is_solo_rated and pack.digest == shipped_pack(BUILT_IN).digest
    return Stake.OPEN if is_rated else Stake.NONE
