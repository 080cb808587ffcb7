"""These functions put into words a decision that a card has left to a player, and its choices."""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.cards.verbs.gains.rivals import WHO
from ageofciv.cards.verbs.rewards import GAIN_BY_OPERATION
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.text.abilities import CardText
from ageofciv.text.covering import name_under
from ageofciv.text.language import N_, Language

QUESTIONS = {c.OFFER_OPTIONS: N_("Make your choice.")} | {
    operation: verb.question for operation, verb in GAIN_BY_OPERATION.items() if verb.question
}


class Decision(NamedTuple):
    ability: int
    operation: int
    first_option: int
    detail: int
    seat: int
    players: int


def decision_in(pack: Pack, s: engine.State) -> Decision | None:
    """Return the decision that the mover must make now, if there is one."""
    if s.phase != c.DECIDING:
        return None
    ability, row = engine.pending_decisions(s, s.seat)[0]
    effect = pack.layout.effects.rows[row]
    return Decision(ability, effect.operation, effect.amount, effect.detail, s.seat, s.players)


def choice_text(pack: Pack, decision: Decision, move: int, tile: int, language: Language) -> str:
    """Put one choice of a decision into words. `tile` is the mover's special technology."""
    kind, nth = moves.kind_of(move), moves.nth_of(move)
    if kind == c.SKIP:
        return language.say("No, thanks")
    if kind == c.OPTION:
        text = pack.layout.ability_specs[decision.first_option + nth].text(CardText(pack, language))
        return text[:1].upper() + text[1:]
    if kind == c.RIVAL:
        who = {1: "next", decision.players - 1: "previous"}.get(
            (nth - decision.seat) % decision.players
        )
        rival = language.say(WHO[who].label if who else N_("the player opposite"))
        return language.say("Choose {rival}", rival=rival)
    card = name_under(pack, moves.target_of(move) or moves.card_of(move), tile, language)
    return language.say(GAIN_BY_OPERATION[decision.operation].answer, card=card)
