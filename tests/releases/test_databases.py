"""A release's database opens whole, with the tables, players and clubs that it held."""

from datetime import date, timedelta

import pytest
import sqlalchemy as sa
from learning import LearningServer, needs_compiler
from pinned import Reopened, differences, differences_at, restore
from programs import Program, play_out, standings_on, tables_holding
from servers import wait_for
from shared_deals import DealServer, Dealt

from ageofciv.server.keys import hashed
from ageofciv.server.storage.connection import connect, disposing
from ageofciv.server.tables.model.records import uploaded_table

# What that release showed of these tables disagreed with its own ratings, or came too late.
CORRECTED = {
    "both-resigned": {"places": [1, 2], "winners": [0]},
    "one-resigned": {"places": [2, 1], "winners": []},
    "removed": {"places": [2, 3], "winners": []},
}
DAY = timedelta(1)
FINISHED_ALONE = """
SELECT id FROM tables WHERE waiting_for = 'nobody'
AND (SELECT count(holder) FROM seats WHERE table_id = id) = 1 ORDER BY created_at
"""


def test_the_database_opens_whole_and_play_goes_on(release, database, tmp_path):
    answers = release.answers
    with Reopened(release, tmp_path, database) as server:
        ann, ben, hanako = people = [Program(server, name) for name in answers["tokens"]]
        for person, token in zip(people, answers["tokens"].values(), strict=True):
            person.use_token(token)
            assert differences(answers["players"][person.name], person.me) == []
            listed = {each["id"] for each in person.get("/api/v1/me/tables").json()}
            assert listed == {each["id"] for each in answers["lists"][person.name]}

        for name, old in answers["states"].items():
            ann.id = old["id"]
            if corrected := CORRECTED.get(name):
                old["places"], old["view"]["winners"] = corrected.values()
            if name == "daily":  # which Ann has not played
                ann.do("reveal")
            assert differences_at(ann, old) == [], name
            assert ann.request("GET", f"/games/{ann.id}", follow_redirects=True).status_code == 200
        assert ann.get(f"/packs/{answers['pack']}/edit").status_code == 200

        ann.id = ben.id = answers["tables"]["running"]
        ben.request("POST", f"/games/{ben.id}/claim", data={"secret": answers["seat_link"]})
        play_out(ann, ben)
        assert ann.me["games"] == answers["players"]["Ann"]["games"] + 1
        assert hanako.get("/solo").status_code == 200


def test_clubs_devices_and_pictures_open_and_lost_points_come_back(
    release_with_clubs, database, tmp_path
):
    answers = release_with_clubs.answers
    clubs, tokens = answers["clubs"], answers["tokens"] | answers["club_tokens"]
    with Reopened(release_with_clubs, tmp_path, database) as server:
        ann, ben, hanako, bo, cy = (Program(server).use_token(token) for token in tokens.values())
        for ann.id, result in answers["club_results"].items():
            assert ann.state["result"] == result
        for name, record in zip(("merged", "removal"), answers["club_records"], strict=True):
            today = ann.get(f"/api/v1/tables/{clubs[name]['tables'][0]}/record").json()
            assert record.items() <= today.items()
            assert uploaded_table(record, "").result.places == tuple(record["result"]["places"])

        def standings(name):
            return standings_on(ann.get(clubs[name]["path"]).text)

        assert standings("merged") == {"Bo": (12, 3, 2), "Ann": (6, 3, 1)}
        assert standings("new-link") == {"Cy": (6, 1, 1), "Ann": (0, 1, 0)}
        assert clubs["new-link"]["tables"][0] in cy.get("/me").text
        assert standings("deleted") == {"Former member": (6, 1, 1), "Ann": (0, 1, 0)}
        assert tables_holding(server, "Zebedee") == set()
        ann.id = clubs["removal"]["tables"][0]
        removed, other = (seat["name"] for seat in ann.state["seats"])
        counted, void = {other: (6, 1, 1), removed: (0, 1, 0)}, {"Ben": (0, 0, 0)}
        # The second release stored this game with no winner.
        played = counted if ann.state["result"]["winners"] else void
        assert standings("removal") == {"Ann": (0, 0, 0)} | played
        assert "still in play" not in ann.get(clubs["removal"]["path"]).text

        wins = {"Ann": 0, "Ben": 0}
        for ann.id in clubs["rolled-back"]["tables"][:2]:
            wins[ann.state["seats"][ann.state["result"]["winners"][0]]["name"]] += 1
        assert standings("rolled-back") == {name: (6 * n, 2, n) for name, n in wins.items()}

        ann.id = ben.id = hanako.id = clubs["running"]["tables"][1]
        before = standings("running")["Ann"]
        for each in (ben, hanako):
            each.do("resign")
        assert standings("running")["Ann"] == (before[0] + 6, 2, before[2] + 1)

        assert "Played on from a replay" in ann.get("/me").text
        assert "<dt>Hard</dt>" not in ann.get("/me").text
        phone = Program(server).use_token(answers["phone"])
        assert phone.me == ann.me != bo.me
        assert phone.get("/me/alerts").json()["endpoint"]
        assert Program(server).use_token(answers["signed_out"]).get("/api/v1/me").status_code == 401
        (laptop := Program(server)).submit("/recover", code=answers["code"])
        assert laptop.me == ann.me
        assert ann.get(f"/{answers['picture']}").headers["content-type"] == "image/webp"


@needs_compiler
@pytest.mark.slow
def test_a_pack_from_before_the_bots_learned_is_learned_once_it_is_played(
    second_release, database, tmp_path
):
    restore(second_release, database)
    key = second_release.answers["pack"]
    with LearningServer(tmp_path, database=database) as server:
        assert server.sql("SELECT count(*) FROM trainings") == 0
        ann = Program(server).create_table("me", "easy", pack=key)
        wait_for(lambda: server.sql("SELECT count(*) FROM weights"))
        ann.create_table("me", "easy", pack=key)
        assert ann.table.weights == server.sql("SELECT id FROM weights")


def test_a_daily_game_becomes_an_attempt_that_counts_but_is_not_compared_with_new_ones(
    release_before_ladder, database, tmp_path
):
    restore(release_before_ladder, database)
    answers, old = release_before_ladder.answers, connect(database)
    with disposing(old), old.begin() as db:  # Each release's own daily game is unfinished.
        daily = "SELECT id, purpose FROM tables WHERE purpose LIKE 'daily%'"
        table_id, mode = db.execute(sa.text(daily)).one()
        day = date.fromisoformat(mode.split()[1])
        finished = db.scalar(sa.text(FINISHED_ALONE))
        relabel = "UPDATE tables SET purpose = :mode, host = :host WHERE id = :id"
        host = hashed(answers["tokens"]["花子"])
        db.execute(sa.text(relabel), {"mode": f"daily {day - DAY}", "host": host, "id": finished})
    with DealServer(tmp_path, database=database) as server:
        server.today.set(day)
        hanako = Dealt(server).use_token(answers["tokens"]["花子"])
        assert hanako.begin().id == table_id
        wait_for(lambda: not server.sql("SELECT count(*) FROM attempts WHERE is_unread"))
        score = server.load(finished).own_score
        assert f"Your score {score} This server No. 1 of 1" in hanako.text(
            f"/solo/daily/{day - DAY}"
        )
        ben = Dealt(server).begin()
        assert ben.table.game.setup == hanako.table.game.setup
        assert hanako.finish().facts["Streak"] == "2 days"
        assert ben.finish().facts["This server"] == "No. 1 of 1"
        assert "not comparable" in ben.standing["remarks"]
