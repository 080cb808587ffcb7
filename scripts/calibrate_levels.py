"""Space the levels evenly, or check how they are spaced.

`fit` keeps `hard` as it is, finds each other level from its neighbour on the built-in cards, and
writes the settings into the package. `check` plays each level against the one below on other deals,
and fails if a result is surely wrong. Both repeat exactly with a seed.
"""

import argparse
import math
import statistics
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from ageofciv import Game, load_pack
from ageofciv.bots.levels import LADDER, SETTINGS, STEP_DOWN, STEP_UP, Level
from ageofciv.bots.weights import Weights, load_weights
from ageofciv.cards.pack import Pack
from ageofciv.lab.arena import seed_for
from ageofciv.lab.parallel import Workers, in_order, workers_on
from ageofciv.lab.rates import critical_z, wilson_interval
from ageofciv.workers import cores

ANCHOR, TOP = "hard", "master"
LOWEST, HIGHEST = 0.63, 0.78  # the share of two-player games that a level wins from the one below
MOST_ITERATIONS = 60_000  # about a second a turn
MOST_ERROR = 5000  # beyond which nothing changes
BATCHES = (1 / 8, 1 / 8, 1 / 4, 1 / 2)  # of a pair's games. Each corrects the guess before it.

Entrant = tuple[str, Level]
Contest = Callable[[Entrant, Entrant, int, object], float]


def level_at(dial: float) -> Level:
    """Turn one dial into a level: more search above 0, and larger errors below it."""
    if dial >= 0:
        return Level(min(round((1 + dial) ** 4), MOST_ITERATIONS))
    return Level(1, min(round(130 * math.expm1(-0.22 * dial)), MOST_ERROR))


def games_for(most: float, *levels: Level) -> int:
    """Return how many games a pair gets. A costly pair gets fewer, always of both seatings."""
    cost = 1 + sum(level.iterations for level in levels) / 100
    return 2 * math.ceil(most / cost**0.6 / 2)


def play(
    pair: tuple[Entrant, Entrant],
    pack: Pack,
    players: int,
    weights: Weights | None,
    seed: object,
    numbers: range,
) -> list[float]:
    """List the first entrant's share of each win. The two take alternate seats, and then swap."""
    shares = []
    for number in numbers:
        game = Game(players, seed_for(seed, number // 2), pack)
        sides = [(seat + number) % 2 for seat in range(players)]
        bots = [level.player(name, seed_for(seed, number, name), weights) for name, level in pair]
        while not game.is_over:
            game.play(bots[sides[game.seat]].choose(game))
        shares.append(statistics.mean(sides[seat] == 0 for seat in game.view()["winners"]))
    return shares


def contest(workers: Workers, given: argparse.Namespace) -> Contest:
    pack, weights = load_pack(given.pack), given.weights and load_weights(given.weights)

    def share(stronger: Entrant, weaker: Entrant, games: int, purpose: object) -> float:
        seed = given.seed, stronger[0], purpose
        work = partial(play, (stronger, weaker), pack, given.players, weights, seed)
        return statistics.mean(in_order(workers, work, range(games)))

    return share


def log_odds(share: float) -> float:
    return math.log(share / (1 - share))


def neighbour(share: Contest, known: str, dial: float, name: str, most_games: int) -> float:
    """Find the dial of the level next to a known one. The log odds grow about as the gap does."""
    is_above = name == TOP
    gap, target = (dial, STEP_UP) if is_above else (-3.0, STEP_DOWN)
    guesses = []
    for nth, part in enumerate(BATCHES):
        pair = [(known, level_at(dial)), (name, level_at(dial + gap))]
        stronger, weaker = reversed(pair) if is_above else pair
        games = games_for(part * most_games, stronger[1], weaker[1])
        won = min(max(share(stronger, weaker, games, nth), 0.6), 0.9)  # so that no guess is wild
        guesses.append(gap * log_odds(target) / log_odds(won))
        # The first batch is often too far out to count.
        gap = statistics.fmean(guesses[1:], BATCHES[1 : nth + 1]) if nth else guesses[0]
    print(f"{name}: {level_at(dial + gap)}", flush=True)
    return dial + gap


def fit(share: Contest, given: argparse.Namespace) -> None:
    names = list(LADDER)
    dials = {ANCHOR: given.hard**0.25 - 1}
    for known, name in pairwise(reversed(names[: names.index(ANCHOR) + 1])):
        dials[name] = neighbour(share, known, dials[known], name, given.games)
    levels = {name: level_at(dial) for name, dial in dials.items()} | {ANCHOR: Level(given.hard)}
    if given.master:
        levels[TOP] = Level(given.master)
    else:
        levels[TOP] = level_at(neighbour(share, ANCHOR, dials[ANCHOR], TOP, given.games))
    lines = [
        f"{name} = {{ iterations = {levels[name].iterations}, error = {levels[name].error} }}\n"
        for name in names
    ]
    given.out.write_text("# `scripts/calibrate_levels.py` writes this file.\n" + "".join(lines))
    print(f"Wrote {given.out}")


def check(share: Contest, given: argparse.Namespace) -> None:
    # Elsewhere only the order is promised.
    lowest, highest = (LOWEST, HIGHEST) if (given.players, given.pack) == (2, None) else (0.5, 1)
    print("| Level | Against | Games | Wins | 95% interval |\n|---|---|---|---|---|")
    wrong, entrants = [], list(LADDER.items())
    for weaker, stronger in pairwise(entrants[: list(LADDER).index(given.up_to) + 1]):
        games = games_for(given.games, stronger[1], weaker[1])
        won = share(stronger, weaker, games, "check")
        low, high = wilson_interval(won, games, critical_z(1))
        names = f"`{stronger[0]}` | `{weaker[0]}`"
        print(f"| {names} | {games:,} | {won:.1%} | {low:.1%} to {high:.1%} |", flush=True)
        if high < lowest or low > highest:
            wrong.append(stronger[0])
    if wrong:
        raise SystemExit(f"Outside {lowest:.0%} to {highest:.0%}: {', '.join(wrong)}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be at least 1, not {text}")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    fitting, checking = commands.add_parser("fit"), commands.add_parser("check")
    fitting.set_defaults(run=fit, pack=None, players=2)
    fitting.add_argument(
        "--hard", type=positive, default=LADDER[ANCHOR].iterations, help="its iterations"
    )
    fitting.add_argument("--master", type=positive, help="its iterations, to save finding them")
    fitting.add_argument("--out", type=Path, default=SETTINGS)
    checking.set_defaults(run=check)
    checking.add_argument("--pack")
    checking.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    checking.add_argument("--up-to", choices=LADDER, default=TOP, help="the last level to play")
    for command, games in ((fitting, 4000), (checking, 2000)):
        command.add_argument("--games", type=positive, default=games, help="of a cheap pair")
        command.add_argument("--weights", type=Path)
        command.add_argument("--seed", type=int, default=0)
        command.add_argument("--jobs", type=positive, default=cores())
    given = parser.parse_args()
    try:
        with workers_on(given.jobs) as workers:
            given.run(contest(workers, given), given)
    except ValueError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
