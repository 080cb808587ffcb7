"""The engine applies the rules to integers. It is internal.

Other layers take functions and classes from here, to get the build that is in use.
"""

from ageofciv.engine.build import compiled, use_compiled
from ageofciv.engine.card_arrays import CardArrays
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.decisions import pending_decisions
from ageofciv.engine.game_core import GameCore, MoveCodec
from ageofciv.engine.gifts import bring_to_market, give, set_reach
from ageofciv.engine.holdings import hand, held_lists
from ageofciv.engine.idling import end_now, end_undecided, idle, projected_points, skip_to_turn_of
from ageofciv.engine.lookahead import (
    forget_deck,
    has_face_down_card,
    hide_cards_since,
    position_key,
    reveal,
    turns_left,
    unseen_civs,
)
from ageofciv.engine.playout import random_games
from ageofciv.engine.prices import (
    open_actions,
    prices_for,
    yield_of,
)
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.rounds import (
    arriving_card,
    deciding_count,
    event_of,
    final_place,
    turns_since_own,
)
from ageofciv.engine.setup import new_game, shuffle_deal
from ageofciv.engine.state import State
from ageofciv.engine.turn import apply, check, legal_moves

use_compiled(globals())
