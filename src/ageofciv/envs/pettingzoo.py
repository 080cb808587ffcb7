"""This is the game as a PettingZoo AEC environment. `env` is public."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from ageofciv.extras import needing_extra

with needing_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import DTypeLike
    from pettingzoo import AECEnv

from ageofciv.cards.pack import Pack
from ageofciv.envs.builds import seed_after
from ageofciv.envs.encoding import VERSION, rewards
from ageofciv.envs.one_game import RENDER_MODES, OneGame, spaces_for
from ageofciv.envs.sample import sample_game
from ageofciv.game.game import Game
from ageofciv.game.setup import integer, seeded

__all__ = ["env"]


class AgeOfCivEnv(OneGame, AECEnv):  # type: ignore[misc]
    def __init__(self, sample: Game, dtype: DTypeLike, render_mode: str | None) -> None:
        super().__init__(sample, dtype, render_mode)
        self.metadata = {
            "name": f"ageofciv_v{VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self._next_seed = seeded(None).word()
        self.possible_agents = [f"player_{seat}" for seat in range(sample.players)]
        self.observation_spaces, self.action_spaces = {}, {}
        for name in self.possible_agents:
            seen, self.action_spaces[name] = spaces_for(self._encoding, self._dtype)
            mask = spaces.Box(0, 1, (len(self.moves),), np.int8)
            self.observation_spaces[name] = spaces.Dict(observation=seen, action_mask=mask)
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        seed = self._next_seed if seed is None else integer("seed", seed)
        self._deal(seed, (options or {}).get("deal"))
        self._next_seed = seed_after(seed % 2**64)
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        s, seat, encoding = self._game.state, self.possible_agents.index(agent), self._encoding
        mask = encoding.mask(s) if seat == s.seat else np.zeros(len(encoding.moves), np.int8)
        return {"observation": self._observation(seat), "action_mask": mask}

    def step(self, action: SupportsIndex) -> None:
        if not self.agents:
            raise ValueError("The game is over and every agent has left; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if len(self.agents) < len(self.possible_agents):
            raise ValueError("An agent has left, so the game cannot go on; call reset()")
        self._game.play(self._encoding.move_of(action))
        s = self._game.state
        self.agent_selection = self.possible_agents[s.seat]
        if self._game.is_over:
            self.rewards = dict(zip(self.agents, rewards(s), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self._render_if_watched()


def env(
    players: int = 2,
    pack: Pack | None = None,
    expansions: Iterable[str] = (),
    options: Mapping[str, str] | None = None,
    *,
    dtype: DTypeLike = np.float32,
    render_mode: str | None = None,
    version: int | None = None,
) -> AgeOfCivEnv:
    """Make an environment from the arguments of `Game`, refusing another layout's `version`."""
    return AgeOfCivEnv(sample_game(players, pack, expansions, options, version), dtype, render_mode)
