"""This is the game as a PettingZoo AEC environment. `env` is public."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, SupportsIndex

from ageofciv.extras import needing_extra

with needing_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.envs.builds import seed_after
from ageofciv.envs.encoding import VERSION, Encoding, encoding_for, rewards
from ageofciv.envs.sample import sample_game
from ageofciv.game.game import Game
from ageofciv.game.notation import Move
from ageofciv.game.setup import integer, seeded
from ageofciv.game.view import summary_of

__all__ = ["env"]
RENDER_MODES = ["ansi", "human"]


class AgeOfCivEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, sample: Game, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be ansi, human or None, not {quote(render_mode)}")
        self.metadata = {
            "name": f"ageofciv_v{VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._game, self._next_seed = sample, seeded(None).word()
        self.possible_agents = [f"player_{seat}" for seat in range(sample.players)]
        self.action_spaces = {
            name: spaces.Discrete(len(self.moves)) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, self._encoding.highest(), dtype=np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for name in self.possible_agents
        }
        self.reset()

    @cached_property
    def _encoding(self) -> Encoding:
        setup = self._game.setup
        return encoding_for(setup.pack, setup.players)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_encoding"}

    @property
    def game(self) -> Game:
        """Return a copy of the game in play."""
        return self._game.copy()

    @property
    def moves(self) -> tuple[Move, ...]:
        """Return each action's notation."""
        return self._encoding.moves

    def sections(self, observation: Any) -> dict[str, Any]:
        """Cut an observation's array into its named parts."""
        return self._encoding.sections(observation)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        setup = self._game.setup
        seed = self._next_seed if seed is None else integer("seed", seed)
        deal = (options or {}).get("deal")
        self._game = Game(setup.players, seed, setup.pack, setup.expansions, deal, setup.options)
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
        return {"observation": encoding.observe(s, seat), "action_mask": mask}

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
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = summary_of(self._game.pack, self._game.state)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since the environment holds nothing to release."""


def env(
    players: int = 2,
    pack: Pack | None = None,
    expansions: Iterable[str] = (),
    options: Mapping[str, str] | None = None,
    *,
    render_mode: str | None = None,
    version: int | None = None,
) -> AgeOfCivEnv:
    """Make an environment from the arguments of `Game`, refusing another layout's `version`."""
    return AgeOfCivEnv(sample_game(players, pack, expansions, options, version), render_mode)
