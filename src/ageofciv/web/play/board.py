"""A table in play, as one player or watcher sees it."""

from typing import Any

from ageofciv.game.choices import Choices
from ageofciv.game.game import state_of
from ageofciv.game.log import Log, event_text
from ageofciv.game.position import Position
from ageofciv.solo.tutorial import Lesson
from ageofciv.tables.model.names import names_for
from ageofciv.tables.model.result_text import headline
from ageofciv.tables.model.seat import Away
from ageofciv.tables.model.table import CANNOT_UNDO, NOT_THE_LESSON, REMOVED, Table
from ageofciv.tables.model.try_out import TryOut, next_turn_of
from ageofciv.text.language import N_, Language
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.errors import NoPage
from ageofciv.web.play.banner import banner
from ageofciv.web.play.fragments import ROOT, TEXT, Group, Part, Parts, fragments_for
from ageofciv.web.play.position import PositionView
from ageofciv.web.play.score_sheet import ScoreSheet

_WHY_AWAY = {
    Away.CLOCK: N_("Your time ran out, so a bot is playing for you."),
    Away.LEFT: N_("A bot is playing for you while you are away."),
    Away.RESIGNED: N_("You resigned. A bot plays your seat."),
    Away.REMOVED: REMOVED,
}


class RenderCache:
    """What everyone at a table shares. The log lasts from move to move, and the rest for one."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._log: Log | None = None
        self.views: dict[tuple[str, ...], PositionView] = {}  # by the players' names
        self.sheets: dict[tuple[tuple[str, ...], Language], ScoreSheet] = {}

    def follow(self, table: Table) -> Log:
        self._log = self._log or Log(table.game)
        if table is not self._table:
            self._log.follow(table.game)
            self._table, self.views, self.sheets = table, {}, {}
        return self._log


class Board:
    def __init__(
        self,
        table: Table,
        context: RequestContext,
        cache: RenderCache,
        try_out: TryOut | None = None,
    ) -> None:
        self._table, self._context, self._cache, self._try_out = table, context, cache, try_out
        self._language, self._say = context.language, context.language.say
        self._names = names_for(table, context.player_id, self._language)
        self._log = cache.follow(table)
        self.view = self._view()
        self._position = self.view.position
        self._mine = [n for n, seat in enumerate(table.seats) if seat.holder == context.player_id]
        self._is_over = table.is_over
        self.is_my_turn = table.is_turn_of(context.player_id)
        self._can_move = not try_out.is_finished if try_out else self.is_my_turn
        self.choices = Choices(
            table.pack, self._position.state, self._language, is_my_turn=self._can_move
        )
        self._can_undo = bool(try_out.moves) if try_out else self.is_my_turn and table.can_undo
        if not self._can_undo:
            self.choices.refusals["undo"] = self._say(CANNOT_UNDO)
        self._lesson = self._lesson_now()
        if self._lesson and self._lesson.move:
            self.choices.allow_only(self._lesson.move, self._say(NOT_THE_LESSON))
        self._me = self.view.players[self._seat_on_show()]
        self.whose, self._what = self._prompt()

    def _lesson_now(self) -> Lesson | None:
        if not (script := self._table.mode.script) or self._is_over:
            return script.farewell if script else None
        return (self._table.lesson or script.alone) if self.is_my_turn else None

    def _seat_on_show(self) -> int:
        """On a shared screen, it is that of the person who played last."""
        if self._try_out:
            return self._try_out.seat
        if self.is_my_turn or not self._mine:
            return self._position.seat
        return max(self._mine, key=lambda n: self._log.last_move_of.get(n, 0))

    def _view(self) -> PositionView:
        table, views = self._table, self._cache.views
        if self._try_out:
            return self._view_of(Position(table.pack, self._try_out.state))
        if self._names not in views:
            views[self._names] = self._view_of(Position(table.pack, state_of(table.game)))
        return views[self._names]

    def _view_of(self, position: Position) -> PositionView:
        return PositionView(self._table, position, self._names, self._log.entries)

    def facts(self) -> dict[str, Any]:
        log, seats = self._log, self._table.seats
        seen = [0 if seats[n].away else log.last_move_of.get(n, 0) for n in self._mine]
        draw = fragments_for(self._table.pack, self._language).draw
        choices = [
            each
            | {
                "outcome": "".join(
                    [draw((f"preview.{kind}", *rest)) for kind, *rest in each["outcome"]]
                )
            }
            for each in self.choices.described
        ]
        return {
            "round": self._position.round,
            "news": log.news(self._names, self._language),
            "choices": choices,
            "refusals": self.choices.refusals,
            "is_my_turn": self.is_my_turn,
            "moves": len(log.steps),
            "own_moves": max(seen, default=None),
        }

    def groups(self) -> list[Group]:
        empire = self.view.empire(self._me.seat, is_live=True)
        return [Group(self._own_parts()), *empire, *self.view.common]

    def _own_parts(self) -> Parts:
        now, table, me, players = self._position, self._table, self._me, self.view.players
        phase = "actions" if now.phase == "choosing" else now.phase
        owner = None if len(self._mine) == 1 else me.name
        has_bots = table.is_running and any(seat.level for seat in table.seats)
        pace = table.pace if has_bots and table.may_host(self._context.player_id) else ""
        parts: Parts = {
            "table": ("board.board", self._is_over, bool(now.tiles), phase, owner, len(players)),
            "log": ("log.log", len(self._log.entries), pace),
            "purse": ("dock.purse", me.seat, me.colour, me.workers, now.hand(me.seat)),
            "own-coin": ("dock.count", "coin", me.coins),
            "own-point": ("dock.count", "point", me.points),
            "own-shield": ("dock.count", "shield", me.shields),
            "whose": (TEXT, self.whose),
            "what": (TEXT, self._what),
            "buttons": self._buttons(),
            "dock": self._dock(),
            "banner": banner(table, self._names, self._context),
        }
        if self._is_over and table.result:
            sheets, key = self._cache.sheets, (self._names, self._language)
            if key not in sheets:
                sheets[key] = ScoreSheet(table, table.result, self._log.steps, *key)
            parts["sheet"] = ("sheet.score_sheet", sheets[key], tuple(players))
            links = ("sheet.afterwards", table.id, table.mode.is_sealed)
            parts["afterwards"] = links if table.mode.is_playable else (TEXT, "")
        for p in players:
            parts[f"badges{p.seat}"] = ("players.badges", p.civs + p.wonders, p.leader, p is me)
        return parts

    def _dock(self) -> Part:
        table, lesson = self._table, self._lesson
        is_own, script = self._is_over or self._try_out, table.is_running and table.mode.script
        return (
            "dock.dock",
            (self._me if is_own else self.view.players[self._position.seat]).colour,
            self._can_move,
            bool(self._try_out),
            table.is_shared,
            self.is_my_turn and table.has_hints,
            min(len(self._log.steps) / len(script.lesson), 1) if script else None,
            ("guided " + lesson.spot).strip() if lesson and lesson.move else "",
        )

    def _buttons(self) -> Part:
        table, player_id, choices = self._table, self._context.player_id, self.choices
        if self._is_over:
            is_party = bool(self._mine or player_id == table.host) and player_id not in table.barred
            is_offered = bool(table.rematch) and table.is_shared
            return (
                "dock.at_the_end",
                table.id,
                table.mode,
                is_party,
                is_offered,
                table.is_shared,
                table.mode.is_sealed,
            )
        if not self._can_move:
            if self._try_out:
                return ("dock.after_try_out",)
            can_return = any(table.seats[n].can_return for n in self._mine)
            can_try = table.is_shared and next_turn_of(table, player_id) is not None
            return ("dock.waiting", can_return, can_try)
        if self._position.phase == "dawn":
            return ("dock.at_dawn", choices.can_pass)
        if self._position.phase == "choosing":
            return ("dock.exchanges", self._can_undo, choices.exchanges())
        return ("dock.actions", self._can_undo, choices.can_rest, choices.can_place)

    def _prompt(self) -> tuple[str, str]:
        say, table, language = self._say, self._table, self._language
        if (lesson := self._lesson) and lesson.title:
            return lesson.title.in_language(language.code), lesson.told(language)
        if self._is_over and table.result:
            return say("The game is over"), headline(table.result, self._names, language)
        if self._try_out:
            advice = self._advice() if self._can_move else say("That is how your turn would end.")
            return say("Trying out your next turn"), advice
        whose = say("{who}’s turn", who=self._names[self._position.seat])
        if self.is_my_turn and len(self._mine) == 1:
            whose = say("Your turn")
        if table.result:
            has_won = bool(set(self._mine) & set(table.result.winners))
            whose = say("You won") if has_won else headline(table.result, self._names, language)
        if self.is_my_turn:
            return whose, self._advice()
        if table.waiting_for == "return":
            return say("Paused"), say("Everyone is away. The game goes on when someone returns.")
        if self._mine and (away := table.seats[self._me.seat].away):
            return whose, say(_WHY_AWAY[away])
        if latest := self._log.latest:
            return whose, event_text(table.pack, latest, self._names, language)
        return whose, say("Waiting for the first move.")

    def _advice(self) -> str:
        say, choices = self._say, self.choices
        if self._position.phase == "dawn":
            if choices.can_pass:
                return say("Dawn: choose a civilization to rise as or annex, or pass.")
            return say("Dawn: choose your first civilization from the market.")
        if self._position.phase == "choosing":
            return say("Your turn is ending. You may make an exchange.")
        if not choices.can_place:
            if choices.can_rest:
                return say("You can place no worker. Rest, or end your turn.")
            return say("Nothing more to place. End your turn, or undo.")
        if choices.can_rest:
            return say("Place a worker on a glowing slot, or rest.")
        return say("Place another worker, or end your turn.")


def board_of(table: Table, context: RequestContext, seat: int) -> str:
    """One player's cards and technologies, to look at."""
    if not table.has_begun or not 0 <= seat < len(table.seats):
        raise NoPage
    names = names_for(table, context.player_id, context.language)
    view = PositionView(table, Position(table.pack, state_of(table.game)), names, ())
    title = Group({ROOT: ("empire.visit", names[seat], table.seats[seat].colour)})
    return fragments_for(table.pack, context.language).whole(
        [title, *view.empire(seat, is_live=False)]
    )
