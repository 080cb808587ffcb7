"""A shared deal holds all that is needed to set the same table for anyone, at any time."""

import json
from dataclasses import dataclass, replace
from datetime import date

from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game, dealt, play_all
from ageofciv.game.history import must_pass
from ageofciv.server.errors import Refused
from ageofciv.server.keys import hashed
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.modes import BeatMode, DailyMode, Mode
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import DEFAULT_PACE, Table
from ageofciv.solo import daily
from ageofciv.text.language import N_


@dataclass(frozen=True)
class SharedDeal:
    id: str  # of a daily deal, its date
    mode: Mode  # of the tables at which it is played
    pack: str  # its digest
    rules: int
    setup: str  # JSON: the arguments of `Game`
    opening: tuple[str, ...]  # the moves that were played before the person took over
    seats: tuple[Seat, ...]  # in turn order. The one with no bot is the person's.
    bot_seed: int
    bots: BotVersion | None = None  # An earlier release's daily deal has none until it is played.
    par: int | None = None
    par_moves: tuple[str, ...] = ()
    is_par_pending: bool = False

    @property
    def day(self) -> date | None:
        return self.mode.day

    @property
    def seat(self) -> int:
        return next(n for n, seat in enumerate(self.seats) if not seat.bot)

    @property
    def rivals(self) -> list[str]:
        return [seat.bot for seat in self.seats if seat.bot]

    @property
    def fingerprint(self) -> str | None:
        """This tells a record of the deal. A scenario's cards are no secret, so they have none."""
        return None if self.mode.scripted_rivals else fingerprint_of(self.setup)

    def game(self, pack: Pack, moves: tuple[str, ...] = ()) -> Game:
        """Return the game after these moves, which include the opening, or else after the opening."""
        game = dealt(Game, pack=pack, rules=self.rules, **json.loads(self.setup))
        return play_all(game, moves or self.opening)

    def table(self, table_id: str, player_id: str, pack: Pack, bots: BotVersion) -> Table:
        seats = tuple(s if s.bot else Seat(s.colour, holder=player_id) for s in self.seats)
        terms = table_id, player_id, self.game(pack), seats, DEFAULT_PACE, self.bot_seed
        return Table(*terms, mode=self.mode, weights=bots.network, bots=bots, deal=self.id)


def setup_text(game: Game) -> str:
    return json.dumps(game.setup.arguments())


def fingerprint_of(setup: str) -> str:
    return hashed(json.dumps(json.loads(setup)["deal"], sort_keys=True))


def undealt(day: date) -> SharedDeal:
    """Return what is known of a day's deal before anyone has asked for its cards."""
    seats = (Seat(0), *(Seat(n, bot=level) for n, level in enumerate(daily.RIVALS, 1)))
    return SharedDeal(str(day), DailyMode(str(day)), "", 0, "", (), seats, 0)


def deal_of_day(day: date, secret: str) -> tuple[SharedDeal, Pack]:
    game, seed = daily.deal_of(day, secret)
    deal = replace(undealt(day), pack=game.pack.digest, rules=game.setup.rules, bot_seed=seed)
    return replace(deal, setup=setup_text(game)), game.pack


def can_challenge(table: Table, player_id: str) -> bool:
    """Tell whether the score sheet offers this player a link."""
    has_score = bool(table.seats_of(player_id)) and table.own_score is not None
    is_copy = table.deal not in (None, table.own_deal) and not table.mode.is_attempt
    return has_score and table.mode.can_be_beaten and not is_copy


def check_challenge(table: Table, player_id: str) -> None:
    """Refuse a game from which this player cannot make a link."""
    table.own_seats(player_id)
    if not table.is_against_bots or not table.mode.can_be_beaten:
        raise Refused(N_("“Beat my score” is for a game that you played alone against bots."))
    if not table.is_over:
        raise Refused(N_("“Beat my score” waits until the game is over."))
    if table.own_score is None:
        raise Refused(N_("A bot finished this game for you, so it has no score to beat."))
    if not can_challenge(table, player_id):
        raise Refused(N_("This game comes from a shared deal. Send that deal’s link instead."))


def deal_of_game(table: Table) -> SharedDeal:
    game, inherited = table.game, table.mode.inherited_moves
    mode = BeatMode.after(table.mode)
    seats = tuple(Seat(seat.colour, bot=seat.bot) for seat in table.seats)
    cards = game.pack.digest, game.setup.rules, setup_text(game)
    is_forced = must_pass(game.rewound(inherited))  # which a table plays for its person
    opening = tuple(map(str, game.moves[: inherited + is_forced]))
    return SharedDeal(table.own_deal, mode, *cards, opening, seats, table.bot_seed)
