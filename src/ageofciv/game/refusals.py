"""These functions say why a move is illegal, and why a piece on the table cannot be pressed."""

from collections.abc import Iterator

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.choices import pieces_of
from ageofciv.game.notation import IllegalMove, notation_for
from ageofciv.text.faults import fault_text
from ageofciv.text.language import Language
from ageofciv.text.refusals import refusal_text

_ABOUT_THE_TARGET = (c.ALREADY_RESEARCHED, c.NO_ARROW, c.NOT_ON_OFFER, c.IS_RESERVED)


def why_illegal(pack: Pack, s: engine.State, move: str, language: Language) -> str:
    """Return the reason, which is empty for a legal move."""
    try:
        code = notation_for(pack).parse(move)
    except IllegalMove as error:
        return language.say("That is not a move: {cause}", cause=fault_text(error.fault, language))
    refusal = engine.check(s, code)
    return refusal_text(pack, code, refusal, language, s.innovation[s.seat]) if refusal else ""


def refusals_in(
    pack: Pack, s: engine.State, language: Language, allowance: Allowance = UNLIMITED
) -> dict[str, str]:
    """Explain each piece that is in no legal move, and each pair of a slot and a target."""
    nearest: dict[str, tuple[tuple[int, int], int, int]] = {}
    possible: set[str] = set()
    for move in _attempts(pack, s):
        allowance.spend(4)
        refusal, pieces = engine.check(s, move), pieces_of(pack, move)
        for key in {*pieces, " ".join(pieces)}:
            if not refusal:
                possible.add(key)
            elif key not in nearest or _remoteness(refusal, key) < nearest[key][0]:
                nearest[key] = _remoteness(refusal, key), move, refusal

    def text(key: str, move: int, refusal: int) -> str:
        is_slot_alone = key.startswith("slot:") and " " not in key
        if is_slot_alone and refusal in (c.NEEDS_TECH, c.NEEDS_WONDER, *_ABOUT_THE_TARGET):
            return language.say("Nothing is left for this slot to take")
        return refusal_text(pack, move, refusal, language, s.innovation[s.seat])

    return {key: text(key, *why) for key, (_, *why) in nearest.items() if key not in possible}


def _attempts(pack: Pack, s: engine.State) -> Iterator[int]:
    layout = pack.layout
    yield from (c.PASS, c.REST, c.END)
    yield from (moves.make_move(c.RISE, civ, 0) for civ in s.market if civ)
    yield from (moves.make_move(c.BUY, n, 0) for n in s.innovations[: s.innovations_left])
    targets = {c.TECH: pack.arrays.of_kind[c.TECH], c.WONDER: s.wonders[: s.wonders_left]}
    cards = (*pack.arrays.of_kind[c.PERMANENT], *s.actions)
    for number in (
        *(layout.cards[card].ability_list for card in cards),
        *engine.held_lists(s, s.seat),
    ):
        ability_list = layout.ability_lists[number]
        for slot in layout.abilities[ability_list.first_slot : ability_list.slots_end]:
            aimed = [moves.with_target(slot.move, each) for each in targets.get(slot.takes, ())]
            yield from aimed or [slot.move]
        triggers = layout.abilities[ability_list.first_trigger : ability_list.triggers_end]
        yield from (each.move for each in triggers if each.timing == c.ON_USE)


def _remoteness(refusal: int, key: str) -> tuple[int, int]:
    """Of several refusals, the one nearest to success is the most use."""
    reason, need, _ = moves.unpack_refusal(refusal)
    if reason in _ABOUT_THE_TARGET:
        return (0 if key.startswith("card:") else 3), 0
    return {c.TOO_FEW_COINS: 1, c.NOT_UNDER_TILE: 4, c.ALREADY_USED: 4}.get(reason, 2), need
