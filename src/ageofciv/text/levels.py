"""Name the bots' levels for players, each with a line on what it is like to face."""

from typing import TypedDict

from ageofciv.text.language import N_, Language

_WORDS = {
    "random": (N_("Random"), N_("Plays any legal move, with no plan at all.")),
    "novice": (N_("Novice"), N_("Grabs what is nearest. For your first game.")),
    "beginner": (N_("Beginner"), N_("Has plans, but often backs the wrong one.")),
    "easy": (N_("Easy"), N_("Builds sensibly, with plenty of slips.")),
    "normal": (N_("Normal"), N_("Plays soundly, and slips now and then.")),
    "skilled": (N_("Skilled"), N_("Knows the cards well, and seldom slips.")),
    "tough": (N_("Tough"), N_("Weighs every move well. Expect no gifts.")),
    "hard": (N_("Hard"), N_("Foresees your replies, and plays to win.")),
    "master": (N_("Master"), N_("The strongest. Reads far ahead.")),
}


class LevelText(TypedDict):
    name: str
    about: str
    strength: int  # from 1 for the weakest level, or 0 for the random bot


def level_texts(language: Language) -> dict[str, LevelText]:
    """Describe each level under its id, the weakest first."""
    return {
        level: {"name": language.say(name), "about": language.say(about), "strength": strength}
        for strength, (level, (name, about)) in enumerate(_WORDS.items())
    }
