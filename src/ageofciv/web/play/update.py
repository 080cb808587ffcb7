"""An update brings a page up to date. "The wire" in docs/architecture.md describes it.

An update is a JSON object of sections. The first holds them all, and each later one only those
that have changed. What several pages share is worked out and serialised once.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields
from itertools import starmap
from operator import attrgetter
from typing import Annotated, Any, NotRequired, TypedDict, TypeVar

from fastapi import Depends
from pydantic_core import to_json

from ageofciv.game.game import Game
from ageofciv.game.log import Entry, Step, log_since, shared_length, told
from ageofciv.game.scores import scores_of
from ageofciv.game.sections import deal_of
from ageofciv.server.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.absences import STALLED_SECONDS
from ageofciv.server.tables.model.names import names_for
from ageofciv.server.tables.model.stake_text import hint_warning
from ageofciv.server.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Analysis, Cache, Context, Tables
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.play.goals import goal_of, lesson_of
from ageofciv.web.play.score_sheet import score_sheet
from ageofciv.web.play.seating import may_hand_over, seating_of
from ageofciv.web.play.turn_jobs import Sections, allowed_choices, position_sections, serialised

T = TypeVar("T")
Known = dict[Hashable, Any]
_BY_THE_MOVE = {
    "game",
    "stand_in_moves",
    "position_version",
    "row_version",
    "requests",
    "updated_at",
    "turn_began",
}
# The seating and the chat depend on nothing else.
_between_moves = attrgetter(*({each.name for each in fields(Table)} - _BY_THE_MOVE), "is_running")
_NO_CHOICES, _NO_RESULT = serialised({"choices": []}), serialised({"result": None})


class Stamp(TypedDict):
    """Every update has a stamp."""

    version: int
    revision: int
    clock: float | None
    # These are the colours of the seats whose players are connected to no server.
    disconnected: list[int]
    stalled_in: NotRequired[float | None]


class You(TypedDict):
    is_my_turn: bool
    can_undo: bool
    can_try: bool
    has_hint: bool
    hint_warning: str


class SharedSections:
    """This holds what the pages at one table have in common, for one change."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._known: Known = {}
        self._last_game: Game | None = None

    def known_of(self, table: Table) -> Known:
        if table is not self._table:
            self._last_game = self._table.game if self._table else None
            self._table, self._known = table, {}
        return self._known

    def rewound(self, game: Game, moves: int) -> Game:
        """The game of the last change is usually the one wanted, which spares replaying it."""
        last = self._last_game
        if last and last.setup is game.setup and last.codes == game.codes[:moves]:
            return last
        return game.rewound(moves)


