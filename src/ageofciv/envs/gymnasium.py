"""This Gymnasium environment plays one seat against bots. Importing it registers it as `ID`."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, SupportsIndex

from ageofciv.extras import needing_extra

with needing_extra("gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.cards.pack import Pack
from ageofciv.envs.builds import reward_of
from ageofciv.envs.one_game import RENDER_MODES, OneGame, spaces_for
from ageofciv.envs.rivals import Rivals, RivalsGiven
from ageofciv.envs.sample import check_flag, sample_game
from ageofciv.game.notation import IllegalMove

__all__ = ["ID"]
ID = "ageofciv/AgeOfCiv-v0"


class SeatEnv(OneGame, gymnasium.Env):  # type: ignore[misc]
    """An illegal action loses the game, since Gymnasium's tools take any action to be playable."""

    metadata: ClassVar = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        players: int = 2,
        pack: Pack | None = None,
        expansions: Iterable[str] = (),
        options: Mapping[str, str] | None = None,
        *,
        rivals: RivalsGiven = "easy",
        dtype: DTypeLike = np.float32,
        skip_forced: bool = False,
        version: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(
            sample_game(players, pack, expansions, options, version), dtype, render_mode
        )
        self._rivals, self._seat, self._is_running = Rivals(rivals, players), 0, False
        self._skips_forced = check_flag("skip_forced", skip_forced)
        self.observation_space, self.action_space = spaces_for(self._encoding, self._dtype)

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
        self._deal(deal if seed is None else seed)
        self._seat = int(seat)
        self._rivals.reseed(chance)
        self._play_on()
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
        self._play_on()
        seen, info = self._seen()
        return seen, reward_of(s, self._seat), self._game.is_over, False, info

    def _play_on(self) -> None:
        """Play until the agent is needed, or the game is over."""
        self._is_running = False  # If a rival raises, the agent must not move in its place.
        self._rivals.play(self._game, self._seat)
        while self._skips_forced and len(moves := self._game.legal_moves()) == 1:
            self._game.play(moves[0])
            self._rivals.play(self._game, self._seat)
        self._is_running = not self._game.is_over
        self._render_if_watched()

    def _seen(self) -> tuple[Any, dict[str, Any]]:
        info = {"action_mask": self.action_masks().view(np.int8), "seat": self._seat}
        return self._observation(self._seat), info


_VECTOR_FORM = "ageofciv.envs.gymnasium_vector:SeatVectorEnv"
gymnasium.register(ID, f"{__name__}:SeatEnv", vector_entry_point=_VECTOR_FORM)
