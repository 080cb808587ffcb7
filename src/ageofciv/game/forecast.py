"""What is to come is read from the log events of a copy on which nobody does anything more."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import LogEvent, LogRow
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.history import engine_log, logged

# "loses" is a defeat that costs nothing, since the player has no worker.
Fate = Literal["wins", "safe", "loses", "immune", "loses_worker", "unknown"]
_RESULTS: dict[int, Fate] = {c.WON_WAR: "wins", c.WITHSTOOD_WAR: "safe", c.LOST_WAR: "loses"}
_TOLLS: dict[int, Fate] = {c.WAS_IMMUNE: "immune", c.LOST_WORKER: "loses_worker"}


class Plague(TypedDict):
    round: int  # the one that it comes before
    fates: list[Fate]  # by seat


class War(Plague):
    shields: list[int]  # those that each seat fights with


class Perils(TypedDict, total=False):
    war: War
    plague: Plague


class RoundAhead(NamedTuple):
    state: engine.State
    perils: Perils  # those that came before it


def perils_in(log_events: Iterable[LogRow], players: int) -> Perils:
    """Say how the war and the plague of one move went, whether it was real or played on a copy."""
    perils, number = Perils(), 0
    for kind, seat, subject, _, _, _ in log_events:
        if kind == c.ROUND_BEGAN:
            number = subject
        elif kind == c.WAR_BEGAN:
            perils["war"] = War(round=number, fates=[], shields=[])
        elif kind == c.PLAGUE_BEGAN:
            perils["plague"] = Plague(round=number, fates=["safe"] * players)
        elif kind in _RESULTS:
            perils["war"]["fates"].append(_RESULTS[kind])
            perils["war"]["shields"].append(subject)
        elif kind in _TOLLS:
            (perils["war"] if subject == c.WAR else perils["plague"])["fates"][seat] = _TOLLS[kind]
    return perils


def rounds_ahead(s: engine.State, allowance: Allowance) -> list[RoundAhead]:
    """Let everyone idle on a copy, and list the start of each later round."""
    ahead, rounds = s.copy(), list[RoundAhead]()
    engine.forget_deck(ahead)
    for _ in range(s.round, c.ROUNDS):
        log = engine_log(_idle_through_round, ahead)
        allowance.spend(len(log))
        rounds.append(RoundAhead(ahead.copy(), perils_in(log, s.players)))
    return rounds


def _idle_through_round(s: engine.State) -> None:
    """Leave out even a decision that cannot be declined, since no answer is likelier."""
    number = s.round
    while s.round == number:
        if s.phase == c.DECIDING:
            engine.apply(s, c.SKIP)
        else:
            engine.idle(s)


def forecast_of(s: engine.State, rounds: Sequence[RoundAhead]) -> Perils:
    """Say how the next war and the next plague would go if everyone only passed and ended turns."""
    forecast = Perils()
    for each in reversed(rounds):
        forecast |= each.perils
    _doubt_first_turns(s, forecast)
    return forecast


def perils_after(
    s: engine.State, log_events: Sequence[LogEvent], allowance: Allowance = UNLIMITED
) -> Perils:
    """Say how the first war and plague after a turn go, given its log events and the state then."""
    return forecast_of(s, rounds_ahead(s, allowance)) | perils_in(log_events, s.players)


def _doubt_first_turns(s: engine.State, forecast: Perils) -> None:
    """Nobody may pass their first Dawn, so leave open whatever the civilization to come decides."""
    newcomers = [seat for seat in range(s.players) if not s.leader[seat]]
    if newcomers and (war := forecast.get("war")):
        war["fates"] = ["unknown" if each in ("wins", "safe") else each for each in war["fates"]]
    for seat in newcomers:
        for peril in filter(None, (forecast.get("war"), forecast.get("plague"))):
            peril["fates"][seat] = "unknown"


def projected_in(s: engine.State, allowance: Allowance) -> list[int]:
    """Do as `engine.projected_points` does, within an allowance."""
    ended = s.copy()
    allowance.spend(len(engine_log(engine.end_undecided, ended)))
    return ended.points[: s.players]


def points_to_come(pack: Pack, s: engine.State, allowance: Allowance) -> list[dict[str, int]]:
    """List, for each seat, the points that each card would bring if the game ended now."""
    log_events = logged(engine.end_undecided, s.copy())
    allowance.spend(len(log_events))
    points: list[dict[str, int]] = [{} for _ in range(s.players)]
    for each in log_events:
        if each.points and each.ability is not None:
            own, card = points[each.seat], pack.card_with(each.ability).id
            own[card] = own.get(card, 0) + each.points
    return [{card: n for card, n in own.items() if n} for own in points]
