"""What the table's page is told."""

from packs import BOTH, blank_game, play, slot
from programs import Program

from ageofciv.game.refusals import refusals_in
from ageofciv.game.sections import sections_of
from ageofciv.text.language import get_language


def test_a_chain_of_updates_always_adds_up_to_a_whole_one(server):
    ann = Program(server).create_table("me", "open", "open", expansions=BOTH)
    ben, hanako = ann.friend(), ann.friend("花子")
    hanako.headers["Accept-Language"] = "ja"
    players, undone = [ann, ben, hanako], 0

    with ann.socket("/games") as one, hanako.socket("/games") as two:
        pages = [(ann, one, {}, []), (hanako, two, {}, [])]

        def compare():
            for who, feed, sections, steps in pages:
                whole = who.update
                while sections.get("revision") != whole["revision"]:
                    sections |= (message := feed.next())
                    if log := message.get("log"):
                        steps[log["start"] :] = log["steps"]
                assert steps == whole.pop("log", {"steps": []})["steps"]
                whole.pop("stalled_in", None)  # it counts down
                assert sections.keys() - whole.keys() <= {"log", "request", "stalled_in"}
                assert {name: sections[name] for name in whole} == whole

        for each in players[1:]:
            compare()
            each.sit()
        while not (table := ann.table).game.is_over:
            mover = next(each for each in players if table.is_turn_of(each.key))
            moves, version = table.game.legal_moves(), table.position_version
            if version % 5 == 0 and table.can_undo:
                mover.do("undo", version=version)
                undone += 1
            else:
                mover.play(moves[version % len(moves)])
            if version == 20:
                ben.do("chat", text="hello")
                ann.do("seats/1/mute", is_muted=True)
            compare()
    assert undone


def test_a_later_update_holds_only_what_has_changed(server):
    ann, ben = Program(server), Program(server, "Ben")
    ann.id = ben.id = server.seat_people_at(play(blank_game(), "rise c0"), ann.key, ben.key)
    with ben.socket("/games") as feed:
        feed.next()
        ann.play("place work")
        update = feed.next()
    stamp = {"version", "revision", "clock", "disconnected", "stalled_in", "request"}
    assert update.keys() - stamp == {"log", "turn", "player0"}
    assert (update["log"]["start"], len(update["log"]["steps"])) == (1, 1)


def test_the_log_credits_a_stand_ins_moves_to_the_bot(server):
    ann, ben = Program(server), Program(server, "Ben")
    ann.id = ben.id = server.seat_people_at(play(blank_game(), "rise c0"), ann.key, ben.key)
    ann.do("leave")
    ben.play_turn()
    ann.do("return")
    own, *later = ben.update["log"]["steps"]
    assert (own.get("is_stand_in"), own["lines"][0]["text"][:8]) == (None, "Ann rose")
    assert later[0]["is_stand_in"]
    assert later[0]["lines"][0]["text"].startswith("A bot for Ann ")
    assert not [step for step in later if step["seat"] == 1 and "is_stand_in" in step]


def position(game):
    return sections_of(game.pack, game.state)


def test_a_rivals_prices_and_yields_are_those_of_their_own_turn():
    main = [{"discount": "build", "coins": 1}, slot(per="coin")]
    game = play(blank_game(c0={"main": main}, w0={"coins": 10}), "rise c0")
    own = position(game)
    assert (own["empire0"]["prices"]["w0"], own["empire1"]["prices"]["w0"]) == (9, 10)
    assert list(own["player0"]["yields"].values()) == [(3, 0, 0)]
    later = position(play(game, "end, rise c1, place work"))
    assert (later["empire0"], later["player0"]["yields"]) == (
        own["empire0"],
        own["player0"]["yields"],
    )


def test_under_a_special_technology_a_refusal_names_the_tile():
    game = play(blank_game(expansions=BOTH), "rise c0, buy i0")
    refusals = refusals_in(game.pack, game.state, get_language("en"))
    assert "I0" in refusals["card:t13"]
    assert "T12" not in refusals["card:t13"]
