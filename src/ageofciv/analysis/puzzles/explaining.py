"""Set an answer beside the best plan, and say why that is better."""

from collections.abc import Sequence
from typing import TypedDict

from ageofciv.analysis.consequences import Consequences
from ageofciv.analysis.plan_text import percent
from ageofciv.analysis.plans import Plan
from ageofciv.analysis.puzzles.judging import Marking, codes_of
from ageofciv.analysis.puzzles.turns import ending_key, grabbing_plan
from ageofciv.analysis.reasons import Reasons
from ageofciv.engine.constants import PASS
from ageofciv.game.game import Game
from ageofciv.game.history import start_for
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.text.moves import move_text, plan_texts

_WARS, _DEFEAT = {"wins": N_("Wins it"), "safe": N_("Safe")}, N_("Loses it")


class Compared(TypedDict):
    title: str
    steps: list[str]
    is_best: bool


class Explanation(TypedDict):
    plans: list[Compared]  # The player's comes first, or a greedy one if they gave up.
    why: str
    rows: list[list[str]]  # Each has a label, and then a value for each plan.


def explained(
    game: Game, answer: Sequence[str], played: Sequence[int], marking: Marking, language: Language
) -> Explanation:
    pack, s, say = game.pack, game.state, language.say
    best = Plan(tuple(codes_of(pack, answer)), marking.best)
    reasons, shown = Reasons(pack, s, best.moves, language), [(say("The best plan"), best)]
    why = reasons.texts()
    other = Plan(tuple(played) or grabbing_plan(s), marking.other)
    if ending_key(s, other.moves) != ending_key(s, best.moves):
        title = say("The expected plan") if marking.is_right else say("The best plan")
        shown = [(say("Your plan") if played else say("A greedy plan"), other), (title, best)]
        why = (
            [say("Your plan is about as good.")] if marking.is_right else reasons.over(best, other)
        )
    plans = [
        Compared(
            title=title,
            steps=_steps(game, plan.moves, language),
            is_best=plan is best,
        )
        for title, plan in shown
    ]
    columns = [_figures(game, plan, language) for _, plan in shown]
    labels = dict.fromkeys(label for column in columns for label in column)
    unknown = say("Too early to say")  # of a war that only one of the plans settles
    rows = [[label, *(column.get(label, unknown) for column in columns)] for label in labels]
    return {"plans": plans, "why": language.sentences(why), "rows": rows}


def _steps(game: Game, moves: Sequence[int], language: Language) -> list[str]:
    """A pass is told too, since taking no civilization can be the point of a puzzle."""
    steps = plan_texts(game.pack, start_for(game.state, moves), moves, language)
    return [move_text(game.pack, PASS, language), *steps] if moves[0] == PASS else steps


def _figures(game: Game, plan: Plan, language: Language) -> dict[str, str]:
    then, say = Consequences(game.pack, game.state, plan.moves), language.say
    figures = {
        say("Chance to win"): percent(plan.outlook.chances[game.seat]),
        say("Points this turn"): str(then.points_now).replace("-", "−"),
        say("All later points"): str(then.points_later).replace("-", "−"),
    }
    if then.has_next_turn:
        coins, workers = then.next_turn()
        figures |= {say("Coins next turn"): str(coins), say("Workers next turn"): str(workers)}
    if war := then.next_war():
        figures[say("The next war")] = say(_WARS.get(war[1], _DEFEAT))
    return figures | {
        say("Expected final margin"): nouns.margin(round(plan.outlook.lead(game.seat)))
    }
