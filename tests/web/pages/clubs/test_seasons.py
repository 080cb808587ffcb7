import io
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zipfile import ZipFile
from zoneinfo import ZoneInfo

from club_life import age_season, club_with, settle_round, stored
from programs import Program, refusal, tables_holding
from servers import run, wait_for

from ageofciv.server.clubs.db import ClubRepository
from ageofciv.server.clubs.model import calendar
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.tables.model import absences


def scheduled(seconds, **more):
    starts = datetime.fromtimestamp(time.time() + seconds, ZoneInfo("Asia/Tokyo"))
    plan = {"number": 1, "length": 2, "timing": "scheduled", "days": 7, "zone": "Asia/Tokyo"}
    return plan | {"starts": f"{starts:%Y-%m-%dT%H:%M}"} | more


def past_seasons(page):
    section = page.split('id="past-seasons"')[1].split("</section>")[0]
    return " ".join(re.sub("<.*?>", " ", section.split(">", 1)[1]).split())


def test_a_season_runs_by_itself_and_its_standings_outlast_members_and_tables(
    any_server, push_service, quick_ticks
):
    server = any_server
    path, people = club_with(server, "Wilhelmina", "Ben", players="2")
    champion, ben = people
    champion.submit(f"{path}/rounds", number=1)  # which is still in play when the season ends
    inboxes = [each.subscribe(push_service) for each in people]
    assert refusal(ben.post(f"{path}/season", number=1, length=2)).startswith("403")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: champion.submit(f"{path}/season", number=1, length=2), range(3)))
    club = stored(server, path)
    assert [game.round for game in club.games] == [1, 2]
    second = inboxes[club.games[1].members[1]]
    server.alert_until(lambda: "Season 1, club round 1 has begun" in second.titles)
    assert "Club round 2 of 2 starts by itself" in ben.get(path).text
    assert "Start club round 2 now" in champion.get(path).text
    assert "</bdi> · Season 1, club round 1" in ben.get("/games").text

    settle_round(server, path, people)
    sheet = f"/games/{ben.id}/next"
    assert ben.get(sheet).json()["season_end"] == ""
    wait_for(lambda: stored(server, path).season.due_at)
    age_season(server, path, 120)
    wait_for(lambda: stored(server, path).rounds == 3)
    assert "last round has begun" in refusal(champion.post(f"{path}/rounds", number=4))
    settle_round(server, path, people)
    server.alert_until(lambda: all("Season 1 is over" in each.titles for each in inboxes))
    [alert] = (each for each in inboxes[1].messages if each["path"] == path[1:])
    assert alert["body"] == "<b>Tuesdays</b> · Champion: Wilhelmina"
    assert ben.get(sheet).json()["season_end"] == "Season 1 is over · Champion: Wilhelmina"
    assert Program(server).get(sheet).json()["season_end"] == ""
    table = "Member Club points Games Wins 1 {0} 12 2 2 2 Ben 0 2 0 Rounds played: 2 of 2"
    shown = "Season 1 · Champion: {0} " + table
    assert shown.format("Wilhelmina") in past_seasons(ben.get(path).text)

    phone = Program(server)
    phone.submit("/recover", code=champion.new_code())
    data = json.loads(ZipFile(io.BytesIO(phone.get("/me/data").content)).read("player.json"))
    [line] = data["clubs"][0]["seasons"]
    assert (line["season"], line["rank"], line["club_points"]) == (1, 1, 12)
    run("tables", "delete", club.games[1].table_id, "--yes", "--database", server.database)
    assert stored(server, path).games[1].scores == ()
    phone.post("/me/delete", is_sure="true")
    assert shown.format("Former member") in past_seasons(ben.get(path).text)
    assert "seasons" not in tables_holding(server, "Wilhelmina") | tables_holding(server, phone.key)
    ben.submit(f"{path}/members/1/status", status="left")
    assert not server.sql("select 1 from seasons where club = :id", id=club.id)


