"""The tutorial, the scenarios and the daily deal, on a real server."""

import re
from dataclasses import replace
from datetime import date

import pytest
from packs import blank_game, play, when
from servers import Client, wait_for

from ageofciv.bots import searcher, table_move
from ageofciv.engine import constants as c
from ageofciv.game.history import history
from ageofciv.server.tables.model import create
from ageofciv.solo.daily import deal_of
from ageofciv.solo.scenarios import Need, count_of, scenarios
from ageofciv.solo.tutorial import tutorial
from ageofciv.text.language import LANGUAGES, get_language


def begin(client, path):
    client.http.get("/")
    client.path = client.http.post(path).headers["location"]
    client.id = client.path.rsplit("/", 1)[1]
    client.http.post(f"{client.path}/pace", json={"pace": "instant"})
    return client


def own_turn(client):
    return wait_for(lambda: (table := client.table).waiting_for != "bot" and table)


def rivals_move(table):
    seed = table.bot_seed + table.game.move_count
    return table.scripted_move or table_move(table.mover.bot, seed, table.game)


def solved(name):
    table, moves = create.scenario_table("me", name), iter(scenarios()[name].solution)
    while not table.game.is_over:
        table = table.after(rivals_move(table) if table.mover.bot else next(moves))
    assert list(moves) == []
    return table


@pytest.mark.parametrize("name", scenarios())
def test_each_stored_solution_earns_gold_against_the_real_bots(name):
    scenario, table = scenarios()[name], solved(name)
    assert table.medal == 3
    assert scenario.medals == sorted(set(scenario.medals))
    assert scenario.medal(table.game.rewound(-1)) == 0
    assert all(text.en and text.ja for text in (scenario.title, scenario.story))


@pytest.mark.parametrize("name", scenarios())
def test_no_gold_medal_depends_on_the_network(name, monkeypatch):
    monkeypatch.delattr(searcher.Searcher, "_choose")
    assert solved(name).medal == 3


def test_a_rival_keeps_to_its_plan_until_the_player_upsets_it():
    name, scenario = next(
        (name, each) for name, each in scenarios().items() if each.replies and not each.opening
    )
    planned = scenario.replies[0]

    def after_opening(move):
        return create.scenario_table("me", name).after(move).after("rest")

    other = next(
        move
        for move in scenario.game().legal_moves()
        if move not in (planned, scenario.solution[0])
    )
    assert after_opening(other).scripted_move == planned
    table = after_opening(planned)
    assert table.scripted_move is None
    assert table.after(rivals_move(table)).scripted_move is None


def test_a_medal_needs_the_conditions_and_no_stand_in():
    assert len(scenarios()) == 6
    name, scenario = next(iter(scenarios().items()))
    table = solved(name)
    assert (
        replace(table, seats=(replace(table.seats[0], stand_in_turns=1), *table.seats[1:])).medal
        == 0
    )
    for need in (Need(count="point", at_least=999), Need(count="civ", at_most=0)):
        assert scenario.model_copy(update={"needs": [need]}).medal(table.game) == 0
    harder = [*scenario.medals[:2], 99]
    assert scenario.model_copy(update={"medals": harder}).medal(table.game) == 2


def test_the_best_medal_outlives_a_new_start_its_game_and_a_link(any_server):
    name, scenario = next(iter(scenarios().items()))
    client = begin(Client(any_server), f"/solo/scenarios/{name}")
    assert client.http.get(f"{client.path}/hint").status_code == 403
    for move in scenario.solution:
        own_turn(client)
        client.play(move)
    assert own_turn(client).medal == 3
    won = client.path
    assert begin(client, f"/solo/scenarios/{name}").path != won
    assert client.http.post(f"{won}/delete").status_code == 303
    phone = Client(any_server)
    link = re.search(r"link#([\w-]+)", phone.http.post("/me/link").text)[1]
    client.http.post("/link", data={"secret": link})
    assert re.findall(r'class="best">(.*?)<', phone.http.get("/solo").text) == ["Gold medal"]
    assert client.http.post("/solo/scenarios/absent").status_code == 404


