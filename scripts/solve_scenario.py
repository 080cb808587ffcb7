"""Find a scenario's solution and the rivals' replies to it, to store in its file.

It anneals the player's turns. Bots are slow, so most attempts meet the rivals' moves of the last
real game again, and only a promising one is played against the bots themselves.
"""

import argparse
import json
import math
import random
import time

from ageofciv import Game
from ageofciv.bots import table_move
from ageofciv.solo.deals import PLAYER
from ageofciv.solo.scenarios import BOT_SEED, Scenario, count_of, scenarios

Turns = dict[tuple[int, int], list[str]]  # by round and seat
rng = random.Random(0)


def play(scenario: Scenario, start: Game, wishes: Turns, is_real: bool) -> tuple[Game, Turns]:
    """Play the wished moves. One that is not legal is dropped, and None stands for a random move."""
    game, played = start.copy(), {}
    s, left = game.state, {turn: list(moves) for turn, moves in wishes.items()}
    while not game.is_over:
        turn, legal = (s.round, s.seat), game.legal_moves()
        if legal == ["pass"]:  # the table plays it by itself
            game.play("pass")
            continue
        if is_real and s.seat != PLAYER:
            move = table_move(scenario.rivals[s.seat - 1], BOT_SEED + game.move_count, game)
        else:
            own, move = left.get(turn, []), ""
            while own and move not in legal:
                move = own.pop(0) or rng.choice(legal)
            if move not in legal:
                move = rng.choice(legal) if s.seat == PLAYER or s.round == 1 else legal[-1]
        game.play(move)
        played.setdefault(turn, []).append(move)
    return game, played


def worth(scenario: Scenario, game: Game) -> float:
    """Score a game. Coins and points break ties, to show the way when the goal moves in large steps."""
    missing = sum(need.shortfall(game) for need in scenario.needs)
    goal = count_of(game, scenario.goal) * (6 if scenario.goal in ("wonder", "tech") else 1)
    if missing:
        goal -= 100 * missing - 3 * min(count_of(game, "lead"), 0)
    return goal + 0.1 * count_of(game, "point") + 0.2 * count_of(game, "coin")


def changed(turns: Turns) -> Turns:
    turn = rng.choice([turn for turn in turns if turn[1] == PLAYER])
    moves = list(turns[turn])
    place = rng.randrange(len(moves))
    moves[place : place + rng.choice([0, 1, 1, 9])] = [None]
    return turns | {turn: moves}


def solve(scenario: Scenario, seconds: float) -> tuple[Game, Turns]:
    start, deadline = scenario.game(), time.monotonic() + seconds
    best = play(scenario, start, {}, is_real=True)
    while time.monotonic() < deadline:
        game, turns = best if rng.random() < 0.6 else play(scenario, start, {}, is_real=True)
        now, heat = worth(scenario, game), rng.uniform(0.5, 3)
        for step in range(2500, 0, -1):
            game, attempt = play(scenario, start, changed(turns), is_real=False)
            if (upper_bound := worth(scenario, game)) >= now + heat * step / 2500 * math.log(
                rng.random()
            ):
                now, turns = upper_bound, attempt
            if step % 250 == 1:
                game, turns = play(scenario, start, turns, is_real=True)
                now = worth(scenario, game)
                best = (game, turns) if now > worth(scenario, best[0]) else best
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=scenarios())
    parser.add_argument("--seconds", type=float, default=30)
    given = parser.parse_args()
    scenario = scenarios()[given.name]
    game, turns = solve(scenario, given.seconds)
    print(f"# {scenario.goal} {count_of(game, scenario.goal)}, medal {scenario.medal(game)}")
    for key, is_own in (("solution", True), ("replies", False)):
        print(f"{key} = [")
        for (_, seat), moves in turns.items():
            if (seat == PLAYER) == is_own:
                print(f"  {json.dumps(moves)[1:-1]},")
        print("]")


if __name__ == "__main__":
    main()
