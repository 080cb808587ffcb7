"""Show how quickly the ladder finds the level of a player whose strength is known.

A newcomer as strong as each level plays what Play deals: a random seat against the level that suits
their rating. With `--real`, that level's bot plays the games. Otherwise each result is drawn from
the chance that the levels' ratings and the seats give.
"""

import argparse
import math
import statistics
from collections.abc import Callable, Sequence
from random import Random

from ageofciv import Game, bot
from ageofciv.bots.levels import LADDER
from ageofciv.solo.ladder import RATINGS, SCALE, Outcome, Skill, level_for, rated, rival_ratings

# It takes the player's level, and the levels by seat with None for the player. It returns the
# player's place and then the bot's.
Referee = Callable[[str, list[str | None], Random], Sequence[int]]


def drawn(strength: str, seats: list[str | None], rng: Random) -> Sequence[int]:
    (rival,) = rival_ratings(seats, {})
    is_win = rng.random() < 1 / (1 + math.exp((rival - RATINGS[strength]) / SCALE))
    return (1, 2) if is_win else (2, 1)


def played(strength: str, seats: list[str | None], rng: Random) -> Sequence[int]:
    game = Game(2, rng.getrandbits(32))
    bots = [bot(level or strength, rng.getrandbits(32)) for level in seats]
    while not game.is_over:
        game.play(bots[game.seat].choose(game))
    own, winners = seats.index(None), game.view()["winners"]
    return [1 if seat in winners else 2 for seat in (own, 1 - own)]


def climb(strength: str, games: int, referee: Referee, rng: Random) -> float:
    """Return a newcomer's rating after so many games."""
    skill = Skill()
    for _ in range(games):
        seats = rng.sample([None, level_for(skill.rating)], 2)
        skill = rated(skill, Outcome(rival_ratings(seats, {}), referee(strength, seats, rng)))
    return skill.rating


def share_within(steps: int, strength: str, ratings: Sequence[float]) -> float:
    """Return the share of these ratings whose level is at most so many steps from the true one."""
    place = list(LADDER).index
    return statistics.mean(abs(place(level_for(r)) - place(strength)) <= steps for r in ratings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="of each strength")
    parser.add_argument("--games", type=int, default=10, help="that each plays")
    parser.add_argument("--real", action="store_true", help="have bots play the games")
    parser.add_argument("--up-to", choices=LADDER, default="master", help="the last strength")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if min(given.players, given.games) < 1:
        parser.error("--players and --games must be at least 1")
    referee = played if given.real else drawn
    print("| Strength | Its rating | Median found | At that level | Within one level |")
    print("|---|---|---|---|---|")
    for strength in list(LADDER)[: list(LADDER).index(given.up_to) + 1]:
        rng = Random(f"{given.seed} {strength}")
        found = [climb(strength, given.games, referee, rng) for _ in range(given.players)]
        shares = " | ".join(f"{share_within(steps, strength, found):.0%}" for steps in (0, 1))
        median = statistics.median(found)
        print(f"| `{strength}` | {RATINGS[strength]} | {median:.0f} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
