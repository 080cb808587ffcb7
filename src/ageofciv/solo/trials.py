"""Deal games in which a designer meets their own cards."""

from collections.abc import Sequence
from random import Random

from ageofciv.cards.editions import own_cards
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import ActionSpec, CardSpec, TechSpec
from ageofciv.engine import constants as c
from ageofciv.game.game import Game
from ageofciv.game.setup import EXPANSIONS, PILES

RIVALS = ("easy", "normal")
_DESIGNER = 0  # their seat
_BOUGHT = ("wonder", "tech", "innovation")
_ATTEMPTS, _MOST_MOVES = 12, 200  # These bound the search for an opening on any pack.


def with_on_top(game: Game, card_ids: Sequence[str]) -> Game:
    """Deal a new game again with these cards at the front of their piles, as far as they fit."""
    setup = game.setup
    deal = setup.arguments()["deal"]
    for name, pile in deal.items():
        first = [each for each in card_ids if setup.pack.find(each).section == PILES[name]]
        deal[name] = list(dict.fromkeys(first + pile))[: len(pile)]
    return Game(setup.players, None, setup.pack, setup.expansions, deal, setup.options)


def with_own_cards(game: Game) -> Game:
    """Deal the cards that the pack's author added first, and then those that they changed."""
    return with_on_top(game, own_cards(game.pack, Random()))


def expansions_for(pack: Pack, card_ids: Sequence[str]) -> list[str]:
    sections = {pack.find(each).section for each in card_ids}
    return [name for name, section in EXPANSIONS.items() if section in sections]


def trial_of(pack: Pack, card_id: str, seed: int | None = None) -> Game:
    """Make a game that has been played up to where the designer can use a card, at the earliest.

    A card that no opening reaches, such as a wonder that costs too much, lies in a game with no moves.
    """
    card, rng = pack.find(card_id), Random(seed)
    reached = []
    for _ in range(_ATTEMPTS):
        game = _dealt(pack, card, rng)
        if _play_up_to(game, card, rng):
            reached.append(game)
    earliest = min(reached, key=lambda game: (game.round, game.move_count), default=None)
    return earliest or _dealt(pack, card, rng)


def _dealt(pack: Pack, card: CardSpec, rng: Random) -> Game:
    game = Game(1 + len(RIVALS), rng.getrandbits(62), pack, expansions_for(pack, [card.id]))
    # An action card lies where it stays longest: the last under the tile, or the first to arrive.
    place = c.TILE_WIDTH + _first_round(card) - 2 if isinstance(card, ActionSpec) else 0
    others = [each for each in game.setup.arguments()["deal"]["actions"] if each != card.id]
    return with_on_top(game, [*others[:place], card.id])


def _first_round(card: CardSpec) -> int:
    """Return the first round in which all of a card can apply (R5, W1)."""
    if isinstance(card, ActionSpec) and (card.war or card.plague):
        return 2
    return c.FIRST_EVENT_ROUND if card.section == "event" else 1


def _play_up_to(game: Game, card: CardSpec, rng: Random) -> bool:
    """Play for everyone until the designer can use the card, and tell whether that came about."""
    is_bought, steps = card.section in _BOUGHT, _way_to(game.pack, card, rng)
    while not game.is_over and game.move_count < _MOST_MOVES:
        moves: list[str] = list(game.legal_moves())
        others = [move for move in moves if not _takes(move, [card.id])]
        if game.seat == _DESIGNER and (
            others != moves if is_bought else game.round >= _first_round(card)
        ):
            return True
        if game.seat == _DESIGNER and is_bought:
            onward = [move for move in moves if _takes(move, steps)]
            game.play(rng.choice(onward) if onward else _richest(game, moves, rng))
        else:
            placements = [move for move in others if move.startswith("place")]
            game.play(rng.choice(placements or others or moves))
    return False


def _takes(move: str, card_ids: Sequence[str]) -> bool:
    verb, *names = move.split()
    # A placement names its slot's card, and only then what it takes.
    return any(name in card_ids for name in names[verb in ("place", "use") :])


def _way_to(pack: Pack, card: CardSpec, rng: Random) -> list[str]:
    """List technologies along which the arrows lead to a card."""
    if not (isinstance(card, TechSpec) and card.arrows):
        return []
    below = rng.choice(card.arrows)
    return [below, *_way_to(pack, pack.find(below), rng)]


def _richest(game: Game, moves: list[str], rng: Random) -> str:
    """Choose a move that leaves many coins, with enough chance in it that attempts differ."""

    def worth(move: str) -> float:
        (after := game.copy()).play(move)
        player = after.position()["players"][_DESIGNER]
        return player["coins"] + 2 * rng.random()

    return max(rng.sample(moves, min(len(moves), 12)), key=worth)
