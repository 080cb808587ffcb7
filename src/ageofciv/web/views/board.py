"""A table in play, as one visitor sees it."""

from typing import Any

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.game import state_of
from ageofciv.game.notation import notation_for
from ageofciv.solo.tutorial import Lesson, tutorial
from ageofciv.tables.purpose import RECORD, TUTORIAL
from ageofciv.tables.seat import Away
from ageofciv.tables.table import CANNOT_UNDO, NOT_THE_LESSON, Table
from ageofciv.tables.trial import Trial, next_turn_of
from ageofciv.text.language import N_
from ageofciv.web.errors import NoPage
from ageofciv.web.painter import ROOT, TEXT, Group, Part, Parts, painter_for
from ageofciv.web.views.banner import banner
from ageofciv.web.views.log import Log, told
from ageofciv.web.views.names import names_for
from ageofciv.web.views.options import Options
from ageofciv.web.views.scene import Scene
from ageofciv.web.views.sheet import Sheet
from ageofciv.web.visitor import Visitor

_PHASES = {c.DAWN: "dawn", c.OVER: "over"}
_WHY_AWAY = {
    Away.CLOCK: N_("Your time ran out, so a bot is playing for you."),
    Away.LEFT: N_("A bot is playing for you while you are away."),
    Away.RESIGNED: N_("You resigned. A bot plays your seat."),
    Away.REMOVED: N_("The host removed you from this table."),
}


