"""Derive the deal of the day from the date and a secret of the server."""

import hmac
import random
from datetime import UTC, date, datetime

from ageofciv.game.game import Game
from ageofciv.game.setup import EXPANSIONS

RIVALS = ("normal", "normal")


def today() -> date:
    return datetime.now(UTC).date()


def deal_of(day: date, secret: str) -> tuple[Game, int]:
    """Return the day's game before its first move, and the seed of its bots."""
    rng = random.Random(hmac.digest(secret.encode(), day.isoformat().encode(), "sha256"))
    expansions = [name for name in EXPANSIONS if rng.random() < 0.3]
    players = 1 + len(RIVALS)
    deal = Game(players, rng.getrandbits(64), None, expansions).setup.arguments()["deal"]
    # The cards on show would narrow down a 64-bit seed, so the deck does not come from one.
    rng.shuffle(deal["civs"])
    return Game(players, 0, None, expansions, deal), rng.getrandbits(62)
