"""The log, grouped into turns and rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game, codes_of, setup_of
from ageofciv.game.history import Step, play_step
from ageofciv.text.language import Language
from ageofciv.text.log_events import LogEvent, is_worth_telling, log_event_text, round_news

_HEADINGS = (c.ROUND_BEGAN, c.FINAL_SCORING)
_BY_A_PLAYER = (
    c.ROSE,
    c.ANNEXED,
    c.PASSED,
    c.PLACED,
    c.RESEARCHED,
    c.BUILT,
    c.BOUGHT,
    c.RESTED,
    c.EXCHANGED,
)
_MAIN = (*_BY_A_PLAYER, c.WAR_BEGAN, c.PLAGUE_BEGAN, c.EVENT_BEGAN, c.ENDED_TURN)

event_text = per_pack(log_event_text)


class Entry(NamedTuple):
    """A player's turn, or under a heading what happens between rounds."""

    seat: int | None
    heading: LogEvent | None = None
    log_events: tuple[LogEvent, ...] = ()
    moves: int = 0  # how many the game had when this entry last grew

    def title(self, pack: Pack, names: Sequence[str], language: Language) -> str:
        return event_text(pack, self.heading, names, language) if self.heading else ""

    def lines(self, pack: Pack, names: Sequence[str], language: Language) -> list[tuple[str, bool]]:
        """Each with whether it is a main line."""
        return [
            (event_text(pack, each, names, language), each.kind in _MAIN)
            for each in self.log_events
        ]


class Log:
    """In no language yet. It follows a game, and reads only the moves that are new."""

    def __init__(self, game: Game) -> None:
        self._begin(game)
        self.follow(game)

    def _begin(self, game: Game) -> None:
        self._setup = setup_of(game)
        self._state = self._setup.lay_out()
        self._codes: list[int] = []
        self.steps: list[Step] = []
        self.entries = [Entry(None, LogEvent(c.ROUND_BEGAN, 0, 1, 0, 0, 0))]
        self.latest: LogEvent | None = None  # the last thing that a player did
        self._round_opening: Sequence[LogEvent] = ()
        self._news: dict[tuple[tuple[str, ...], Language], list[str]] = {}
        self.last_move_of: dict[int, int] = {}  # by seat, counted from 1

    def follow(self, game: Game) -> None:
        codes = codes_of(game)
        if setup_of(game) != self._setup or codes[: len(self._codes)] != self._codes:
            self._begin(game)
        for code in codes[len(self._codes) :]:
            self._codes.append(code)
            self._add(play_step(self._state, code))

    def news(self, names: tuple[str, ...], language: Language) -> list[str]:
        """How this round began."""
        if (names, language) not in self._news:
            pack = self._setup.pack
            self._news[names, language] = round_news(pack, self._round_opening, names, language)
        return self._news[names, language]

    def last_move_texts(self, names: tuple[str, ...], language: Language) -> list[str]:
        events = filter(is_worth_telling, self.steps[-1].log_events)
        pack = self._setup.pack
        return [
            event_text(pack, each, names, language) for each in events if each.kind != c.ROUND_BEGAN
        ]

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        entries, count = self.entries, len(self.steps)
        self.last_move_of[step.seat] = count
        if entries[-1].seat != step.seat:
            entries.append(Entry(step.seat))
        for log_event in filter(is_worth_telling, step.log_events):
            seat, heading, earlier, _ = entries[-1]
            if log_event.kind in _HEADINGS:
                entries.append(Entry(None, log_event, (), count))
                if log_event.kind == c.ROUND_BEGAN:
                    self._round_opening, self._news = step.log_events, {}
            elif log_event.kind == c.TOOK_COINS:
                continue  # each giver's line tells of it
            elif log_event.kind != c.ENDED_TURN or not earlier:
                entries[-1] = Entry(seat, heading, (*earlier, log_event), count)
                self.latest = log_event if log_event.kind in _BY_A_PLAYER else self.latest
