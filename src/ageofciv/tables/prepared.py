"""Tables that begin from a given position: solo games, uploaded records, and playing on."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ageofciv import engine
from ageofciv.game.game import Game, as_it_was, state_of, with_deck_resampled
from ageofciv.solo import daily
from ageofciv.solo.scenarios import BOT_SEED, scenarios
from ageofciv.solo.tutorial import tutorial
from ageofciv.tables.errors import Refused
from ageofciv.tables.keys import hashed, new_id
from ageofciv.tables.purpose import DAILY, RECORD, SCENARIO, TUTORIAL, Purpose
from ageofciv.tables.seat import Seat
from ageofciv.tables.table import DEFAULT_PACE, Table, must_pass
from ageofciv.text.language import N_


def _against(rivals: Sequence[str], visitor: str, game: Game, seed: int, why: Purpose) -> Table:
    seats = (Seat(0, holder=visitor), *(Seat(n, bot=level) for n, level in enumerate(rivals, 1)))
    return Table(new_id(), visitor, game, seats, DEFAULT_PACE, seed, purpose=why)


def tutorial_table(visitor: str) -> Table:
    return _against(tutorial().rivals, visitor, tutorial().game(), BOT_SEED, Purpose(TUTORIAL))


def scenario_table(visitor: str, name: str) -> Table:
    scenario = scenarios()[name]
    return _against(scenario.rivals, visitor, scenario.game(), BOT_SEED, Purpose(SCENARIO, name))


def daily_table(visitor: str, day: date, secret: str) -> Table:
    """Its id is fixed, so that two clicks cannot make two attempts."""
    why = Purpose(DAILY, day.isoformat())
    table = _against(daily.RIVALS, visitor, *daily.deal_of(day, secret), why)
    return replace(table, id=hashed(f"{secret} {day} {visitor}")[:24])


def record_table(visitor: str, game: Game) -> Table:
    seats = tuple(Seat(n) for n in range(state_of(game).players))
    return Table(new_id(), visitor, game, seats, DEFAULT_PACE, 0, purpose=Purpose(RECORD))


def played_on(old: Table, moves: int, visitor: str, seat: int, level: str) -> Table:
    """The deck is shuffled anew, since the replay has shown it."""
    old.check_replay()
    game = with_deck_resampled(
        as_it_was(old.game, moves), engine.RandomGenerator(secrets.randbits(64))
    )
    if game.is_over:
        raise Refused(N_("The game is over here. Step back to play on."))
    if must_pass(state_of(game)):
        game.play("pass")
    seats = tuple(
        Seat(each.colour, holder=visitor) if n == seat else Seat(each.colour, bot=level)
        for n, each in enumerate(old.seats)
    )
    return Table(new_id(), visitor, game, seats, DEFAULT_PACE, secrets.randbits(62))
