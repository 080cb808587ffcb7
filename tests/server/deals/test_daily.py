"""The daily deal on a real server: par, places, streaks, the archive, and who may see it."""

import io
import json
import re
import zipfile
from dataclasses import replace
from datetime import timedelta

from packs import played_out
from programs import refusal, tables_holding
from servers import wait_for
from shared_deals import Dealt

from ageofciv.bots import table_move
from ageofciv.game.history import turns_of
from ageofciv.server.operations.admin import Admin
from ageofciv.web import api, pages
from ageofciv.web.play import routes


def played(site, points=None, path="/solo/daily", name="Ann"):
    return Dealt(site, name).begin(path).finish(points)


def link_devices(kept, other):
    other.submit("/link", secret=re.search(r"link#([\w-]+)", kept.post("/me/link").text)[1])


def club_of(organiser, *members):
    path = organiser.submit("/clubs/new", club_name="Tuesdays <b>", name=organiser.name)
    for each in members:
        each.submit(f"{path}/join", name=each.name)


def test_par_is_the_score_of_the_best_bot_in_the_seat_against_the_very_same_rivals(site):
    ann = Dealt(site).begin()
    table = ann.table
    while not table.game.is_over:
        seed = table.bot_seed + table.game.move_count
        table = table.after(table_move(table.mover.bot or "tough", seed, table.game))
    par, day = table.game.points[0], site.today()
    assert ann.page(f"/solo/daily/{day}/par").status_code == 303
    ann.finish(par + 2)
    wait_for(lambda: not ann.standing["is_par_pending"])
    assert ann.facts["Par"] == f"{par} (you +2)"
    assert site.sql("select par_tries from deals where id = :day", day=str(day)) == 1
    assert f"Par {par} " in Dealt(site).text("/solo")
    line = rf'value="ageofciv daily deal {day}: {par + 2} points [▁-█]{{7}} \S+{ann.make_link()}"'
    assert re.search(line, ann.page("/solo").text)
    assert "Par reached" in ann.page("/solo/daily").text
    last_row = rf"Final scoring \d+ \(.\d+\) {par} "
    assert re.search(last_row, ann.text(f"/solo/daily/{day}/par"))


def test_places_on_the_server_and_in_each_club_and_the_names_that_others_see(site):
    scores = {"Ann": 20, "Ben": 30, "Cat": 30, "Dan": 40}
    ann, ben, cat, dan = (played(site, n, name=name) for name, n in scores.items())
    club_of(ann, ben)
    assert (ann.facts["This server"], ann.facts["Tuesdays <b>"]) == ("No. 4 of 4", "No. 2 of 2")
    assert [each.facts["This server"] for each in (ben, cat)] == ["No. 2 of 4"] * 2
    assert "Tuesdays <b>" not in cat.facts
    page = f"/solo/daily/{site.today()}"
    assert "1 A player 40 Compare 2 Ben 30 Compare 2 A player 30 Compare 4 You 20" in ann.text(page)
    assert "Ben" not in cat.text(page)
    assert dan.submit("/solo/name", name="<i>Dan", back=f".{page}") == page
    assert "1 <i>Dan 40" in cat.text(page)
    assert dan.post("/solo/name", name="You").status_code == 422
    assert dan.submit("/solo/name", name=" ", back="//elsewhere.test") == "/solo"
    assert "Dan" not in cat.text(page)


def test_a_week_with_a_gap_and_a_late_attempt_at_the_missed_day(site):
    ann, streaks, first = Dealt(site), [], site.today()
    for n in range(6):
        if n == 3:
            ben = played(site, 25)
        else:
            streaks.append(ann.begin().finish().facts.get("Streak"))
        site.today.move()
    assert streaks == [None, "2 days", "3 days", None, "2 days"]
    assert "Streak 2 days" in ann.text("/solo")  # Today's deal is still to come.
    missed = f"/solo/daily/{first + timedelta(3)}"
    ann.begin(missed)
    assert ann.table.game.setup.piles == ben.table.game.setup.piles
    assert (ann.finish(26).facts["This server"], ann.facts["Streak"]) == ("No. 1 of 2", "2 days")
    assert "you would have had" in ann.standing["remarks"]
    assert ben.facts["This server"] == "No. 1 of 1"
    assert "1 You 25 – A player played later 26" in ben.text(missed)
    site.today.move()
    assert "Streak" not in ann.text("/solo")
    assert "Longest streak 3 days" in ann.text("/solo/daily?month=nonsense")


