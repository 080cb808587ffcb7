"""The one message that brings a page up to date. "The wire" in docs/architecture.md describes it.

An update is a JSON object of sections. The first holds them all, and each later one only those
that have changed. What several pages share is worked out and serialised once.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from fastapi import Depends
from pydantic_core import to_json

from ageofciv.game.choices import Choice, choices_in
from ageofciv.game.game import codes_of, setup_of, state_of
from ageofciv.game.log import Log, shared_length
from ageofciv.game.position import deal_of, position_of
from ageofciv.tables.live.cache import TableCache
from ageofciv.tables.live.tables import TableService
from ageofciv.tables.model.absences import STALLED_SECONDS
from ageofciv.tables.model.names import names_for
from ageofciv.tables.model.table import Table
from ageofciv.tables.model.try_out import has_next_turn
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Cache, Context, Tables
from ageofciv.web.play.goals import goal_of, lesson_of
from ageofciv.web.play.score_sheet import score_sheet
from ageofciv.web.play.seating import may_hand_over, seating_of

T = TypeVar("T")
Sections = dict[str, bytes]  # by name, as JSON
_BY_THE_MOVE = {
    "game",
    "stand_in_moves",
    "position_version",
    "row_version",
    "requests",
    "updated_at",
    "turn_began",
}
# All that the seating and the chat depend on
_between_moves = attrgetter(*({each.name for each in fields(Table)} - _BY_THE_MOVE), "is_running")


def serialised(sections: Mapping[str, object]) -> Sections:
    return {name: to_json(value) for name, value in sections.items()}


def joined(sections: Sections) -> bytes:
    return b"{%b}" % b",".join([b'"%b":%b' % (name.encode(), v) for name, v in sections.items()])


class SharedSections:
    """What the pages at one table have in common. The log lasts, and the rest is for one change."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._log: Log | None = None
        self._known: dict[Hashable, Any] = {}

    def follow(self, table: Table) -> Log:
        self._log = self._log or Log(table.game)
        if table is not self._table:
            self._log.follow(table.game)
            self._table, self._known = table, {}
        return self._log

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        found: T = self._known[key]
        return found


class Updater:
    """Makes the updates of one request or socket, and remembers what it has sent."""

    def __init__(self, context: RequestContext, cache: TableCache, tables: TableService) -> None:
        self._context, self._cache, self._tables = context, cache, tables
        self._sent: Sections = {}
        self._moves: Sequence[int] = []
        self._seating: object = None
        self._names: tuple[str, ...] = ()

    def __call__(self, table: Table, **more: object) -> bytes:
        """`more` adds sections, or replaces them."""
        entry = self._cache.entries.get(table.id)
        shared = entry.attached(SharedSections) if entry and entry.table is table else None
        sections, always = self._seating_if_changed(table), serialised(self.stamp(table) | more)
        if table.has_begun:
            shared = shared or SharedSections()
            always |= self._log(table, shared)
            sections |= self._game(table, shared)
        news = {name: value for name, value in sections.items() if value != self._sent.get(name)}
        self._sent |= news
        return joined(news | always)

    def stamp(self, table: Table) -> dict[str, object]:
        stamp = {"version": table.position_version, "revision": table.row_version}
        timers = {"clock": self._tables.seconds_left(table.deadline)}
        if not table.turn_seconds and may_hand_over(table, self._context.player_id):
            timers["stalled_in"] = self._tables.seconds_left(table.turn_began + STALLED_SECONDS)
        return {**stamp, **timers}

    def _seating_if_changed(self, table: Table) -> Sections:
        if (seating := _between_moves(table)) == self._seating:
            return {}
        context, self._seating = self._context, seating
        names = names_for(table, context.player_id, context.language)
        if names != self._names:
            self._names, self._moves = names, []  # the log's sentences hold the names
        sections = {
            "table": seating_of(table, context),
            "chat": [line._asdict() for line in table.chat.heard_by(context.player_id)],
        }
        return serialised(
            sections | {"deal": deal_of(setup_of(table.game))} if table.has_begun else sections
        )

    def _log(self, table: Table, shared: SharedSections) -> Sections:
        """The moves that the page lacks. After an undo, `start` is less than it has."""
        log, moves, language = shared.follow(table), codes_of(table.game), self._context.language
        start, names, self._moves = shared_length(self._moves, moves), self._names, moves

        def told(number: int) -> dict[str, Any]:
            if number not in table.stand_in_moves:
                return log.told(number, names, language)
            seat, credited = log.steps[number].seat, list(names)
            credited[seat] = language.say("A bot for {who}", who=names[seat])
            return log.told(number, credited, language) | {"is_stand_in": True}

        def steps() -> bytes:
            return to_json({"start": start, "steps": [*map(told, range(start, len(moves)))]})

        return {"log": shared.once(("log", start, names, language), steps)}

    def _game(self, table: Table, shared: SharedSections) -> Sections:
        context, s, names = self._context, state_of(table.game), self._names
        player_id, language = context.player_id, context.language
        is_my_turn = table.is_turn_of(player_id)
        own = {
            "you": {
                "is_my_turn": is_my_turn,
                "can_undo": is_my_turn and table.can_undo,
                "can_try": table.is_shared and has_next_turn(table, player_id),
                "has_hint": is_my_turn and table.has_hints,
            },
            "choices": _allowed(table, context) if is_my_turn else (),
            "lesson": lesson_of(table, language, is_my_turn=is_my_turn),
            "goal": goal_of(table, context),
        }
        steps = shared.follow(table).steps
        result = shared.once(
            ("result", names, language), lambda: to_json(score_sheet(table, steps, names, language))
        )
        position = shared.once("position", lambda: serialised(position_of(table.pack, s)))
        return {**position, **serialised(own), "result": result}


def _allowed(table: Table, context: RequestContext) -> list[Choice]:
    choices, lesson = choices_in(table.pack, state_of(table.game), context.language), table.lesson
    return [each for each in choices if each["move"] == lesson.move] if lesson else choices


async def _updater(context: Context, cache: Cache, tables: Tables) -> Updater:
    return Updater(context, cache, tables)


Updates = Annotated[Updater, Depends(_updater)]
