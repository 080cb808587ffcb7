"""A table is a game with its seats. It knows whose turn it is, and plays and undoes moves."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.game.history import can_take_back, must_pass
from ageofciv.game.notation import IllegalMove, notation_for
from ageofciv.game.refusals import why_illegal
from ageofciv.game.try_out import has_turn_ahead, is_at_dawn
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.keys import hashed
from ageofciv.server.tables.model.bot_version import BotVersion
from ageofciv.server.tables.model.chat import Chat
from ageofciv.server.tables.model.match import Match, MatchScore, Played, score_of, sides_of
from ageofciv.server.tables.model.modes import Mode
from ageofciv.server.tables.model.result import Result, Scoring, Unrated, result_of, unrated_because
from ageofciv.server.tables.model.seat import Away, Seat
from ageofciv.server.tables.model.stake import Stake
from ageofciv.server.user_text import checked_message
from ageofciv.solo.tutorial import Lesson
from ageofciv.text.language import N_, Language

PACES = {"slow": 1.8, "steady": 0.9, "fast": 0.3, "instant": 0.0}  # seconds before a bot's move
DEFAULT_PACE = "steady"
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 10, 14 * DAY
OVER_DAYS = HOUR  # with a clock this long, nobody is expected to stay at the table
CANNOT_UNDO = N_("Nothing to undo. Undo stays within your turn, and never passes a revealed card.")
NOT_THE_LESSON = N_("Not now. Follow the tutorial’s step.")
REMOVED = N_("The host removed you from this table.")


class RuleBroken(Refused):
    """The move is illegal, and the engine can say why in any language."""

    code = "illegal_move"

    def __init__(self, game: Game, move: str) -> None:
        super().__init__()
        self._game, self._move = game, move

    def text(self, language: Language) -> str:
        return why_illegal(self._game.pack, self._game.state, self._move, language)


def play(game: Game, move: str) -> None:
    """Play a move, or raise an error that can be told in any language."""
    try:
        notation_for(game.pack).parse(move)
    except IllegalMove as error:
        raise Refused(N_("That is not a move: {cause}"), cause=error.fault) from None
    try:
        game.play(move)
    except IllegalMove:
        raise RuleBroken(game, move) from None


@dataclass(frozen=True)
class Table:
    """A table is an immutable snapshot, and each change gives a new one."""

    id: str
    host: str
    game: Game  # until the table has begun, it only holds the pack and the options
    seats: tuple[Seat, ...]  # in turn order
    pace: str
    bot_seed: int
    position_version: int = 0  # rises with each move and undo
    row_version: int = 0  # rises with any change, so that chat makes no move stale
    stand_in_moves: frozenset[int] = frozenset()  # indexes of the moves that a stand-in played
    requests: tuple[str, ...] = ()
    updated_at: float = 0.0
    has_begun: bool = True
    is_stopped: bool = False  # nobody plays on, even if the game has rounds left
    is_listed: bool = False
    opener: int | None = None  # the colour that is to start, or None to draw one
    turn_seconds: int = 0  # 0 for no clock
    turn_began: float = 0.0  # by the uptime clock
    is_settled: bool = False  # whether the result has gone into the ratings
    stand_in_host: str | None = None  # in the waiting room, while the host is disconnected
    rematch: str | None = None
    barred: tuple[str, ...] = ()
    chat: Chat = field(default_factory=Chat)
    mode: Mode = field(default_factory=Mode)
    club: str | None = None  # the id of the club whose round it belongs to
    scoring: Scoring = Scoring.ORDINARY
    decided_at: float | None = None  # when its result was stored, by the wall clock
    weights: str = ""  # the id of the bots' weights when it began
    match: Match | None = None
    stake: Stake = Stake.NONE
    bots: BotVersion | None = None  # when it began, if one person plays against them
    deal: str | None = None  # the id of the shared deal whose cards it shows
    had_hint: bool = False

    def but(self, **changes: Any) -> "Table":
        """Do as `dataclasses.replace` does, in a tenth of the time, for the path of a move."""
        twin = object.__new__(Table)
        vars(twin).update(vars(self), **changes)
        vars(twin).pop("result", None)
        return twin

    @property
    def pack(self) -> Pack:
        return self.game.pack

    @property
    def unrated_because(self) -> Unrated | None:
        """Return why the game is not rated.

        One that was rated stays so, even if its players later link their browsers.
        """
        return None if self.is_settled else unrated_because(self.seats, self.mode, self.scoring)

    @cached_property
    def result(self) -> Result | None:
        """Return the result, if there is one yet.

        After it, the last person may still play on against bots.
        """
        if not self.has_begun:
            return None
        facts = self.game, self.seats, self.stand_in_moves, self.scoring
        return result_of(*facts, self.unrated_because, is_settled=self.is_settled)

    @property
    def sides(self) -> Played:
        """This is the result as a match counts it, which is empty until there is one."""
        return sides_of(self.result, self.seats, self.game.points) if self.result else ()

    @property
    def match_score(self) -> MatchScore | None:
        """This is the score of the table's match, up to and including this game."""
        if self.match is None:
            return None
        return score_of([game for game in (self.match.first, self.sides) if game], self.seats)

    @property
    def leads_to_game_two(self) -> bool:
        score = self.match_score
        return bool(score and self.result and not score.decided_by)

    @property
    def awaits_game_two(self) -> bool:
        """Tell whether this is the waiting room of a match's second game, whose seats and terms are fixed."""
        return bool(self.match and self.match.first) and not self.has_begun

    @property
    def is_running(self) -> bool:
        return self.has_begun and not self.game.is_over and not self.is_stopped

    @property
    def is_over(self) -> bool:
        return not self.is_running and self.result is not None

    @property
    def is_conceded(self) -> bool:
        """Tell whether a lone person has resigned a rated game, and only waits for the score sheet."""
        return self.stake == Stake.FORFEITED and any(seat.is_out for seat in self.seats)

    @property
    def is_shared(self) -> bool:
        """A shared table is for more than one browser."""
        holders = {seat.holder for seat in self.seats} - {None}
        return not self.has_begun or len(holders) > 1 or self.is_settled or bool(self.club)

    @property
    def players(self) -> set[str]:
        """These are the ids of everyone who hosts it, sits at it, or has muted someone at it."""
        holders = (seat.holder for seat in self.seats if seat.holder)
        return {self.host, *holders, *(listener for listener, _ in self.chat.mutes)}

    @property
    def is_over_days(self) -> bool:
        return self.turn_seconds >= OVER_DAYS

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.game.seat] if self.is_running else None

    @property
    def turn(self) -> tuple[int, int] | None:
        return (self.game.round, self.game.seat) if self.is_running else None

    @property
    def waiting_for(self) -> str:
        if (mover := self.mover) is None:
            return "nobody" if self.has_begun else "players"
        if mover.is_playing:
            return "person"
        # Bots never finish a game that all its people have only stepped away from.
        is_deserted = not any(seat.is_playing for seat in self.seats)
        return "return" if is_deserted and any(s.can_return for s in self.seats) else "bot"

    @property
    def awaited(self) -> str | None:
        """This is the player who is to move, while the result still depends on that."""
        mover = self.mover
        return mover.holder if mover and mover.is_playing and not self.result else None

    @property
    def deadline(self) -> float | None:
        """The mover's clock runs out at this time, by the uptime clock."""
        return self.turn_began + self.turn_seconds if self.turn_seconds and self.awaited else None

    @property
    def acting_host(self) -> str:
        """This is the host, or a person who stands in while the host is not at the table."""
        if self.club:
            return self.host  # its organiser, who is seldom at the table
        playing = [seat.holder for seat in self.seats if seat.holder and seat.is_playing]
        preferred = [each for each in (self.stand_in_host, self.host) if each and each in playing]
        away = [seat.holder for seat in self.seats if seat.holder and seat.can_return]
        return (preferred or playing or ([] if self.host in away else away) or [self.host])[0]

    @property
    def lesson(self) -> Lesson | None:
        """This is the tutorial's present step, which allows only one move."""
        return self.mode.script.lesson_in(self.game) if self.mode.script else None

    @property
    def scripted_move(self) -> str | None:
        """This is the move that the tutorial or a scenario has ready for the bot to play, if any."""
        if lesson := self.lesson:
            return lesson.move
        scenario = self.mode.scripted_rivals
        return scenario.reply_in(self.game) if scenario else None

    @property
    def medal(self) -> int:
        scenario = self.mode.scenario
        had_help = any(seat.stand_in_turns or seat.away for seat in self.seats)
        return scenario.medal(self.game) if scenario and not had_help else 0

    @property
    def is_against_bots(self) -> bool:
        """Tell whether just one person plays. Two on one screen count as two."""
        return sum(seat.bot is None for seat in self.seats) == 1

    @property
    def own_deal(self) -> str:
        """This is the id that a link would give the game's deal, so that two presses make only one."""
        return hashed(f"deal {self.id}")[:24]

    @property
    def own_score(self) -> int | None:
        """These are the points of a lone person who has played the whole game themselves."""
        own = [n for n, seat in enumerate(self.seats) if not seat.bot and not seat.is_out]
        is_whole = self.is_against_bots and self.game.is_over and not self.stand_in_moves
        return self.game.points[own[0]] if own and is_whole else None

    @property
    def has_hints(self) -> bool:
        return self.is_against_bots and self.mode.has_hints and not self.lesson

    def view(self) -> dict[str, Any]:
        """Return the game's view, with the table's winners in place of those by points."""
        return self.game.view() | {
            "winners": self.result.winners if self.result and self.is_over else []
        }

    def seats_of(self, player_id: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.holder == player_id]

    def public_name(self, player_id: str) -> str:
        """Return the name that other people see the player by here, which is empty if there are none."""
        own = self.seats_of(player_id) if self.is_shared else []
        return own[0].name if own else ""

    def own_seats(self, player_id: str) -> list[Seat]:
        """Return the player's seats, and refuse someone who has none."""
        if player_id in self.barred:
            raise NotAllowed(REMOVED)
        if own := self.seats_of(player_id):
            return own
        raise NotAllowed(N_("You have no seat at this table."))

    def seat(self, colour: int) -> Seat:
        for seat in self.seats:
            if seat.colour == colour:
                return seat
        raise Refused(N_("This table has no such seat."))

    def another_persons_seat(self, player_id: str, colour: int) -> Seat:
        if (seat := self.seat(colour)).holder in (None, player_id):
            raise Refused(N_("That can be done only to another person’s seat."))
        return seat

    def is_turn_of(self, player_id: str) -> bool:
        mover = self.mover
        return mover is not None and mover.holder == player_id and mover.is_playing

    def seats_in_play(self, player_id: str) -> list[int]:
        """List the places in the turn order at which the player moves for themselves."""
        return [n for n, s in enumerate(self.seats) if s.holder == player_id and s.is_playing]

    def may_try_out(self, player_id: str) -> bool:
        """Tell whether the player is at their Dawn, or waits for a turn. A lesson has one way on."""
        if self.is_turn_of(player_id):
            return is_at_dawn(self.game) and not self.lesson
        return self.is_running and has_turn_ahead(self.game, self.seats_in_play(player_id))

    def may_host(self, player_id: str) -> bool:
        is_out = any(seat.is_out for seat in self.seats_of(player_id))
        return player_id in (self.host, self.acting_host) and (not is_out or bool(self.club))

    def may_delete(self, player_id: str) -> bool:
        is_others_too = self.has_begun and self.is_shared
        return self.host == player_id and not is_others_too

    def check_running(self) -> None:
        if not self.has_begun:
            raise Refused(N_("The game has not started yet."))
        if not self.is_running:
            raise Refused(N_("The game is over"))

    def check_turn(self, player_id: str) -> None:
        self.check_running()
        if self.is_turn_of(player_id):
            return
        if any(seat.can_return for seat in self.seats_of(player_id)):
            raise NotAllowed(N_("A bot is playing for you. Take your seat back first."))
        raise NotAllowed(N_("It is not your turn"))

    def check_hint(self, player_id: str) -> None:
        if not self.has_hints:
            raise NotAllowed(N_("Hints are only for one person in an ordinary game against bots."))
        self.check_turn(player_id)

    def check_replay(self) -> None:
        """Guard all that shows the deck or judges moves: the record, the replay and the review."""
        if self.mode.puzzle:
            raise NotAllowed(N_("A puzzle has no replay. Its table shows the answer afterwards."))
        if not self.has_begun or (self.is_running and not self.result):
            raise NotAllowed(N_("A record shows the deck, so it waits until the game is over."))

    def check_host(self, player_id: str) -> None:
        if not self.may_host(player_id):
            raise NotAllowed(N_("Only the host of this table can do that."))

    def with_seat(self, seat: Seat) -> "Table":
        seats = tuple(seat if old.colour == seat.colour else old for old in self.seats)
        return replace(self, seats=seats)

    def with_notice(self, kind: str, seat: Seat) -> "Table":
        """Change the seat, and say so in the chat."""
        return replace(self.with_seat(seat), chat=self.chat.plus(kind, seat))

    def with_message(self, player_id: str, text: str, receipt: str | None = None) -> "Table":
        """A message whose `receipt` the chat has already is a repeat, and changes nothing."""
        seat, *others = self.own_seats(player_id)
        if any((each.colour, receipt) in self.chat.receipts for each in (seat, *others)):
            return self
        return replace(self, chat=self.chat.with_message(seat, checked_message(text), receipt))

    def with_mute(self, player_id: str, colour: int, *, is_muted: bool) -> "Table":
        self.another_persons_seat(player_id, colour)
        is_seated = bool(self.seats_of(player_id))
        chat = self.chat.muting(player_id, colour, is_muted=is_muted, is_seated=is_seated)
        return self if chat == self.chat else replace(self, chat=chat)

    def after(self, move: str) -> "Table":
        """Play the move, and then a forced pass. An `end` is never forced: undo stays open."""
        table = self._moved_on(move)
        if (lesson := self.lesson) and table.game.moves[-1] != lesson.move:
            raise Refused(NOT_THE_LESSON)
        if (mover := self.mover) and mover.can_return and table.turn != self.turn:
            table = table.with_seat(self._after_stand_in_turn(mover, table))
        if self.stake == Stake.OPEN and self.is_turn_of(self.host):
            table = replace(table, stake=Stake.STAKED)
        if self.mode.puzzle and table.turn != self.turn:
            table = replace(table, is_stopped=True)
        elif must_pass(table.game):
            table = table._moved_on("pass")
        return table.but(position_version=self.position_version + 1)

    def _moved_on(self, move: str) -> "Table":
        """Play the move on a copy of the game, and note if a stand-in played it."""
        game, stand_in_moves = self.game.copy(), self.stand_in_moves
        if self.seats[game.seat].has_stand_in:
            stand_in_moves |= {game.move_count}
        play(game, move)
        return self.but(game=game, stand_in_moves=stand_in_moves)

    def _after_stand_in_turn(self, seat: Seat, then: "Table") -> Seat:
        """Count the turn, unless it follows straight on the one in which the person went away."""
        if self.is_over_days and seat.away == Away.CLOCK:
            # A missed deadline costs one turn, and the next has its own deadline.
            return replace(
                seat, away=Away.NO, stand_in_turns=seat.stand_in_turns + 1, lapse_round=0
            )
        number = self.game.round
        has_sequel = seat.lapse_round == number and then.mover == seat
        turns = seat.stand_in_turns + (seat.lapse_round in (0, number))
        return replace(seat, stand_in_turns=turns, lapse_round=number if has_sequel else 0)

    @property
    def can_undo(self) -> bool:
        return can_take_back(self.game)

    def undone(self) -> "Table":
        if not self.can_undo:
            raise Refused(CANNOT_UNDO)
        game = self.game.rewound(-1)
        return replace(
            self,
            game=game,
            stand_in_moves=self.stand_in_moves - {game.move_count},
            position_version=self.position_version + 1,
        )
