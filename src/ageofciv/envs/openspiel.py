"""Importing this registers the game with OpenSpiel as `ageofciv`. `load_game` is public."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from ageofciv.extras import needing_extra

with needing_extra("openspiel"):
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

from ageofciv import engine
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.envs.dealing import OpenDeal, history_of
from ageofciv.envs.encoding import VERSION, Encoding, encoding_for, rewards
from ageofciv.envs.sample import sample_game
from ageofciv.game.game import Game, replayed
from ageofciv.game.notation import IllegalMove
from ageofciv.game.options import DEFAULTS
from ageofciv.game.view import summary_of
from ageofciv.importing.packs import load_pack

__all__ = ["load_game"]

_PARAMETERS: dict[str, Any] = {
    "players": 2,
    "world_change": False,
    "innovation": False,
    **DEFAULTS,
    "pack": "",  # a file
    "cards": "",  # a whole pack, so that a game's string and its pickle need no file
    "version": VERSION,
}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_TYPE = pyspiel.GameType(
    short_name="ageofciv",
    long_name="Age of Civilization (unofficial, with its own card values)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=c.MAX_PLAYERS,
    min_num_players=c.MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


def _spell(pack: Pack) -> str:
    # No character of this is special in a game's string, and the letter keeps it from a number.
    return "z" + base64.b32encode(zlib.compress(pack.json.encode())).decode().rstrip("=")


@lru_cache(maxsize=16)
def _unspell(cards: str) -> Pack:
    data = base64.b32decode(cards[1:] + "=" * (-len(cards[1:]) % 8))
    return pack_from_data(json.loads(zlib.decompress(data)), "the game's cards")


def _longest_game(pack: Pack, players: int) -> int:
    exchanges = sum(ability.timing == c.ON_CHOICE for ability in pack.layout.abilities)
    dawn_purchase_end_and_refusal = 4
    # Each extra can be followed by as many placements as a player has workers.
    others = (c.MAX_EXTRAS + 1) * (c.MAX_WORKERS + 1)
    return players * c.ROUNDS * (dawn_purchase_end_and_refusal + others + exchanges)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = _PARAMETERS | dict(params or {})
        pack = _unspell(given["cards"]) if given["cards"] else load_pack(given["pack"] or None)
        expansions = [key.replace("_", "-") for key in ("world_change", "innovation") if given[key]]
        options = {name: given[name] for name in DEFAULTS}
        sample = sample_game(
            players := given["players"], pack, expansions, options, given["version"]
        )
        encoding = encoding_for(pack, players)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.moves),
            max_chance_outcomes=len(pack.numbers),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_longest_game(pack, players),
        )
        if given["pack"]:  # a path may hold what is special in a game's string, or be gone later
            given |= {"pack": "", "cards": _spell(pack)}
        super().__init__(_TYPE, info, given)
        self._sample, self._encoding = sample, encoding
        self.moves = encoding.moves

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return OpenDeal(self._sample).undealt + c.MAX_CIVS * self._sample.players

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return Observer(self._encoding)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def state_from(self, game: Game) -> "SpielState":
        """Return the state that has this game's history. It knows nothing of the unseen deck."""
        setup, own = game.setup, self._sample.setup
        if setup._replace(rules=own.rules, piles=own.piles) != own:
            raise ValueError("That game has another pack, players, expansions or options")
        needs_spares = any(each.operation == c.MORE_CIVS for each in own.pack.layout.effects.rows)
        if needs_spares and setup.lay_out().spare_civs != own.lay_out().spare_civs:
            raise ValueError("That game was dealt too few civilizations for this pack")
        state = SpielState(self, setup.rules)
        for step in history_of(game):
            state.apply_action(
                step - 1 if state.is_chance_node() else self._encoding.action_of(step)
            )
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would lose this object's attributes.
        setup = self._sample.setup
        return load_game, (setup.players, setup.pack, setup.expansions, setup.options)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A chance outcome is a card's place in the pack, which is 1 less than the engine's number."""

    def __init__(self, game: SpielGame, rules: int = c.RULES_VERSION) -> None:
        """A state that continues a stored game keeps that game's version of the `rules`."""
        super().__init__(game)
        sample, setup = game._sample, game._sample.setup
        if rules != setup.rules:
            sample = replayed(setup._replace(rules=rules), ())
        self._deal = OpenDeal(sample)

    def current_player(self) -> int:
        s = self._deal.state
        if s is None or engine.has_face_down_card(s):
            return _CHANCE
        return _TERMINAL if s.phase == c.OVER else s.seat

    def is_terminal(self) -> bool:
        return self._deal.state is not None and self._deal.state.phase == c.OVER

    # OpenSpiel's own forms of the next three call back into Python several times each.
    def is_chance_node(self) -> bool:
        return self._deal.is_chance

    def legal_actions(self, player: int | None = None) -> list[int]:
        if player is not None:
            return list(super().legal_actions(player))
        if self._deal.is_chance:
            return [card - 1 for card in self._deal.possible_cards()]
        return self._legal_actions(0)

    def observation_tensor(self, player: int | None = None) -> list[float]:
        deal, seat = self._deal, self.current_player() if player is None else player
        if deal.state is None or not 0 <= seat < deal.state.players:
            return list(super().observation_tensor(seat))
        return deal.encoding.observe(deal.state, seat).tolist()  # type: ignore[no-any-return]

    def returns(self) -> list[float]:
        return rewards(self._deal.state) if self._deal.state else [0.0] * self.num_players()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._deal.possible_cards()
        return [(card - 1, 1 / len(cards)) for card in cards]

    def _legal_actions(self, player: int) -> list[int]:
        s = self._deal.state
        return self._deal.encoding.legal_actions(s) if s else []

    def _apply_action(self, action: int) -> None:
        deal = self._deal
        if deal.state is None or deal.is_chance:
            if action + 1 not in deal.possible_cards():
                raise IllegalMove(f"Card {action} cannot be dealt here")
            deal.advance(action + 1)
        else:
            deal.advance(deal.encoding.legal_code(deal.state, action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"deal {self._deal.pack.card(action + 1).id}"
        return str(self._deal.encoding.move_of(action))

    def to_game(self) -> Game:
        """Return a `Game` in this position, with the unseen cards in the pack's order."""
        return self._deal.to_game()

    def __str__(self) -> str:
        deal = self._deal
        if deal.state is None:
            return " ".join(["dealt:", *[deal.pack.card(card).id for card in deal.history]])
        return summary_of(deal.pack, deal.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_state, (self.get_game(), self.history(), self._deal.rules)


def _restore_state(game: SpielGame, history: list[int], rules: int) -> SpielState:
    state = SpielState(game, rules)
    for action in history:
        state.apply_action(action)
    return state


class Observer:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = {
            name: part for name, part in encoding.sections(self.tensor).items() if part.size
        }

    def set_from(self, state: SpielState, player: int) -> None:
        if s := state._deal.state:
            self._encoding.encoder.fill_floats(s, player, self.tensor)
        else:
            self.tensor.fill(0)

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


def load_game(
    players: int = 2,
    pack: Pack | None = None,
    expansions: Iterable[str] = (),
    options: Mapping[str, str] | None = None,
    *,
    version: int | None = None,
) -> SpielGame:
    """Make the game from the arguments of `Game`. Any `version` but the layout's is refused."""
    setup = sample_game(players, pack, expansions, options, version).setup
    params: dict[str, Any] = {"players": setup.players, **setup.options}
    params |= {name.replace("-", "_"): True for name in setup.expansions}
    if setup.pack != load_pack():
        params["cards"] = _spell(setup.pack)
    return SpielGame(params)


pyspiel.register_game(_TYPE, SpielGame)
