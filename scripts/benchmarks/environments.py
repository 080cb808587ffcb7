"""Time each environment with two players, and Pgx too if it is installed.

Every step makes an observation and a mask. The times leave out choosing the actions.
"""

import random
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks.rotation import Rates, Subject, Turn, of_each_pack, rotate
from benchmarks.run import Run

GAMES = 1024
Step = Callable[[], tuple[int, float]]  # the steps that it took, and their seconds
COMPACT, THREADED, WITH_RIVALS = "batch, uint8", "batch, uint8, 2 threads", "batch, easy rivals"
PGX = "batch of connect_four"
BATCHES: dict[str, dict[str, Any]] = {
    "batch": {},
    COMPACT: {"dtype": "uint8"},
    THREADED: {"dtype": "uint8", "threads": 2},
    "batch, uint8, forced moves skipped": {"dtype": "uint8", "skip_forced": True},
    WITH_RIVALS: {"rivals": "easy"},
}


def any_legal(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rows, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    return actions[counts.cumsum() - 1 - rng.integers(counts)]


def turns_of(step: Step) -> Turn:
    until = time.monotonic() + 5
    for _ in range(60):  # The games get out of step with each other.
        step()
        if time.monotonic() > until:
            break

    def turn(seconds: float) -> Rates:
        until, timed = time.monotonic() + seconds, [step()]
        while time.monotonic() < until:
            timed.append(step())
        steps, took = np.sum(timed, axis=0)
        return {"steps": float(steps / took)}

    return turn


def batch(pack: str | None, games: int = GAMES, **options: Any) -> Turn:
    from ageofciv import envs, load_pack

    rows, rng = envs.batch(games, pack=load_pack(pack), seed=0, **options), np.random.default_rng(0)

    def step() -> tuple[int, float]:
        actions, start = any_legal(rows.masks, rng), time.perf_counter()
        rows.step(actions)
        return games, time.perf_counter() - start

    return turns_of(step)


def gymnasium(pack: str | None) -> Turn:
    import gymnasium

    from ageofciv import load_pack
    from ageofciv.envs.gymnasium import ID

    seat = gymnasium.make(ID, pack=load_pack(pack))

    def game() -> tuple[int, float]:
        steps, start, is_over = 0, time.perf_counter(), False
        _, info = seat.reset()
        while not is_over:
            paused = time.perf_counter()
            action = int(random.choice(info["action_mask"].nonzero()[0]))
            start += time.perf_counter() - paused
            _, _, is_over, _, info = seat.step(action)
            steps += 1
        return steps, time.perf_counter() - start

    return turns_of(game)


def pettingzoo(pack: str | None) -> Turn:
    from ageofciv import load_pack
    from ageofciv.envs.pettingzoo import env

    table = env(pack=load_pack(pack))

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

    return turns_of(game)


def openspiel(pack: str | None) -> Turn:
    from ageofciv import load_pack
    from ageofciv.envs.openspiel import load_game

    spiel = load_game(pack=load_pack(pack))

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

    return turns_of(game)


def pgx() -> Turn:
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

    step()  # JAX compiles.
    return turns_of(step)


def measure(run: Run) -> None:
    batches = [of_each_pack(run, name, batch, **options) for name, options in BATCHES.items()]
    peers = [Subject(PGX, pgx, {}, "Pgx")] if find_spec("pgx") else []
    rotate(run, [*(subject for each in batches for subject in each), *peers])
    adapters = {
        "Gymnasium, easy rival": gymnasium,
        "PettingZoo": pettingzoo,
        "OpenSpiel": openspiel,
    }
    for name, prepare in adapters.items():
        rotate(run, of_each_pack(run, name, prepare))
