"""A position as parts to draw: what all see, and each player's own board."""

from collections.abc import Sequence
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
from ageofciv.web.painter import Group, Parts
from ageofciv.web.views.log import Entry

_ACTION = "track.action"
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

    def __init__(
        self,
        table: Table,
        s: engine.State,
        names: tuple[str, ...],
        entries: Sequence[Entry],
        mover: int | None,
    ) -> None:
        self.state, self._pack, self._names = s, table.pack, names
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
        self.common = (
            _market(tuple(s.market), tuple(s.bonus)),
            *self._track(),
            _offers(
                self._pack,
                tuple(setup_of(table.game).piles[2]),
                tuple([(p.name, p.colour, p.wonders) for p in self.players]),
                tuple(s.innovations[: s.innovations_left]),
            ),
            Group(self._log(entries)),
            *[_sidebar_entry(p, p.seat == mover, p.seat == s.start_seat) for p in self.players],
        )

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

    def _track(self) -> tuple[Group, Group]:
        s, pack = self.state, self._pack
        later = range(s.round + 1, c.ROUNDS + 1)
        omens = tuple([(n, engine.arriving_card(s, n), engine.event_of(s, n)) for n in later])
        track, war = _track(pack, s.round, engine.event_of(s, s.round), tuple(s.actions), omens)
        # Only the cards with workers on them, and the armies, differ within a round.
        parts = {
            name: (*part, self._pawns.get(str(part[1]), ())) if part[0] == _ACTION else part
            for name, part in track.items()
        }
        armies: Parts = {"armies": ("players.armies", s.players)}
        for p in self.players if war else ():
            result = _WAR.get(engine.war_result(s, p.seat), "")
            armies[f"army{p.seat}"] = ("players.army", p.name, p.colour, p.shields, result)
        return Group(parts), Group(armies)

    def _log(self, entries: Sequence[Entry]) -> Parts:
        colours: dict[int | None, int] = {p.seat: p.colour for p in self.players}
        return {
            f"entry{n}": ("log.entry", n, entry, colours.get(entry.seat), self._names)
            for n, entry in enumerate(entries, 1)
        }

    def domain(self, seat: int, *, is_live: bool) -> tuple[Group, Group]:
        """A player's civilizations and wonders, and technologies. Live ones can be played on."""
        s, player = self.state, self.players[seat]
        marks = {card: Marks(on) for card, on in self._pawns.items()} if seat == s.seat else {}
        for card, nth, index in spent_of(self._held[seat], s, seat):
            old = marks.get(card, BARE)
            marks[card] = Marks(old.pawns, (*old.spent, (nth, index)))
        held = (player.civs, player.leader, player.wonders)
        on_civs = tuple([marks.get(civ, BARE) for civ in player.civs])
        tile = s.innovation[seat]
        faces = (*player.techs, self._pack.card(tile).id) if tile else player.techs
        on_techs = tuple([(face, marks[face]) for face in faces if face in marks])
        return (
            _holdings(*held, on_civs, is_live),
            _tree(self._pack, seat, self._cubes, tile, on_techs, is_live),
        )


# Most of a position outlasts a move. These give the very same group for it, which is soon skipped.


@lru_cache(maxsize=2048)
def _market(civs: tuple[int, ...], coins: tuple[int, ...]) -> Group:
    offers = enumerate(zip(civs, coins, strict=True))
    return Group({f"offer{place}": ("board.offer", *offer) for place, offer in offers})


@lru_cache(maxsize=2048)
def _track(
    pack: Pack,
    now: int,
    event: int,
    actions: tuple[int, ...],
    omens: tuple[tuple[int, int, int], ...],
) -> tuple[Parts, int | None]:
    """With the round after which the next war comes."""
    parts: Parts = {f"omen{omen[0]}": ("track.omen", *omen) for omen in omens}
    parts["track"] = ("track.track", now, event)
    for n, card in enumerate(pack.spec.permanent):
        parts[f"permanent{n}"] = (_ACTION, card.id, "")
    for n, number in enumerate(actions):
        place = n - (now - 1)
        state = "is-past" if place < 0 else "is-open" if place < c.TILE_WIDTH else "is-coming"
        parts[f"action{n}"] = (_ACTION, pack.card(number).id, state)

    def next_peril(peril: int) -> int | None:
        return next((n - 1 for n, card, _ in omens if pack.layout.cards[card].perils & peril), None)

    parts["forecast"] = ("players.forecast", now, next_peril(c.WAR), next_peril(c.PLAGUE))
    return parts, next_peril(c.WAR)


