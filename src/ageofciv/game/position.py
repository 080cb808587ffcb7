"""A position in plain values, for drawing it."""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.notation import notation_for
from ageofciv.game.view import Holdings, holdings_of, spent_of

TILE_WIDTH, INNOVATION_PRICE, MAX_WORKERS = c.TILE_WIDTH, c.INNOVATION_PRICE, c.MAX_WORKERS
_PHASES = {c.DAWN: "dawn", c.ACTIONS: "actions", c.CHOOSING: "choosing", c.OVER: "over"}
_WAR = {c.VICTORY: "wins", c.DEFEAT: "loses"}


class PlayerState(NamedTuple):
    coins: int
    points: int
    workers: int
    shields: int
    leader: str | None
    tile: int
    held: Holdings


class Position:
    """Cards are the engine's numbers, with 0 for none, unless they are typed as ids."""

    def __init__(self, pack: Pack, s: engine.State) -> None:
        self.pack, self.state = pack, s
        self.round, self.seat, self.start_seat = s.round, s.seat, s.start_seat
        self.phase = _PHASES[s.phase]
        self.market = tuple(zip(s.market, s.bonus, strict=True))
        self.actions, self.event = tuple(s.actions), engine.event_of(s, s.round)
        self.tiles = tuple(s.innovations[: s.innovations_left])
        # Each later round, with the action card and the event that it brings
        later = range(s.round + 1, c.ROUNDS + 1)
        self.upcoming = tuple(
            [(n, engine.arriving_card(s, n), engine.event_of(s, n)) for n in later]
        )
        coins = s.coins
        points = s.points
        workers = s.workers
        leaders = s.leader
        tiles = s.innovation
        self.players = [
            PlayerState(
                coins[n],
                points[n],
                workers[n],
                engine.shields(s, n),
                pack.card(leaders[n]).id if leaders[n] else None,
                tiles[n],
                holdings_of(pack, s, n),
            )
            for n in range(s.players)
        ]

    def hand(self, seat: int) -> int:
        return engine.hand(self.state, seat)

    def war_result(self, seat: int) -> str:
        """If there were a war now."""
        return _WAR.get(engine.war_result(self.state, seat), "")

    def spent(self, seat: int) -> list[tuple[str, int, int]]:
        return spent_of(self.players[seat].held, self.state, seat)

    def occupied(self) -> list[tuple[str, str, int]]:
        """For each placement of this turn: the id of the card, that of the slot, and its workers."""
        pack, abilities = self.pack, self.pack.layout.abilities
        return [
            (
                pack.card_with(n).id,
                notation_for(pack).slot_id(abilities[n].move),
                abilities[n].workers,
            )
            for n in self.state.used[: self.state.used_count]
        ]
