"""A server whose day a test can move, and players at its shared deals."""

import html
import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from packs import played_out
from programs import Program
from servers import Server, wait_for

AS_BROWSER = {"Accept": "text/html"}


@dataclass
class Today:
    """Stands in for `daily.today`. The day is in a file, so that other processes share it."""

    file: Path

    def __call__(self):
        return date.fromisoformat(self.file.read_text())

    def set(self, day):
        (draft := self.file.with_suffix(".new")).write_text(str(day))
        draft.replace(self.file)
        return day

    def move(self, days=1):
        return self.set(self() + timedelta(days))


def _fixed_secret(_repository):
    return "tests"


class DealServer(Server):
    """Its deals follow from the day alone."""

    def __init__(self, folder, patches=None, **options):
        self.today = Today(folder / "today")
        if not self.today.file.exists():
            self.today.set(date(2031, 3, 1))
        own = {
            "ageofciv.solo.daily.today": self.today,
            "ageofciv.server.deals.db.deals.DealRepository.daily_secret": _fixed_secret,
        }
        flags = "--limit=address-factor=1000", "--limit=requests=1000000"  # a test may poll
        super().__init__(folder, *flags, patches=own | (patches or {}), **options)


class Dealt(Program):
    def begin(self, path="/solo/daily"):
        self.id = self.submit(path).rsplit("/", 1)[1]
        return self

    def finish(self, points=None, seed=0):
        """Play the game out at random. With `points`, those are then stored as its score."""
        table = wait_for(lambda: (found := self.table).waiting_for != "bot" and found)
        self.server.tables.save(replace(table, game=played_out(table.game.copy(), seed)), table)
        if points is not None:
            sql = "update attempts set points = :points where table_id = :id"
            self.server.sql(sql, points=points, id=self.id)
        return self

    def page(self, path):
        return self.request("GET", path, headers=AS_BROWSER)

    def text(self, path):
        """Return the words of a page, with single spaces between them."""
        main = self.page(path).text.split("<main", 1)[1].split("</main>")[0]
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())

    @property
    def standing(self):
        return self.get(f"/games/{self.id}/standing").json()["standing"]

    @property
    def facts(self):
        return dict(self.standing["facts"])

    def make_link(self):
        return self.submit(f"/games/{self.id}/beat")
