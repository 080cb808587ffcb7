"""Train an agent on the PettingZoo environment with scikit-learn, until it beats `random`.

    pip install '.[pettingzoo]' scikit-learn
    python examples/train_an_agent.py

It is Monte Carlo control: play games, fit a model of the points that follow each action, and play
the next games by that model.
"""

import sys

import numpy as np
from sklearn.linear_model import Ridge

import ageofciv
from ageofciv.envs.pettingzoo import env as make_env

GAMES_A_GENERATION = 100
EXPLORING = 0.1  # the share of choices that stay random
GOAL = 0.8

env = make_env(players=2)
rng = np.random.default_rng(0)


def features(observation: np.ndarray, actions: np.ndarray) -> np.ndarray:
    """A row for each action: which it is, and the position that it is taken in."""
    parts = env.sections(observation)
    position = np.concatenate([parts["round"], parts["phase"], parts["counts"][0]])
    chosen = actions[:, None] == np.arange(len(env.moves))
    return np.hstack([chosen, np.tile(position, (len(actions), 1))])


def play(seed: int, model: Ridge | None) -> tuple[float, int, list[np.ndarray]]:
    """One game against `random`: the agent's reward, its points, and its choices."""
    env.reset(seed=seed)
    rival, choices, seat = ageofciv.bot("random", seed), [], seed % 2
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        if agent != f"player_{seat}":
            env.step(None if is_over else env.moves.index(rival.choose(env.game)))
        elif is_over:
            break
        else:
            legal = np.flatnonzero(seen["action_mask"])
            rows = features(seen["observation"], legal)
            explores = model is None or rng.random() < EXPLORING
            nth = rng.integers(len(legal)) if explores else model.predict(rows).argmax()
            choices.append(rows[nth])
            env.step(legal[nth])
    return reward, env.game.view()["players"][seat]["points"], choices


def main() -> None:
    model, rows, points = None, [], []
    for generation in range(20):
        first = generation * GAMES_A_GENERATION  # always new deals, so the win rate is a fair test
        games = [play(seed, model) for seed in range(first, first + GAMES_A_GENERATION)]
        wins = np.mean([(reward + 1) / 2 for reward, _, _ in games])
        print(f"generation {generation}: wins {wins:.0%} against random")
        if wins >= GOAL:
            return
        for _, final_points, choices in games:
            rows += choices
            points += [final_points] * len(choices)
        model = Ridge(alpha=10).fit(np.array(rows), points)
    sys.exit("It did not learn.")


if __name__ == "__main__":
    main()
