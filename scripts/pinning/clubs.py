"""Store clubs, with their rounds and their seasons."""

import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from processes import ServerProcess

from pinning.players import Json, Player, command, play

ZONE = "Asia/Tokyo"


class Club:
    def __init__(self, organiser: Player, *others: Player) -> None:
        self.organiser, self.rounds, self.tables = organiser, 0, []
        form = {"club_name": "Tuesdays", "name": organiser.name}
        self.path = f"/clubs/{organiser.submit('/clubs/new', data=form)}"
        for each in others:
            each.submit(f"{self.path}/join", data={"name": each.name})

    def next_table(self) -> str:
        """Start a round, which must have only one table."""
        self.rounds += 1
        self.organiser.submit(f"{self.path}/rounds", data={"number": self.rounds})
        self.tables.append(self.organiser.find('id="game-(.*?)"', self.path))
        return self.tables[-1]

    def win(self, winner: Player, loser: Player) -> None:
        play(table := self.next_table(), winner, loser, until_round=2)
        for each in (winner, loser):
            each.do(table, "chat", text=f"I am {each.name}")
        loser.do(table, "resign")

    def new_link_for(self, number: int, name: str) -> Player:
        """Have a new browser take over this member's place."""
        form = {"nonce": "1", "holder": self.organiser.find('"holder" value="(.*?)"', self.path)}
        path = f"{self.path}/members/{number}/reissue"
        secret = self.organiser.find(r"claim#([\w-]+)", path, **form)
        (heir := Player(self.organiser.server, name)).submit(
            f"{self.path}/claim", data={"secret": secret}
        )
        return heir


def fill_clubs(ann: Player, ben: Player, hanako: Player) -> Json:
    """Make one club for each thing that can happen to a member or a game."""
    server = ann.server
    bo, bo2, cy, zebedee = (Player(server, name) for name in ("Bo", "Bo2", "Cy", "Zebedee"))
    clubs = {"merged": (club := Club(ann, bo))}
    club.win(ann, bo)
    ann.submit(f"{club.path}/members/1/status", data={"status": "sitting_out"})
    bo2.submit(f"{club.path}/join", data={"name": bo2.name})
    club.win(bo2, ann)
    club.win(bo2, ann)
    bo2.http.post("/recover", data={"code": bo.new_code()})

    clubs["new-link"] = club = Club(ann, cy)
    club.win(cy, ann)
    cy = club.new_link_for(1, cy.name)

    clubs["deleted"] = club = Club(ann, zebedee)
    club.win(zebedee, ann)
    club.new_link_for(1, zebedee.name).http.post("/me/delete", data={"is_sure": "true"})

    clubs["removal"] = club = Club(ann, ben, hanako)
    # An organiser who plays could remove only someone who has missed a deadline.
    ann.submit(f"{club.path}/members/0/status", data={"status": "sitting_out"})
    ann.do(club.next_table(), "seats/0/remove")

    clubs["rolled-back"] = club = Club(ann, ben)
    for then in ("resigns", "plays on", "waits"):
        play(table := club.next_table(), ann, ben)
        winner = ann.get(f"tables/{table}")["result"]["winners"][0]
        command("tables", "rollback", table, "--to=9", "--database", server.database)
        if then == "resigns":
            is_ann = ann.get(f"tables/{table}")["seats"][winner]["is_yours"]
            (ann if is_ann else ben).do(table, "resign")
        elif then == "plays on":
            play(table, ann, ben, seed=1)

    clubs["running"] = club = Club(ann, ben, hanako)
    play(club.next_table(), ann, ben, hanako)
    play(club.next_table(), ann, ben, hanako, until_round=2)
    tables = [table for each in clubs.values() for table in each.tables]
    return {
        "clubs": {name: {"path": each.path, "tables": each.tables} for name, each in clubs.items()},
        "club_tokens": {"Bo": bo.token, "Cy": cy.token},
        "club_results": {table: ann.get(f"tables/{table}")["result"] for table in tables},
        "club_records": [
            ann.get(f"tables/{clubs[n].tables[0]}/record") for n in ("merged", "removal")
        ],
    }


def fill_seasons(server: ServerProcess) -> Json:
    """Make a club whose first season Dee has won, and whose second is on a weekly schedule."""
    dee, eli = Player(server, "Dee"), Player(server, "Eli")
    path = Club(dee, eli).path
    dee.submit(f"{path}/season", data={"number": 1, "length": 1})
    play(table := dee.find('id="game-(.*?)"', path), dee, eli, until_round=2)
    eli.do(table, "resign")
    while "Champion" not in dee.http.get(path).text:
        time.sleep(0.1)
    starts = (datetime.now(ZoneInfo(ZONE)) + timedelta(3)).replace(second=0, microsecond=0)
    schedule = {
        "timing": "scheduled",
        "starts": f"{starts:%Y-%m-%dT%H:%M}",
        "zone": ZONE,
        "days": 7,
    }
    dee.submit(f"{path}/season", data={"number": 2, "length": 2, **schedule})
    tokens = {each.name: each.token for each in (dee, eli)}
    return {"path": path, "tokens": tokens, "starts": starts.isoformat()}
