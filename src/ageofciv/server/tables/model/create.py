"""Make new tables, for a player's set-up, for solo play, or to play on from a position."""

import secrets
from collections.abc import Sequence
from typing import Any

from ageofciv.bots import LEVELS
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.history import must_pass
from ageofciv.server.errors import Refused
from ageofciv.server.keys import new_id
from ageofciv.server.tables.model.modes import (
    ContinuedMode,
    LadderMode,
    Mode,
    PuzzleMode,
    PuzzleTask,
    ScenarioMode,
    TrialMode,
    TutorialMode,
)
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import DEFAULT_PACE, PACES, Table
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.tables.model.waiting_room import create_table
from ageofciv.server.user_text import one_of
from ageofciv.solo import trials
from ageofciv.solo.scenarios import BOT_SEED, scenarios
from ageofciv.solo.tutorial import tutorial
from ageofciv.text.language import N_

OPEN = "open"  # in place of a bot's level, for a seat that waits for a friend


def seat_for(colour: int, kind: str) -> Seat:
    """Make an open seat or a bot's seat."""
    return Seat(colour, bot=None if kind == OPEN else kind)


def new_table(
    host: str, seats: Sequence[Seat], pack: Pack, terms: Terms, pace: str, **more: Any
) -> Table:
    game, pace = terms.game(len(seats), pack), one_of("pace", pace, *PACES)
    return create_table(host, game, seats, pace, turn_seconds=terms.turn_seconds, **more)


def ladder_table(player_id: str, level: str, pack: Pack, pace: str) -> Table:
    """Make a table for two, at which the seats are drawn."""
    seats = Seat(0, holder=player_id), Seat(1, bot=level)
    return create_table(player_id, Game(2, pack=pack), seats, pace, mode=LadderMode(level))


def _against(rivals: Sequence[str], player_id: str, game: Game, seed: int, mode: Mode) -> Table:
    seats = (Seat(0, holder=player_id), *(Seat(n, bot=level) for n, level in enumerate(rivals, 1)))
    return Table(new_id(), player_id, game, seats, DEFAULT_PACE, seed, mode=mode)


def tutorial_table(player_id: str) -> Table:
    return _against(tutorial().rivals, player_id, tutorial().game(), BOT_SEED, TutorialMode())


def scenario_table(player_id: str, name: str) -> Table:
    scenario = scenarios()[name]
    return _against(scenario.rivals, player_id, scenario.game(), BOT_SEED, ScenarioMode(name))


def trial_table(player_id: str, key: str, pack: Pack, card_id: str) -> Table:
    """Make a table at which the author of the pack with this key can use a card at once."""
    game = trials.trial_of(pack, card_id)
    mode = TrialMode(f"{key} {pack.numbers[card_id]} {game.move_count}")
    return _against(trials.RIVALS, player_id, game, secrets.randbits(62), mode)


def puzzle_table(table_id: str, player_id: str, game: Game, task: PuzzleTask) -> Table:
    """Make a table for one turn. Its bots never move, and the answer is judged against the best."""
    seats = tuple(
        Seat(n, holder=player_id) if n == game.seat else Seat(n, bot=LEVELS[-1])
        for n in range(game.players)
    )
    mode = PuzzleMode(" ".join(map(str, task)))
    return Table(table_id, player_id, game, seats, DEFAULT_PACE, bot_seed=0, mode=mode)


def played_on(old: Table, moves: int, player_id: str, seat: int, level: str) -> Table:
    """Make a table that plays on from a position.

    The deck is shuffled anew, since the replay has shown it.
    """
    old.check_replay()
    game = old.game.rewound(moves).shuffled()
    if game.is_over:
        raise Refused(N_("The game is over here. Step back to play on."))
    if must_pass(game):
        game.play("pass")
    seats = tuple(
        Seat(each.colour, holder=player_id)
        if n == seat
        else Seat(each.colour, bot=one_of("level", level, *LEVELS))
        for n, each in enumerate(old.seats)
    )
    seed, mode = secrets.randbits(62), ContinuedMode(str(moves))
    return Table(new_id(), player_id, game, seats, DEFAULT_PACE, seed, mode=mode, deal=old.deal)