def test_an_attempt_that_runs_past_midnight_counts_for_its_own_day(site):
    ann = Dealt(site).begin()
    reminder = f"Your game of {site.today()} is unfinished."
    assert reminder not in ann.text("/solo")
    site.today.move()
    assert reminder in ann.text("/solo")
    assert (ann.finish().facts["This server"], ann.standing["remarks"]) == ("No. 1 of 1", "")
    assert reminder not in ann.text("/solo")


def test_only_the_days_of_the_archive_can_be_played(site):
    ann, deals = Dealt(site), site.sql("select count(*) from deals")
    for day in (site.today() + timedelta(1), "1999-01-01", "2031-02-30", "soon"):
        for response in (ann.get(f"/solo/daily/{day}"), ann.post(f"/solo/daily/{day}")):
            assert refusal(response) == "404 not_found: There is no daily deal for that day."
    assert "Nobody has finished" in ann.text(f"/solo/daily/{site.today() - timedelta(30)}")
    assert site.sql("select count(*) from deals") == deals


def test_there_is_one_attempt_with_no_hint_and_deleting_it_gives_no_other(site):
    ann, ben, page = Dealt(site).begin(), played(site, 30), f"/solo/daily/{site.today()}"
    assert ann.submit("/solo/daily") == f"/games/{ann.id}"
    assert ann.get(f"/games/{ann.id}/hint").status_code == 403
    assert ben.get(f"/games/{ben.id}/replay").status_code == 200
    assert "One attempt, with no hints" in ann.update["table"]["terms"]
    for each in (ann, ben):
        assert ("cannot start this deal again" in each.page("/games").text) == (each is ann)
        each.submit(f"/games/{each.id}/delete")
        assert each.submit("/solo/daily") == page
    assert "You gave this attempt up" in ann.text(page)
    assert "Your score 30" in ben.text(page)


def test_a_game_that_a_bot_finished_has_no_score(site):
    ann = Dealt(site).begin()
    table = ann.table
    game = played_out(table.game.copy())
    last_turn = next(turn for turn in reversed(turns_of(game)) if turn.seat == 0)
    site.tables.save(replace(table, game=game.rewound(last_turn.start), pace="instant"), table)
    ann.do("resign")
    assert "no score" in wait_for(lambda: ann.standing)["remarks"]
    assert "This server" not in ann.facts
    assert "no score to beat" in refusal(ann.post(f"/games/{ann.id}/beat"))


def test_no_route_of_a_table_shows_its_deal_to_someone_who_has_not_played_it(site):
    ann, ben = played(site), Dealt(site).begin()
    asked = [
        (method, re.sub(r"\{\w+\}", "0", route.path.replace("{table_id}", ann.id)))
        for router in (routes.router, *pages.ROUTERS, *api.ROUTERS)
        for route in router.routes
        for method in getattr(route, "methods", ())
        if "{table_id}" in route.path
        and route.name not in ("reveal", "delete", "claim", "claim_page")
    ]
    assert len(asked) > 35
    assert {refusal(ben.request(*each))[:17] for each in asked} == {"403 unplayed_deal"}
    watcher = Dealt(site, table_id=ben.id)
    for root in ("/games", "/api/v1/tables"):
        with watcher.socket(root) as feed:
            assert feed.next()["code"] == "unplayed_deal"
    link = ann.make_link()
    for page in ("/", "/solo", "/lobby", link, f"/solo/daily/{site.today()}/par", "/solo/daily"):
        assert ann.id not in watcher.page(page).text
    assert "Turn by turn" not in ben.text(link)
    assert ben.finish().standing["remarks"] == ""
    assert ben.get(f"/games/{ann.id}/record").status_code == 200


