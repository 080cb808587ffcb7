"""A position as parts to draw: what all see, and each player's own board."""

from functools import lru_cache
from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c
from ageofciv.game.game import setup_of
from ageofciv.game.notation import notation_for
from ageofciv.game.view import holdings_of, spent_of
from ageofciv.tables.table import Table
from ageofciv.web.painter import Parts

_WAR = {c.VICTORY: "wins", c.DEFEAT: "loses"}


class Pawns(NamedTuple):
    """The workers on one slot."""

    piece: str
    seat: int
    colour: int
    first: int  # which of the player's workers


class Marks(NamedTuple):
    """What lies on a card."""

    pawns: tuple[Pawns, ...] = ()
    spent: tuple[tuple[int, int], ...] = ()  # abilities, by list and index


BARE = Marks()


class Player(NamedTuple):
    seat: int
    name: str
    colour: int
    bot: str | None
    away: str
    coins: int
    points: int
    workers: int
    shields: int
    civs: tuple[str, ...]
    leader: str | None
    techs: tuple[str, ...]
    wonders: tuple[str, ...]


class Scene:
    """Those who call the players by the same names share one."""

    def __init__(self, table: Table, s: engine.State, names: tuple[str, ...]) -> None:
        self.state, self._pack, self._names = s, table.pack, names
        self._dealt_wonders = setup_of(table.game).piles[2]
        self._held = [holdings_of(self._pack, s, seat) for seat in range(s.players)]
        coins, points, workers, leaders = s.coins, s.points, s.workers, s.leader
        self.players = [
            Player(
                n,
                names[n],
                seat.colour,
                seat.bot,
                seat.away,
                coins[n],
                points[n],
                workers[n],
                engine.shields(s, n),
                held.civs,
                self._pack.card(leaders[n]).id if leaders[n] else None,
                held.techs,
                held.wonders,
            )
            for n, (seat, held) in enumerate(zip(table.seats, self._held, strict=True))
        ]
        self._pawns = self._place_pawns()
        self._cubes = tuple([(p.colour, p.name, p.techs) for p in self.players])
        self.has_tiles = s.innovations_left > 0
        self.common = {**self._market(), **self._track(), **self._offers()}

    def _place_pawns(self) -> dict[str, tuple[Pawns, ...]]:
        """By the card whose face shows the slot."""
        s, pack, count = self.state, self._pack, 0
        placed: dict[str, tuple[Pawns, ...]] = {}
        for slot in s.used[: s.used_count]:
            ability, card = pack.layout.abilities[slot], pack.card_with(slot).id
            piece = f"slot:{notation_for(pack).slot_id(ability.move)}"
            pawns = Pawns(piece, s.seat, self.players[s.seat].colour, count)
            placed[card] = (*placed.get(card, ()), pawns)
            count += ability.workers
        return placed

    def _market(self) -> Parts:
        offers = enumerate(zip(self.state.market, self.state.bonus, strict=True))
        return {f"offer{place}": ("board.offer", *offer) for place, offer in offers}

    def _track(self) -> Parts:
        s, pack = self.state, self._pack
        later = range(s.round + 1, c.ROUNDS + 1)
        omens = [(n, engine.arriving_card(s, n), engine.event_of(s, n)) for n in later]
        parts: Parts = {f"omen{omen[0]}": ("track.omen", *omen) for omen in omens}
        parts["track"] = ("track.track", s.round, engine.event_of(s, s.round))
        for n, card in enumerate(pack.spec.permanent):
            parts[f"permanent{n}"] = ("track.action", card.id, "", self._pawns.get(card.id, ()))
        first = s.round - 1
        for n, number in enumerate(s.actions):
            card_id = pack.card(number).id
            state = (
                "is-past" if n < first else "is-open" if n < first + c.TILE_WIDTH else "is-coming"
            )
            parts[f"action{n}"] = ("track.action", card_id, state, self._pawns.get(card_id, ()))

        def next_peril(peril: int) -> int | None:
            """The round after which it comes."""
            cards = pack.layout.cards
            return next((n - 1 for n, card, _ in omens if cards[card].perils & peril), None)

        war = next_peril(c.WAR)
        parts["forecast"] = ("players.forecast", s.round, war, next_peril(c.PLAGUE), s.players)
        for p in self.players if war else ():
            result = _WAR.get(engine.war_result(s, p.seat), "")
            parts[f"army{p.seat}"] = ("players.army", p.name, p.colour, p.shields, result)
        return parts

    def _offers(self) -> Parts:
        s = self.state
        builders = {card: (p.name, p.colour) for p in self.players for card in p.wonders}
        tiles = tuple(s.innovations[: s.innovations_left])
        parts: Parts = {"offers": ("board.offers", len(self._dealt_wonders), len(tiles))}
        for n, number in enumerate(self._dealt_wonders):
            card = self._pack.card(number).id
            parts[f"wonder{n}"] = ("board.wonder", card, builders.get(card))
        return parts | {f"tile{n}": ("board.tile", tile) for n, tile in enumerate(tiles)}

    def domain(self, seat: int, *, is_live: bool) -> Parts:
        """A player's civilizations, wonders and technologies. Live ones can be played on."""
        s, player = self.state, self.players[seat]
        marks = {card: Marks(on) for card, on in self._pawns.items()} if seat == s.seat else {}
        for card, nth, index in spent_of(self._held[seat], s, seat):
            old = marks.get(card, BARE)
            marks[card] = Marks(old.pawns, (*old.spent, (nth, index)))
        stack = sorted(player.civs, key=lambda civ: civ != player.leader)
        parts: Parts = {
            f"civ{n}": ("domain.civ", civ, n > 0, marks.get(civ, BARE), is_live)
            for n, civ in enumerate(stack)
        }
        parts["holdings"] = ("domain.holdings", len(stack), player.wonders, is_live)
        parts |= _tree(self._pack, seat, self._cubes, s.innovation[seat], is_live)
        if marks:
            for tech in player.techs:
                *bare, _ = parts[f"tech:{tech}"]
                parts[f"tech:{tech}"] = (*bare, marks.get(str(bare[2]), BARE))
        return parts


@lru_cache(maxsize=4096)
def _tree(
    pack: Pack,
    seat: int,
    cubes: tuple[tuple[int, str, tuple[str, ...]], ...],
    tile: int,
    live: bool,
) -> Parts:
    colour, _, own = cubes[seat]
    others = cubes[:seat] + cubes[seat + 1 :] if live else ()
    faces = {}
    if isinstance(card := pack.card(tile) if tile else None, InnovationSpec):
        faces = {space.id: (card.id, nth) for nth, space in enumerate(pack.layout.covered(card))}
    parts: Parts = {"tree": ("domain.tree", live)}
    for tech in pack.spec.tech:
        face, nth = faces.get(tech.id, (tech.id, 0))
        rivals = tuple([(each, name) for each, name, techs in others if tech.id in techs])
        owner = (seat, colour, tech.id in own)
        parts[f"tech:{tech.id}"] = ("domain.tech", tech.id, face, nth, owner, rivals, live, BARE)
    return parts
