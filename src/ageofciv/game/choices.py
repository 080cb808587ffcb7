"""A choice is a legal move with its outcome, which comes from playing it on a copy.

A piece is something to press: `card:ID`, `slot:ID`, `choose:ID`, `use:ID`, `pass`, `rest` or
`end`. The choices of a decision need none, since the page lists them.
"""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.engine import constants as c
from ageofciv.engine import moves
from ageofciv.engine.log_events import LogEvent, abridged, parted, total
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.builds import changes_in, empire_of, player_of
from ageofciv.game.history import is_between_turns, is_final, logged
from ageofciv.game.notation import notation_for
from ageofciv.game.position import Turn, turn_of
from ageofciv.game.seat_types import Amounts, Empire, Player
from ageofciv.text.abilities import CardText
from ageofciv.text.covering import abilities_under
from ageofciv.text.decisions import Decision, choice_text, decision_in
from ageofciv.text.language import N_, Language
from ageofciv.text.previews import chosen_in, preview_texts, waiting_text

UNITS_A_CHOICE = 10  # of an allowance
NOTES = 12  # on single abilities, for one choice
CHOICES_IN_FULL = 300  # any further ones come without their notes and their cards


class Outcome(TypedDict):
    """This is what changes in the mover's parts of the position. It shows nothing unseen."""

    ends_turn: bool
    turn: Annotated[dict[str, object], Turn]
    player: Annotated[dict[str, object], Player]
    empire: NotRequired[Annotated[dict[str, object], Empire]]


class Counts(TypedDict):
    points: int
    coins: int
    workers: int
    shields: int


class Answer(TypedDict, total=False):
    """This describes a choice that answers a decision."""

    label: str
    text: str  # the ability list or the slot that it is after
    card: str
    rival: int


class Choice(Answer):
    move: str
    pieces: Sequence[str]
    outcome: Outcome
    at_turn_end: NotRequired[Counts]  # if a new round or final scoring follows in the same move
    price: NotRequired[int]
    in_all: NotRequired[Amounts]  # what a slot gives, if other abilities add to its own gain
    notes: NotRequired[list[str]]
    not_returning: NotRequired[int]  # the workers that it sends to red slots
    is_final: NotRequired[bool]
    warning: NotRequired[str]


@per_pack
def pieces_of(pack: Pack, move: int) -> tuple[str, ...]:
    notation, kind = notation_for(pack), moves.kind_of(move)
    if not moves.card_of(move) or kind in (c.CHOOSE, c.USE, c.PICK_SLOT):
        return (notation[move].replace(" ", ":"),)
    if kind != c.PLACE:
        return (f"card:{pack.card(moves.card_of(move)).id}",)
    slot, target = f"slot:{notation.slot_id(move)}", moves.target_of(move)
    return (slot, f"card:{pack.card(target).id}") if target else (slot,)


@per_pack
def _notes(pack: Pack, seat: int, events: tuple[LogEvent, ...], language: Language) -> list[str]:
    return preview_texts(pack, seat, events, language)


