"""One position of a replay, or the better plan that a review found for a turn."""

from dataclasses import replace

from ageofciv.analysis.plan_text import plan_text
from ageofciv.analysis.plans import Plan
from ageofciv.game.game import as_it_was, codes_of, state_of
from ageofciv.game.history import before_ending, unforeseen
from ageofciv.game.position import Position
from ageofciv.tables.model.modes import UploadedMode
from ageofciv.tables.model.result_text import headline
from ageofciv.tables.model.table import Table
from ageofciv.web.http.context import RequestContext
from ageofciv.web.play.board import Board, RenderCache
from ageofciv.web.play.fragments import TEXT, Group, Part, fragments_for
from ageofciv.web.play.position import PositionView

MOST_SENTENCES = 2  # the log has the rest


class ReplayStep(Board):
    def __init__(
        self, table: Table, context: RequestContext, moves: int, plan: Plan | None = None
    ) -> None:
        self._moves, self._last, self._plan = moves, len(codes_of(table.game)), plan
        # The result shows at the last step only.
        seats = (
            table.seats if moves == self._last else tuple(seat.after(-1) for seat in table.seats)
        )
        then = replace(table, game=as_it_was(table.game, moves), seats=seats, is_stopped=True)
        super().__init__(replace(then, mode=UploadedMode()), context, RenderCache())

    def html(self) -> str:
        groups = [Group({"chat": (TEXT, "")}), *self.groups()]
        return fragments_for(self._table.pack, self._language).whole(groups)

    def _view(self) -> PositionView:
        if not self._plan:
            return super()._view()
        s = unforeseen(state_of(self._table.game), before_ending(self._plan.moves))
        return self._view_of(Position(self._table.pack, s))

    def _seat_on_show(self) -> int:
        steps = self._log.steps
        if self._is_over and self._mine:
            return self._mine[0]
        return steps[-1].seat if steps and not self._plan else self._position.seat

    def _prompt(self) -> tuple[str, str]:
        language, table = self._language, self._table
        if self._plan:
            plan = plan_text(table.pack, state_of(table.game), self._plan, language)
            title = language.say("Better: {plan}", plan=" → ".join(plan.steps))
            return title, language.sentences(plan.reasons)
        title = language.say("Move {n} of {all}", n=self._moves, all=self._last)
        if table.result:
            return title, headline(table.result, self._names, language)
        if not self._log.steps:
            return title, language.say(
                "Step with the buttons, or with ← and →. Shift steps a turn."
            )
        texts = self._log.last_move_texts(self._names, language)
        return title, language.sentences(texts[:MOST_SENTENCES])

    def _buttons(self) -> Part:
        if self._plan:
            return ("replay.after_plan",)
        can_play = not self._table.game.is_over
        return ("replay.steps", self._moves > 0, self._moves < self._last, can_play)

    def _dock(self) -> Part:
        return (
            "replay.dock",
            self._table.id,
            self._me.colour,
            bool(self._plan),
            self._position.seat,
        )
