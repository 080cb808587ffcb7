"""Whatever happens to a club's members and games, its standings are those of its tables."""

import random
from collections import Counter
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest
from packs import FROZEN
from programs import tables_holding

from ageofciv import load_pack
from ageofciv.game.history import turns_of
from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import Status
from ageofciv.server.clubs.model.rounds import next_round
from ageofciv.server.clubs.model.standings import standings_of
from ageofciv.server.durations import DAY
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.identity.db.devices import DeviceRepository
from ageofciv.server.identity.model import Device
from ageofciv.server.keys import hashed, is_erased
from ageofciv.server.operations.admin import Admin, AdminError
from ageofciv.server.storage.connection import open_database
from ageofciv.server.tables.db.table_index import TableIndex
from ageofciv.server.tables.db.tables import TableRepository
from ageofciv.server.tables.model import absences, hosting
from ageofciv.server.tables.model.seat import Away
from ageofciv.server.tables.model.terms import Terms

POINTS = {2: [6, 0], 3: [6, 3, 0], 4: [6, 4, 2, 0]}  # as the manual has them


def is_no_show(table, n):
    """Nobody here plays on after the result, so every turn counts."""
    seat, turns = table.seats[n], [turn for turn in turns_of(table.game) if turn.seat == n]
    ends = {turn.start + len(turn.moves) - 1 for turn in turns}
    was_due = turns or seat.away == Away.REMOVED
    return was_due and ends <= table.stand_in_moves and seat.away != Away.RESIGNED


class Season:
    def __init__(self, database, seed):
        self.database, self.rng, self.numbers = database, random.Random(seed), count()
        self.clubs, self.devices = ClubRepository(database), DeviceRepository(database)
        self.tables = TableRepository(database)
        self.admin, self.names, self.deleted = Admin(database), {}, set()
        founder, name = self.newcomer()
        terms = Terms(DAY, "built-in", (), {})
        self.clubs.add(club := club_changes.found(founder, "Club", name, terms, 2 + seed % 3))
        self.id, self.table_ids = club.id, []

    @property
    def club(self):
        return self.clubs.load(self.id)

    def newcomer(self):
        name = f"Name-{next(self.numbers):03}"
        self.names[hashed(name)] = {name}
        return hashed(name), name

    def someone(self, members):
        if not members:
            raise Refused
        return self.rng.choice(members)

    def change_a_table(self, how):
        running = [t for t in map(self.admin.load, self.table_ids) if t.is_running and not t.result]
        table = self.someone(running)
        self.tables.save(how(table, self.someone([s for s in table.seats if not s.is_out])), table)

    def join(self):
        player, name = self.newcomer()
        self.clubs.change(self.id, lambda club: club_changes.join(club, player, name))

    def leave(self):
        member, status = self.someone(self.club.roster[1:]), self.rng.choice(list(Status))
        self.clubs.change(
            self.id, lambda c: club_changes.set_status(c, member.player, member.number, status)
        )

    def round(self):
        club = self.clubs.change_with_tables(
            self.id, lambda c: next_round(c, load_pack(FROZEN), {})
        )
        self.table_ids += [game.table_id for game in club.games if game.round == club.rounds]

    def play(self):
        def how(table, absentee):
            misses = self.rng.choice([0, 0, 0.3, 1])
            table = table.with_message(absentee.holder, f"I am {absentee.name}")
            for _ in range(self.rng.choice([15, 300, 300])):
                if table.awaited == absentee.holder and self.rng.random() < misses:
                    table = absences.send_away(table, [table.mover], Away.CLOCK)
                if table.is_running:
                    table = table.after(self.rng.choice(table.game.legal_moves()))
            return table

        self.change_a_table(how)

    def resign(self):
        self.change_a_table(lambda table, seat: absences.resign(table, seat.holder))

    def remove(self):
        self.change_a_table(lambda table, seat: hosting.remove(table, table.host, seat.colour))

    def roll_back(self):
        self.admin.roll_back(self.someone(self.table_ids), self.rng.randrange(12))

    def delete_table(self):
        self.admin.delete(table_id := self.someone(self.table_ids))
        self.table_ids.remove(table_id)

    def merge(self):
        old, new = (self.someone([*self.club.roster, *self.club.former]).player for _ in range(2))
        device, home = (self.devices.of(each)[0] for each in (old, new))
        self.devices.follow_link(self.devices.new_link(new, home), Device(device.key))
        self.names[new] |= self.names.pop(old) if old != new else set()

    def new_link(self):
        club = self.club
        member = self.someone([*club.roster, *club.former])
        player = self.rng.choice([self.newcomer()[0], *(each.player for each in club.former)])

        def how(club):
            club = club_changes.reissue(club, club.organiser, member.number, "s", member.holder)
            return club_changes.claim(club, player, "s")

        self.clubs.change(self.id, how)
        self.names[player] = self.names[player] | self.names.pop(member.player)

    def delete_identity(self):
        player = self.someone([*self.club.roster[1:], *self.club.former]).player
        self.admin.erase(player)
        self.deleted |= self.names.pop(player)

    def recount(self):
        """Go by each table's own result and by who holds its seats, with nothing from the club."""
        points, games, wins = Counter(), Counter(), Counter()
        for table in map(self.admin.load, self.table_ids):
            if (result := table.result) and result.winners:
                seats = [
                    seat.holder if not is_erased(seat.holder) else None for seat in table.seats
                ]
                games.update(seats)
                wins.update(seats[n] for n in result.winners)
                for n, place in enumerate(result.places):
                    shared = POINTS[len(seats)][place - 1 :][: result.places.count(place)]
                    points[seats[n]] += 0 if is_no_show(table, n) else sum(shared) / len(shared)
        return {each: (points[each], games[each], wins[each]) for each in games if each}, points[
            None
        ]

    def standings(self):
        rows = [row for row in standings_of(self.club) if row.games]
        known = {r.member.player: (r.points, r.games, r.wins) for r in rows if r.member.player}
        return known, sum(row.points for row in rows if not row.member.player)

    def scores(self):
        return {game.table_id: game.scores for game in self.club.games if game.scores}


STEPS = {
    "join": 5,
    "leave": 2,
    "round": 3,
    "play": 9,
    "resign": 3,
    "remove": 3,
    "roll_back": 2,
    "delete_table": 0.5,
    "merge": 2,
    "new_link": 2,
    "delete_identity": 1.5,
}


@pytest.mark.parametrize("seed", range(3))
def test_standings_equal_a_recount_and_a_deleted_name_is_nowhere(database, seed, monkeypatch):
    season, done = Season(engine := open_database(database), seed), Counter()
    monkeypatch.setattr("secrets.randbits", season.rng.getrandbits)  # the deals
    monkeypatch.setattr("ageofciv.server.clubs.model.rounds.Random", lambda: season.rng)
    for step in ["join"] * 4 + season.rng.choices(list(STEPS), STEPS.values(), k=110):
        before = season.scores()
        with suppress(Refused, NotAllowed, AdminError):
            getattr(season, step)()
            done[step] += 1
        assert season.standings() == season.recount(), step
        if step not in ("roll_back", "delete_table"):
            assert before.items() <= season.scores().items(), step
        for name in season.deleted if step == "delete_identity" else ():
            assert tables_holding(SimpleNamespace(engine=engine), name) == set()
    for member in season.club.roster:
        own = {game.table_id for game in season.club.games_of(member)} & set(season.table_ids)
        assert set(TableIndex(engine).all_of(member.player)) == own
    assert len(season.scores()) >= 5
    assert all(done[step] for step in ("merge", "new_link", "delete_identity", "roll_back")), done
    engine.dispose()
