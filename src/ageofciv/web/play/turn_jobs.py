"""These jobs answer questions about a player's turn, as JSON.

A pack can make them costly, and a worker process then runs them, so they import no service.
"""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from pydantic_core import to_json

from ageofciv.game.allowance import Allowance
from ageofciv.game.choices import choices_in
from ageofciv.game.refusals import refusals_in, why_illegal
from ageofciv.game.sections import sections_of
from ageofciv.game.try_out import TryOut, TurnOutcome
from ageofciv.server.errors import Refused
from ageofciv.server.tables.model.table import Table
from ageofciv.text.language import N_, Language

Sections = dict[str, bytes]  # by name, each as a member of a JSON object: `"name":value`


class Tried(TypedDict):
    seat: int
    moves: list[str]
    dropped: str | None  # why the next of the moves is no longer possible
    labels: list[str]
    ending: TurnOutcome | None


def serialised(sections: Mapping[str, object]) -> Sections:
    return {name: to_json({name: value})[1:-1] for name, value in sections.items()}


def position_sections(table: Table, allowance: Allowance) -> Sections:
    return serialised(sections_of(table.pack, table.game.state, allowance))


def allowed_choices(table: Table, language: Language, allowance: Allowance) -> Sections:
    choices, lesson = choices_in(table.pack, table.game.state, language, allowance), table.lesson
    allowed = [each for each in choices if each["move"] == lesson.move] if lesson else choices
    return serialised({"choices": allowed})


def tried_out(
    table: Table, player_id: str, moves: Sequence[str], language: Language, allowance: Allowance
) -> bytes:
    tried = _try_out(table, player_id, moves)
    pack, s = table.pack, tried.state
    dropped = tried.dropped and why_illegal(pack, s, tried.dropped, language)
    sections = {
        **sections_of(pack, s, allowance),
        "choices": () if tried.is_finished else choices_in(pack, s, language, allowance),
        "tried": Tried(
            seat=tried.seat,
            moves=tried.moves,
            dropped=dropped,
            labels=tried.labels(language),
            ending=tried.ending(allowance),
        ),
    }
    return to_json(sections)


def refused_pieces(
    table: Table, player_id: str, moves: Sequence[str], language: Language, allowance: Allowance
) -> bytes:
    is_real = table.is_turn_of(player_id) and not moves
    s = table.game.state if is_real else _try_out(table, player_id, moves).state
    return to_json({"refusals": refusals_in(table.pack, s, language, allowance)})


def _try_out(table: Table, player_id: str, moves: Sequence[str]) -> TryOut:
    if not table.may_try_out(player_id):
        raise Refused(N_("You can try out a turn only at your Dawn, or while you wait."))
    return TryOut(table.game, table.seats_in_play(player_id), moves)
