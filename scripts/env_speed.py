"""Time each environment on one core, on the built-in cards, and Pgx too if it is installed.

Every step makes an observation and a mask. The times leave out choosing the actions.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

GAMES = 1024
Step = Callable[[], tuple[int, float]]  # the steps that it took, and their seconds


def any_legal(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rows, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    return actions[counts.cumsum() - 1 - rng.integers(counts)]


def batch() -> Step:
    from ageofciv import envs

    games, rng = envs.batch(GAMES, seed=0), np.random.default_rng(0)

    def step() -> tuple[int, float]:
        actions, start = any_legal(games.masks, rng), time.perf_counter()
        games.step(actions)
        return GAMES, time.perf_counter() - start

    return step


def pettingzoo() -> Step:
    from ageofciv.envs.pettingzoo import env

    table = env()

    def game() -> tuple[int, float]:
        steps, start = 0, time.perf_counter()
        table.reset()
        while not (last := table.last())[2]:
            paused = time.perf_counter()
            action = int(random.choice(last[0]["action_mask"].nonzero()[0]))
            start += time.perf_counter() - paused
            table.step(action)
            steps += 1
        return steps, time.perf_counter() - start

    return game


def openspiel() -> Step:
    from ageofciv.envs.openspiel import load_game

    spiel = load_game()

    def game() -> tuple[int, float]:
        steps, start, state = 0, time.perf_counter(), spiel.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            actions, paused = state.legal_actions(), time.perf_counter()
            action = random.choice(actions)
            start += time.perf_counter() - paused
            state.apply_action(action)
        return steps, time.perf_counter() - start

    return game


def pgx() -> Step:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game, rng = pgx.make("connect_four"), np.random.default_rng(0)
    keys = jax.random.split(jax.random.PRNGKey(0), GAMES)
    advance, states = jax.jit(jax.vmap(auto_reset(game.step, game.init))), jax.vmap(game.init)(keys)

    def step() -> tuple[int, float]:
        nonlocal states
        actions = jax.device_put(any_legal(np.asarray(states.legal_action_mask), rng))
        start = time.perf_counter()
        states = jax.block_until_ready(advance(states, actions, keys))
        return GAMES, time.perf_counter() - start

    return step


SUBJECTS = {each.__name__: each for each in (batch, pettingzoo, openspiel, pgx)}


def steps_a_second(step: Step, seconds: float) -> float:
    for _ in range(60):  # JAX compiles, and the games get out of step with each other
        step()
    until, timed = time.monotonic() + seconds, [step()]
    while time.monotonic() < until:
        timed.append(step())
    steps, took = np.sum(timed, axis=0)
    return float(steps / took)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5, help="of which the median is printed")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each turn")
    parser.add_argument("--only", choices=SUBJECTS, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.only:
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        print(json.dumps(steps_a_second(SUBJECTS[given.only](), given.seconds)))
        return
    found: dict[str, list[float]] = {
        name: [] for name in SUBJECTS if name != "pgx" or find_spec(name)
    }
    for _ in range(given.turns):
        for name, speeds in found.items():
            command = [sys.executable, __file__, "--only", name, f"--seconds={given.seconds}"]
            speeds.append(json.loads(subprocess.check_output(command)))
    for name, speeds in found.items():
        print(f"{name:12}{statistics.median(speeds):12,.0f} steps a second")


if __name__ == "__main__":
    main()
