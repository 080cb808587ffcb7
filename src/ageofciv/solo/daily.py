"""The deal of the day, which follows from the date and a secret of the server."""

import hmac
import random
from datetime import UTC, date, datetime

from ageofciv.cards.loading import BUILT_IN, FIRST_EDITION, shipped_pack
from ageofciv.game.game import Game, setup_of
from ageofciv.game.setup import EXPANSIONS

RIVALS = ("normal", "normal")  # `hard` thinks by the clock, so it would not be the same for all
NEW_CARDS = date(2027, 1, 1)  # the deals before this day keep the first edition


def today() -> date:
    return datetime.now(UTC).date()


def deal_of(day: date, secret: str) -> tuple[Game, int]:
    """With the bots' seed."""
    rng = random.Random(hmac.digest(secret.encode(), day.isoformat().encode(), "sha256"))
    expansions = [name for name in EXPANSIONS if rng.random() < 0.3]
    players, pack = 1 + len(RIVALS), shipped_pack(BUILT_IN if day >= NEW_CARDS else FIRST_EDITION)
    deal = setup_of(Game(players, rng.getrandbits(64), pack, expansions)).arguments()["deal"]
    # The cards on show would narrow down a 64-bit seed, so the deck does not come from one.
    rng.shuffle(deal["civs"])
    return Game(players, 0, pack, expansions, deal), rng.getrandbits(62)
