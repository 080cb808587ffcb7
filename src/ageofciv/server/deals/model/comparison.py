"""Tell two games of one deal side by side, round by round."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ageofciv.game.game import Game
from ageofciv.game.history import history, turns_of
from ageofciv.game.scores import FINAL, rows_by_source, scores
from ageofciv.text.language import Language
from ageofciv.text.moves import plan_texts


class Round(NamedTuple):
    """This is one round of one game. The last is the final scoring, which has no moves."""

    moves: list[str]  # the person's
    replies: dict[int, list[str]]  # the bots' moves, by seat
    gained: int
    points: int
    at: int | None  # the place in the replay that shows the person's turn


class Comparison(NamedTuple):
    rounds: list[tuple[Round, ...]]  # each has one for each game
    parting: int | None  # the first round in which the two people played differently
    by_source: list[tuple[str, list[int]]]


def compared(games: Sequence[Game], seat: int, language: Language) -> Comparison:
    sides, sources = [], dict[str, list[int]]()
    for side, game in enumerate(games):
        found = scores(game.pack, game.players, history(game))
        gains = [found.by_round[number][seat] for number in range(1, FINAL + 1)]
        sides.append(_rounds(game, seat, gains, language))
        for row in rows_by_source(found, game.pack, language):
            sources.setdefault(row["label"], [0] * len(games))[side] = row["points"][seat]
    rounds = list(zip(*sides, strict=True))
    parted = (n for n, (one, other) in enumerate(rounds, 1) if one.moves != other.moves)
    return Comparison(rounds, next(parted, None), list(sources.items()))


def _rounds(game: Game, seat: int, gains: Sequence[int], language: Language) -> list[Round]:
    told: list[dict[int, list[str]]] = [{} for _ in gains]
    pauses: dict[int, int] = {}
    for turn in turns_of(game):
        texts = plan_texts(game.pack, game.rewound(turn.start).state, turn.moves, language)
        told[turn.round - 1].setdefault(turn.seat, []).extend(texts)
        if turn.seat == seat:
            pauses.setdefault(turn.round, turn.pause)
    rounds = zip(told, gains, accumulate(gains), strict=True)
    return [
        Round(by_seat.pop(seat, []), by_seat, gained, points, pauses.get(number))
        for number, (by_seat, gained, points) in enumerate(rounds, 1)
    ]
