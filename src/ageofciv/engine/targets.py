"""These functions list what a decision offers. An answer is legal only if it is among them."""

from ageofciv.engine import constants as c
from ageofciv.engine.actions import offer_techs, offer_wonders, slot_price
from ageofciv.engine.conditions import check_applies, check_fee, check_payment
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.holdings import held_place
from ageofciv.engine.moves import MoveList, card_of, make_move, nth_of, with_target
from ageofciv.engine.slots import is_occupied
from ageofciv.engine.state import State


def offer_effect(s: State, moves: MoveList, index: int, row: int, owed: int) -> None:
    """Offer an effect's choices. `owed` is the coins still to be paid for the ability itself."""
    effect = s.arrays.effects[row]
    operation = effect.operation
    if operation == c.RESEARCH:
        offer_techs(s, moves, index, c.PICK, owed)
    elif operation == c.BUILD:
        offer_wonders(s, moves, index, c.PICK, owed)
    elif operation == c.OFFER_OPTIONS:
        for nth in range(effect.detail):
            option = effect.amount + nth
            if check_payment(s, s.seat, option) == c.LEGAL and passes_rules_1(s, moves, option):
                moves.add(make_move(c.OPTION, c.NO_CARD, nth))
    elif operation in (c.GIVE, c.STEAL):
        for rival in range(s.players):
            moves.add_if(make_move(c.RIVAL, c.NO_CARD, rival), rival != s.seat)
    elif operation in (c.RECALL, c.REOPEN):
        for nth in range(s.used_count):
            slot = s.used[nth]
            is_wanted = s.arrays.abilities[slot].kinds & effect.detail != 0
            is_open_to_it = operation == c.RECALL or is_occupied(s, slot)
            if is_wanted and is_open_to_it and is_first_use(s, nth):
                offer_slot(s, moves, slot)
    elif operation == c.BORROW:
        offer_slots_to_borrow(s, moves, effect.detail)
    elif operation == c.COPY:
        offer_cards_to_copy(s, moves, effect.detail)
    elif operation == c.RESERVE:
        for place in range(s.wonders_left):
            moves.add_if(with_target(c.PICK, s.wonders[place]), s.reserved[place] == 0)
    elif operation == c.TAKE_BONUS:
        for place in range(c.MARKET_SIZE):
            if s.bonus[place] and s.market[place] != c.NO_CARD:
                moves.add(with_target(c.PICK, s.market[place]))
    elif operation == c.TAKE_CIV and room_for_civs(s, s.seat):
        for place in range(c.MARKET_SIZE):
            moves.add_if(make_move(c.ANNEX, s.market[place], 0), s.market[place] != c.NO_CARD)


def passes_rules_1(s: State, moves: MoveList, index: int) -> bool:
    """Return whether an option or a free action has a choice before it is paid for, as rules 1 require.

    Later rules let it pass here, and refuse dead ends instead (R16).
    """
    price = s.arrays.abilities[index].price
    return s.rules >= c.DEAD_END_RULES or can_be_had(s, moves, index, price)


def can_be_had(s: State, moves: MoveList, index: int, owed: int) -> bool:
    """Return whether an ability gives more than decisions with no choices. `moves` is left as it was."""
    ability, before = s.arrays.abilities[index], moves.count
    amounts = ability.gain_coins | ability.gain_points | ability.gain_workers
    if amounts | ability.tribute | ability.plunder or not ability.effects:
        return True
    for row in range(ability.first_effect, ability.first_effect + ability.effects):
        if s.arrays.effects[row].operation < c.FIRST_DECISION:
            return True
        offer_effect(s, moves, index, row, owed)
        if moves.count > before:
            moves.count = before
            return True
    return False


def is_first_use(s: State, nth: int) -> bool:
    """Return whether this placement is the turn's first on its slot, which can hold several."""
    is_first = True
    for earlier in range(nth):
        is_first &= s.used[earlier] != s.used[nth]
    return is_first


def offer_slot(s: State, moves: MoveList, slot: int) -> None:
    placement = s.arrays.abilities[slot].move
    moves.add(make_move(c.PICK_SLOT, card_of(placement), nth_of(placement)))


def offer_to_borrow(s: State, moves: MoveList, slot: int) -> None:
    """Offer a slot if the player can pay all but its workers, unless it works only once."""
    ability = s.arrays.abilities[slot]
    if ability.once or slot_price(s, slot) > s.coins[s.seat]:
        return
    if check_applies(s, s.seat, slot) == c.LEGAL and check_fee(s, s.seat, slot) == c.LEGAL:
        offer_slot(s, moves, slot)


def offer_list_to_borrow(s: State, moves: MoveList, number: int) -> None:
    ability_list = s.arrays.ability_lists[number]
    for slot in range(ability_list.first_slot, ability_list.slots_end):
        offer_to_borrow(s, moves, slot)


def offer_slots_to_borrow(s: State, moves: MoveList, which: int) -> None:
    if which == c.OCCUPIED_SLOTS:
        for nth in range(s.used_count):
            if is_first_use(s, nth):
                offer_to_borrow(s, moves, s.used[nth])
    elif which == c.ACTION_SLOTS:
        for place in range(c.ACTION_CARDS):
            offer_list_to_borrow(s, moves, s.arrays.cards[s.actions[place]].ability_list)
    else:
        for rival in range(s.players):
            first = rival * c.MAX_HELD
            for place in range(first, first + s.held_count[rival] if rival != s.seat else first):
                kind = s.arrays.cards[s.arrays.ability_lists[s.held[place]].card].kind
                if kind in (c.CIV, c.WONDER) and not s.is_copy[place]:
                    offer_list_to_borrow(s, moves, s.held[place])


def list_to_copy(s: State, card: int, which: int) -> int:
    face = s.arrays.cards[card]
    return face.second_list if which == c.LEGACIES else face.ability_list


def offer_cards_to_copy(s: State, moves: MoveList, which: int) -> None:
    """Offer the rivals' own civilizations or wonders. Nobody holds an ability list twice."""
    copies = 0
    for place in range(s.seat * c.MAX_HELD, s.seat * c.MAX_HELD + s.held_count[s.seat]):
        copies += s.is_copy[place]
    for rival in range(s.players if copies < c.MAX_COPIES else 0):
        for place in range(rival * c.MAX_HELD, rival * c.MAX_HELD + s.held_count[rival]):
            card = s.arrays.ability_lists[s.held[place]].card
            is_kind = s.arrays.cards[card].kind == (c.WONDER if which == c.WONDERS else c.CIV)
            is_theirs = rival != s.seat and not s.is_copy[place]
            if is_kind and is_theirs and s.held[place] == list_to_copy(s, card, which):
                moves.add_if(with_target(c.PICK, card), held_place(s, s.seat, s.held[place]) < 0)
