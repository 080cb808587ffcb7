"""Say why a move is refused."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import TechSpec
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, target_of, unpack_refusal
from ageofciv.text import nouns
from ageofciv.text.covering import name_under
from ageofciv.text.language import N_, Language

_REASONS = {
    c.GAME_IS_OVER: N_("The game is over"),
    c.DAWN_COMES_FIRST: N_("The Dawn of civilization comes first"),
    c.DAWN_IS_OVER: N_("This turn's Dawn is over"),
    c.MUST_RISE: N_("In round 1 you must rise as a civilization from the market"),
    c.TOO_MANY_CIVS: N_("You can take no more civilizations, so you must pass"),
    c.NOT_IN_MARKET: N_("{card} is not in the market"),
    c.NO_SUCH_SLOT: N_("{card} has no such slot"),
    c.NOT_UNDER_TILE: N_("{card} is not under the tile this round"),
    c.MAIN_IS_COVERED: N_("{card} is not your leading civilization, so only its legacy works"),
    c.NOT_HELD: N_("You do not have {card}"),
    c.OCCUPIED: N_("This slot of {card} is already occupied"),
    c.TOO_FEW_WORKERS: N_("{card} needs {need}; you have {have} in hand"),
    c.TOO_FEW_COINS: N_("{card} needs {need}; you have {have}"),
    c.TAKES_NO_TARGET: N_("{card} takes neither a technology nor a wonder"),
    c.NEEDS_TECH: N_("{card} needs a technology as its target"),
    c.NEEDS_WONDER: N_("{card} needs a wonder as its target"),
    c.ALREADY_RESEARCHED: N_("You already have {target}"),
    c.NO_ARROW: N_("{target} needs your cube on {below} first"),
    c.NOT_ON_OFFER: N_("{target} is not on offer"),
    c.ALREADY_PLACED: N_("You cannot rest after placing a worker"),
    c.ALREADY_BOUGHT: N_("You may buy only one special technology in a game"),
    c.CONDITION_UNMET: N_("The condition on {card} is not met"),
    c.ALREADY_USED: N_("{card} works once a game, and you have used it"),
    c.TOO_FEW_POINTS: N_("{card} needs {need}; you have {have} so far"),
    c.CHOICE_COMES_FIRST: N_("Your turn is ending: choose an exchange, or none"),
    c.NOTHING_TO_CHOOSE: N_("Exchanges are chosen after you end your turn"),
    c.NO_SUCH_EXCHANGE: N_("You hold no such exchange on {card}"),
    c.ALREADY_EXCHANGED: N_("You have made this exchange of {card} this turn"),
    c.COLUMN_HAS_CUBE: N_("You already have a cube in the column of {card}"),
    c.TOO_FEW_TOKENS: N_("{card} needs {need}; it has {have}"),
    c.USED_THIS_TURN: N_("{card} works once a turn, and you have used it"),
    c.DECISION_COMES_FIRST: N_(
        "A card waits for your decision, and this is not one of its choices"
    ),
    c.NOTHING_TO_DECIDE: N_("No card waits for your decision"),
    c.NO_SUCH_FREE_ACTION: N_("You hold no such free action on {card}"),
    c.NOTHING_TO_TAKE: N_("{card} has nothing to choose from now"),
    c.NOTHING_LEFT: N_("After paying for {card}, you could not afford any of its choices"),
    c.LEADS_NOWHERE: N_("This choice would leave you with nothing that you can take"),
    c.TOO_MANY_EXTRAS: N_("You have taken as many free actions as one turn allows"),
    c.IS_RESERVED: N_("Another player has reserved {target}"),
}


_LACKING = {c.TOO_FEW_WORKERS: "worker", c.TOO_FEW_POINTS: "point", c.TOO_FEW_TOKENS: "token"}


def refusal_text(pack: Pack, move: int, refusal: int, language: Language, tile: int = 0) -> str:
    """Put the engine's refusal of a move into words. `tile` is the mover's special technology."""

    def name(card: int) -> str:
        return name_under(pack, card, tile, language) if card else ""

    reason, need, have = unpack_refusal(refusal)
    card = name(card_of(move))
    target = pack.card(target_of(move)) if target_of(move) else None
    below = ""
    if isinstance(target, TechSpec) and target.arrows:
        below = language.any_of(name(pack.numbers[t]) for t in target.arrows)
    if target and reason == c.TOO_FEW_COINS:
        card = language.say("{card} ({target})", card=card, target=name(target_of(move)))
    return language.say(
        _REASONS[reason],
        card=card,
        target=name(target_of(move)) or card,
        below=below,
        need=nouns.amount(_LACKING.get(reason, "coin"), need, language),
        have=have,
    )
