"""Deal and play the batches of games that a network learns from."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from ageofciv import engine
from ageofciv.bots.builds import Evaluator, Network
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.traits import Description, describe
from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.options import VARIANTS
from ageofciv.game.setup import EXPANSIONS, PILES, Setup, expansions_of, make_setup
from ageofciv.lab.training.builds import SelfPlay
from ageofciv.lab.training.variants import variant

PLAYERS = (2, 2, 2, 2, 3, 4)  # A game of four gives twice the positions of a game of two.
EXPANSION_SHARE, OPTION_SHARE = 0.3, 0.12
VARIED_OPTIONS = [choice for choice, variant in VARIANTS.items() if variant.bit]
NOISE = 0.02  # of a player's usual final points
WILD_PERCENT = 5
# A batch ends early after judging so many positions a game. The built-in cards need half as many.
WORK_A_GAME = 1500


class Batch(NamedTuple):
    positions: tuple[list[int], bytes, bytes, bytes, bytes]  # as `SelfPlay` gives them
    description: Description
    usual_points: float


def play_batch(
    weights: Weights, pack: Pack | None, seed: int, games: int, iterations: int, trace_percent: int
) -> Batch:
    """Play so many games, or fewer if they are very long. With no pack, play on a random one."""
    pack, rng = pack or variant(seed), random.Random(seed)
    network = weights.fitted_to(pack)
    usual = _usual_points(network, pack)
    noise, generator = round(NOISE * usual * ONE_POINT), engine.RandomGenerator(seed)
    games_so_far = SelfPlay(network, generator, iterations, noise, WILD_PERCENT, trace_percent)
    cards = len(pack.layout.cards) - 1
    first = rng.randrange(cards)
    for number in range(first, first + games):
        card = number % cards + 1
        setup = _setup_with(pack, card, rng)
        deck, wisher = setup.piles[0][c.MARKET_SIZE :], rng.randrange(setup.players)
        wishes = list(_way_to(pack, card, rng))
        games_so_far.play(setup.lay_out(), deck, wisher, wishes)
        if games_so_far.is_full() or games_so_far.work > games * iterations * WORK_A_GAME:
            break
    return Batch(games_so_far.positions(), describe(pack, weights.traits), usual)


def _usual_points(network: Network, pack: Pack) -> float:
    opening = make_setup(pack, 2, 0, (), None, None).lay_out()
    return max(Evaluator(network).final_points(opening, 0) / ONE_POINT, 20)


def _setup_with(pack: Pack, card: int, rng: random.Random) -> Setup:
    """Deal a game in which this card comes on offer."""
    section = pack.card(card).section
    expansions = [
        name
        for name in expansions_of(pack)
        if rng.random() < EXPANSION_SHARE or EXPANSIONS[name] == section
    ]
    options = {name: key for name, key in VARIED_OPTIONS if rng.random() < OPTION_SHARE}
    setup = make_setup(pack, rng.choice(PLAYERS), rng.getrandbits(63), expansions, None, options)
    for pile, drawn_from in zip(setup.piles, PILES.values(), strict=True):
        if drawn_from == section:
            reach = c.MARKET_SIZE + setup.players if section == "civ" else len(pile)
            place = rng.randrange(reach)
            if card in pile:
                pile[pile.index(card)] = pile[place]
            pile[place] = card
    return setup


def _way_to(pack: Pack, card: int, rng: random.Random) -> Iterator[int]:
    """Yield a card, and for a technology one chain of those that lead to it."""
    yield card
    if arrows := getattr(pack.card(card), "arrows", None):
        yield from _way_to(pack, pack.numbers[rng.choice(arrows)], rng)
