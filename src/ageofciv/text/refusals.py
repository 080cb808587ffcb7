"""Why a move is refused."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import TechSpec
from ageofciv.engine import constants as c
from ageofciv.engine.moves import card_of, target_of, unpack_refusal
from ageofciv.text import nouns
from ageofciv.text.language import Language, later

_REASONS = {
    c.GAME_IS_OVER: later("The game is over"),
    c.DAWN_COMES_FIRST: later("The Dawn of civilization comes first"),
    c.DAWN_IS_OVER: later("This turn's Dawn is over"),
    c.MUST_RISE: later("In round 1 you must rise as a civilization from the market"),
    c.TOO_MANY_CIVS: later("You already hold 3 civilizations, so you must pass"),
    c.NOT_IN_MARKET: later("{card} is not in the market"),
    c.NO_SUCH_SLOT: later("{card} has no such slot"),
    c.NOT_UNDER_TILE: later("{card} is not under the tile this round"),
    c.MAIN_IS_COVERED: later("{card} is not your leading civilization, so only its legacy works"),
    c.NOT_HELD: later("You do not have {card}"),
    c.OCCUPIED: later("This slot of {card} is already occupied"),
    c.TOO_FEW_WORKERS: later("{card} needs {need}; you have {have} in hand"),
    c.TOO_FEW_COINS: later("{card} needs {need}; you have {have}"),
    c.TAKES_NO_TARGET: later("{card} takes neither a technology nor a wonder"),
    c.NEEDS_TECH: later("{card} needs a technology as its target"),
    c.NEEDS_WONDER: later("{card} needs a wonder as its target"),
    c.ALREADY_RESEARCHED: later("You already have {target}"),
    c.NO_ARROW: later("{target} needs your cube on {below} first"),
    c.NOT_ON_OFFER: later("{target} is not on offer"),
    c.ALREADY_PLACED: later("You cannot rest after placing a worker"),
    c.ALREADY_BOUGHT: later("You may buy only one special technology in a game"),
    c.CONDITION_UNMET: later("The condition on {card} is not met"),
    c.ALREADY_USED: later("{card} works once a game, and you have used it"),
    c.TOO_FEW_POINTS: later("{card} needs {need}; you have {have} so far"),
    c.CHOICE_COMES_FIRST: later("Your turn is ending: choose an exchange, or none"),
    c.NOTHING_TO_CHOOSE: later("Exchanges are chosen after you end your turn"),
    c.NO_SUCH_EXCHANGE: later("You hold no such exchange on {card}"),
    c.ALREADY_EXCHANGED: later("You have made this exchange of {card} this turn"),
    c.COLUMN_HAS_CUBE: later("You already have a cube in the column of {card}"),
}


_LACKING = {c.TOO_FEW_WORKERS: "worker", c.TOO_FEW_POINTS: "point"}


def refusal_text(pack: Pack, move: int, refusal: int, tongue: Language) -> str:
    reason, need, have = unpack_refusal(refusal)
    card = tongue.name(pack.card(card_of(move))) if card_of(move) else ""
    target = pack.card(target_of(move)) if target_of(move) else None
    below = ""
    if isinstance(target, TechSpec) and target.arrows:
        below = tongue.any_of(tongue.name(pack.find(t)) for t in target.arrows)
    if target and reason == c.TOO_FEW_COINS:
        card = tongue.say("{card} ({target})", card=card, target=tongue.name(target))
    return tongue.say(
        _REASONS[reason],
        card=card,
        target=tongue.name(target) if target else card,
        below=below,
        need=nouns.amount(_LACKING.get(reason, "coin"), need, tongue),
        have=have,
    )
