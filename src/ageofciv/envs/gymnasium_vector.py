"""This is the vector form of the Gymnasium environment, which `gymnasium.make_vec` gives."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.envs.batched import Batch
from ageofciv.envs.encoding import encoding_for
from ageofciv.envs.one_game import check_render_mode, spaces_for
from ageofciv.envs.rivals import Rivals, RivalsGiven
from ageofciv.envs.sample import sample_game
from ageofciv.game.setup import integer
from ageofciv.game.view import summary_of


class SeatVectorEnv(VectorEnv):  # type: ignore[misc]
    """Its batch never resets a row by itself, so each of Gymnasium's modes can say when."""

    def __init__(
        self,
        num_envs: int = 1,
        players: int = 2,
        pack: Pack | None = None,
        expansions: Iterable[str] = (),
        options: Mapping[str, str] | None = None,
        *,
        rivals: RivalsGiven = "easy",
        dtype: DTypeLike = np.float32,
        threads: int = 1,
        skip_forced: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        version: int | None = None,
    ) -> None:
        sample = sample_game(players, pack, expansions, options, version)
        Rivals(rivals, players)  # refuses None, with which a batch has no rivals
        self.autoreset_mode = _check_mode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": ["ansi"]}
        self.render_mode = check_render_mode(render_mode, ["ansi"])
        self._most_steps = _check_limit(max_episode_steps)
        self._batch = batch = Batch(
            num_envs, sample, None, rivals, dtype, threads, skip_forced, False
        )
        self.num_envs, self.moves, self.sections = len(batch), batch.moves, batch.sections
        self.game = batch.game
        self._steps, self._ended = np.zeros(len(batch), np.int64), np.zeros(len(batch), np.bool_)
        single = spaces_for(encoding_for(sample.pack, players), batch.observations.dtype)
        self.single_observation_space, self.single_action_space = single
        self.observation_space, self.action_space = (batch_space(s, len(batch)) for s in single)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks.copy()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        if unknown := set(options or ()) - {"reset_mask"}:
            raise ValueError(f"unknown option {quote(unknown.pop())}; the only one is reset_mask")
        rows = (options or {}).get("reset_mask")
        chosen = np.ones(self.num_envs, np.bool_) if rows is None else np.asarray(rows)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} flags, not {quote(rows)}")
        if isinstance(seed, list | tuple):
            self._reset_with_seeds(seed, chosen)
        else:
            first = None if seed is None else integer("seed", seed)
            self._batch.reset(first, rows)
            super().reset(seed=first)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._batch.observations.copy(), self._info(chosen)

    def _reset_with_seeds(self, seeds: Sequence[int | None], chosen: NDArray[np.bool_]) -> None:
        if len(seeds) != self.num_envs:
            raise ValueError(f"seed must be one number or {self.num_envs}, not {len(seeds)}")
        firsts = {row: integer("seed", s) - row for row, s in enumerate(seeds) if s is not None}
        self._batch._deal(np.flatnonzero(chosen), {n: firsts[n] for n in firsts if chosen[n]})

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        batch, everyone = self._batch, np.ones(self.num_envs, np.bool_)
        if self.autoreset_mode == AutoresetMode.DISABLED and self._ended.any():
            row = self._ended.argmax()
            raise ResetNeeded(f"The episode in row {row} has ended; call reset() with a reset_mask")
        is_illegal = batch._step_or_give_up(actions, anew=self._ended)
        self._steps = np.where(self._ended, 0, self._steps + 1)
        terminated, truncated = batch.terminated.copy(), self._steps >= self._most_steps
        rewards, ended = (
            batch.rewards[np.arange(self.num_envs), batch.seats],
            terminated | truncated,
        )
        last = {"illegal": is_illegal, "_illegal": is_illegal.copy()} if ended.any() else {}
        if self.autoreset_mode != AutoresetMode.SAME_STEP:
            self._ended = ended
        elif last:
            last = self._reset_at_once(ended, last)
        info = self._info(everyone) | last
        return batch.observations.copy(), rewards, terminated, truncated, info

    def _reset_at_once(self, ended: NDArray[np.bool_], facts: dict[str, Any]) -> dict[str, Any]:
        """Deal these rows anew, and return the info that tells of their old games."""
        seen = np.full(self.num_envs, None, object)
        for row in np.flatnonzero(ended).tolist():
            seen[row] = self._batch.observations[row].copy()
        info = {"final_obs": seen, "final_info": self._info(ended) | facts}
        self._batch.reset(rows=ended)
        self._steps[ended] = 0
        return info | {f"_{name}": ended.copy() for name in info}

    def _info(self, rows: NDArray[np.bool_]) -> dict[str, Any]:
        facts = {"action_mask": self.action_masks().view(np.int8), "seat": self._batch.seats.copy()}
        return facts | {f"_{name}": rows.copy() for name in facts}

    def render(self) -> tuple[str, ...] | None:
        games = map(self.game, range(self.num_envs))
        return tuple(summary_of(g.pack, g.state) for g in games) if self.render_mode else None


def _check_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(each.value for each in AutoresetMode)
        raise ValueError(f"autoreset_mode must be one of {known}, not {quote(mode)}") from None


def _check_limit(steps: int | None) -> float:
    if steps is None or steps == -1:  # as `gymnasium.make` takes it
        return np.inf
    if integer("max_episode_steps", steps) < 1:
        raise ValueError(f"max_episode_steps must be 1 or more, not {quote(steps)}")
    return steps