class Board:
    def __init__(
        self, table: Table, who: Visitor, memo: dict[Any, Any], trial: Trial | None = None
    ) -> None:
        """`memo` lasts from one update to the next, and all at the table share it."""
        self._table, self._who, self._trial = table, who, trial
        self._say = who.language.say
        self._names = names_for(table, who.id, who.language)
        self._log, self._scenes = _remembered(table, memo)
        self.scene = self._scene()
        self._state = s = self.scene.state
        self._mine = [n for n, seat in enumerate(table.seats) if seat.holder == who.id]
        self._is_over = table.game.is_over
        self.is_my_turn = table.is_turn_of(who.id)
        self._can_move = not trial.is_finished if trial else self.is_my_turn
        self.options = Options(table.pack, s, who.language, is_my_turn=self._can_move)
        self._can_undo = bool(trial.moves) if trial else self.is_my_turn and table.can_undo
        if not self._can_undo:
            self.options.refusals["undo"] = self._say(CANNOT_UNDO)
        self._lesson = self._lesson_now() if table.purpose.kind == TUTORIAL else None
        if self._lesson and self._lesson.move:
            self.options.allow_only(self._lesson.move, self._say(NOT_THE_LESSON))
        self._me = self.scene.players[self._seat_on_show()]
        self.whose, self._what = self._prompt()

    def _lesson_now(self) -> Lesson | None:
        if self._is_over:
            return tutorial().farewell
        return (self._table.lesson or tutorial().alone) if self.is_my_turn else None

    def _seat_on_show(self) -> int:
        """On a shared screen, it is that of the person who played last."""
        if self._trial:
            return self._trial.seat
        if self.is_my_turn or not self._mine:
            return self._state.seat
        return max(self._mine, key=lambda n: self._log.last_move_of.get(n, 0))

    def _scene(self) -> Scene:
        table, names, entries = self._table, self._names, self._log.entries
        if self._trial:
            return Scene(table, self._trial.state, names, entries, self._trial.seat)
        if names not in self._scenes:
            s = state_of(table.game)
            mover = None if table.game.is_over else s.seat
            self._scenes[names] = Scene(table, s, names, entries, mover)
        scene: Scene = self._scenes[names]
        return scene

    @property
    def _sheet(self) -> Sheet:
        key = (self._names, self._who.language)
        if key not in self._scenes:
            self._scenes[key] = Sheet(self._table, self._log.steps, *key)
        sheet: Sheet = self._scenes[key]
        return sheet

    def facts(self) -> dict[str, Any]:
        log = self._log
        seats = self._table.seats
        seen = [0 if seats[n].away else log.last_move_of.get(n, 0) for n in self._mine]
        return {
            "round": self._state.round,
            "news": log.news(self._names, self._who.language),
            "choices": self.options.choices,
            "refusals": self.options.refusals,
            "is_my_turn": self.is_my_turn,
            "moves": len(log.steps),
            "own_moves": max(seen, default=None),
        }

    def groups(self) -> list[Group]:
        scene = self.scene
        return [Group(self._own_parts()), *scene.domain(self._me.seat, is_live=True), *scene.common]

    def _own_parts(self) -> Parts:
        s, table, me, players = self._state, self._table, self._me, self.scene.players
        phase = _PHASES.get(s.phase, "actions")
        owner = None if len(self._mine) == 1 else me.name
        has_pace = table.acting_host == self._who.id and any(seat.level for seat in table.seats)
        entries = self._log.entries
        parts: Parts = {
            "table": ("board.board", self._is_over, self.scene.has_tiles, phase, owner, s.players),
            "log": ("log.log", len(entries), table.pace if has_pace and table.is_running else ""),
            "purse": ("dock.purse", me.seat, me.colour, me.workers, engine.hand(s, me.seat)),
            "own-coin": ("dock.count", "coin", me.coins),
            "own-point": ("dock.count", "point", me.points),
            "own-shield": ("dock.count", "shield", me.shields),
            "whose": (TEXT, self.whose),
            "what": (TEXT, self._what),
            "buttons": self._buttons(),
            "dock": self._dock(),
            "banner": banner(table, self._who),
        }
        if self._is_over:
            parts["sheet"] = ("sheet.score_sheet", self._sheet, tuple(players))
            links = ("sheet.afterwards", table.id, table.purpose.is_sealed)
            parts["afterwards"] = (TEXT, "") if table.purpose.kind == RECORD else links
        for p in players:
            parts[f"badges{p.seat}"] = ("players.badges", p.civs + p.wonders, p.leader, p is me)
        return parts

    def _dock(self) -> Part:
        table, lesson = self._table, self._lesson
        is_own = self._is_over or self._trial
        return (
            "dock.dock",
            (self._me if is_own else self.scene.players[self._state.seat]).colour,
            self._can_move,
            bool(self._trial),
            table.is_shared,
            self.is_my_turn and table.has_hints,
            self._lessons_done() if table.purpose.kind == TUTORIAL and table.is_running else None,
            ("guided " + lesson.spot).strip() if lesson and lesson.move else "",
        )

    def _lessons_done(self) -> float:
        return min(len(self._log.steps) / len(tutorial().lesson), 1)

    def _buttons(self) -> Part:
        table, who, s, options = self._table, self._who.id, self._state, self.options
        if self._is_over:
            is_party = (self._mine or who == table.host) and who not in table.barred
            offer = "accept" if table.rematch and table.is_shared else "offer"
            offer = (table.purpose.kind or offer) if is_party else ""
            # The tutorial's moves are chosen to teach, so a review would call them mistakes.
            can_review = not table.purpose.is_sealed and table.purpose.kind != TUTORIAL
            return (
                "dock.at_the_end",
                table.id,
                offer,
                table.purpose.name,
                table.is_shared,
                can_review,
            )
        if not self._can_move:
            if self._trial:
                return ("dock.after_trial",)
            can_return = any(table.seats[n].can_return for n in self._mine)
            can_try = table.is_shared and next_turn_of(table, who) is not None
            return ("dock.waiting", can_return, can_try)
        if s.phase == c.DAWN:
            return ("dock.at_dawn", c.PASS in options.legal)
        if s.phase == c.CHOOSING:
            return ("dock.exchanges", self._can_undo, self._exchanges())
        return ("dock.actions", self._can_undo, options.can_rest, options.can_place)

    def _exchanges(self) -> tuple[tuple[str, int], ...]:
        """Those on offer now, each with its piece."""
        pack, legal = self._table.pack, set(self.options.legal)
        return tuple(
            (f"choose:{notation_for(pack).slot_id(ability.move)}", index)
            for index, ability in enumerate(pack.layout.abilities)
            if ability.moment == c.ON_CHOICE and ability.move in legal
        )

    def _prompt(self) -> tuple[str, str]:
        say, table = self._say, self._table
        if (lesson := self._lesson) and lesson.title:
            return lesson.title.in_language(self._who.language.code), lesson.told(
                self._who.language
            )
        if self._is_over:
            return say("The game is over"), self._sheet.title
        if self._trial:
            advice = self._advice() if self._can_move else say("That is how your turn would end.")
            return say("Trying out your next turn"), advice
        whose = say("{who}’s turn", who=self._names[self._state.seat])
        if self.is_my_turn:
            return say("Your turn") if len(self._mine) == 1 else whose, self._advice()
        if table.waiting_for == "return":
            return say("Paused"), say("Everyone is away. The game goes on when someone returns.")
        if self._mine and (away := table.seats[self._me.seat].away):
            return whose, say(_WHY_AWAY[away])
        if latest := self._log.latest:
            return whose, told(table.pack, latest, self._names, self._who.language)
        return whose, say("Waiting for the first move.")

    def _advice(self) -> str:
        say, options = self._say, self.options
        if self._state.phase == c.DAWN:
            if c.PASS in options.legal:
                return say("Dawn: choose a civilization to rise as or annex, or pass.")
            return say("Dawn: choose your first civilization from the market.")
        if self._state.phase == c.CHOOSING:
            return say("Your turn is ending. You may make an exchange.")
        if not options.can_place:
            if options.can_rest:
                return say("You can place no worker. Rest, or end your turn.")
            return say("Nothing more to place. End your turn, or undo.")
        if options.can_rest:
            return say("Place a worker on a glowing slot, or rest.")
        return say("Place another worker, or end your turn.")


def board_of(table: Table, who: Visitor, seat: int) -> str:
    """One player's cards and technologies, to look at."""
    if not table.has_begun or not 0 <= seat < len(table.seats):
        raise NoPage
    scene = Board(table, who, {}).scene
    player = scene.players[seat]
    frame = Group({ROOT: ("domain.visit", player.name, player.colour)})
    return painter_for(table.pack, who.language).whole([frame, *scene.domain(seat, is_live=False)])


def _remembered(table: Table, memo: dict[Any, Any]) -> tuple[Log, dict[Any, Any]]:
    """The log, brought up to date, and what has been worked out for this very snapshot."""
    if memo.get("table") is not table:
        if "log" in memo:
            memo["log"].follow(table.game)
        memo.update(table=table, log=memo.get("log") or Log(table.game), scenes={})
    return memo["log"], memo["scenes"]