@pytest.mark.parametrize("path", ["/solo/tutorial", f"/solo/scenarios/{next(iter(scenarios()))}"])
def test_a_running_attempt_is_replaced_only_when_the_player_says_so(server, path):
    client = begin(Client(server), path)
    table = own_turn(client)
    client.play(table.lesson.move if table.lesson else table.game.legal_moves()[0])
    for form in ({}, {"replaces": "another"}):
        asked = client.http.post(path, data=form, follow_redirects=True)
        assert f'name="replaces" value="{client.id}"' in asked.text
    fresh = client.http.post(path, data={"replaces": client.id}).headers["location"]
    assert [client.http.get(each).status_code for each in (client.path, fresh)] == [404, 200]


def test_the_tutorial_teaches_by_doing_and_refuses_every_other_move(server):
    client = begin(Client(server), "/solo/tutorial")
    while lesson := (table := own_turn(client)).lesson:
        assert all(lesson.text_in(tutorial().pack, get_language(code)) for code in LANGUAGES)
        choices = client.http.get(f"{client.path}/update").json()["choices"]
        assert [choice["move"] for choice in choices] == [lesson.move]
        wrong = [move for move in table.game.legal_moves() if move != lesson.move]
        for move in wrong[:1] + wrong[-1:]:
            assert "Follow the tutorial" in client.send("moves", move=move).json()["error"]
        client.play(lesson.move)
        after = client.table  # the bot may be in the middle of its turn by now
        if after.can_undo and after.game.view()["seat"] == 0:
            client.undo()
            client.play(lesson.move)
    own = {h.kind for step in history(table.game) for h in step.log_events if h.seat == 0}
    assert own >= {c.ROSE, c.ANNEXED, c.PASSED, c.LOST_RED, c.RESEARCHED, c.BUILT, c.RESTED}
    assert own >= {c.WON_WAR, c.LOST_WORKER, c.DECLINED}
    client.finish()
    assert client.table.result.places[0] == 1


def test_a_tutorial_from_another_script_goes_on_unguided():
    table = create.tutorial_table("me")
    table.game.play(next(m for m in table.game.legal_moves() if m != tutorial().lesson[0].move))
    assert table.lesson is None
    assert table.after("rest").waiting_for == "bot"


def test_the_daily_deal_follows_from_the_day_and_the_secret():
    def deal(day, secret):
        return deal_of(date(2030, 1, day), secret)[0].setup.arguments()["deal"]["civs"]

    assert deal(1, "a") == deal(1, "a")
    assert len({tuple(each) for each in (deal(1, "a"), deal(2, "a"), deal(1, "b"))}) == 3


def test_all_servers_of_a_database_give_one_deal_and_one_attempt(two_servers, server):
    ann, ben, elsewhere = (begin(Client(each), "/solo/daily") for each in (*two_servers, server))
    assert ann.id != ben.id
    assert ann.table.game.record() == ben.table.game.record() != elsewhere.table.game.record()
    assert ann.table.bot_seed == ben.table.bot_seed
    assert ann.http.post("/solo/daily").headers["location"] == ann.path


def test_a_goal_counts_what_final_scoring_would_add():
    game = play(blank_game(c0={"main": [when("game_end", points=9)]}), "rise c0, end")
    assert game.points == [0, 0]
    assert [count_of(game, count) for count in ("point", "lead")] == [9, 9]
    behind = play(blank_game(c1={"main": [when("game_end", points=9)]}), "rise c0, rest, rise c1")
    assert count_of(behind, "place") == 2


def test_the_stories_tell_of_the_deals_as_they_are():
    def coming(name, peril):
        game = scenarios()[name].game()
        cards = map(game.pack.find, game.view()["actions"][c.TILE_WIDTH :])
        return sum(getattr(card, peril) for card in cards)

    assert (coming("warlord", "war"), len(scenarios()["warlord"].rivals)) == (3, 2)
    assert coming("dynasty", "war") > 0 < coming("dynasty", "plague")
    comeback = scenarios()["comeback"].game()
    assert (comeback.round, comeback.seat) == (4, 0)
    assert count_of(comeback, "lead") < 0
