"""A search looks ahead on positions that forget the deck, so new cards come face down (R15)."""

from ageofciv.engine import constants as c
from ageofciv.engine.dawn import market_place
from ageofciv.engine.holdings import held_place
from ageofciv.engine.random_generator import scramble
from ageofciv.engine.state import State


def forget_deck(s: State) -> None:
    """Erase the deck, so that a card that comes to the market is NO_CARD until it is revealed."""
    for place in range(c.MAX_DRAWS):
        s.deck[place] = c.NO_CARD


def restack_deck(s: State, civs: list[int]) -> None:
    """Replace the unseen deck. `civs` is a whole pile, and starts with the cards already seen."""
    for place in range(s.drawn, min(len(civs) - c.MARKET_SIZE, c.MAX_DRAWS)):
        s.deck[place] = civs[c.MARKET_SIZE + place]


def hide_cards_since(s: State, drawn: int) -> None:
    """Forget the deck, with those of its cards from `drawn` on that are still in the market."""
    for nth in range(drawn, s.drawn):
        place = market_place(s, s.deck[nth])
        if place >= 0:
            s.market[place] = c.NO_CARD
    forget_deck(s)


def has_face_down_card(s: State) -> bool:
    return s.market[c.MARKET_SIZE - 1] == c.NO_CARD


def reveal(s: State, civ: int) -> None:
    """Reveal the market's first face-down card. One turn can leave several."""
    s.market[max(market_place(s, c.NO_CARD), 0)] = civ


def is_unseen(s: State, civ: int) -> bool:
    """Return whether a civilization is neither in the market nor held. A legacy is held for good."""
    for seat in range(s.players):
        if held_place(s, seat, s.arrays.cards[civ].second_list) >= 0:
            return False
    return market_place(s, civ) < 0


def unseen_civs(s: State) -> list[int]:
    """List the civilizations that nobody has seen, in the pack's order."""
    return [civ for civ in s.arrays.of_kind[c.CIV] if is_unseen(s, civ)]


def turn_order(s: State, seat: int) -> int:
    """Return how many players come before this seat in this round."""
    return seat - s.start_seat + (s.players if seat < s.start_seat else 0)


def turns_left(s: State, seat: int) -> int:
    """Return how many turns the player has left, with one that has begun."""
    if s.phase == c.OVER:
        return 0
    return c.ROUNDS - s.round + (1 if turn_order(s, seat) >= turn_order(s, s.seat) else 0)


def join(key: int, number: int) -> int:
    """Append a number below 2**14 to a key."""
    return key << 14 | number


def mixed(key: int, number: int) -> int:
    return scramble(key ^ (number + c.MAX_AMOUNT))


def position_key(s: State) -> int:
    """Hash a position, so that positions of one game match if only the order of moves differs.

    `extras` only rises within a turn, so no line of play comes back to a position.
    """
    resume = s.resume if s.phase == c.DECIDING else 0
    turn = ((s.round * 8 + s.seat) * 8 + s.phase) * 8 + resume
    # Terms are combined with ^, which has no order, and each has its own mark in the top field.
    key = scramble(
        join(join(join(join(1, turn), s.extras), s.on_slots * 8 + s.on_red), s.has_placed)
    )
    placements = 0
    for nth in range(s.used_count):  # added, since a slot can be used twice alike
        placements += scramble(join(s.used[nth], s.used_how[nth])) >> 4
    key ^= scramble(placements)
    for place in range(c.MARKET_SIZE):
        key ^= scramble(join(join(join(9, place), s.market[place]), s.bonus[place]))
    reserved = 0
    for place in range(s.wonders_left):
        reserved = reserved * 8 + s.reserved[place]
    key ^= scramble(join(join(join(8, 0), 0), 0) | reserved)
    for seat in range(s.players):
        key ^= scramble(join(join(join(10 + seat, s.workers[seat]), s.coins[seat]), s.points[seat]))
        key ^= scramble(seat_key(s, seat) ^ seat)
    return key


def seat_key(s: State, seat: int) -> int:
    """Hash a player's cards, with what lies on them, and their wars and decisions."""
    wars = ((s.war_shields[seat] + c.MAX_AMOUNT) * 16 + s.wars_won[seat]) * 16 + s.wars_lost[seat]
    key = scramble(join(join(wars, s.leader[seat]), s.innovation[seat]))
    key ^= s.held_key[seat]
    first, marks = seat * c.MAX_HELD, 0
    for nth in range(c.MAX_HELD):  # all of them, so that no branch can be mispredicted
        marks |= s.spent[first + nth] | s.tokens[first + nth] | s.is_copy[first + nth]
    spent = 0
    for place in range(first, first + s.held_count[seat] if marks else first):
        if s.spent[place]:
            spent ^= scramble(join(s.held[place], s.spent[place]))
        if s.tokens[place] or s.is_copy[place]:
            key = scramble(key ^ join(join(s.held[place], s.tokens[place]), s.is_copy[place]))
    for place in range(seat * c.MAX_PENDING, seat * c.MAX_PENDING + s.pending_count[seat]):
        key = scramble(key ^ join(s.pending_ability[place], s.pending_effect[place]))
        key = mixed(key, s.pending_times[place])
    return key ^ spent


def public_key(s: State) -> int:
    """Hash a position as `position_key` does, and also tell apart games with other deals."""
    key = mixed(position_key(s), join(join(s.players, s.options & 1), s.options >> 1))
    for place in range(c.ACTION_CARDS):
        key = mixed(key, s.actions[place])
    for place in range(c.EVENTS):
        key = mixed(key, s.events[place])
    for place in range(s.wonders_left):
        key = mixed(key, s.wonders[place])
    for place in range(s.innovations_left):
        key = mixed(key, s.innovations[place])
    return key
