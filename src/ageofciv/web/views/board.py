"""A table as one visitor sees it."""

from dataclasses import dataclass
from functools import cached_property

from ageofciv import engine
from ageofciv.cards.schema import AbilitySpec, CardSpec
from ageofciv.engine import constants as c
from ageofciv.game.game import setup_of, state_of
from ageofciv.game.history import history
from ageofciv.game.notation import notation_for
from ageofciv.tables.table import CANNOT_UNDO, Table
from ageofciv.web.views.listing import result_text
from ageofciv.web.views.log import Log
from ageofciv.web.views.names import names_for
from ageofciv.web.views.options import Options
from ageofciv.web.views.sheet import Sheet
from ageofciv.web.visitor import Visitor


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    colour: int
    bot: str | None
    coins: int
    points: int
    workers: int
    hand: int
    shields: int
    civs: list[CardSpec]
    leader: CardSpec | None
    techs: list[str]
    wonders: list[CardSpec]
    innovation: CardSpec | None
    war: str  # "wins", "loses" or "": how a war would go now


@dataclass(frozen=True)
class Slot:
    piece: str
    pawns: range  # which of the mover's workers stand on it


@dataclass(frozen=True)
class Prompt:
    whose: str
    what: str


class Board:
    def __init__(self, table: Table, who: Visitor) -> None:
        self.table, self.tongue = table, who.tongue
        self._state = s = state_of(table.game)
        self.pack = setup_of(table.game).pack
        self.view = table.game.view()
        self.round, self.is_over = s.round, table.game.is_over
        self.is_host, self.is_my_turn = table.host == who.id, table.is_turn_of(who.id)
        self._names = names_for(table.seats, who.id, who.tongue)
        self._steps = history(table.game)
        self.players = [self._player(seat) for seat in range(s.players)]
        self.mover = None if self.is_over else self.players[s.seat]
        self._mine = [n for n, seat in enumerate(table.seats) if seat.holder == who.id]
        self.is_alone = len(self._mine) == 1
        # On a shared screen, the board on show is that of the person who played last.
        recent = [*self._mine[:1], *(step.seat for step in self._steps if step.seat in self._mine)]
        self.me = self.players[s.seat if self.is_my_turn or not recent else recent[-1]]
        self.log = Log(self.pack, self._steps, self._names, who.tongue)
        self.options = Options(table.game, who.tongue, is_my_turn=self.is_my_turn)
        if self.is_my_turn and table.can_undo:
            self.options.legal.add("undo")
        else:
            self.options.refusals["undo"] = who.tongue.say(CANNOT_UNDO)

    def _player(self, seat: int) -> Player:
        shown, chair = dict(self.view["players"][seat]), self.table.seats[seat]
        for key in ("civs", "wonders"):
            shown[key] = [self.pack.find(card_id) for card_id in shown[key]]
        for key in ("leader", "innovation"):
            shown[key] = shown[key] and self.pack.find(shown[key])
        war = {c.VICTORY: "wins", c.DEFEAT: "loses"}.get(engine.war_result(self._state, seat), "")
        return Player(seat, self._names[seat], chair.colour, chair.bot, war=war, **shown)

    @cached_property
    def _pawns(self) -> dict[int, range]:
        placed, count = {}, 0
        for slot in self._state.used[: self._state.used_count]:
            placed[slot] = range(count, count := count + self.pack.layout.abilities[slot].workers)
        return placed

    def slots(self, card: CardSpec, nth: int = 0, owner: Player | None = None) -> list[Slot]:
        """The slots on one of a card's lists of abilities, in order."""
        layout = self.pack.layout
        panel = layout.panels[layout.cards[self.pack.numbers[card.id]].panel + nth]
        pawns = self._pawns if owner is None or owner is self.mover else {}
        slot_id = notation_for(self.pack).slot_id
        return [
            Slot(f"slot:{slot_id(layout.abilities[slot].move)}", pawns.get(slot, range(0)))
            for slot in range(panel.first_slot, panel.slots_end)
        ]

    def is_spent(self, card: CardSpec, nth: int, index: int, owner: Player) -> bool:
        ability = {"card": card.id, "list": card.lists[nth], "index": index}
        return ability in self.view["spent"][owner.seat]

    @property
    def exchanges(self) -> list[tuple[str, CardSpec, AbilitySpec]]:
        """Those on offer now, each with its piece."""
        notation, found = notation_for(self.pack), []
        for index, ability in enumerate(self.pack.layout.abilities):
            piece = (
                f"choose:{notation.slot_id(ability.move)}" if ability.moment == c.ON_CHOICE else ""
            )
            if piece in self.options.legal:
                found.append(
                    (piece, self.pack.card_with(index), self.pack.layout.ability_specs[index])
                )
        return found

    def face_of(self, tech: CardSpec, player: Player) -> tuple[CardSpec, int]:
        """The card and list of abilities that this player has on a technology's space."""
        panel = engine.panel_of(self._state, player.seat, self.pack.numbers[tech.id])
        card = self.pack.layout.panels[panel].card
        return self.pack.card(card), panel - self.pack.layout.cards[card].panel

    @cached_property
    def arrivals(self) -> dict[int, CardSpec]:
        """For rounds 2 to 6, the action card that comes with it."""
        rounds = range(2, c.ROUNDS + 1)
        return {n: self.pack.card(engine.arriving_card(self._state, n)) for n in rounds}

    @cached_property
    def events(self) -> dict[int, CardSpec]:
        found = {n: engine.event_of(self._state, n) for n in range(1, c.ROUNDS + 1)}
        return {n: self.pack.card(card) for n, card in found.items() if card}

    @property
    def wonders(self) -> list[tuple[CardSpec, Player | None]]:
        """All that were dealt, each with its builder."""
        owners = {card.id: player for player in self.players for card in player.wonders}
        dealt = setup_of(self.table.game).arguments()["deal"]["wonders"]
        return [(self.pack.find(card_id), owners.get(card_id)) for card_id in dealt]

    def next_peril(self, peril: str) -> int | None:
        """The round after which the next "war" or "plague" comes."""
        coming = (n for n, card in self.arrivals.items() if n > self.round and getattr(card, peril))
        return next((n - 1 for n in coming), None)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.table.game, self._steps, self._names, self.tongue)

    @cached_property
    def prompt(self) -> Prompt:
        say = self.tongue.say
        if self.mover is None:
            winning = [self._names[seat] for seat in self.view["winners"]]
            return Prompt(say("The game is over"), result_text(winning, self.tongue))
        whose = say("{who}’s turn", who=self.mover.name)
        if not self.is_my_turn:
            return Prompt(whose, self.log.latest or say("Waiting for the first move."))
        return Prompt(say("Your turn") if self.is_alone else whose, self._advice())

    def _advice(self) -> str:
        say, legal = self.tongue.say, self.options.legal
        if self._state.phase == c.DAWN:
            if "pass" in legal:
                return say("Dawn: choose a civilization to rise as or annex, or pass.")
            return say("Dawn: choose your first civilization from the market.")
        if self._state.phase == c.CHOOSING:
            return say("Your turn is ending. You may make an exchange.")
        if not self.options.can_place:
            if "rest" in legal:
                return say("You can place no worker. Rest, or end your turn.")
            return say("Nothing more to place. End your turn, or undo.")
        if "rest" in legal:
            return say("Place a worker on a glowing slot, or rest.")
        return say("Place another worker, or end your turn.")
