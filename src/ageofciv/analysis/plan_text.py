"""Put a plan into words, for a hint or a review."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.plans import Plan
from ageofciv.analysis.reasons import Reasons
from ageofciv.analysis.review import Verdict
from ageofciv.cards.pack import Pack
from ageofciv.game.history import start_for
from ageofciv.game.notation import notation_for
from ageofciv.text.language import N_, Language
from ageofciv.text.moves import plan_texts


def percent(chance: float) -> str:
    """Format a chance as a percentage, which is never rounded to 0% or 100%."""
    shown = round(100 * chance)
    if chance in (0, 1) or 0 < shown < 100:
        return f"{shown}%"
    return ">99%" if shown else "<1%"


class PlanText(NamedTuple):
    steps: list[str]
    chance: str
    lead: int  # This is the expected final lead over the best rival, in points.
    reasons: list[str]
    moves: list[str]


def hint_texts(
    pack: Pack, s: engine.State, plans: Sequence[Plan], language: Language
) -> list[PlanText]:
    """Word plans that are ranked with the best first."""
    message = N_("A plan below brings {points} more.")
    return [
        plan_text(pack, s, plan, language, plans[n:], message) for n, plan in enumerate(plans, 1)
    ]


def better_text(pack: Pack, s: engine.State, verdict: Verdict, language: Language) -> PlanText:
    message = N_("What was played brings {points} more.")
    return plan_text(pack, s, verdict.best, language, [verdict.played], message)


def plan_text(
    pack: Pack,
    s: engine.State,
    plan: Plan,
    language: Language,
    worse: Sequence[Plan] = (),
    message: str = "",
) -> PlanText:
    reasons = Reasons(pack, s, plan.moves, language)
    return PlanText(
        plan_texts(pack, start_for(s, plan.moves), plan.moves, language),
        percent(plan.outlook.chances[s.seat]),
        round(plan.outlook.lead(s.seat)),
        [*reasons.texts(), *reasons.against(plan, worse, message)],
        [str(notation_for(pack)[move]) for move in plan.moves],
    )
