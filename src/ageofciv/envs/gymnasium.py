"""This Gymnasium environment plays one seat against bots. Importing it registers it as `ID`."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, SupportsIndex

from ageofciv.extras import needing_extra

with needing_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import ArrayLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.envs.batched import Batch
from ageofciv.envs.builds import reward_of
from ageofciv.envs.encoding import Encoding, encoding_for
from ageofciv.envs.rivals import Rivals, RivalsGiven
from ageofciv.envs.sample import sample_game
from ageofciv.game.game import Game
from ageofciv.game.notation import IllegalMove, Move
from ageofciv.game.view import summary_of

__all__ = ["ID"]
ID = "ageofciv/AgeOfCiv-v0"


def _encoding_of(sample: Game) -> Encoding:
    setup = sample.setup
    return encoding_for(setup.pack, setup.players)


def _spaces(encoding: Encoding) -> tuple[Any, Any]:
    return spaces.Box(0, encoding.highest(), dtype=np.float32), spaces.Discrete(len(encoding.moves))


class SeatEnv(gymnasium.Env):  # type: ignore[misc]
    """An illegal action loses the game, since Gymnasium's tools take any action to be playable."""

    metadata: ClassVar = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        players: int = 2,
        pack: Pack | None = None,
        expansions: Iterable[str] = (),
        options: Mapping[str, str] | None = None,
        *,
        rivals: RivalsGiven = "easy",
        version: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._game = sample_game(players, pack, expansions, options, version)
        self._rivals, self._seat, self._is_running = Rivals(rivals, players), 0, False
        self.observation_space, self.action_space = _spaces(self._encoding)
        self.render_mode = render_mode

    @property
    def _encoding(self) -> Encoding:
        return _encoding_of(self._game)

    @property
    def game(self) -> Game:
        """Return a copy of the game in play."""
        return self._game.copy()

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._encoding.moves

    def action_masks(self) -> NDArray[np.bool_]:
        return self._encoding.mask(self._game.state).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if unknown := set(options or ()) - {"seat"}:
            raise ValueError(f"unknown option {quote(unknown.pop())}; the only one is seat")
        setup = self._game.setup
        deal, chance, seat = map(int, self.np_random.integers([2**63 - 1] * 2 + [setup.players]))
        if (seat := (options or {}).get("seat", seat)) not in range(setup.players):
            raise ValueError(f"seat must be from 0 to {setup.players - 1}, not {quote(seat)}")
        deal = deal if seed is None else seed
        self._game = Game(setup.players, deal, setup.pack, setup.expansions, None, setup.options)
        self._seat, self._is_running = int(seat), True
        self._rivals.reseed(chance)
        self._rivals.play(self._game, self._seat)
        return self._seen()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No game is in play; call reset()")
        move, s = self._encoding.move_of(action), self._game.state
        try:
            self._game.play(move)
        except IllegalMove as error:
            self._is_running, (seen, info) = False, self._seen()
            return seen, -1 / (s.players - 1), True, False, info | {"illegal": str(error)}
        self._rivals.play(self._game, self._seat)
        self._is_running, (seen, info) = not self._game.is_over, self._seen()
        return seen, reward_of(s, self._seat), self._game.is_over, False, info

    def _seen(self) -> tuple[Any, dict[str, Any]]:
        info = {"action_mask": self.action_masks().view(np.int8), "seat": self._seat}
        return self._encoding.observe(self._game.state, self._seat), info

    def render(self) -> str | None:
        text = summary_of(self._game.pack, self._game.state)
        return text if self.render_mode == "ansi" else None


class SeatVectorEnv(VectorEnv):  # type: ignore[misc]
    metadata: ClassVar = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}

    def __init__(
        self,
        num_envs: int = 1,
        players: int = 2,
        pack: Pack | None = None,
        expansions: Iterable[str] = (),
        options: Mapping[str, str] | None = None,
        *,
        rivals: RivalsGiven = "easy",
        version: int | None = None,
    ) -> None:
        sample = sample_game(players, pack, expansions, options, version)
        Rivals(rivals, players)  # refuses None, with which a batch has no rivals
        self._batch = Batch(num_envs, sample, None, rivals)
        self._encoding, self._rows = _encoding_of(sample), np.arange(num_envs)
        self.num_envs, self.moves, self.game = num_envs, self._batch.moves, self._batch.game
        self.single_observation_space, self.single_action_space = _spaces(self._encoding)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks.copy()

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options:
            raise ValueError(f"The vector form takes no options at a reset, not {quote(options)}")
        self._batch.reset(seed)
        super().reset(seed=seed)
        return self._batch.observations.copy(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch = self._batch
        is_legal = batch._step_or_give_up(actions)
        ended, info = batch.terminated.copy(), self._info()
        if ended.any():
            last = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(ended).tolist():
                if game := batch.finished_game(row):
                    last[row] = self._encoding.observe(game.state, batch.seats[row])
            info |= {"final_obs": last, "_final_obs": ended.copy(), "_final_info": ended.copy()}
            info["final_info"] = {"illegal": ~is_legal, "_illegal": ~is_legal}
        rewards = batch.rewards[self._rows, batch.seats]
        return batch.observations.copy(), rewards, ended, np.zeros_like(ended), info

    def _info(self) -> dict[str, Any]:
        facts = {"action_mask": self.action_masks().view(np.int8), "seat": self._batch.seats.copy()}
        return facts | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in facts}


gymnasium.register(ID, f"{__name__}:SeatEnv", vector_entry_point=f"{__name__}:SeatVectorEnv")
