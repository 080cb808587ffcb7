"""A position as parts to draw: what all see, and each player's own board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.game.game import setup_of
from ageofciv.game.log import Entry
from ageofciv.game.position import TILE_WIDTH, Position
from ageofciv.tables.model.table import Table
from ageofciv.web.play.fragments import Group, Parts

_ACTION = "track.action"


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
    leader: str | None
    civs: tuple[str, ...]
    techs: tuple[str, ...]
    wonders: tuple[str, ...]


class PositionView:
    """Those who call the players by the same names share one."""

    def __init__(
        self, table: Table, position: Position, names: tuple[str, ...], entries: Sequence[Entry]
    ) -> None:
        self.position, self._pack, self._names = position, table.pack, names
        self.players = [
            Player(n, names[n], seat.colour, seat.bot, seat.away, *each[:5], *each.held[:3])
            for n, (seat, each) in enumerate(zip(table.seats, position.players, strict=True))
        ]
        self._pawns = self._place_pawns()
        self._cubes = tuple([(p.colour, p.name, p.techs) for p in self.players])
        built = tuple([(p.name, p.colour, p.wonders) for p in self.players])
        mover = None if table.is_over else position.seat
        self.common = (
            _market(position.market),
            *self._track(),
            _offers(self._pack, tuple(setup_of(table.game).piles[2]), built, position.tiles),
            Group(self._log(entries)),
            *[
                _sidebar_entry(p, p.seat == mover, p.seat == position.start_seat)
                for p in self.players
            ],
        )

    def _place_pawns(self) -> dict[str, tuple[Pawns, ...]]:
        """By the card whose face shows the slot."""
        mover, count = self.players[self.position.seat], 0
        placed: dict[str, tuple[Pawns, ...]] = {}
        for card, slot, workers in self.position.occupied():
            pawns = Pawns(f"slot:{slot}", mover.seat, mover.colour, count)
            placed[card] = (*placed.get(card, ()), pawns)
            count += workers
        return placed

    def _track(self) -> tuple[Group, Group]:
        now = self.position
        track, war = _track(self._pack, now.round, now.event, now.actions, now.upcoming)
        # Only the cards with workers on them, and the armies, differ within a round.
        parts = {
            name: (*part, self._pawns.get(str(part[1]), ())) if part[0] == _ACTION else part
            for name, part in track.items()
        }
        armies: Parts = {"armies": ("players.armies", len(self.players))}
        for p in self.players if war else ():
            result = now.war_result(p.seat)
            armies[f"army{p.seat}"] = ("players.army", p.name, p.colour, p.shields, result)
        return Group(parts), Group(armies)

    def _log(self, entries: Sequence[Entry]) -> Parts:
        colours: dict[int | None, int] = {p.seat: p.colour for p in self.players}
        return {
            f"entry{n}": ("log.entry", n, entry, colours.get(entry.seat), self._names)
            for n, entry in enumerate(entries, 1)
        }

    def empire(self, seat: int, *, is_live: bool) -> tuple[Group, Group]:
        """A player's civilizations and wonders, and technologies. Live ones can be played on."""
        now, player = self.position, self.players[seat]
        marks = {card: Marks(on) for card, on in self._pawns.items()} if seat == now.seat else {}
        for card, nth, index in now.spent(seat):
            old = marks.get(card, BARE)
            marks[card] = Marks(old.pawns, (*old.spent, (nth, index)))
        on_civs = tuple([marks.get(civ, BARE) for civ in player.civs])
        tile = now.players[seat].tile
        faces = (*player.techs, self._pack.card(tile).id) if tile else player.techs
        on_techs = tuple([(face, marks[face]) for face in faces if face in marks])
        return (
            _holdings(player.civs, player.leader, player.wonders, on_civs, is_live),
            _tree(self._pack, seat, self._cubes, tile, on_techs, is_live),
        )


# Most of a position outlasts a move. These give the very same group for it, which is soon skipped.


@lru_cache(maxsize=2048)
def _market(offers: tuple[tuple[int, int], ...]) -> Group:
    return Group({f"offer{place}": ("board.offer", *offer) for place, offer in enumerate(offers)})


@per_pack
def _track(
    pack: Pack,
    now: int,
    event: int,
    actions: tuple[int, ...],
    upcoming: tuple[tuple[int, int, int], ...],
) -> tuple[Parts, int | None]:
    """With the round after which the next war comes."""
    parts: Parts = {f"upcoming{each[0]}": ("track.upcoming", *each) for each in upcoming}
    parts["track"] = ("track.track", now, event)
    for n, card in enumerate(pack.spec.permanent):
        parts[f"permanent{n}"] = (_ACTION, card.id, "")
    for n, number in enumerate(actions):
        place = n - (now - 1)
        state = "is-past" if place < 0 else "is-open" if place < TILE_WIDTH else "is-coming"
        parts[f"action{n}"] = (_ACTION, pack.card(number).id, state)

    war, plague = (
        next((n - 1 for n, card, _ in upcoming if getattr(pack.card(card), peril)), None)
        for peril in ("war", "plague")
    )
    parts["forecast"] = ("players.forecast", now, war, plague)
    return parts, war


@per_pack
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
        f"civ{n}": ("empire.civ", civ, n > 0, on, live) for n, (civ, on) in enumerate(stack)
    }
    return Group(parts | {"holdings": ("empire.holdings", len(stack), wonders, live)})


@per_pack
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
        f"rivals:{tech.id}": ("empire.rivals", rivals.get(tech.id, ())) for tech in pack.spec.tech
    }
    return Group(parts | _spaces(pack, seat, colour, own, tile, marks, live))


@per_pack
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
    parts: Parts = {"tree": ("empire.tree", live)}
    for tech in pack.spec.tech:
        face, nth = faces.get(tech.id, (tech.id, 0))
        owner = (seat, colour, True) if tech.id in own else (None, colour, False)
        on = dict(marks).get(face, BARE) if tech.id in own else BARE
        parts[f"tech:{tech.id}"] = ("empire.tech", tech.id, face, nth, owner, live, on)
    return parts