def test_the_operators_link_to_a_seat_needs_no_look_at_the_deal(site):
    ann, phone = Dealt(site).begin(), Dealt(site)
    path, secret = Admin(site.engine).reissue(ann.id, "").split("#")
    assert phone.page(f"/{path}").status_code == 200
    assert phone.page(phone.submit(f"/{path}", secret=secret)).status_code == 200


def test_a_damaged_game_keeps_its_score_and_its_players_pages(site):
    ann = played(site, 30)
    site.sql("update tables set moves = 'x', revision = revision + 1 where id = :id", id=ann.id)
    assert ann.get(f"/games/{ann.id}").status_code == 410
    assert "Your score 30" in ann.text("/solo")


def test_looking_first_takes_a_warning_and_makes_the_attempt_unranked(site):
    ann, before, during = played(site, 10), Dealt(site), Dealt(site).begin()
    replay = f"/games/{ann.id}/replay?at=3"
    warning = before.page(replay)
    assert (warning.status_code, "first-update" in warning.text) == (403, False)
    back = re.search('name="back" value="(.*?)"', warning.text)[1]
    assert before.submit(f"/games/{ann.id}/reveal", back=back) == replay
    assert before.page(replay).status_code == 200
    assert during.request("POST", f"/api/v1/tables/{ann.id}/reveal").json()["moves"]
    for each in (before.begin(), during):
        assert "because you looked" in each.finish(50).standing["remarks"]
        assert "This server" not in each.facts
    assert "50 points (unranked)" in before.page("/solo").text
    assert "A player 50 saw the deal first" in Dealt(site).text(before.make_link())
    ann.submit(f"/games/{during.id}/reveal")  # after her own game, which costs nothing
    assert ann.facts["This server"] == "No. 1 of 1"


def test_an_uploaded_record_and_a_game_played_on_from_it_hide_the_deal_too(site):
    ann, ben = played(site), Dealt(site)
    record = ann.get(f"/games/{ann.id}/record").content
    uploaded = ben.request("POST", "/records", files={"file": ("game.json", record)})
    played_on = ann.submit(f"/games/{ann.id}/play-on", at=0, seat=0, level="easy")
    for path in (uploaded.headers["location"], played_on):
        assert "Play this deal first?" in ben.text(path)


def test_of_two_linked_devices_the_first_to_finish_counts(site):
    laptop, phone, tablet = played(site, 10), played(site, 50), Dealt(site).begin()
    link = phone.make_link()
    for each in (phone, tablet):
        link_devices(each, laptop)
    assert laptop.facts["This server"] == "No. 1 of 1"
    assert phone.submit("/solo/daily") == f"/games/{laptop.id}"
    for each in (phone, tablet.finish(60)):
        assert "on another device" in each.standing["remarks"]
    assert "A player 50" in Dealt(site).text(link)


def test_a_look_on_a_linked_device_counts_only_if_it_came_first(site):
    early, late, spies = played(site), Dealt(site).begin(), [Dealt(site), Dealt(site)]
    for each in spies:
        each.submit(f"/games/{early.id}/reveal")
    link_devices(early, spies[0])
    link_devices(late.finish(), spies[1])
    assert early.standing["remarks"] == ""
    assert "because you looked" in late.standing["remarks"]


def test_attempts_move_with_a_recovery_code_are_in_the_download_and_go_with_the_player(site):
    ann, ben, phone = played(site, 40), played(site, 30), Dealt(site)
    ann.submit("/solo/name", name="Zebedee")
    phone.submit("/recover", code=ann.new_code())
    assert "Your score 40" in phone.text("/solo")
    with zipfile.ZipFile(io.BytesIO(phone.get("/me/data").content)) as archive:
        (kept,) = json.loads(archive.read("player.json"))["shared_deals"]
    assert (kept["deal"], kept["points"], kept["your_name"]) == (str(site.today()), 40, "Zebedee")
    phone.post("/me/delete", is_sure=True)
    assert tables_holding(site, "Zebedee") == set()
    assert "attempts" not in tables_holding(site, ann.key)
    assert ben.facts["This server"] == "No. 1 of 1"
