import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from club_life import club_with, stored
from programs import Program, refusal, standings_on, tables_holding
from servers import run

from ageofciv.server.durations import DAY


def test_a_round_starts_once_and_its_results_make_the_standings(any_server):
    path, people = club_with(any_server, "Ann", "Ben", "Cy", "Di", "Ed", "Flo", players="2")
    ann, ben, *_, flo = people
    flo.submit(f"{path}/members/5/status", status="sitting_out")
    assert refusal(ben.post(f"{path}/rounds", number=1)).startswith("403")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: ann.submit(f"{path}/rounds", number=1), range(4)))
    games = stored(any_server, path).games
    assert sorted(each for game in games for each in game.members) == [0, 1, 2, 3, 4]
    assert [each.get("/api/v1/me/tables").text.count('"url"') for each in people] == [1] * 5 + [0]

    pair = next(game for game in games if len(game.members) == 2)
    loser, winner = (people[n] for n in pair.members)
    loser.id = pair.table_id
    assert (loser.state["is_your_turn"], loser.state["turn_seconds"]) == (True, DAY)
    assert f"Round 1: {loser.name}’s turn" in flo.get(path).text
    assert loser.update["table"]["club"] == path.split("/")[-1]
    assert loser.friend().update["table"]["club"] is None
    loser.do("resign")
    page = flo.get(path).text
    assert re.search(
        rf'"rank">1</td>\s*<th scope="row"><bdi>{winner.name}</bdi></th>\s*<td><b>6<', page
    )
    assert "<b>Tuesdays" not in page

    Program(any_server).submit(f"{path}/join", name="Gus")
    ben.submit(f"{path}/members/1/status", status="left")
    ann.submit(f"{path}/rounds", number=2)
    second = [game for game in stored(any_server, path).games if game.round == 2]
    assert sorted(each for game in second for each in game.members) == [0, 2, 3, 4, 6]
    assert "Still in play" in flo.get(path).text
    assert "Standings" not in ben.get(path).text


def test_the_organisers_link_gives_a_lost_place_and_its_seats_back(server):
    path, (ann, ben) = club_with(server, "Ann", "Ben")
    ann.submit(f"{path}/rounds", number=1)
    reissue = partial(ann.post, f"{path}/members/1/reissue", nonce="n", holder=ben.key[:8])
    link, reloaded = (re.search(r"claim#([\w-]+)", reissue().text)[1] for _ in range(2))
    assert link == reloaded
    assert "leave the club" in refusal(ann.post(f"{path}/claim", secret=link))
    phone = Program(server, table_id=stored(server, path).games[0].table_id)
    phone.submit(f"{path}/claim", secret=link)
    assert [seat["name"] for seat in phone.state["seats"] if seat["is_yours"]] == ["Ben"]
    assert stored(server, path).members[1].player == phone.key
    assert "has been used" in refusal(reissue())
    ann.submit(f"{path}/members/1/organiser")
    assert phone.table.host == phone.key
    assert "on the club’s page" in refusal(phone.attempt("seats/0/reissue"))
    assert "&lt;b&gt;Tuesdays&lt;/b&gt;</bdi> · Club round 1" in phone.get("/games").text
    printed = run("tables", "reissue-organiser", server.url + path, "--database", server.database)
    laptop = Program(server)
    laptop.submit(f"{path}/claim", secret=printed.stdout.strip().split("#")[1])
    assert stored(server, path).organiser == laptop.key
    printed = run("tables", "reissue", phone.id, "Ann", "--database", server.database)
    link, secret = printed.stdout.split()[-1].split("#")
    (tablet := Program(server)).submit(f"/{link}", secret=secret)
    assert stored(server, path).members[0].player == tablet.key in phone.table.players
    assert "used or replaced" in refusal(ben.post(f"{path}/claim", secret=link))


def test_after_a_new_link_the_finished_games_are_the_members_and_a_deletion_reaches_them(
    any_server,
):
    path, (ann, lost) = club_with(any_server, "Ann", "Zacharias")
    ann.submit(f"{path}/rounds", number=1)
    ann.id = lost.id = stored(any_server, path).games[0].table_id
    lost.do("chat", text="Zacharias here")
    ann.do("resign")
    lost.do("resign")
    made = ann.post(f"{path}/members/1/reissue", nonce="n", holder=lost.key[:8])
    (phone := Program(any_server)).submit(f"{path}/claim", secret=made.text.split("claim#")[1][:43])
    assert (ann.id in phone.get("/me").text, ann.id in lost.get("/me").text) == (True, False)
    phone.post("/me/delete", is_sure="true")
    assert tables_holding(any_server, "Zacharias") == set()
    assert standings_on(ann.get(path).text) == {"Former member": (6, 1, 1), "Ann": (0, 1, 0)}


def test_members_are_led_only_to_the_latest_live_round(server):
    path, (ann, ben) = club_with(server, "Ann", "Ben", clock="300")
    ann.submit(f"{path}/rounds", number=1)
    ben.id = ann.submit(f"{path}/rounds", number=2).split("/")[-1]
    assert ben.get(f"/games/{ben.id}/next").json()["club_game"] == ben.id
    assert re.search(r"\d minutes left", ben.get(path).text)
    ben.do("resign")
    assert ben.get(f"/games/{ben.id}/next").json()["club_game"] is None


def test_a_closed_club_takes_nobody_and_goes_with_its_last_member(server):
    path, (ann,) = club_with(server, "Ann")
    assert "needs two members" in refusal(ann.post(f"{path}/rounds", number=1))
    ann.submit(f"{path}/settings", clock="300", expansion="innovation")
    assert stored(server, path).terms[::2] == (300, ["innovation"])
    assert "not taking new members" in Program(server).post(f"{path}/join", name="Ben").text
    ann.submit(f"{path}/members/0/status", status="left")
    assert refusal(ann.get(path)).startswith("404")


def test_a_links_preview_tells_nothing_of_the_club_or_the_table(server):
    path, (ann, _) = club_with(server, "Annabel", "Benedict")
    ann.create_table("me", "open")
    for link, title in ((path, "Join a club"), (f"/games/{ann.id}", "Join a game")):
        head = Program(server).get(link).text.split("<body")[0]
        assert f'property="og:title" content="{title}' in head
        assert not re.search("Annabel|Benedict|Tuesdays", head)
        picture = re.search(f'og:image" content="{server.url}(.*?)"', head)[1]
        assert ann.get(picture).headers["content-type"] == "image/png"
