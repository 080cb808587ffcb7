"""The rules, on integers. Internal.

Other layers take functions and classes from here, to get the build that is in use.
"""

from typing import TYPE_CHECKING

from ageofciv.engine.build import compiled

if TYPE_CHECKING or compiled is None:
    from ageofciv.engine.card_tables import CardTables
    from ageofciv.engine.chance import Chance
    from ageofciv.engine.course import Course, Spelling
    from ageofciv.engine.gifts import give
    from ageofciv.engine.holdings import hand, held_panels, is_spent, panel_of, shields
    from ageofciv.engine.lookahead import (
        forget_deck,
        has_face_down_card,
        is_unseen,
        position_key,
        reveal,
        turns_left,
    )
    from ageofciv.engine.playout import random_games
    from ageofciv.engine.rounds import (
        arriving_card,
        deciding_count,
        event_of,
        final_place,
        war_result,
    )
    from ageofciv.engine.setup import new_game, shuffle_deal
    from ageofciv.engine.state import State
    from ageofciv.engine.trial import skip_to_turn_of
    from ageofciv.engine.turn import apply, check, legal_moves
else:
    from ageofciv.engine._compiled import (
        CardTables,
        Chance,
        Course,
        Spelling,
        State,
        apply,
        arriving_card,
        check,
        deciding_count,
        event_of,
        final_place,
        forget_deck,
        give,
        hand,
        has_face_down_card,
        held_panels,
        is_spent,
        is_unseen,
        legal_moves,
        new_game,
        panel_of,
        position_key,
        random_games,
        reveal,
        shields,
        shuffle_deal,
        skip_to_turn_of,
        turns_left,
        war_result,
    )

__all__ = [
    "CardTables",
    "Chance",
    "Course",
    "Spelling",
    "State",
    "apply",
    "arriving_card",
    "check",
    "compiled",
    "deciding_count",
    "event_of",
    "final_place",
    "forget_deck",
    "give",
    "hand",
    "has_face_down_card",
    "held_panels",
    "is_spent",
    "is_unseen",
    "legal_moves",
    "new_game",
    "panel_of",
    "position_key",
    "random_games",
    "reveal",
    "shields",
    "shuffle_deal",
    "skip_to_turn_of",
    "turns_left",
    "war_result",
]
