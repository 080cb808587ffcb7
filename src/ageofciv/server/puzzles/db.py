"""Store each player's puzzles, and note which of their games have been searched for more."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from ageofciv.analysis.plans import Outlook
from ageofciv.analysis.puzzles.finding import Puzzle
from ageofciv.analysis.puzzles.judging import Marking
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game, dealt, play_all
from ageofciv.server.keys import new_id
from ageofciv.server.puzzles.model import Cards, Entry, Progress, Status
from ageofciv.server.storage.connection import Database, insert_if_absent
from ageofciv.server.storage.identity_lock import as_player
from ageofciv.server.storage.schema import puzzle_sources, puzzles, tables
from ageofciv.server.tables.db.table_index import history
from ageofciv.server.tables.db.tables import TableRepository, delete_unused_among, keep_pack
from ageofciv.server.tables.model.table import Table

RECENT_GAMES = 10  # Only a player's latest games are searched.
_ENTRY = [puzzles.c[each.name] for each in fields(Entry)]


class Contents(NamedTuple):
    """This is what an `Entry` leaves out."""

    position: str
    answer: list[str]
    weights: str
    marking: Marking | None  # of the latest attempt
    deal: str | None  # the shared deal whose cards it shows, if its game is or becomes one

    def game(self, pack: Pack) -> Game:
        stored = json.loads(self.position)
        return play_all(dealt(Game, pack=pack, **stored["setup"]), stored["moves"])


def _position(game: Game) -> str:
    setup = {"rules": game.setup.rules, **game.setup.arguments()}
    return json.dumps({"setup": setup, "moves": list(map(str, game.moves))})


def _marking(text: str) -> Marking:
    is_right, *outlooks = json.loads(text)
    return Marking(is_right, *(Outlook(*map(tuple, each)) for each in outlooks))


def _progress(db: sa.Connection, player: str) -> Progress:
    rows = db.execute(sa.select(*_ENTRY).where(puzzles.c.player == player).order_by(puzzles.c.id))
    return Progress([replace(Entry(*row), status=Status(row.status)) for row in rows])


def _columns(entry: Entry) -> dict[str, Any]:
    columns = asdict(entry) | {"status": entry.status.value}
    return columns if entry.pack else columns | {"position": ""}


def _store(db: sa.Connection, entry: Entry, **more: Any) -> None:
    db.execute(puzzles.update().where(puzzles.c.id == entry.id).values(_columns(entry) | more))


def merge(db: sa.Connection, old: str, new: str) -> None:
    db.execute(puzzles.update().where(puzzles.c.player == old).values(player=new))
    known = sa.select(puzzle_sources.c.table_id).where(puzzle_sources.c.player == new)
    is_old = puzzle_sources.c.player == old
    db.execute(puzzle_sources.delete().where(is_old, puzzle_sources.c.table_id.in_(known)))
    db.execute(puzzle_sources.update().where(is_old).values(player=new))


def erase(db: sa.Connection, player: str) -> None:
    db.execute(puzzle_sources.delete().where(puzzle_sources.c.player == player))
    gone = db.scalars(puzzles.delete().where(puzzles.c.player == player).returning(puzzles.c.pack))
    delete_unused_among(db, [digest for digest in gone if digest])


class PuzzleRepository:
    def __init__(self, database: Database, table_repository: TableRepository) -> None:
        self._database, self._tables = database, table_repository

    def progress(self, player: str) -> Progress:
        with self._database.connect() as db:
            return _progress(db, player)

    def contents(self, puzzle_id: str) -> Contents | None:
        query = sa.select(*puzzles.c["position", "answer", "weights", "marking", "deal"])
        with self._database.connect() as db:
            row = db.execute(query.where(puzzles.c.id == puzzle_id)).first()
        if row is None:
            return None
        marking = _marking(row.marking) if row.marking else None
        return Contents(row.position, row.answer.splitlines(), row.weights, marking, row.deal)

    def unsearched_games(self, player: str, digest: str | None) -> list[str]:
        """List those of the player's latest games that have not been searched, the newest first."""
        query = history(tables.c.pack == digest) if digest else history()
        searched = sa.select(puzzle_sources.c.table_id).where(puzzle_sources.c.player == player)
        with self._database.connect() as db:
            latest = db.scalars(query, {"player": player, "most": RECENT_GAMES}).all()
            known = set(db.scalars(searched.where(puzzle_sources.c.table_id.in_(latest))))
        return [each for each in latest if each not in known]

    def add(
        self, player: str, found: Sequence[Puzzle], weights: str, now: float, played: Table | None
    ) -> None:
        """Store new puzzles. Those of a game are stored once, even if two servers have searched it."""
        source, deal = (played.id, played.deal or played.own_deal) if played else ("", None)
        with as_player(self._database, player) as db:
            if source and not insert_if_absent(db, puzzle_sources, player=player, table_id=source):
                return
            for game, answer, difficulty, cost in found:
                keep_pack(db, game.pack)
                entry = Entry(new_id(), game.pack.digest, difficulty, now, source, cost)
                contents = {"position": _position(game), "answer": "\n".join(answer)}
                row = (
                    _columns(entry)
                    | contents
                    | {"player": player, "weights": weights, "deal": deal}
                )
                db.execute(puzzles.insert().values(row))
            surplus = _progress(db, player).surplus()
            for each in surplus:
                if each.answered_at:
                    _store(db, replace(each, status=Status.RETIRED, pack=None))
                else:
                    db.execute(puzzles.delete().where(puzzles.c.id == each.id))
        for digest in {each.pack for each in surplus}:
            self._tables.delete_unused_packs(digest)

    def open_next(self, player: str, cards: Cards, now: float, with_bots: bool) -> Entry | None:
        with as_player(self._database, player) as db:
            if entry := _progress(db, player).next(cards, now, with_bots=with_bots):
                _store(db, entry := entry.opened(cards, now), marking="")
        return entry

    def note_answer(self, player: str, table_id: str, marking: Marking, now: float) -> None:
        """Store how an attempt went, unless another request has done so."""
        with as_player(self._database, player) as db:
            for entry in _progress(db, player).having(Status.OPEN):
                if entry.table_id == table_id:
                    answered = entry.answered(now, is_right=marking.is_right)
                    _store(db, answered, marking=json.dumps(marking))

    def discard(self, puzzle_id: str) -> None:
        with self._database.begin() as db:
            db.execute(puzzles.delete().where(puzzles.c.id == puzzle_id))
        self._tables.may_have_unused_packs = True
