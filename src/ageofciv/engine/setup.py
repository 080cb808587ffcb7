"""These functions shuffle and lay out a new game (rules S1 to S5, W1 and I1)."""

from ageofciv.engine import constants as c
from ageofciv.engine.card_arrays import CardArrays
from ageofciv.engine.random_generator import RandomGenerator
from ageofciv.engine.state import State

PILE_KINDS = (c.CIV, c.ACTION, c.WONDER, c.EVENT, c.INNOVATION)


class Deal:
    """A deal has a pile of each kind of card, with the cards that one game uses."""

    def __init__(self) -> None:
        if not c.COMPILED:
            self.sizes, self.cards = [0] * c.KINDS, [0] * c.ALL_PILES

    def card(self, kind: int, place: int) -> int:
        return self.cards[kind * c.MAX_SECTION + place]

    def shuffle(
        self,
        arrays: CardArrays,
        players: int,
        world_change: bool,
        innovation: bool,
        rng: RandomGenerator,
    ) -> None:
        """Shuffle every pile whether it is used or not, so an expansion changes no other pile."""
        self.draw(arrays, c.CIV, c.MAX_SECTION, rng)
        self.draw(arrays, c.ACTION, c.ACTION_CARDS, rng)
        self.draw(arrays, c.WONDER, players + c.EXTRA_WONDERS, rng)
        self.draw(arrays, c.EVENT, c.EVENTS if world_change else 0, rng)
        self.draw(arrays, c.INNOVATION, players + c.EXTRA_INNOVATIONS if innovation else 0, rng)

    def draw(self, arrays: CardArrays, kind: int, most: int, rng: RandomGenerator) -> None:
        rng.permute(arrays.kind_sizes[kind])
        self.sizes[kind] = min(most, arrays.kind_sizes[kind])
        for place in range(self.sizes[kind]):
            self.cards[kind * c.MAX_SECTION + place] = arrays.kind_starts[kind] + rng.order[place]

    def pile(self, kind: int) -> list[int]:
        return [self.card(kind, place) for place in range(self.sizes[kind])]

    def stack(self, kind: int, pile: list[int]) -> None:
        self.sizes[kind] = min(len(pile), c.MAX_SECTION)
        for place in range(self.sizes[kind]):
            self.cards[kind * c.MAX_SECTION + place] = pile[place]

    def lay_out(self, s: State) -> None:
        """Put the cards on the table of a game that has not begun, in place of any that are there."""
        for place in range(c.MARKET_SIZE):
            s.market[place] = self.card(c.CIV, place)
        draws = min(self.sizes[c.CIV] - c.MARKET_SIZE, s.players * c.MAX_CIVS)
        s.spare_civs = draws - s.players * c.BASE_CIV_LIMIT
        for place in range(c.MAX_DRAWS):
            s.deck[place] = self.card(c.CIV, c.MARKET_SIZE + place) if place < draws else c.NO_CARD
        for place in range(c.ACTION_CARDS):
            s.actions[place] = self.card(c.ACTION, place)
        s.wonders_left = self.sizes[c.WONDER]
        for place in range(s.wonders_left):
            s.wonders[place] = self.card(c.WONDER, place)
        for place in range(c.EVENTS):
            s.events[place] = self.card(c.EVENT, place) if self.sizes[c.EVENT] else c.NO_CARD
        s.innovations_left = self.sizes[c.INNOVATION]
        for place in range(s.innovations_left):
            s.innovations[place] = self.card(c.INNOVATION, place)


def shuffle_deal(
    arrays: CardArrays, players: int, world_change: bool, innovation: bool, rng: RandomGenerator
) -> list[list[int]]:
    """Return the deck, the action cards, the wonders, the events and the special technologies."""
    deal = Deal()
    deal.shuffle(arrays, players, world_change, innovation, rng)
    return [deal.pile(kind) for kind in PILE_KINDS]


def empty_table(
    arrays: CardArrays, players: int, rules: int, options: int, coins: list[int]
) -> State:
    """Return the start of a game, without its cards."""
    s = State(arrays)
    s.players = players
    s.rules = rules
    s.options = options
    s.round = 1
    s.phase = c.DAWN
    for seat in range(players):
        s.coins[seat] = coins[seat]
        s.reached[seat] = arrays.bottom_row
    return s


def new_game(
    arrays: CardArrays,
    players: int,
    rules: int,
    options: int,
    coins: list[int],
    piles: list[list[int]],
) -> State:
    """Lay out piles of the shape that `shuffle_deal` gives. The caller has checked them."""
    s, deal = empty_table(arrays, players, rules, options, coins), Deal()
    for nth in range(len(PILE_KINDS)):
        deal.stack(PILE_KINDS[nth], piles[nth])
    deal.lay_out(s)
    return s
