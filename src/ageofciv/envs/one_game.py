"""This is what the Gymnasium and the PettingZoo environments share."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

from ageofciv.cards.faults import quote
from ageofciv.envs.encoding import Encoding, check_dtype, encoding_for
from ageofciv.game.game import Game
from ageofciv.game.notation import Move
from ageofciv.game.view import summary_of

RENDER_MODES = ["ansi", "human"]


def spaces_for(encoding: Encoding, dtype: DTypeLike) -> tuple[Any, Any]:
    """Return a space of observations and a space of actions."""
    highest = encoding.highest(dtype)
    return spaces.Box(0, highest, dtype=highest.dtype), spaces.Discrete(len(encoding.moves))


def check_render_mode(mode: str | None, known: Sequence[str] = RENDER_MODES) -> str | None:
    if mode not in (None, *known):
        raise ValueError(f"render_mode must be {', '.join(known)} or None, not {quote(mode)}")
    return mode


class OneGame:
    """This holds one game at a time, of the kind that a sample game is."""

    def __init__(self, sample: Game, dtype: DTypeLike, render_mode: str | None) -> None:
        self._game, self._dtype = sample, check_dtype(dtype)
        self.render_mode = check_render_mode(render_mode)

    @cached_property
    def _encoding(self) -> Encoding:
        return encoding_for(self._game.pack, self._game.players)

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

    def _deal(self, seed: int, deal: Mapping[str, Sequence[str]] | None = None) -> None:
        setup = self._game.setup
        self._game = Game(setup.players, seed, setup.pack, setup.expansions, deal, setup.options)

    def _observation(self, seat: int) -> NDArray[Any]:
        return self._encoding.observe(self._game.state, seat, self._dtype)

    def _render_if_watched(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = summary_of(self._game.pack, self._game.state)
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since the environment holds nothing to release."""
