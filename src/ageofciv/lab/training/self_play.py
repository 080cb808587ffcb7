"""The search plays itself, and each position is labelled with the points that came of it."""

import random

from ageofciv import engine
from ageofciv.bots.builds import Evaluator, Features, Search
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import Weights
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.game import Game
from ageofciv.game.options import VARIANTS
from ageofciv.game.setup import expansions_of
from ageofciv.lab.training.dataset import Dataset, Labelled
from ageofciv.lab.training.variants import variant

TD_LAMBDA = 0.9  # TD(λ)'s λ, for each choice
NOISE = 1.2 * ONE_POINT  # every choice is made with up to this much noise
LARGE_NOISE = 9 * ONE_POINT  # and some with far more, so that all cards are tried
LARGE_NOISE_SHARE = 0.1
PLAYERS = (2, 2, 2, 2, 2, 3, 4)  # a game of four gives twice the positions of a game of two
EXPANSION_SHARE, OPTION_SHARE = 0.3, 0.12
VARIED_OPTIONS = [choice for choice, variant in VARIANTS.items() if variant.bit]


def play_games(
    weights: Weights, pack: Pack | None, seed: int, positions: int, iterations: int
) -> Dataset:
    """Whole games, until they have given so many positions. With no pack, on a random one."""
    pack = pack or variant(seed)
    search = Search(Evaluator(weights.fitted_to(pack)), 100 * iterations)
    rng, seen = random.Random(seed), list[Labelled]()
    while len(seen) < positions:
        expansions = [name for name in expansions_of(pack) if rng.random() < EXPANSION_SHARE]
        options = {name: key for name, key in VARIED_OPTIONS if rng.random() < OPTION_SHARE}
        game = Game(rng.choice(PLAYERS), rng.getrandbits(63), pack, expansions, None, options)
        seen += play_game(game.state, search, iterations, rng)
    return Dataset(seen, traits_of(pack), weights.traits)


def play_game(
    s: engine.State, search: Search, iterations: int, rng: random.Random
) -> list[Labelled]:
    generator, features = engine.RandomGenerator(rng.getrandbits(63)), Features()
    deck = generator.shuffled(engine.unseen_civs(s))
    engine.forget_deck(s)  # so that positions have face-down cards, as they do in a search
    choices: list[tuple[list[int], list[int]]] = []  # what the best and the chosen move promised
    views, last_mover = [], 0

    def look(*seats: int) -> None:
        for seat in seats:
            features.extract(s, seat)
            views.append(
                (len(choices), seat, features.packed(), features.stage, features.sure_points)
            )

    while s.phase != c.OVER:
        if s.phase == c.DAWN and engine.has_face_down_card(s):
            look(last_mover)
            while engine.has_face_down_card(s):
                engine.reveal(s, deck.pop())
        moves = engine.legal_moves(s)
        if len(moves) > 1:
            rival = (s.seat + rng.randrange(1, s.players)) % s.players
            look(s.seat, rival if last_mover == s.seat else last_mover)
            search.begin(s, generator)
            search.run(iterations)
            results = search.results()
            noise = LARGE_NOISE if rng.random() < LARGE_NOISE_SHARE else NOISE
            chosen = max(results, key=lambda result: result[1] + noise * rng.random())
            choices.append((max(results, key=lambda result: result[1])[2], chosen[2]))
            moves, last_mover = [chosen[0]], s.seat
        engine.apply(s, moves[0])

    # Each label is what the best move promised, corrected by how the chosen one turned out.
    labels = [[float(points * ONE_POINT) for points in s.points[: s.players]]]
    for best, promised in reversed(choices):
        outcomes = zip(best, labels[-1], promised, strict=True)
        labels.append([value + TD_LAMBDA * (came - hoped) for value, came, hoped in outcomes])
    labels.reverse()
    return [
        Labelled(rows, stage, labels[choice][seat] / ONE_POINT - sure)
        for choice, seat, rows, stage, sure in views
    ]
