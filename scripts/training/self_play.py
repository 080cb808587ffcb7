"""The search plays itself, and each position is labelled with the points that came of it."""

import random
from dataclasses import dataclass

import numpy as np

from ageofciv import Game, Pack, engine, load_pack
from ageofciv.bots.builds import Evaluator, Features, Search
from ageofciv.bots.network import ONE_POINT
from ageofciv.bots.traits import Traits, traits_of
from ageofciv.bots.weights import Weights
from ageofciv.engine import constants as c
from ageofciv.game.game import state_of
from training.variants import variant

TD_LAMBDA = 0.94  # TD(λ)'s λ, for each choice
NOISE = 1.2 * ONE_POINT  # every choice is made with up to this much noise
LARGE_NOISE, LARGE_NOISE_SHARE = (
    9 * ONE_POINT,
    0.1,
)  # and some with far more, so that all cards are tried

Labelled = tuple[np.ndarray, int, float]  # a position's rows, its stage, and the points to come


@dataclass
class TrainingBatch:
    """Positions from games on one pack."""

    traits: list[Traits]
    rows: np.ndarray  # which of the first layer's rows the batch uses
    features: np.ndarray  # each position's, as indexes into `rows`, padded with len(rows)
    stages: np.ndarray
    points_to_come: np.ndarray
    mean_points: float


def play_batch(
    weights: bytes, seed: int, is_variant: bool, games: int, iterations: int
) -> TrainingBatch:
    pack = variant(seed) if is_variant else load_pack()
    search = Search(Evaluator(Weights.from_bytes(weights).fitted_to(pack)), 100 * iterations)
    rng, seen, finals = random.Random(seed), [], []
    for _ in range(games):
        expansions = [name for name in ("world-change", "innovation") if rng.random() < 0.4]
        options = {"bonus_coins": "every_round"} if rng.random() < 0.15 else None
        game = Game(
            rng.choice([2, 2, 3, 4, 4]), rng.getrandbits(63), pack, expansions, None, options
        )
        s = state_of(game)
        seen += play_game(s, search, iterations, rng)
        finals += s.points[: s.players]
    return batch_of(pack, seen, float(np.mean(finals)))


def batch_of(pack: Pack, seen: list[Labelled], mean_points: float) -> TrainingBatch:
    features, stages, targets = zip(*seen, strict=True)
    flat, lengths = np.concatenate(features), np.array([len(features) for features in features])
    rows, indexes = np.unique(flat, return_inverse=True)
    padded = np.full((len(features), lengths.max()), len(rows), np.int16)
    padded[np.arange(lengths.max()) < lengths[:, None]] = indexes
    labels = np.array(stages, np.int8), np.array(targets, np.float32)
    return TrainingBatch(traits_of(pack), rows, padded, *labels, mean_points)


def play_game(
    s: engine.State, search: Search, iterations: int, rng: random.Random
) -> list[Labelled]:
    generator, features = engine.RandomGenerator(rng.getrandbits(63)), Features()
    unseen = [civ for civ in s.arrays.of_kind[c.CIV] if engine.is_unseen(s, civ)]
    deck = rng.sample(unseen, len(unseen))
    engine.forget_deck(s)  # so that positions have face-down cards, as they do in a search
    steps, views, last_mover = [], [], 0

    def extract(*seats: int) -> None:
        for seat in seats:
            features.extract(s, seat)
            views.append(
                (
                    len(steps),
                    seat,
                    np.frombuffer(features.packed(), np.int32),
                    features.stage,
                    features.sure_points,
                )
            )

    while s.phase != c.OVER:
        if s.phase == c.DAWN and engine.has_face_down_card(s):
            extract(last_mover)
            engine.reveal(s, deck.pop())
        moves = engine.legal_moves(s)
        if len(moves) > 1:
            rival = (s.seat + rng.randrange(1, s.players)) % s.players
            extract(s.seat, rival if last_mover == s.seat else last_mover)
            search.begin(s, generator)
            search.run(iterations)
            results = search.results()
            noise = LARGE_NOISE if rng.random() < LARGE_NOISE_SHARE else NOISE
            chosen = max(results, key=lambda result: result[1] + noise * rng.random())
            steps.append((max(results, key=lambda result: result[1])[2], chosen[2]))
            moves, last_mover = [chosen[0]], s.seat
        engine.apply(s, moves[0])

    # Each label is what the best move promised, corrected by how the chosen one turned out.
    labels = [[points * ONE_POINT for points in s.points[: s.players]]]
    for best, chosen in reversed(steps):
        outcomes = zip(best, labels[-1], chosen, strict=True)
        labels.append([value + TD_LAMBDA * (came - expected) for value, came, expected in outcomes])
    labels.reverse()
    return [
        (rows, stage, labels[step][seat] / ONE_POINT - sure)
        for step, seat, rows, stage, sure in views
    ]
