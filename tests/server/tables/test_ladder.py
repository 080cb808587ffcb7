import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from zipfile import ZipFile

import pytest
from ladders import finish, near_the_end
from packs import frozen_game, played_out
from programs import Program, play_out, tables_holding
from servers import Server, wait_for
from table_values import table_for

from ageofciv import load_pack
from ageofciv.server.durations import DAY
from ageofciv.server.tables.model import create, modes
from ageofciv.server.tables.model.stake import IDLE_DAYS, Stake
from ageofciv.solo.ladder import Outcome, Skill, level_for, rated, rival_ratings

START = round(Skill().rating)


def after(*wins, level="easy"):
    """The rating that these results in the first seat give a newcomer."""
    skill = Skill()
    for is_win in wins:
        outcome = Outcome(rival_ratings([None, level], {}), (1, 2) if is_win else (2, 1))
        skill = rated(skill, outcome)
    return round(skill.rating)


def rated_games(program):
    return program.me["solo_rating"], program.me["solo_games"]


def begun(program, **terms):
    """The program has made one move in a rated game."""
    program.create_table("me", "easy", **terms).play()
    return program


def press_play(program, **form):
    program.id = program.submit("/play", **form).rsplit("/", 1)[1]
    return program.id


def test_a_finished_game_is_rated_once_and_shown_everywhere(any_server):
    ann = Program(any_server)
    assert rated_games(ann) == (None, 0)
    assert finish(ann, wins=True) == after(True) > START
    ann.do("chat", text="again")
    any_server.tables.save(ann.table)
    assert rated_games(ann) == (after(True), 1)
    assert (ann.me["rating"], ann.state["stake"]) == (None, "settled")
    change = {"before": START, "after": after(True), "new_level": level_for(after(True))}
    assert ann.get(f"/games/{ann.id}/rating").json()["solo"] == change
    assert ann.friend().get(f"/games/{ann.id}/rating").json()["solo"] is None
    assert f"{after(True)} (+{after(True) - START})" in ann.get("/me").text
    assert finish(ann, wins=False) == after(True, False) < after(True)


def test_only_one_persons_ordinary_game_on_the_built_in_cards_has_a_stake():
    assert table_for("ann", "easy", "easy").stake == Stake.OPEN
    others = [
        table_for("ann", "ben", "easy"),
        table_for("ann", "ann", "easy"),
        table_for("ann", "easy", game=frozen_game(2)),
        table_for("ann", "easy", club="chess"),
        create.played_on(
            replace(table_for("ann", "easy"), game=played_out(frozen_game(2))), 0, "ann", 0, "easy"
        ),
    ]
    assert {table.stake for table in others} == {Stake.NONE}
    assert {kind for kind, mode in modes.MODES.items() if mode().is_solo_rated} == {"", "ladder"}


def test_a_waiting_room_that_bots_fill_is_rated_unless_another_person_hosts_it(server):
    ann = Program(server).create_table("me", "open")
    assert ann.do("start", bot="easy")["stake"] == "open"
    guest = Program(server).create_table("open", "easy").friend().sit()
    assert (guest.state["status"], guest.state["stake"]) == ("playing", None)


def test_play_deals_either_seat_against_the_level_that_suits(server):
    seats = {create.ladder_table("ann", "easy", load_pack(), "slow").seats for _ in range(30)}
    assert {tuple(seat.bot for seat in each) for each in seats} == {(None, "easy"), ("easy", None)}
    ann = Program(server)
    first = press_play(ann)
    assert {seat["bot"] for seat in ann.state["seats"]} == {None, "novice"}
    assert "Against Novice · Round 1" in ann.get("/games").text
    assert press_play(ann) == first  # since it is untouched
    ann.request("POST", f"/games/{first}/pace", json={"pace": "fast"})
    level = level_for(finish(ann, wins=True, level="hard"))
    assert f"Play against {level.title()}" in ann.get("/").text
    assert press_play(ann) != first
    assert ({seat.bot for seat in ann.table.seats}, ann.table.pace) == ({None, level}, "fast")


