"""Who won, the places, and whether the game is rated. Nothing else decides these."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ageofciv.game.game import Game, state_of
from ageofciv.game.scores import final_places
from ageofciv.tables.model.modes import Mode
from ageofciv.tables.model.seat import Away, Seat

MOST_STAND_IN_TURNS = 2  # more of them cost a player their place


class Ending(StrEnum):
    POINTS = "points"
    RESIGNATION = "resignation"  # of every person but one
    REMOVAL = "removal"


class Penalty(StrEnum):
    """Why a seat is placed lower than its points would have it."""

    STAND_IN = "stand_in"
    RESIGNED = "resigned"
    REMOVED = "removed"


class Unrated(StrEnum):
    ONE_PERSON = "one_person"
    SHARED_SCREEN = "shared_screen"  # nobody may gain by playing against themselves
    REMOVAL = "removal"  # nor a host by removing the leader
    UPLOADED = "uploaded"


@dataclass(frozen=True)
class Result:
    ending: Ending
    places: tuple[int, ...]  # by seat. After a removal they begin at 2, since nobody won.
    penalties: tuple[Penalty | None, ...]
    unrated_because: Unrated | None

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def is_rated(self) -> bool:
        return self.unrated_because is None

    def as_json(self) -> dict[str, Any]:
        lists = {"places": list(self.places), "penalties": list(self.penalties)}
        return vars(self) | lists | {"winners": self.winners, "is_rated": self.is_rated}


def result_of(game: Game, seats: Sequence[Seat], unrated: Unrated | None) -> Result | None:
    """None until the last round ends, or only one person is left."""
    last = last_person(seats)
    if not (last or game.is_over):
        return None
    by_points = final_places(state_of(game)) if last is None else [0] * len(seats)
    keys = [
        (seat is not last, seat.is_out, -seat.out_order, _has_lost_place(seat), place)
        for seat, place in zip(seats, by_points, strict=True)
    ]
    is_removal = any(seat.away == Away.REMOVED for seat in seats)
    return Result(
        Ending.REMOVAL if is_removal else Ending.RESIGNATION if last else Ending.POINTS,
        tuple(1 + is_removal + sum(other < key for other in keys) for key in keys),
        tuple(None if seat is last else _penalty(seat) for seat in seats),
        unrated,
    )


def last_person(seats: Sequence[Seat]) -> Seat | None:
    """Whoever was still in the game when all the other people were out of it."""
    people = sorted(
        (seat for seat in seats if not seat.bot), key=lambda s: (not s.is_out, s.out_order)
    )
    is_alone = len(people) > 1 and people[-2].is_out
    return people[-1] if is_alone and people[-2].out_order != people[-1].out_order else None


def unrated_because(seats: Sequence[Seat], mode: Mode) -> Unrated | None:
    people = [seat for seat in seats if not seat.bot]
    if not mode.is_playable:
        return Unrated.UPLOADED
    if any(seat.away == Away.REMOVED for seat in people):
        return Unrated.REMOVAL
    if len(people) < 2:
        return Unrated.ONE_PERSON
    return Unrated.SHARED_SCREEN if len({seat.holder for seat in people}) < len(people) else None


def chances_at_table(
    seats: Sequence[Seat], moves: int, by_points: Sequence[float]
) -> tuple[float, ...]:
    """Each seat's chance of winning after so many moves, given who was out by then."""
    then = [seat.after(moves) for seat in seats]
    if any(seat.away == Away.REMOVED for seat in then):
        return (0.0,) * len(seats)
    if last := last_person(then):
        return tuple(float(seat is last) for seat in then)
    odds = [0.0 if seat.is_out else chance for seat, chance in zip(then, by_points, strict=True)]
    return tuple(each / (sum(odds) or 1) for each in odds)


def _has_lost_place(seat: Seat) -> bool:
    return not seat.is_out and seat.stand_in_turns > MOST_STAND_IN_TURNS


def _penalty(seat: Seat) -> Penalty | None:
    return (
        Penalty(seat.away) if seat.is_out else Penalty.STAND_IN if _has_lost_place(seat) else None
    )
