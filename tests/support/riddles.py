"""A puzzle in the last turn of a game, which is counted exactly, whatever the weights are.

Seat 0 has three workers, is 6 points behind and loses a tie. Each action gives 1 point, but
researching T11 opens a slot that gives 6. A server's workers import this module.
"""

from packs import blank_game, idle_until, play, slot

from ageofciv.analysis.puzzles.difficulty import BOUNDS
from ageofciv.analysis.puzzles.finding import Puzzle

BEST = ("place research t11", "place t11", "place a5", "end")
REORDERED = ("place a6", "place research t11", "place t11", "end")
AS_GOOD = ("place research t11", "place t11", "place work.2", "end")  # which spends a worker
GREEDY = ("place a5", "place a6", "place a7", "end")


def last_turn(behind=6, **cards):
    """The game at the start of that turn, before its forced pass."""
    cards = {
        **{f"c{n}": {"workers": 3} for n in range(17)},
        "t11": {"abilities": [slot(gain={"points": 6})]},
        "a0": {"abilities": [slot(gain={"points": behind, "coins": 5})]},
        **cards,
    }
    game = play(blank_game(**cards), "rise c0, end, rise c1, place a0, end")
    for number, civ in ((2, "c2"), (3, "c3")):
        play(idle_until(game, number, 0), f"rise {civ}, end")
    return idle_until(game, 6, 0)


def ready(**more):
    return play(last_turn(**more), "pass")


def from_bots(pack, level, *_):
    """Stands in for the finder: it has the one puzzle at any level, on the riddle's cards alone."""
    game = ready()
    if pack.digest != game.pack.digest:
        return None, False
    return Puzzle(game, BEST, (0, *BOUNDS)[level - 1]), True


def never_the_same(pack, level, seed, *_):
    """Stands in for the finder too, and marks each puzzle by its difficulty."""
    return Puzzle(ready(), BEST, BOUNDS[0] * seed / 2**62), True


LONG_DAY = 10**9  # seconds, so that no midnight brings a missed puzzle back during a test
PATCHES = {
    "ageofciv.server.puzzles.live.finder.from_bots": from_bots,
    "ageofciv.server.puzzles.model.DAY": LONG_DAY,
}