@pytest.mark.parametrize("wins", [True, False])
def test_a_hint_is_announced_and_makes_the_game_unrated_even_in_its_last_turn(server, wins):
    ann = Program(server)
    ann.id = near_the_end(ann, wins=wins)
    assert "makes this game unrated" in ann.update["you"]["hint_warning"]
    assert ann.friend().get(f"/games/{ann.id}/hint").status_code == 403
    assert ann.state["stake"] == "staked"
    assert ann.get(f"/games/{ann.id}/hint").json()["plans"]
    assert ann.update["you"]["hint_warning"] == ""
    assert ann.play("end")["status"] == "over"
    assert rated_games(ann) == (None, 0)
    assert "because you took a hint" in ann.update["table"]["stake"]["text"]
    assert re.search('id="highest-beaten".*?>–<', ann.get("/me").text)


@pytest.mark.parametrize("way", ["resign", "delete", "play"])
def test_walking_away_counts_as_one_loss(any_server, way):
    ann = begun(Program(any_server))
    old = ann.id
    if way == "resign":
        ann.do("resign")
    elif way == "delete":
        assert "It counts as a loss" in ann.get("/games").text
        assert ann.friend().request("DELETE", f"/api/v1/tables/{old}").status_code == 404
        assert rated_games(ann) == (None, 0)
        ann.submit(f"/games/{old}/delete")
    else:
        assert ann.submit("/play") == ann.submit("/play", resigns="another") == "/play"
        assert old in ann.get("/play").text
        assert rated_games(ann) == (None, 0)
        assert press_play(ann, resigns=old) == press_play(ann, resigns=old) != old
    assert rated_games(ann) == (after(False), 1)
    if way != "delete":
        wait_for(lambda: any_server.load(old).is_over)
        ann.submit(f"/games/{old}/delete")
        assert rated_games(ann) == (after(False), 1)


def test_a_game_with_no_move_of_the_players_costs_nothing(server):
    ann = Program(server).create_table("easy", "me")
    wait_for(lambda: ann.state["is_your_turn"])
    ann.submit(f"/games/{ann.id}/delete")
    ann.create_table("me", "easy").do("resign")
    wait_for(lambda: ann.table.is_over)
    assert rated_games(ann) == (None, 0)


def test_no_stand_in_plays_a_rated_game_and_its_deck_stays_hidden(server):
    ann = begun(Program(server))
    assert ann.do("leave")["status"] == "paused"
    assert ann.do("return")["stake"] == "staked"
    for path in ("record", "replay", "review", "replay/1"):
        assert ann.get(f"/games/{ann.id}/{path}").status_code == 403
    assert ann.post(f"/games/{ann.id}/play-on", at=0, seat=0, level="easy").status_code == 403


def test_a_game_beside_an_unfinished_rated_one_is_unrated(any_server):
    ann = Program(any_server)
    early = [ann.create_table("me", "easy").id for _ in range(3)]
    tabs = [Program(any_server, table_id=each).use_token(ann.token) for each in early]
    with ThreadPoolExecutor(3) as pool:
        stakes = list(pool.map(lambda tab: tab.play()["stake"], tabs))
    assert sorted(stakes) == ["second", "second", "staked"]
    assert [tab.table.stake for tab in tabs] == stakes
    assert "will be unrated" in ann.get("/new").text
    assert ann.create_table("me", "easy").state["stake"] == "second"
    assert "another rated game" in ann.update["table"]["stake"]["notice"]
    tabs[stakes.index("staked")].do("resign")
    assert ann.create_table("me", "easy").state["stake"] == "open"


