from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from openskill.models import PlackettLuce
from packs import blank_game, idle_until, when
from programs import Program, each_play_a_turn, play_out, refusal, two_friends

from ageofciv.server.players.db.profiles import PlayerRepository


def last_turn(server, **cards):
    """Ann and Ben at a game that one `end` finishes. Ann has the civilization c0."""
    ann, ben, game = Program(server), Program(server, "Ben"), idle_until(blank_game(**cards), 6, 0)
    game.play("pass")
    ann.id = ben.id = server.seat_people_at(game, ann.key, ben.key)
    return ann, ben


def test_a_finished_game_is_rated_by_openskill_and_enters_the_history(any_server):
    ann, ben = last_turn(any_server, c0={"main": [when("game_end", points=5)]})
    assert ann.me["rating"] is None
    ann.play("end")
    ann.do("chat", text="thanks")  # a later change must not rate it again
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    for player, skill, wins in ((ann, winner, 1), (ben, loser, 0)):
        rating = round(1500 + 40 * (skill.mu - 25))
        assert [player.me[key] for key in ("rating", "games", "wins")] == [rating, 1, wins]
        assert f"{rating} (" in player.get("/me").text
        assert ann.id in player.get("/me").text


def test_a_shared_win_is_a_draw(server):
    ann, ben = last_turn(server, c0={"main": [when("game_end", coins=1)]})
    assert ann.play("end")["places"] == [1, 1]
    assert (ann.me["rating"], ben.me["rating"]) == (1500, 1500)


def test_resigning_decides_the_rating_at_once(any_server):
    ann, ben = each_play_a_turn(*two_friends(any_server, "easy"))
    ann.do("resign")
    assert ann.me["rating"] < 1500 < ben.me["rating"]


def test_a_win_that_a_bot_played_is_rated_as_a_loss(server):
    ann, ben = last_turn(server, c0={"main": [when("game_end", points=5)]})
    server.tables.save(ann.table.with_seat(replace(ann.table.seats[0], stand_in_turns=3)))
    assert "you will be placed below" in ann.get(f"/games/{ann.id}").text
    state = ann.play("end")
    assert (state["places"], state["view"]["winners"]) == ([2, 1], [1])
    assert ann.me["rating"] < ben.me["rating"]
    for path in (f"/games/{ann.id}", "/me"):
        assert "Ben won" in ann.get(path).text
    assert "A bot played 3 turns for Ann" in ben.get(f"/games/{ann.id}").text


def test_a_game_against_bots_leaves_the_rating_among_people_alone(server):
    ann = Program(server).create_table("me", "random")
    play_out(ann)
    assert (ann.me["games"], ann.me["rating"]) == (0, None)
    assert ann.me["solo_games"] == 1


def test_two_who_click_rematch_at_once_meet_at_one_new_table(any_server):
    ann, ben = last_turn(any_server)
    assert "until the game is over" in refusal(ann.attempt("rematch"))
    ann.play("end")
    assert "403" in refusal(ann.friend("Eve").attempt("rematch"))
    with ThreadPoolExecutor(2) as pool:
        (ann.id,) = set(pool.map(lambda each: each.do("rematch")["id"], (ann, ben)))
    assert ann.id != ben.id
    assert (ann.state["status"], ann.state["moves"]) == ("playing", [])
    assert [seat["name"] for seat in ann.state["seats"]] == ["Ben", "Ann"]


def test_a_rematch_shows_the_new_ratings(server):
    ann, ben = last_turn(server, c0={"main": [when("game_end", points=5)]})
    ann.play("end")
    assert ann.do("rematch")["seats"][0]["rating"] == ann.me["rating"]
    assert [seat["rating"] for seat in ben.do("rematch")["seats"]] == [
        each.me["rating"] for each in (ben, ann)
    ]


def link(old, new):
    secret = old.request("POST", "/me/link").text.split("link#")[1][:43]
    assert new.request("POST", "/link", data={"secret": secret}).status_code == 303


def test_linking_two_browsers_that_played_each_other_counts_each_game_once(any_server):
    ann, ben = last_turn(any_server)
    ann.play("end")
    link(ann, ben)
    assert ann.me["games"] == 1
    assert ann.id in ann.get("/me").text


def test_ratings_are_read_together_and_a_player_with_only_a_name_has_none(any_server):
    ann, ben = each_play_a_turn(*two_friends(any_server))
    ann.do("resign")
    newcomer = Program(any_server, "Cat").create_table("me", "open")
    assert newcomer.me["name"] == "Cat"
    found = PlayerRepository(any_server.engine).ratings_of([ann.key, ben.key, newcomer.key])
    assert found == {ann.key: ann.me["rating"], ben.key: ben.me["rating"], newcomer.key: None}
