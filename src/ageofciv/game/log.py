"""The log: each move with what it did, as the table's page tells and animates it."""

from collections.abc import Sequence
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game, codes_of, setup_of
from ageofciv.game.history import Step, play_step
from ageofciv.text.decisions import Decision, decision_in
from ageofciv.text.language import Language
from ageofciv.text.log_events import LogEvent, is_worth_telling, log_event_text
from ageofciv.text.moves import UNTOLD, move_text

# The lines that the page treats in a way of their own. Any other is a detail.
_KINDS = {
    **dict.fromkeys((c.PASSED, c.PLACED, c.PLACED_OTHERWISE, c.RESEARCHED, c.BOUGHT), "deed"),
    **dict.fromkeys((c.RESTED, c.EXCHANGED, c.USED), "deed"),
    c.ROSE: "rose",
    c.ANNEXED: "annexed",
    c.DECLINED: "declined",
    c.BUILT: "built",
    c.ENDED_TURN: "ended",
    c.ROUND_BEGAN: "round",
    c.WAR_BEGAN: "war",
    c.WON_WAR: "won_war",
    c.LOST_WAR: "lost_war",
    c.LOST_WORKER: "lost_worker",
    c.PLAGUE_BEGAN: "plague",
    c.EVENT_BEGAN: "event",
    c.FINAL_SCORING: "final",
}
_ABOUT_A_CARD = (c.ROSE, c.ANNEXED, c.DECLINED, c.TOOK_BONUS, c.BUILT, c.EVENT_BEGAN)
_ABOUT_AN_ABILITY = (c.GAINED, c.EXCHANGED)


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """How many moves two games of one deal begin with in common."""
    if second[: len(first)] == first:
        return len(first)
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (one, other) in pairs if one != other), len(second))


class Log:
    """In no language yet. It follows a game, and plays only the moves that are new."""

    def __init__(self, game: Game) -> None:
        self._begin(game)
        self.follow(game)

    def _begin(self, game: Game) -> None:
        self._setup = setup_of(game)
        self._state = self._setup.lay_out()
        self._codes: Sequence[int] = []
        self.steps: list[Step] = []
        # By step: the mover's special technology, and the decision that they faced
        self._contexts: list[tuple[int, Decision | None]] = []

    def follow(self, game: Game) -> None:
        codes = codes_of(game)
        if setup_of(game) != self._setup or shared_length(self._codes, codes) < len(self._codes):
            self._begin(game)
        for code in codes[len(self._codes) :]:
            s = self._state
            self._contexts.append((s.innovation[s.seat], decision_in(self._setup.pack, s)))
            self.steps.append(play_step(self._state, code))
        self._codes = codes

    def told(self, number: int, names: Sequence[str], language: Language) -> dict[str, Any]:
        step, pack = self.steps[number], self._setup.pack
        # Each giver's line tells of the coins that were taken.
        events = (e for e in step.log_events if e.kind != c.TOOK_COINS and is_worth_telling(e))
        is_labelled = step.move not in UNTOLD
        return {
            "seat": step.seat,
            "round": step.round,
            "label": move_text(pack, step.move, language, *self._contexts[number])
            if is_labelled
            else "",
            "lines": [_line(pack, each, names, language) for each in events],
        }


def _line(pack: Pack, event: LogEvent, names: Sequence[str], language: Language) -> dict[str, Any]:
    line: dict[str, Any] = {
        "seat": event.seat,
        "text": log_event_text(pack, event, names, language),
    }
    if event.kind in _KINDS:
        line["kind"] = _KINDS[event.kind]
    if event.kind in _ABOUT_A_CARD:
        line["card"] = pack.card(event.subject).id
    elif event.kind in _ABOUT_AN_ABILITY:
        line["card"] = pack.card_with(event.subject).id
    if event.points:
        line["points"] = event.points
    if event.coins:
        line["coins"] = event.coins
    return line
