"""Measure how long puzzles take to find, whether a deeper search agrees, and which bots miss them."""

import argparse
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from ageofciv import Game, analyse, bot, load_pack
from ageofciv.analysis.puzzles.difficulty import LEVELS
from ageofciv.analysis.puzzles.finding import Puzzle, from_bots, from_own_game
from ageofciv.analysis.puzzles.judging import AS_GOOD, Judge, codes_of, mean_of
from ageofciv.analysis.puzzles.turns import ending_key
from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import ROUNDS
from ageofciv.game.history import is_between_turns, turns_of, unforeseen
from ageofciv.server.puzzles.live.finder import JOB_SECONDS, JOB_TURNS

SOLVERS = ("novice", "easy", "normal", "tough", "hard")
OTHER_DECKS = (101, 102)  # Finding a puzzle uses none of these.


def found(pack: Pack, level: int, seeds: Iterator[int]) -> tuple[Puzzle, float]:
    """Run a server's jobs until one finds a puzzle, and return it with the seconds that they took."""
    began = time.process_time()
    while not (puzzle := from_bots(pack, level, next(seeds), JOB_TURNS, JOB_SECONDS)[0]):
        pass
    return puzzle, time.process_time() - began


def turn_of(game: Game, name: str, seed: int) -> list[int]:
    player, after = bot(name, seed), game.copy()
    after.play(player.choose(after))
    while not is_between_turns(after.state):
        after.play(player.choose(after))
    return list(after.codes[game.move_count :])


def second_opinion(puzzle: Puzzle, iterations: int) -> tuple[bool, bool]:
    """Let the hint's search propose plans, and weigh them against the answer on other decks.

    Return whether the answer is the best of them, and whether it is about as good as the best.
    """
    game, s = puzzle.game, puzzle.game.state
    proposed = [plan.moves for plan in analyse(game, iterations=iterations, plans=3).plans]
    plans = [codes_of(game.pack, moves) for moves in (puzzle.answer, *proposed)]
    judge, ends = Judge(game.pack, s), {ending_key(s, m): unforeseen(s, m) for m in plans}
    outlooks = [
        mean_of([judge.outlook(end, iterations, deck) for deck in OTHER_DECKS])
        for end in ends.values()
    ]
    best = max(outlooks, key=lambda outlook: outlook.merit(s.seat))
    return best == outlooks[0], judge.shortfall(best, outlooks[0]) < AS_GOOD


def missed_by(puzzle: Puzzle, tries: int) -> list[float]:
    """Return each bot's share of misses. Plans are marked as at a table, but with one deck."""
    game, s, iterations = puzzle.game, puzzle.game.state, 300
    judge, is_missed = Judge(game.pack, s), dict[int, bool]()
    best = judge.outlook(unforeseen(s, codes_of(game.pack, puzzle.answer)), iterations)

    def misses(name: str, seed: int) -> bool:
        if (key := ending_key(s, moves := turn_of(game, name, seed))) not in is_missed:
            own = judge.outlook(unforeseen(s, moves), iterations)
            is_missed[key] = judge.shortfall(best, own) >= AS_GOOD
        return is_missed[key]

    return [statistics.fmean(misses(name, n) for n in range(tries)) for name in SOLVERS]


def own_game(pack: Pack, seed: int) -> tuple[int, float]:
    """Search one seat's turns in a game between `easy` bots. Return the puzzles and the seconds."""
    game, player = Game(2, seed, pack), bot("easy", seed)
    while not game.is_over:
        game.play(player.choose(game))
    began, turns = time.process_time(), [each for each in turns_of(game) if each.seat == seed % 2]
    return len(from_own_game(game, turns, seed)), time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=30, help="to find, at each level in turn")
    parser.add_argument("--deeper", type=int, default=6000, help="iterations of the second opinion")
    parser.add_argument("--tries", type=int, default=6, help="of each bot at each puzzle")
    parser.add_argument("--games", type=int, default=6, help="that are searched as a player's own")
    parser.add_argument("--pack", help="a pack's file or name, in place of the built-in cards")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    pack, seeds = load_pack(*filter(None, [given.pack])), count(1000 * given.seed)
    wanted = [1 + n % LEVELS for n in range(given.puzzles)]
    puzzles, seconds = zip(*(found(pack, level, seeds) for level in wanted), strict=True)
    exact = sum(each.level == level for each, level in zip(puzzles, wanted, strict=True))
    print(
        f"Found {len(puzzles)}: median {statistics.median(seconds):.1f} s, "
        f"longest {max(seconds):.1f} s, {exact} of the level asked for"
    )
    same, good = map(sum, zip(*(second_opinion(p, given.deeper) for p in puzzles), strict=True))
    print(f"Deeper search: {same} answers are its best, and {good} are about as good as its best")
    counts, times = zip(*(own_game(pack, next(seeds)) for _ in range(given.games)), strict=True)
    print(
        f"Own games: {sum(counts)} puzzles in {given.games}, {statistics.fmean(times):.1f} s each"
    )
    by_level = defaultdict[int, list[list[float]]](list)
    for puzzle in puzzles:
        if puzzle.game.round < ROUNDS:  # The weaker levels count the last turn out exactly.
            by_level[puzzle.level].append(missed_by(puzzle, given.tries))
    print(*(f"{name:>8}" for name in ("level", "puzzles", *SOLVERS)))
    for level, rows in sorted(by_level.items()):
        shares = (math.fsum(column) / len(rows) for column in zip(*rows, strict=True))
        print(f"{level:8} {len(rows):8}", *(f"{share:8.0%}" for share in shares))


if __name__ == "__main__":
    main()
