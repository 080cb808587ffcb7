"""Decide who won, the places, and whether the game is rated. Nothing else decides these."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ageofciv.game.game import Game
from ageofciv.game.history import turns_of
from ageofciv.game.scores import final_places
from ageofciv.server.tables.model.modes import Mode
from ageofciv.server.tables.model.seat import Away, Seat

MAX_STAND_IN_TURNS = 2  # more of them cost a player their place


class Scoring(StrEnum):
    """These rules turn a game into a result. A finished game keeps those that it ended under."""

    ORDINARY = "ordinary"
    CLUB = "club"  # a removal is a forfeit, and whoever played no turn is last
    WALKOVER = "walkover"  # as in a club, for a match's second game to which someone did not come
    FIRST = "first"  # up to database revision 10: no forfeits, and a rating needs no turn played

    @property
    def has_forfeits(self) -> bool:
        return self in (Scoring.CLUB, Scoring.WALKOVER)


class Ending(StrEnum):
    POINTS = "points"
    RESIGNATION = "resignation"  # of every person but one
    REMOVAL = "removal"


class Penalty(StrEnum):
    """A penalty says why a seat is placed lower than its points would have it."""

    STAND_IN = "stand_in"
    RESIGNED = "resigned"
    REMOVED = "removed"


class Unrated(StrEnum):
    ONE_PERSON = "one_person"
    SHARED_SCREEN = "shared_screen"  # nobody may gain by playing against themselves
    REMOVAL = "removal"  # nor a host by removing the leader
    UPLOADED = "uploaded"
    UNPLAYED = "unplayed"  # fewer than two people finished a turn


@dataclass(frozen=True)
class Result:
    ending: Ending
    places: tuple[int, ...]  # by seat. They begin at 2 if nobody won.
    penalties: tuple[Penalty | None, ...]
    unrated_because: Unrated | None
    no_shows: tuple[int, ...] = ()  # the seats of a club's game that neither played nor resigned

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def is_rated(self) -> bool:
        return self.unrated_because is None

    def as_json(self) -> dict[str, Any]:
        return {
            "ending": self.ending,
            "places": list(self.places),
            "penalties": list(self.penalties),
            "unrated_because": self.unrated_because,
            "winners": self.winners,
            "is_rated": self.is_rated,
        }


def result_of(
    game: Game,
    seats: Sequence[Seat],
    stand_in_moves: Collection[int],
    scoring: Scoring,
    unrated: Unrated | None,
    *,
    is_settled: bool,
) -> Result | None:
    """Return the result, or None until the last round ends or only one person is left."""
    last = last_person(seats)
    if not (last or game.is_over):
        return None
    people = {n for n, seat in enumerate(seats) if not seat.bot}
    is_judged = len(people) > 1 and scoring != Scoring.FIRST
    played = _who_played(game, seats, stand_in_moves) if is_judged else people
    # The last person may have won before their first turn came, which is no fault of theirs.
    idle = {n for n in people - played if seats[n] is not last or seats[n].has_missed_a_turn}
    absent = idle if scoring.has_forfeits else set()
    by_points = final_places(game) if last is None else [0] * len(seats)

    def rank(n: int) -> tuple[int, ...]:
        seat = seats[n]
        exit_rank = seat.is_out, -seat.out_order
        if n in absent:  # what a bot scored for them does not count
            return True, *exit_rank
        return False, seat is not last, *exit_rank, _has_lost_place(seat), by_points[n]

    ranks = [rank(n) for n in range(len(seats))]
    stayed = {n for n, seat in enumerate(seats) if seat is last or not seat.is_out}
    has_no_winner = is_voided(seats, scoring) or (scoring.has_forfeits and stayed <= absent)
    return Result(
        _ending(seats, scoring),
        tuple(1 + has_no_winner + sum(other < own for other in ranks) for own in ranks),
        tuple(None if seat is last else _penalty(seat) for seat in seats),
        unrated or (Unrated.UNPLAYED if len(played) < 2 and not is_settled else None),
        tuple(n for n in sorted(absent) if seats[n].away != Away.RESIGNED),
    )


def _who_played(game: Game, seats: Sequence[Seat], stand_in_moves: Collection[int]) -> set[int]:
    """Return the seats where a person finished a turn, not counting play after the result."""
    last_exit = _deciding_exit(seats)
    return {
        turn.seat
        for turn in turns_of(game)
        if not seats[turn.seat].bot
        and (end := turn.start + len(turn.moves) - 1) not in stand_in_moves
        and not (last_exit and last_exit.after(end).is_out)
    }


def _deciding_exit(seats: Sequence[Seat]) -> Seat | None:
    """Return the seat whose going out left only one person, if that has happened."""
    if (last := last_person(seats)) is None:
        return None
    return max((seat for seat in seats if seat is not last), key=lambda seat: seat.out_order)


def _ending(seats: Sequence[Seat], scoring: Scoring) -> Ending:
    if is_voided(seats, scoring):
        return Ending.REMOVAL
    if (last_exit := _deciding_exit(seats)) is None:
        return Ending.POINTS
    return Ending.REMOVAL if last_exit.away == Away.REMOVED else Ending.RESIGNATION


def is_voided(seats: Sequence[Seat], scoring: Scoring) -> bool:
    """Tell whether a removal has left the game with no winner and no rating."""
    return not scoring.has_forfeits and any(seat.away == Away.REMOVED for seat in seats)


def last_person(seats: Sequence[Seat]) -> Seat | None:
    """Return whoever was still in the game when all the other people were out of it."""
    people = sorted(
        (seat for seat in seats if not seat.bot), key=lambda s: (not s.is_out, s.out_order)
    )
    is_alone = len(people) > 1 and people[-2].is_out
    return people[-1] if is_alone and people[-2].out_order != people[-1].out_order else None


def unrated_because(seats: Sequence[Seat], mode: Mode, scoring: Scoring) -> Unrated | None:
    """Return what rules out a rating whatever the moves are."""
    people = [seat for seat in seats if not seat.bot]
    if not mode.is_playable:
        return Unrated.UPLOADED
    if is_voided(people, scoring):
        return Unrated.REMOVAL
    if len(people) < 2:
        return Unrated.ONE_PERSON
    return Unrated.SHARED_SCREEN if len({seat.holder for seat in people}) < len(people) else None


def chances_at_table(
    seats: Sequence[Seat], scoring: Scoring, moves: int, by_points: Sequence[float]
) -> tuple[float, ...]:
    """Return each seat's chance of winning after so many moves, given who was out by then."""
    then = [seat.after(moves) for seat in seats]
    if is_voided(then, scoring):
        return (0.0,) * len(seats)
    if last := last_person(then):
        return tuple(float(seat is last) for seat in then)
    odds = [0.0 if seat.is_out else chance for seat, chance in zip(then, by_points, strict=True)]
    return tuple(each / (sum(odds) or 1) for each in odds)


def _has_lost_place(seat: Seat) -> bool:
    return not seat.is_out and seat.stand_in_turns > MAX_STAND_IN_TURNS


def _penalty(seat: Seat) -> Penalty | None:
    return (
        Penalty(seat.away) if seat.is_out else Penalty.STAND_IN if _has_lost_place(seat) else None
    )
