"""One position of a replay, or the better plan that a review found for a turn."""

from dataclasses import replace

from ageofciv.analysis.plans import Plan
from ageofciv.engine import constants as c
from ageofciv.game.game import as_it_was, codes_of, state_of
from ageofciv.game.history import before_ending, unforeseen
from ageofciv.tables.purpose import RECORD, Purpose
from ageofciv.tables.table import Table
from ageofciv.text.log_events import is_worth_telling
from ageofciv.web.painter import TEXT, Group, Part, painter_for
from ageofciv.web.views.board import Board
from ageofciv.web.views.log import told
from ageofciv.web.views.plans import told_plan
from ageofciv.web.views.scene import Scene
from ageofciv.web.visitor import Visitor

MOST_SENTENCES = 2  # the log has the rest


class Frame(Board):
    def __init__(self, table: Table, who: Visitor, moves: int, plan: Plan | None = None) -> None:
        self._moves, self._last, self._plan = moves, len(codes_of(table.game)), plan
        # Whoever resigned did so at some point that the record does not hold.
        seats = table.seats if moves == self._last else tuple(s.as_at_start for s in table.seats)
        then = replace(table, game=as_it_was(table.game, moves), seats=seats)
        super().__init__(replace(then, purpose=Purpose(RECORD)), who, {})

    def html(self) -> str:
        groups = [Group({"chat": (TEXT, "")}), *self.groups()]
        return painter_for(self._table.pack, self._who.language).whole(groups)

    def _scene(self) -> Scene:
        if not self._plan:
            return super()._scene()
        s = unforeseen(state_of(self._table.game), before_ending(self._plan.moves))
        return Scene(self._table, s, self._names, self._log.entries, s.seat)

    def _seat_on_show(self) -> int:
        steps = self._log.steps
        if self._is_over and self._mine:
            return self._mine[0]
        return steps[-1].seat if steps and not self._plan else self._state.seat

    def _prompt(self) -> tuple[str, str]:
        language, pack = self._who.language, self._table.pack
        if self._plan:
            plan = told_plan(pack, state_of(self._table.game), self._plan, language)
            title = language.say("Better: {plan}", plan=" → ".join(plan.steps))
            return title, language.sentences(plan.reasons)
        title = language.say("Move {n} of {all}", n=self._moves, all=self._last)
        if self._is_over:
            return title, self._sheet.title
        if not self._log.steps:
            return title, language.say(
                "Step with the buttons, or with ← and →. Shift steps a turn."
            )
        log_events = self._log.steps[-1].log_events
        worth = [h for h in log_events if is_worth_telling(h) and h.kind != c.ROUND_BEGAN]
        texts = [told(pack, each, self._names, language) for each in worth[:MOST_SENTENCES]]
        return title, language.sentences(texts)

    def _buttons(self) -> Part:
        if self._plan:
            return ("replay.after_plan",)
        return ("replay.steps", self._moves > 0, self._moves < self._last, not self._is_over)

    def _dock(self) -> Part:
        return ("replay.dock", self._table.id, self._me.colour, bool(self._plan), self._state.seat)
