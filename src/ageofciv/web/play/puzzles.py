"""A puzzle's table says what is asked, and afterwards how the answer went."""

from typing import TypedDict

from ageofciv.analysis.puzzles.difficulty import LEVELS
from ageofciv.analysis.puzzles.explaining import Explanation, explained
from ageofciv.analysis.puzzles.judging import codes_of
from ageofciv.game.history import before_ending, unforeseen
from ageofciv.game.sections import sections_of
from ageofciv.server.puzzles.live.puzzles import Answer, plan_at
from ageofciv.server.puzzles.model import Progress
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_, Language

_ORIGINS = {
    "own": N_("From one of your games"),
    "bots": N_("From a game between bots"),
    "again": N_("You missed this one before"),
}


class AnswerSheet(TypedDict):
    is_right: bool
    title: str
    explanation: Explanation
    standing: str
    source: str  # the address of the turn in the player's own game, if it comes from one
    position: object  # the table's sections, with the best plan's workers on their slots


def task_text(table: Table, language: Language) -> str | None:
    if not (task := table.mode.puzzle):
        return None
    level = language.say("Difficulty {n} of {levels}", n=task.level, levels=LEVELS)
    return f"{level} · {language.say(_ORIGINS[task.origin])}"


def standing_text(progress: Progress, language: Language) -> str:
    if not (left := progress.to_next_level):
        return language.say("You are at level {level}, which is the highest.", level=progress.level)
    return language.say(
        "You are at level {level}. Solve {n} more for the next.", level=progress.level, n=left
    )


def answer_sheet(table: Table, answer: Answer, language: Language) -> AnswerSheet:
    start, marking, say = table.mode.inherited_moves, answer.marking, language.say
    before, played = table.game.rewound(start), plan_at(table)
    during = unforeseen(before.state, before_ending(codes_of(table.pack, answer.best)))
    missed = say("There was a better plan") if played else say("The answer")
    return_note = [] if marking.is_right else [say("This puzzle will come back.")]
    source = answer.source and f"games/{answer.source}/replay?at={start}"
    return {
        "is_right": marking.is_right,
        "title": say("Solved") if marking.is_right else missed,
        "explanation": explained(before, answer.best, played, marking, language),
        "standing": language.sentences([*return_note, standing_text(answer.progress, language)]),
        "source": source,
        "position": sections_of(table.pack, during),
    }
