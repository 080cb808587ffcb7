"""Keep each player's rated games against bots in order. The last one holds their solo rating."""

import json
import time
from collections.abc import Collection, Iterator
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa

from ageofciv.server.durations import DAY
from ageofciv.server.players.db.ratings import enrol
from ageofciv.server.players.model import MOST_DAYS, MOST_POINTS, SoloHistory, SoloResult, SoloStep
from ageofciv.server.storage.schema import players, solo_results, tables
from ageofciv.solo.ladder import Outcome, Skill, rated

_C = solo_results.c
_LATEST = sa.select(_C.number, _C.after, _C.deviation).where(_C.player == sa.bindparam("player"))
_LATEST = _LATEST.order_by(_C.number.desc()).limit(1)


def hold(db: sa.Connection, player: str) -> None:
    """Make other transactions that rate this player wait until this one ends."""
    enrol(db, player)
    db.execute(sa.select(players.c.id).where(players.c.id == player).with_for_update())


def latest(db: sa.Connection, player: str) -> tuple[int, Skill]:
    """Return how many rated games the player has, and their skill after those."""
    row = db.execute(_LATEST, {"player": player}).first()
    return (row.number, Skill(row.after, row.deviation)) if row else (0, Skill())


def settle(db: sa.Connection, player: str, result: SoloResult) -> None:
    """Rate a game, in the transaction that stores its deciding change, so that it counts once."""
    hold(db, player)
    games, skill = latest(db, player)
    game = {"bots": result.bots, "civs": result.civs, **result.outcome._asdict()}
    row = {"table_id": result.table_id, "player": player, "game": json.dumps(game)}
    step = _step(games + 1, skill, rated(skill, result.outcome))
    db.execute(solo_results.insert().values(at=time.time(), **row, **step))


def steps(db: sa.Connection, player: str, ids: Collection[str] | None = None) -> list[SoloStep]:
    """List the player's rated games, or those at some tables, the oldest first."""
    # With the player in the query, a planner may read all their games in order to find a few.
    query = sa.select(solo_results).where(
        _C.player == player if ids is None else _C.table_id.in_(ids)
    )
    return [
        _step_from(row) for row in db.execute(query.order_by(_C.number)) if row.player == player
    ]


def steps_after(db: sa.Connection, player: str, number: int) -> list[tuple[SoloStep, bool]]:
    """List the later rated games in order, and tell of each whether its table is still there."""
    is_kept = sa.exists().where(tables.c.id == _C.table_id)
    query = sa.select(solo_results, is_kept).where(_C.player == player, _C.number > number)
    return [(_step_from(row), row[-1]) for row in db.execute(query.order_by(_C.number))]


def count_until(db: sa.Connection, player: str, until: float) -> int:
    query = sa.select(_C.number).where(_C.player == player, _C.at <= until)
    return db.scalar(query.order_by(_C.number.desc()).limit(1)) or 0


def history(db: sa.Connection, player: str) -> SoloHistory | None:
    if not (games := latest(db, player)[0]):
        return None
    own, count = _C.player == player, min(games, MOST_POINTS)
    first = db.execute(sa.select(_C.at, _C.before).where(own).order_by(_C.number).limit(1)).one()
    extremes = db.execute(sa.select(sa.func.min(_C.after), sa.func.max(_C.after)).where(own)).one()
    numbers = [round(n * games / count) for n in range(1, count + 1)]
    points = sa.select(_C.number, _C.after).where(own, _C.number.in_(numbers)).order_by(_C.number)
    ratings = {0: round(first.before)} | {n: round(after) for n, after in db.execute(points)}
    days = groupby(_newest_first(db, player, games), lambda row: row.at // DAY)
    lists = (list(rows) for _, rows in islice(days, MOST_DAYS))
    latest_days = [(rows[0].at, len(rows), round(rows[0].after)) for rows in lists]
    return SoloHistory(ratings, round(extremes[0]), round(extremes[1]), first.at, latest_days)


def _newest_first(db: sa.Connection, player: str, games: int) -> Iterator[Any]:
    query = sa.select(_C.at, _C.after).where(_C.player == player).order_by(_C.number.desc())
    for last in range(games, 0, -MOST_POINTS):
        yield from db.execute(query.where(_C.number.between(last - MOST_POINTS + 1, last))).all()


def _step_from(row: Any) -> SoloStep:
    return SoloStep(_result(row), row.at, round(row.before), round(row.after))


def merge(db: sa.Connection, old: str, new: str) -> None:
    """Rate two players' games as one player's, in the order of their times, so that no loss is lost."""
    query = sa.select(solo_results).where(_C.player.in_((old, new))).order_by(_C.at, _C.number)
    skill, changes, is_mixed = Skill(), [], False
    rows = db.execute(query).all()
    for number, row in enumerate(rows, 1):
        is_mixed = is_mixed or row.player != rows[0].player
        if is_mixed:
            before, skill = skill, rated(skill, _result(row).outcome)
            changes.append({"key": row.table_id, **_step(number, before, skill)})
        else:
            skill = Skill(row.after, row.deviation)
    if changes:
        db.execute(solo_results.update().where(_C.table_id == sa.bindparam("key")), changes)
    db.execute(solo_results.update().where(_C.player == old).values(player=new))


def _step(number: int, old: Skill, new: Skill) -> dict[str, float]:
    return {"number": number, "before": old.rating, "after": new.rating, "deviation": new.deviation}


def _result(row: Any) -> SoloResult:
    game = json.loads(row.game)
    bots, civs = tuple(game.pop("bots")), tuple(game.pop("civs"))
    return SoloResult(row.table_id, bots, Outcome(**game), civs)