def test_a_game_waits_for_days_and_then_counts_as_a_loss(tmp_path, database):
    with Server(
        tmp_path, database=database, patches={"ageofciv.server.services.HOUR": 0.1}
    ) as server:
        back, gone, damaged = (begun(Program(server)) for _ in range(3))
        unmoved = Program(server).create_table("me", "easy")
        age = "update tables set updated_at = updated_at - :by where id = :id"
        server.sql("update tables set moves = 'x', revision = 9 where id = :id", id=damaged.id)
        server.sql(age, id=back.id, by=(IDLE_DAYS - 1) * DAY)
        for each in (unmoved, damaged, gone):
            server.sql(age, id=each.id, by=(IDLE_DAYS + 1) * DAY)
        wait_for(lambda: rated_games(gone) == (after(False), 1))
        assert [rated_games(each) for each in (back, unmoved, damaged)] == [(None, 0)] * 3
        assert f"left for {IDLE_DAYS} days" in gone.update["table"]["stake"]["notice"]
        assert "so it counted as a loss" in gone.get("/").text
        assert damaged.submit("/play") != "/play"
        play_out(back)
        play_out(gone)
        assert (back.me["solo_games"], rated_games(gone)) == (1, (after(False), 1))


def test_linking_browsers_rates_all_their_games_in_order(any_server):
    laptop, phone = Program(any_server), Program(any_server)
    results = [(laptop, True), (laptop, True), (phone, False), (laptop, True), (phone, False)]
    for player, wins in results:
        finish(player, wins=wins)
    begun(phone)
    phone.submit("/recover", code=laptop.new_code())
    wins = [wins for _, wins in results]
    assert rated_games(phone) == rated_games(laptop) == (after(*wins), 5)
    assert "solo_results" not in tables_holding(any_server, phone.key)
    assert laptop.submit("/play") == "/play"
    phone.do("resign")
    assert rated_games(laptop) == (after(*wins, False), 6)


def test_the_ladder_is_in_the_download_and_goes_with_the_player(any_server):
    ann = Program(any_server)
    rating = finish(ann, wins=True)
    own = json.loads(ZipFile(io.BytesIO(ann.get("/me/data").content)).read("player.json"))
    (game,) = own["solo_results"]
    assert (own["solo_rating"], game["after"]) == (rating, rating)
    assert (game["table_id"], game["bots"], game["rank"]) == (ann.id, ["easy"], 1)
    begun(ann).post("/me/delete", is_sure="on").raise_for_status()
    assert tables_holding(any_server, ann.key) <= {"devices"}


def won_with(page):
    return set(re.findall(r'id="civ-(.*?)" class="is-won"', page))


def stored_win(server, program, seed, level="easy", **terms):
    """Store a finished game in which the program has the winner's seat. Return their civilizations."""
    view = (game := played_out(frozen_game(2, seed), seed)).view()
    players = [program.key if n == view["winners"][0] else "easy" for n in range(2)]
    table = server.load(server.seat_people_at(game, *players, **terms))
    seats = tuple(replace(seat, bot=seat.bot and level) for seat in table.seats)
    program.id = server.tables.save(replace(table, seats=seats, host=program.key)).id
    return set(view["players"][view["winners"][0]]["civs"])


def test_old_games_fill_the_grid_a_few_at_a_time_and_are_replayed_once(tmp_path, database):
    patches = {"ageofciv.server.tables.live.careers.REPLAYED_AT_ONCE": 2}
    with Server(tmp_path, database=database, patches=patches) as server:
        ann = Program(server)
        page = ann.get("/me").text
        assert (page.count('<li id="civ-'), won_with(page)) == (48, set())
        civs = set().union(*(stored_win(server, ann, n, "tough") for n in range(3)))
        server.sql("update seats set career = null")
        assert "still being counted" in ann.get("/me").text
        page = ann.get("/me").text
        assert ("still being counted" in page, won_with(page)) == (False, civs)
        assert re.search('id="highest-beaten".*?>Tough<', page)
        server.sql("update tables set moves = 'x', revision = revision + 1")
        assert won_with(ann.get("/me").text) == civs


def test_a_rated_win_outlasts_its_deleted_game_and_a_loss_fills_nothing(server):
    ann = Program(server)
    civs = stored_win(server, ann, 5, "skilled")
    server.tables.save(replace(ann.table, stake=Stake.STAKED))
    ann.submit(f"/games/{ann.id}/delete")
    finish(ann, wins=False, level="master")
    page = ann.get("/me").text
    assert won_with(page) == civs
    assert re.search('id="highest-beaten".*?>Skilled<', page)