class Updater:
    """This makes the updates of one request or socket, and remembers what it has sent."""

    def __init__(
        self, context: RequestContext, cache: TableCache, tables: TableService, jobs: AnalysisJobs
    ) -> None:
        self._context, self._cache, self._tables, self._jobs = context, cache, tables, jobs
        self._sent: Sections = {}
        self._moves: Sequence[int] = []
        self._seating: object = None
        self._names: tuple[str, ...] = ()

    async def __call__(self, table: Table, **more: object) -> bytes:
        """Make the next update. `more` adds sections, or replaces them."""
        context, seating = self._context, _between_moves(table)
        sections, always, names = Sections(), list[bytes](), self._names
        if seating != self._seating:
            sections = self._seating_of(table)
            names = names_for(table, context.player_id, context.language)
        if table.has_begun:
            entry = self._cache.entries.get(table.id)
            is_latest = entry and entry.table is table
            shared = entry.attached(SharedSections) if entry and is_latest else SharedSections()
            known = shared.known_of(table)
            always.append(await self._log(table, names, shared, known))
            sections |= await self._game(table, names, known)
            self._moves = table.game.codes
        # Nothing counts as sent until here, because a worker can fail.
        self._seating, self._names = seating, names
        sent = self._sent
        news = [
            each for name, each in sections.items() if each != sent.get(name) and name not in more
        ]
        sent |= sections
        return b",".join([to_json(self.stamp(table) | more)[:-1], *news, *always]) + b"}"

    def stamp(self, table: Table) -> Stamp:
        clock = self._tables.seconds_left(table.deadline, table.turn_seconds)
        stamp = Stamp(
            version=table.position_version,
            revision=table.row_version,
            clock=clock,
            disconnected=self.disconnected_at(table.id),
        )
        if not table.turn_seconds and may_hand_over(table, self._context.player_id):
            stalled_at = table.turn_began + STALLED_SECONDS
            stamp["stalled_in"] = self._tables.seconds_left(stalled_at, STALLED_SECONDS)
        return stamp

    def disconnected_at(self, table_id: str) -> list[int]:
        entry = self._cache.entries.get(table_id)
        return entry.disconnected if entry else []

    def _seating_of(self, table: Table) -> Sections:
        sections = {
            "table": seating_of(table, self._context),
            "chat": [line._asdict() for line in table.chat.heard_by(self._context.player_id)],
        }
        return serialised(
            sections | {"deal": deal_of(table.game.setup)} if table.has_begun else sections
        )

    async def _log(
        self, table: Table, names: tuple[str, ...], shared: SharedSections, known: Known
    ) -> bytes:
        """Tell the moves that the page lacks. After an undo, `start` is less than it has."""
        moves, language = table.game.codes, self._context.language
        # The sentences hold the names, so new names need a whole new log.
        start = shared_length(self._moves, moves) if names == self._names else 0

        def step(number: int, entry: Entry) -> Step:
            if number not in table.stand_in_moves:
                return told(table.pack, entry, names, language)
            credited = list(names)
            credited[entry.seat] = language.say("A bot for {who}", who=names[entry.seat])
            return told(table.pack, entry, credited, language) | {"is_stand_in": True}

        if ("entries", start) not in known and start < len(moves):
            before = shared.rewound(table.game, start)
            known["entries", start] = await self._soon(log_since, before, moves[start:])
        if (key := ("log", start, names, language)) not in known:
            steps = starmap(step, enumerate(known.get(("entries", start), ()), start))
            known[key] = serialised({"log": {"start": start, "steps": list(steps)}})["log"]
        return bytes(known[key])

    async def _game(self, table: Table, names: tuple[str, ...], known: Known) -> Sections:
        context = self._context
        player_id, language = context.player_id, context.language
        is_my_turn = table.is_turn_of(player_id)
        own = {
            "you": You(
                is_my_turn=is_my_turn,
                can_undo=is_my_turn and table.can_undo,
                can_try=(is_my_turn or table.is_shared) and table.may_try_out(player_id),
                has_hint=is_my_turn and table.has_hints,
                hint_warning=hint_warning(table, language) if is_my_turn else "",
            ),
            "lesson": lesson_of(table, language, is_my_turn=is_my_turn),
            "goal": goal_of(table, context),
        }
        choices = await self._soon(allowed_choices, table, language) if is_my_turn else _NO_CHOICES
        if "position" not in known:
            known["position"] = await self._soon(position_sections, table)
        result = await self._result(table, names, known) if table.result else _NO_RESULT
        return {**known["position"], **serialised(own), **choices, **result}

    async def _result(self, table: Table, names: tuple[str, ...], known: Known) -> Sections:
        if table.is_over and "scores" not in known:
            known["scores"] = await self._soon(scores_of, table.game)
        if (key := ("result", names, language := self._context.language)) not in known:
            sheet = score_sheet(table, known.get("scores"), names, language)
            known[key] = serialised({"result": sheet})
        return Sections(known[key])

    async def _soon(self, job: Callable[..., T], *arguments: object) -> T:
        return await self._jobs.soon(visitor_of(self._context), job, *arguments)


async def _updater(context: Context, cache: Cache, tables: Tables, jobs: Analysis) -> Updater:
    return Updater(context, cache, tables, jobs)


Updates = Annotated[Updater, Depends(_updater)]
