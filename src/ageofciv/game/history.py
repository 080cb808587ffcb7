"""What moves did, or would do."""

from dataclasses import dataclass

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.game import Game, codes_of, setup_of, state_of
from ageofciv.text.happenings import Happening


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with what it did."""

    round: int
    seat: int
    move: int
    happenings: list[Happening]


def _play(s: engine.State, move: int) -> Step:
    round_number, seat = s.round, s.seat
    log: list[tuple[int, int, int, int, int, int]] = []
    s.log = log
    engine.apply(s, move)
    return Step(round_number, seat, move, [Happening(*entry) for entry in log])


def history(game: Game) -> list[Step]:
    s = setup_of(game).lay_out()
    return [_play(s, move) for move in codes_of(game)]


@dataclass(frozen=True, slots=True)
class Preview:
    """The outcome of a legal move for its player. It holds nothing of the deck."""

    happenings: list[Happening]
    counts: dict[str, tuple[int, int]]  # before and after, by noun
    hand: tuple[int, int]
    not_returning: int
    is_final: bool


def _counts(s: engine.State, seat: int) -> dict[str, int]:
    return {
        "point": s.points[seat],
        "coin": s.coins[seat],
        "worker": s.workers[seat],
        "shield": engine.shields(s, seat),
    }


def preview(game: Game, move: int) -> Preview:
    before = state_of(game)
    after, seat = before.copy(), before.seat
    happenings = [each for each in _play(after, move).happenings if each.kind != c.REVEALED]
    old, new = _counts(before, seat), _counts(after, seat)
    return Preview(
        happenings,
        {noun: (old[noun], new[noun]) for noun in old},
        (engine.hand(before, seat), engine.hand(after, seat)),
        max(after.on_red - before.on_red, 0),
        is_final(move, after),
    )


def is_final(move: int, after: engine.State) -> bool:
    """Whether a move revealed a card or ended the turn, and so cannot be taken back."""
    return kind_of(move) in (c.RISE, c.ANNEX) or after.phase in (c.DAWN, c.OVER)
