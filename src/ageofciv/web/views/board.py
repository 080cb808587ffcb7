"""A table in play, as one visitor sees it."""

from typing import Any

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.game import state_of
from ageofciv.game.notation import notation_for
from ageofciv.tables.seat import Away
from ageofciv.tables.table import CANNOT_UNDO, Table
from ageofciv.tables.trial import Trial, next_turn_of
from ageofciv.text.language import later
from ageofciv.web.painter import TEXT, Group, Part, Parts
from ageofciv.web.views.log import Log, told
from ageofciv.web.views.names import names_for
from ageofciv.web.views.options import Options
from ageofciv.web.views.scene import Scene
from ageofciv.web.views.sheet import Sheet
from ageofciv.web.visitor import Visitor

_PHASES = {c.DAWN: "dawn", c.OVER: "over"}
_WHY_AWAY = {
    Away.CLOCK: later("Your time ran out, so a bot is playing for you."),
    Away.LEFT: later("A bot is playing for you while you are away."),
    Away.RESIGNED: later("You resigned. A bot plays your seat."),
    Away.REMOVED: later("The host removed you from this table."),
}


class Board:
    def __init__(
        self, table: Table, who: Visitor, memo: dict[Any, Any], trial: Trial | None = None
    ) -> None:
        """`memo` lasts from one update to the next, and all at the table share it."""
        self._table, self._who, self._trial = table, who, trial
        self._say = who.tongue.say
        self._names = names_for(table.seats, who.id, who.tongue)
        self._log, self._scenes = _remembered(table, memo)
        self.scene = self._scene()
        self._state = s = self.scene.state
        self._mine = [n for n, seat in enumerate(table.seats) if seat.holder == who.id]
        self._is_over = table.game.is_over
        self.is_my_turn = table.is_turn_of(who.id)
        self._can_move = not trial.is_finished if trial else self.is_my_turn
        self.options = Options(table.pack, s, who.tongue, is_my_turn=self._can_move)
        self._can_undo = bool(trial.moves) if trial else self.is_my_turn and table.can_undo
        if not self._can_undo:
            self.options.refusals["undo"] = self._say(CANNOT_UNDO)
        # On a shared screen, the board on show is that of the person who played last.
        last = max(self._mine, key=lambda n: self._log.last_move_of.get(n, 0), default=s.seat)
        self._me = self.scene.players[trial.seat if trial else s.seat if self.is_my_turn else last]
        self.whose, self._what = self._prompt()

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
        key = (self._names, self._who.tongue)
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
            "news": log.news(self._names, self._who.tongue),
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
            "log": ("log.log", len(entries), table.pace if has_pace and not self._is_over else ""),
            "purse": ("dock.purse", me.seat, me.colour, me.workers, engine.hand(s, me.seat)),
            "own-coin": ("dock.count", "coin", me.coins),
            "own-point": ("dock.count", "point", me.points),
            "own-shield": ("dock.count", "shield", me.shields),
            "whose": (TEXT, self.whose),
            "what": (TEXT, self._what),
            "buttons": self._buttons(),
            "dock": (
                "dock.dock",
                (me if self._is_over or self._trial else players[s.seat]).colour,
                self._can_move,
                bool(self._trial),
                table.is_shared,
            ),
        }
        if self._is_over:
            parts["sheet"] = ("sheet.score_sheet", self._sheet, tuple(players))
        for p in players:
            parts[f"badges{p.seat}"] = ("players.badges", p.civs + p.wonders, p.leader, p is me)
        return parts

    def _buttons(self) -> Part:
        table, who, s, options = self._table, self._who.id, self._state, self.options
        if self._is_over:
            is_party = (self._mine or who == table.host) and who not in table.barred
            offer = "accept" if table.rematch and table.is_shared else "offer"
            return ("dock.at_the_end", table.id, offer if is_party else "", table.is_shared)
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
            return whose, told(table.pack, latest, self._names, self._who.tongue)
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


def _remembered(table: Table, memo: dict[Any, Any]) -> tuple[Log, dict[Any, Any]]:
    """The log, brought up to date, and what has been worked out for this very snapshot."""
    if memo.get("table") is not table:
        if "log" in memo:
            memo["log"].follow(table.game)
        memo.update(table=table, log=memo.get("log") or Log(table.game), scenes={})
    return memo["log"], memo["scenes"]