def choices_in(
    pack: Pack, s: engine.State, language: Language, allowance: Allowance = UNLIMITED
) -> list[Choice]:
    legal, seat, notation = engine.legal_moves(s), s.seat, notation_for(pack)
    turn, player, empire = turn_of(pack, s), _mover(pack, s, seat), empire_of(pack, s, seat)
    choices, decision = [], decision_in(pack, s)
    allowance.spend(UNITS_A_CHOICE * len(legal))
    for number, move in enumerate(legal):
        after = s.copy()
        engine.forget_deck(after)
        events = logged(engine.apply, after, move)
        allowance.spend(len(events))
        ends_turn = is_between_turns(after)
        outcome: Outcome = {
            "ends_turn": ends_turn,
            # Who plays next is shown once the move is stored.
            "turn": {"used": []} if ends_turn else changes_in(turn, turn_of(pack, after)),
            "player": changes_in(player, _mover(pack, after, seat)),
        }
        choice: Choice = {
            "move": notation[move],
            "pieces": pieces_of(pack, move),
            "outcome": outcome,
        }
        if decision:
            choice = {**choice, **_answer(pack, s, decision, move, language)}
        elif moves.target_of(move):
            choice["price"] = -events[0].coins
        elif moves.kind_of(move) == c.PLACE and (in_all := _gain_in_all(seat, events)):
            choice["in_all"] = in_all
        if number < CHOICES_IN_FULL:
            outcome["empire"] = changes_in(empire, empire_of(pack, after, seat))
            told = _notes(pack, seat, tuple(abridged(events, NOTES)), language)
            if notes := told + _waiting(pack, s, after, events, language):
                choice["notes"] = notes
        if parted(events)[1]:
            choice["at_turn_end"] = at_turn_end(player, seat, events)
        if after.on_red > s.on_red:
            choice["not_returning"] = after.on_red - s.on_red
        if is_final(move, after):
            choice["is_final"] = True
        if move in (c.END, c.REST) and (warning := _warning(move, legal)):
            choice["warning"] = language.say(warning)
        choices.append(choice)
    return choices


def _mover(pack: Pack, s: engine.State, seat: int) -> Player:
    return player_of(pack, s, seat, engine.projected_points(s)[seat])


def _gain_in_all(seat: int, events: Sequence[LogEvent]) -> Amounts | None:
    payment, *own = [each for each in events if each.seat == seat]
    slot_alone = None, payment.ability
    if not any(total([each for each in own if each.ability not in slot_alone])):
        return None
    coins, points, workers = total(own)
    return points, coins, workers


def at_turn_end(before: Player, seat: int, events: Sequence[LogEvent]) -> Counts:
    """Count what these log events leave to the player as their turn ends, before any war."""
    in_turn, _ = parted(events)
    coins, points, workers = total(each for each in in_turn if each.seat == seat)
    return {
        "points": before["points"] + points,
        "coins": before["coins"] + coins,
        "workers": before["workers"] + workers,
        "shields": next(each.subject for each in in_turn if each.kind == c.HANDED_OVER),
    }


def _waiting(
    pack: Pack, s: engine.State, after: engine.State, events: Sequence[LogEvent], language: Language
) -> list[str]:
    """Tell of the decisions that a move leaves to its player, but for those of what was pressed."""
    if not after.pending_count[s.seat]:
        return []
    old = {ability for ability, _ in engine.pending_decisions(s, s.seat)} | chosen_in(events)
    waiting = dict.fromkeys(ability for ability, _ in engine.pending_decisions(after, s.seat))
    return [waiting_text(pack, ability, language) for ability in waiting if ability not in old]


def _answer(
    pack: Pack, s: engine.State, decision: Decision, move: int, language: Language
) -> Answer:
    kind, tile = moves.kind_of(move), s.innovation[s.seat]
    answer: Answer = {"label": choice_text(pack, decision, move, tile, language)}
    if kind == c.RIVAL:
        answer["rival"] = moves.nth_of(move)
    if card := moves.target_of(move) or moves.card_of(move):
        answer["card"] = pack.card(card).id
        specs: Sequence[AbilitySpec] = abilities_under(pack, card, tile)
        if kind == c.PICK_SLOT:
            specs = [spec for spec in specs if isinstance(spec, Slot)][moves.nth_of(move) :][:1]
        elif pack.card(card).kind == c.CIV and decision.operation != c.TAKE_BONUS:
            specs = pack.card(card).ability_lists[decision.detail != c.MAINS]
        elif decision.operation == c.TAKE_BONUS:
            specs = []
        words = CardText(pack, language, pack.card(card).section)
        answer["text"] = language.sentences(map(words.ability, specs))
    return answer


def _warning(move: int, legal: list[int]) -> str:
    if move == c.REST:
        return N_("Resting ends your turn.")
    if c.REST in legal:  # R7
        return N_("Are you sure? You have placed no worker, and could rest instead.")
    can_place = any(moves.kind_of(each) == c.PLACE for each in legal)
    return N_("Are you sure? You can still place a worker.") if can_place else ""
