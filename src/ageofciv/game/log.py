"""The log holds each move with what it did, as the table's page tells and animates it."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import LogEvent, abridged, is_worth_telling
from ageofciv.engine.moves import unpack_effect_subject
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.forecast import Perils, perils_in, projected_in
from ageofciv.game.game import Game
from ageofciv.game.history import is_between_turns, play_step
from ageofciv.text.decisions import Decision, decision_in
from ageofciv.text.language import Language
from ageofciv.text.log_events import log_event_text
from ageofciv.text.moves import UNTOLD, move_text

# A whole game on the built-in cards has up to about 140 moves and 400 lines, and 20 lines in a move.
MAX_MOVES, MAX_LINES, LINES_A_MOVE = 600, 2000, 40
# The lines that the page treats in a way of their own. Any other is a detail.
_KINDS = {
    **dict.fromkeys((c.PASSED, c.PLACED, c.PLACED_OTHERWISE), "move"),
    **dict.fromkeys((c.RESTED, c.EXCHANGED, c.USED), "move"),
    c.ROSE: "rose",
    c.ANNEXED: "annexed",
    c.DECLINED: "declined",
    c.RESEARCHED: "researched",
    c.BUILT: "built",
    c.BOUGHT: "bought",
    c.ENDED_TURN: "ended",
    c.ROUND_BEGAN: "round",
    c.WAR_BEGAN: "war",
    c.PLAGUE_BEGAN: "plague",
    c.EVENT_BEGAN: "event",
    c.FINAL_SCORING: "final",
}
_CLAIMS = {c.COPY: "copied", c.RESERVE: "reserved"}  # by the effect's operation
_ABOUT_A_CARD = {
    *(c.ROSE, c.ANNEXED, c.DECLINED, c.TOOK_BONUS),
    *(c.RESEARCHED, c.BUILT, c.BOUGHT, c.EVENT_BEGAN),
}


class Line(TypedDict):
    seat: int
    text: str
    kind: NotRequired[str]
    card: NotRequired[str]
    points: NotRequired[int]
    coins: NotRequired[int]
    workers: NotRequired[int]
    by: NotRequired[int]  # the seat of the rival who did this to the player


class Step(Perils):
    """A step is a move as the page gets it, in sentences, with any war or plague that followed."""

    seat: int
    round: int
    label: str
    lines: list[Line]
    projected: NotRequired[list[int]]  # by seat, before a move that begins or ends a turn
    is_stand_in: NotRequired[bool]
    is_left_out: NotRequired[bool]  # an early step of a very long log has no label and no lines


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """Count the moves that two games of one deal share at their start."""
    if second[: len(first)] == first:
        return len(first)
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (one, other) in pairs if one != other), len(second))


class Entry(NamedTuple):
    """An entry is a move as the log keeps it, in no language yet."""

    seat: int
    round: int
    move: int
    tile: int = 0  # the mover's special technology
    decision: Decision | None = None  # the one that the move answered
    events: Sequence[LogEvent] | None = None  # None if the move is too far back to be told
    projected: list[int] | None = None


def log_since(before: Game, moves: Sequence[int], allowance: Allowance = UNLIMITED) -> list[Entry]:
    """Make an entry for each of these further moves. Only the latest `MAX_LINES` are told."""
    pack, s = before.pack, before.state.copy()
    entries = list[Entry]()
    first_told, lines = max(len(moves) - MAX_MOVES, 0), 0
    allowance.spend(len(moves))
    for number, move in enumerate(moves):
        entry = Entry(s.seat, s.round, move)
        if number < first_told:
            engine.apply(s, move)
            entries.append(entry)
            continue
        tile, decision = s.innovation[s.seat], decision_in(pack, s)
        old = s.copy()
        found = play_step(s, move).log_events
        is_at_an_end = is_between_turns(old) or is_between_turns(s)
        projected = projected_in(old, allowance) if is_at_an_end else None
        allowance.spend(len(found))
        # Each giver's line tells of the coins that were taken.
        events = abridged([*filter(is_worth_telling, found)], LINES_A_MOVE)
        events = [each for each in events if each.kind != c.TOOK_COINS]
        entries.append(Entry(entry.seat, entry.round, move, tile, decision, events, projected))
        lines += len(events)
        while lines > MAX_LINES:
            lines -= len(entries[first_told].events or ())
            entries[first_told] = Entry(*entries[first_told][:3])
            first_told += 1
    return entries


def told(pack: Pack, entry: Entry, names: Sequence[str], language: Language) -> Step:
    step = Step(seat=entry.seat, round=entry.round, label="", lines=[])
    if entry.events is None:
        return {**step, "is_left_out": True}
    if entry.projected:
        step["projected"] = entry.projected
    is_labelled = entry.move not in UNTOLD
    return {
        **step,
        "label": move_text(pack, entry.move, language, entry.tile, entry.decision)
        if is_labelled
        else "",
        "lines": [_line(pack, each, names, language) for each in entry.events],
        **perils_in(entry.events, len(names)),
    }


def _line(pack: Pack, event: LogEvent, names: Sequence[str], language: Language) -> Line:
    line: Line = {
        "seat": event.seat,
        "text": log_event_text(pack, event, names, language),
    }
    if event.kind in _KINDS:
        line["kind"] = _KINDS[event.kind]
    if event.kind in _ABOUT_A_CARD:
        line["card"] = pack.card(event.subject).id
    elif event.kind == c.EFFECT_APPLIED:
        _, operation, target = unpack_effect_subject(event.subject)
        if operation in _CLAIMS:
            line["kind"], line["card"] = _CLAIMS[operation], pack.card(target).id
    elif event.ability is not None and (event.points or event.coins or event.workers):
        line["card"] = pack.card_with(event.ability).id
    if event.by is not None:
        line["by"] = event.by
    if event.points:
        line["points"] = event.points
    if event.coins:
        line["coins"] = event.coins
    if event.workers:
        line["workers"] = event.workers
    return line