@lru_cache(maxsize=2048)
def _offers(
    pack: Pack,
    dealt: tuple[int, ...],
    built: tuple[tuple[str, int, tuple[str, ...]], ...],
    tiles: tuple[int, ...],
) -> Group:
    builders = {card: (name, colour) for name, colour, wonders in built for card in wonders}
    parts: Parts = {"offers": ("board.offers", len(dealt), len(tiles))}
    for n, number in enumerate(dealt):
        card = pack.card(number).id
        parts[f"wonder{n}"] = ("board.wonder", card, builders.get(card))
    return Group(parts | {f"tile{n}": ("board.tile", tile) for n, tile in enumerate(tiles)})


@lru_cache(maxsize=8192)
def _sidebar_entry(p: Player, is_mover: bool, starts: bool) -> Group:
    n = p.seat
    parts: Parts = {
        f"player{n}": ("players.player", n, p.colour, is_mover),
        f"name{n}": ("players.name", n, p.name, p.bot, p.away, starts),
    }
    amounts = (p.points, p.coins, p.workers, p.shields, len(p.techs))
    for noun, amount in zip(("point", "coin", "worker", "shield", "tech"), amounts, strict=True):
        parts[f"{noun}s{n}"] = ("players.amount", n, noun, amount)
    return Group(parts)


@lru_cache(maxsize=8192)
def _holdings(
    civs: tuple[str, ...],
    leader: str | None,
    wonders: tuple[str, ...],
    marks: tuple[Marks, ...],
    live: bool,
) -> Group:
    stack = sorted(zip(civs, marks, strict=True), key=lambda each: each[0] != leader)
    parts: Parts = {
        f"civ{n}": ("domain.civ", civ, n > 0, on, live) for n, (civ, on) in enumerate(stack)
    }
    return Group(parts | {"holdings": ("domain.holdings", len(stack), wonders, live)})


@lru_cache(maxsize=4096)
def _tree(
    pack: Pack,
    seat: int,
    cubes: tuple[tuple[int, str, tuple[str, ...]], ...],
    tile: int,
    marks: tuple[tuple[str, Marks], ...],
    live: bool,
) -> Group:
    colour, _, own = cubes[seat]
    rivals: dict[str, tuple[tuple[int, str], ...]] = {}
    for each, name, techs in cubes[:seat] + cubes[seat + 1 :]:
        for tech_id in techs:
            rivals[tech_id] = (*rivals.get(tech_id, ()), (each, name))
    parts: Parts = {
        f"rivals:{tech.id}": ("domain.rivals", rivals.get(tech.id, ())) for tech in pack.spec.tech
    }
    return Group(parts | _spaces(pack, seat, colour, own, tile, marks, live))


@lru_cache(maxsize=4096)
def _spaces(
    pack: Pack,
    seat: int,
    colour: int,
    own: tuple[str, ...],
    tile: int,
    marks: tuple[tuple[str, Marks], ...],
    live: bool,
) -> Parts:
    faces = {}
    if isinstance(card := pack.card(tile) if tile else None, InnovationSpec):
        faces = {space.id: (card.id, nth) for nth, space in enumerate(pack.layout.covered(card))}
    parts: Parts = {"tree": ("domain.tree", live)}
    for tech in pack.spec.tech:
        face, nth = faces.get(tech.id, (tech.id, 0))
        owner = (seat, colour, True) if tech.id in own else (None, colour, False)
        on = dict(marks).get(face, BARE) if tech.id in own else BARE
        parts[f"tech:{tech.id}"] = ("domain.tech", tech.id, face, nth, owner, live, on)
    return parts
