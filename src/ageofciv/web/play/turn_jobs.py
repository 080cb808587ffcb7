"""The answers about a player's turn, as JSON. A pack can make them costly, and a worker then runs
them, so this module imports no part of the server."""

from collections.abc import Sequence

from pydantic_core import to_json

from ageofciv.game.allowance import Allowance
from ageofciv.game.choices import choices_in
from ageofciv.game.position import position_of
from ageofciv.game.refusals import refusals_in
from ageofciv.server.tables.model.table import Table
from ageofciv.server.tables.model.try_out import TryOut
from ageofciv.text.language import Language


def allowed_choices(table: Table, language: Language, allowance: Allowance) -> bytes:
    choices, lesson = (
        choices_in(table.pack, table.game.state, language, allowance),
        table.lesson,
    )
    return to_json([each for each in choices if each["move"] == lesson.move] if lesson else choices)


def tried_out(
    table: Table, player_id: str, moves: Sequence[str], language: Language, allowance: Allowance
) -> bytes:
    tried = TryOut(table, player_id, moves)
    s = tried.state
    sections = {
        **position_of(table.pack, s),
        "choices": () if tried.is_finished else choices_in(table.pack, s, language, allowance),
        "tried": {
            "seat": tried.seat,
            "moves": tried.moves,
            "dropped": tried.refusal and tried.refusal.text(language),
        },
    }
    return to_json(sections)


def refused_pieces(
    table: Table, player_id: str, moves: Sequence[str], language: Language, allowance: Allowance
) -> bytes:
    is_now = table.is_turn_of(player_id)
    s = table.game.state if is_now else TryOut(table, player_id, moves).state
    return to_json({"refusals": refusals_in(table.pack, s, language, allowance)})
