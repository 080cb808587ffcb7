"""Write the browser's types for what the server sends, from the Python types that make it."""

import types
from collections.abc import Sequence
from pathlib import Path
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from ageofciv.analysis.plan_text import PlanText
from ageofciv.game.choices import Choice
from ageofciv.game.forecast import Perils
from ageofciv.game.log import Step
from ageofciv.game.position import Offer
from ageofciv.game.seat_types import EmpireSection, PlayerSection
from ageofciv.game.sections import Deal
from ageofciv.server.tables.model.chat import ChatLine
from ageofciv.web.pages.workshop.editor import EditAnswer
from ageofciv.web.pages.workshop.editor_form import EditorForm
from ageofciv.web.play.deal_summary import DealSummary
from ageofciv.web.play.faces import Faces
from ageofciv.web.play.goals import Goal, Lesson
from ageofciv.web.play.ladder import SoloChange
from ageofciv.web.play.puzzles import AnswerSheet
from ageofciv.web.play.score_sheet import Result
from ageofciv.web.play.seating import TableSection
from ageofciv.web.play.turn_jobs import Tried
from ageofciv.web.play.update import Stamp, You

FILE = Path(__file__).parents[1] / "src/ageofciv/web/static/js/table/wire.d.ts"
HEADER = "// `scripts/browser_types.py` writes this file from the Python types of the same names.\n"
# These are sent whole. The types of their fields follow from them.
SECTIONS = (
    *(Faces, Stamp, TableSection, ChatLine, Deal, Offer, PlayerSection, EmpireSection),
    *(Perils, Step, You, Choice, Tried, Lesson, Goal, DealSummary, Result, PlanText),
    *(EditorForm, EditAnswer, SoloChange),
    AnswerSheet,
)
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
PLAIN[object] = "unknown"


def declarations(records: Sequence[type] = SECTIONS) -> str:
    """Declare each record, and every record that it holds, as a TypeScript interface."""
    wanted, text = list(records), HEADER
    for record in wanted:  # `spelled` adds to the list
        text += f"\nexport interface {record.__name__} {{\n"
        for name, hint in get_type_hints(record, include_extras=True).items():
            mark = "?" if name in getattr(record, "__optional_keys__", ()) else ""
            text += f"  {name}{mark}: {spelled(hint, wanted)};\n"
        text += "}\n"
    return text


def spelled(hint: Any, wanted: list[type]) -> str:
    """Spell a type in TypeScript, and add the records that it names to `wanted`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in arguments)
    if origin is Annotated:  # a dict that holds some of the fields of this record
        return f"Partial<{spelled(arguments[1], wanted)}>"
    parts = [spelled(each, wanted) for each in arguments]
    if origin is NotRequired:
        return parts[0]
    if origin in (Union, types.UnionType):
        return " | ".join(parts)
    if origin in (list, Sequence):
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    if hint in PLAIN:
        return PLAIN[hint]
    if origin or not get_type_hints(hint):
        raise TypeError(f"{hint} has no spelling in TypeScript")
    if hint not in wanted:
        wanted.append(hint)
    return str(hint.__name__)


if __name__ == "__main__":
    FILE.write_text(declarations())