def test_a_schedule_is_entered_in_local_time_and_each_round_starts_once(
    any_server, push_service, quick_ticks
):
    server = any_server
    path, (ann, ben) = club_with(server, "Ann", "Ben", clock="300")
    inbox, plan = ben.subscribe(push_service, "ja"), scheduled(DAY, length=3)
    ann.submit(f"{path}/season", **plan)
    assert "Season 1 begins:" in ben.get(path).text
    [shown] = re.findall('<time datetime="(.*?)"', ben.get(path).text)
    assert datetime.fromisoformat(shown) == datetime.fromisoformat(plan["starts"] + "+09:00")
    age_season(server, path, DAY - 14 * 60)
    [soon] = server.alert_until(lambda: inbox.messages)
    assert re.fullmatch(r"あと\d+分でクラブの対戦が始まります", soon["title"])
    age_season(server, path, 14 * 60)
    wait_for(lambda: stored(server, path).rounds)

    age_season(server, path, 7 * DAY + 2 * HOUR)  # The servers were down at the second date.
    wait_for(lambda: stored(server, path).season.missed_at)
    assert "It was put off" in ben.get(path).text
    age_season(server, path, 7 * DAY - 2 * HOUR)
    wait_for(lambda: stored(server, path).rounds == 2)
    ann.submit(f"{path}/season/end", number=1)
    assert [game.round for game in stored(server, path).games] == [1, 2]
    assert "No champion Rounds played: 2 of 3" in past_seasons(ben.get(path).text)
    assert 'value="scheduled" checked' in ann.get(f"{path}/season").text


def test_a_refused_plan_keeps_what_was_typed_and_a_season_can_be_changed(server):
    path, (ann, _) = club_with(server, "Ann", "Ben")
    for plan, message in (
        (scheduled(-HOUR), "must start in the future"),
        (scheduled(HOUR, length="many"), "Enter the number of rounds"),
        (scheduled(HOUR, length=51), "from 1 to 50 rounds"),
    ):
        response = ann.post(f"{path}/season", **plan)
        assert (response.status_code, message in response.text) == (422, True)
        assert f'value="{plan["starts"]}"' in response.text
    assert stored(server, path).seasons == ()
    ann.submit(f"{path}/season", **scheduled(DAY))
    ann.submit(f"{path}/season", **scheduled(2 * DAY, is_change=True, length=5, days=1))
    season = stored(server, path).season
    assert (season.length, season.schedule.days, season.due_at > time.time() + DAY) == (5, 1, True)
    ann.submit(f"{path}/season/end", number=1)
    assert stored(server, path).seasons == ()
    assert "has ended" in ann.post(f"{path}/season", **scheduled(DAY, is_change=True)).text


def test_a_deserted_game_stops_holding_up_its_season_but_one_with_a_clock_does_not(server):
    def in_play(clock, days):
        path, (ann, _) = club_with(server, "Ann", "Ben", clock=clock)
        ann.submit(f"{path}/rounds", number=1)
        since = time.time() + (days - 3) * DAY
        return ClubRepository(server.engine).rounds_in_play(path.split("/")[-1], 1, since)

    assert [in_play("0", 2), in_play("0", 4), in_play(DAY, 4)] == [{1}, set(), {1}]


def test_a_season_ends_after_a_crash_that_followed_its_last_result(own_server):
    server = own_server
    path, (ann, ben) = club_with(server, "Ann", "Ben")
    ann.submit(f"{path}/season", number=1, length=1)
    server.kill()
    table = server.load(stored(server, path).games[0].table_id)
    server.tables.save(absences.resign(table, ann.key), table)
    age_season(server, path, calendar.CHECK_SECONDS)
    server.start()
    wait_for(lambda: not stored(server, path).season)
    assert "Champion: Ben" in past_seasons(ben.get(path).text)
