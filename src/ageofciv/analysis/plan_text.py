"""Put a plan into words, for a hint or a review."""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.analysis.plans import Plan
from ageofciv.analysis.reasons import Reasons
from ageofciv.cards.pack import Pack
from ageofciv.game.history import start_for
from ageofciv.game.notation import notation_for
from ageofciv.text.language import Language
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
    lead: float  # This is the expected final lead over the best rival, in points.
    reasons: list[str]
    moves: list[str]


def plan_text(pack: Pack, s: engine.State, plan: Plan, language: Language) -> PlanText:
    return PlanText(
        plan_texts(pack, start_for(s, plan.moves), plan.moves, language),
        percent(plan.outlook.chances[s.seat]),
        plan.outlook.lead(s.seat),
        Reasons(pack, s, plan.moves, language).texts(),
        [str(notation_for(pack)[move]) for move in plan.moves],
    )
