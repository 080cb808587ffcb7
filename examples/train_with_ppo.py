"""Train sb3-contrib's MaskablePPO, and print how often it beats the `easy` bot.

It plays the first edition, whose values are ageofciv's own and never change.

pip install '.[gymnasium]' sb3-contrib
python examples/train_with_ppo.py
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from ageofciv import load_pack
from ageofciv.envs import batch
from ageofciv.envs.gymnasium import ID

PACK = load_pack("first-edition")
GAMES = 256
POINT = 0.05  # the reward for a point of lead: wins alone teach little


class Games(VecEnv):
    """Stable-Baselines3 has a vector interface of its own, and this fits Gymnasium's to it."""

    def __init__(self, count, rivals, seed):
        self.games = gymnasium.make_vec(ID, count, pack=PACK, rivals=rivals, version=2)
        self.first_seed = seed
        self.sections = batch(1, pack=PACK).sections
        size = self.games.single_observation_space.shape
        self.scale = np.ones(size, np.float32)  # counts run far higher than flags
        self.sections(self.scale)["counts"][:] = 1 / 5, 1 / 20, 1 / 2, 1 / 2, 1 / 3
        space = gymnasium.spaces.Box(0, np.inf, size, np.float32)
        super().__init__(count, space, self.games.single_action_space)

    def lead(self, seen):
        points = self.sections(seen)["counts"][..., 1]
        return points[..., 0] - points[..., 1]

    def reset(self):
        self.seen, _ = self.games.reset(seed=self.first_seed)
        return self.seen * self.scale

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        before = self.lead(self.seen)
        self.seen, self.results, ended, _, info = self.games.step(self.actions)
        after = self.lead(self.seen)
        if ended.any():
            after[ended] = self.lead(np.stack(info["final_obs"][ended]))
        rewards = self.results / 2 + POINT * (after - before)
        return self.seen * self.scale, rewards, ended, [{} for _ in ended]

    def env_method(self, name, *_, **__):
        return getattr(self.games, name)()  # MaskablePPO asks for `action_masks`

    def get_attr(self, name, indices=None):
        return [getattr(self.games, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.games, name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.games.close()


def win_share(model, count=1000):
    """Against `easy`, in the first game of each row, on deals that it has not trained on."""
    games, results = Games(count, "easy", seed=10**9), np.full(count, np.nan)
    seen = games.reset()
    while np.isnan(results).any():
        masks = games.env_method("action_masks")
        seen, _, ended, _ = games.step(
            model.predict(seen, action_masks=masks, deterministic=True)[0]
        )
        results = np.where(ended & np.isnan(results), games.results, results)
    return (results.mean() + 1) / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, default=3, help="of steps")
    torch.set_num_threads(1)
    model = MaskablePPO(
        "MlpPolicy",
        Games(GAMES, "random", seed=0),  # much quicker than `easy`, and scoring is learned alike
        learning_rate=1e-3,
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        gamma=1.0,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=0,
    )
    torch.distributions.Distribution.set_default_validate_args(False)
    start = time.monotonic()
    for million in range(1, parser.parse_args().millions + 1):
        model.learn(1_000_000, reset_num_timesteps=False)
        minutes = (time.monotonic() - start) / 60
        print(
            f"{million} million steps, {minutes:.0f} min: wins {win_share(model):.1%}", flush=True
        )


if __name__ == "__main__":
    main()
