"""Merges and deletions on two servers at once lose nothing, and end in no deadlock."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from packs import blank_game
from programs import Program, each_play_a_turn, tables_holding, two_friends
from servers import Server

from ageofciv import Game
from ageofciv.server.errors import PlayerMoved
from ageofciv.server.players.db.profiles import PlayerRepository
from ageofciv.server.tables.model import waiting_room

TRIALS = range(6)


def at_once(*jobs):
    """Returns the statuses. A deadlock would be a 503."""
    barrier = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (barrier.wait(), job())[1].status_code, jobs))


def on(server, program):
    return Program(server, program.name, program.id).use_token(program.token)


def games_of(program):
    return {each["id"] for each in program.get("/api/v1/me/tables").json()}


def with_a_game(server, name="Ann"):
    return Program(server, name).create_table("me", "open")


def link_of(program):
    return program.post("/me/link").text.split("link#")[1][:43]


def test_a_chain_of_recoveries_ends_as_one_player_with_every_game(two_servers):
    for _ in TRIALS:
        x, y, z = map(with_a_game, (*two_servers, two_servers[0]))
        jobs = [partial(a.post, "/recover", code=b.new_code()) for a, b in ((x, y), (y, z))]
        assert at_once(*jobs) == [303, 303]
        assert games_of(x) == games_of(y) == games_of(z) == {x.id, y.id, z.id}


def test_two_who_follow_each_others_links_become_one(two_servers):
    for _ in TRIALS:
        x, y = map(with_a_game, two_servers)
        jobs = [partial(a.post, "/link", secret=link_of(b)) for a, b in ((x, y), (y, x))]
        assert sorted(at_once(*jobs)) == [303, 403]
        assert games_of(x) == games_of(y) == {x.id, y.id}


def test_two_devices_that_share_games_recover_at_once(two_servers):
    for _ in TRIALS:
        x, y = two_friends(two_servers[0], on=two_servers[1])
        code = (home := with_a_game(two_servers[0])).new_code()
        assert at_once(*(partial(each.post, "/recover", code=code) for each in (x, y))) == [
            303,
            303,
        ]
        assert games_of(x) == games_of(y) == {x.id, home.id}


def test_four_rivals_delete_themselves_at_once(two_servers):
    for trial in TRIALS:
        host = Program(two_servers[0], f"Rival{trial}-0")
        others = [Program(two_servers[n % 2], f"Rival{trial}-{n}") for n in (1, 2, 3)]
        for _ in range(2):
            host.create_table("me", "open", "open", "open")
            for each in others:
                each.id = host.id
                each.sit()
        jobs = (partial(each.post, "/me/delete", is_sure="true") for each in (host, *others))
        assert at_once(*jobs) == [200] * 4
        assert tables_holding(two_servers[0], f"Rival{trial}") == set()
        assert tables_holding(two_servers[0], host.id) == set()


def test_the_next_request_after_a_link_or_a_deletion_knows_of_it_on_any_server(two_servers):
    home, phone = with_a_game(two_servers[0]), Program(two_servers[0], "Quentin")
    elsewhere = on(two_servers[1], phone)
    assert games_of(elsewhere) == set()
    phone.submit("/link", secret=link_of(home))
    assert {home.id, elsewhere.create_table("me", "open").id} == games_of(home)
    phone.post("/me/delete", is_sure="true")
    assert elsewhere.try_to_set("me", "open").status_code == 401
    assert tables_holding(two_servers[0], "Quentin") == set()


@pytest.mark.parametrize("is_deleted", [False, True])
def test_what_is_stored_during_a_merge_or_a_deletion_follows_it(two_servers, is_deleted):
    for trial in TRIALS:
        name, home, host = f"Racer{is_deleted}{trial}", *map(with_a_game, two_servers)
        club = host.submit("/clubs/new", club_name="Club", name="Ann")
        racer = with_a_game(two_servers[0], name)
        twin = on(two_servers[1], racer)
        twin.id, form = host.id, {"is_sure": "true"} if is_deleted else {"code": home.new_code()}
        statuses = at_once(
            partial(racer.post, "/me/delete" if is_deleted else "/recover", **form),
            partial(twin.try_to_set, "me", "open"),
            partial(twin.attempt, "sit", name=name),
            partial(twin.post, "/packs/copy", key="built-in"),
            partial(twin.post, f"{club}/join", name="Club " + name[5:]),
        )
        assert statuses[0] == (200 if is_deleted else 303)
        assert max(statuses) < 500
        assert tables_holding(two_servers[0], racer.key) == {"devices"}
        assert bool(tables_holding(two_servers[0], name)) != is_deleted


def test_a_write_for_a_player_who_has_just_gone_is_refused(any_server):
    gone, merged = with_a_game(any_server), with_a_game(any_server)
    gone.post("/me/delete", is_sure="true")
    merged.submit("/recover", code=Program(any_server).new_code())
    for player in (gone, merged):
        with pytest.raises(PlayerMoved):
            any_server.seat_people_at(Game(2), player.key)
        room = with_a_game(any_server).table
        with pytest.raises(PlayerMoved):
            any_server.tables.save(waiting_room.sit(room, player.key, "Ghost", None), room)
        PlayerRepository(any_server.engine).remember_name(player.key, "Ghost")
    assert tables_holding(any_server, "Ghost") == set()


def test_a_deletion_of_many_games_leaves_the_rivals_history_as_it_was(tmp_path, database):
    patches = {"ageofciv.server.identity.db.identities.ERASED_AT_ONCE": 2}
    with Server(tmp_path, database=database, patches=patches) as server:
        ann, rivals, ids = Program(server), [Program(server, name) for name in ("Zed", "Cy")], []
        for n in range(9):
            rivals[n % 2].id = ann.create_table("me", "open").id
            rivals[n % 2].sit().do("resign")
            ann.do("resign")
            ids.insert(0, ann.id)
        dates = [server.load(each).updated_at for each in ids]
        rivals[0].post("/me/delete", is_sure="true")
        assert [server.load(each).updated_at for each in ids] == dates
        assert tables_holding(server, "Zed") == set()
        ann.id = ids[-1]
        ann.do("chat", text="Anyone there?")
        assert [each["id"] for each in ann.get("/api/v1/me/tables").json()] == ids


def test_a_message_is_posted_once_however_late_it_comes_again(any_server):
    ann, ben = Program(any_server), Program(any_server, "Ben")
    ann.id = ben.id = any_server.seat_people_at(blank_game(), ann.key, ben.key)
    ann.do("chat", text="Hello", request="1")
    move = {"move": ann.state["legal_moves"][0], "version": 0, "request": "2"}
    ann.do("moves", **move)
    each_play_a_turn(ann, ben)
    ben.play("pass")
    for n in range(12):
        placed = ben.play(next(m for m in ben.state["legal_moves"] if m.startswith("place")))
        ben.do("undo", version=placed["version"], request=f"undo-{n}")
    assert ann.do("moves", **move)["version"] == ben.state["version"]
    ben.do("chat", text="Hello", request="1")
    ann.submit("/recover", code=Program(any_server).new_code())
    ann.do("chat", text="Hello", request="1")
    (phone := ann.friend()).submit("/link", secret=link_of(ann))
    said = phone.do("chat", text="Hello", request="1")["chat"]
    assert [line["name"] for line in said] == ["Ann", "Ben"]
