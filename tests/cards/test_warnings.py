import pytest
from packs import ROOT, blank_data, blank_game, play, slot, when

from ageofciv import load_pack
from ageofciv.cards.loading import PACKS, pack_from_data
from ageofciv.cards.warnings import find_warnings


def warnings_for(table, **cards):
    spec = pack_from_data(blank_data(**cards), "test").spec
    return [each.cause() for each in find_warnings(spec) if each.path[:2] == (table, 0)]


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (slot(gain={}), "gives nothing"),
        ({"shields": 0}, "gives nothing"),
        (when("war_lost", coins=1), "no action card has war"),
        ({"immune": "plague"}, "no action card has plague"),
        (slot(per="worker", every=5), "needs 5 of worker, and a player can have 4"),
        (slot(per="shield"), "needs 1 of shield"),
        (slot(**{"if": {"at_least": 4, "of": "civ"}}), "needs 4 of civ"),
        ({"red_as_white": True, "action": "a0"}, "no slot that it applies to"),
        (when("place", coins=1) | {"kind": "tech"}, "no slot that it applies to"),
        (when("game_end", coins=1) | {"if": {"round": 5}}, "does not come in that round"),
        (when("decline", coins=1) | {"if": {"round": 1}}, "does not come in that round"),
    ],
)
def test_an_ability_that_can_never_work(ability, words):
    [warning] = warnings_for("civ", c0={"main": [slot(per="worker", every=4), ability]})
    assert words in warning


@pytest.mark.parametrize(
    ("abilities", "idle"),
    [
        ([when("game_end", points=1)], "4, 5"),
        ([when("war_lost", points=1)], "6"),
        ([{"immune": "war"}], "6"),
        ([{"open": "next"}], "6"),
        ([when("turn_end", points=1) | {"if": {"round": 5}}], "4, 6"),
        ([when("game_end", points=1), when("war_lost", points=1)], None),
    ],
)
def test_an_event_that_does_nothing_in_some_round(abilities, idle):
    expected = [f"this event does nothing when it is dealt for round {idle}"] if idle else []
    assert warnings_for("event", e0={"abilities": abilities}, a7={"war": True}) == expected


def test_a_blank_card_and_wonders_that_cannot_be_built():
    assert warnings_for("wonder") == ["this card has no ability"]
    spec = pack_from_data(blank_data(build={"abilities": [slot()]}), "test").spec
    assert "no slot in the pack gains a wonder" in [each.cause() for each in find_warnings(spec)]


def test_a_misspelt_emblem_is_warned_of():
    spec = pack_from_data(blank_data(c0={"emblem": "volkano"}), "test").spec
    assert 'did you mean "volcano"?' in " ".join(map(str, find_warnings(spec)))


def free(pay=None, **gain):
    return {"free_action": pay or {}, "gain": gain}


def only_if(*tests):
    return when("rest", points=1) | {"if": list(tests)}


def about_abilities(**cards):
    """Each warning about an ability, after the id of its card."""
    spec = pack_from_data(blank_data(**cards), "test").spec
    return [
        f"{getattr(spec, each.path[0])[each.path[1]].id}: {each.cause()}"
        for each in find_warnings(spec)
        if len(each.path) > 3
    ]


def main(*abilities):
    return {"main": list(abilities)}


def held(*abilities):
    return {"abilities": list(abilities)}


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ({"c0": main(when("rise", points=1))}, "main is lost before"),
        ({"c0": main(when("rise", points=1)), "c1": main({"annex_main": True})}, "main is lost"),
        ({"w0": held(when("rise", points=1) | {"if": {"round": 1}})}, "not come in that round"),
        ({"c0": main(when("decline", workers=1))}, "sets the number of workers"),
        ({"c0": main(when("decline", "civ", points=1) | {"every": 3})}, "needs 3 of civ"),
        ({"c0": main(when("game_end", shields=2))}, "as the game ends"),
        ({"c0": main(when("pass", recall="any"))}, "at the Dawn"),
        ({"c0": main(when("gained", reopen="any"))}, "at the Dawn"),
        ({"w0": held(when("place", recall="any") | {"by": "rival"})}, "at the Dawn"),
        ({"c0": main(when("turn_end", borrow="occupied"))}, "no slot is occupied"),
        ({"c0": main(when("pass", borrow="rival"))}, "no slot that it applies to"),
        ({"c0": main(slot(gain={"recall": "red"})), "work": held(slot())}, "no slot that it"),
        ({"c0": main(only_if({"at_most": 0, "of": "civ"}))}, "can never hold"),
        ({"w0": held(only_if({"at_most": 0, "of": "wonder"}))}, "can never hold"),
        ({"c0": main(only_if({"most": "round"}))}, "can never hold"),
        ({"c0": main(only_if({"most": "coin"}, {"fewest": "coin"}))}, "can never hold"),
        (
            {"c0": main(only_if({"at_least": 3, "of": "coin"}, {"at_most": 2, "of": "coin"}))},
            "can never hold",
        ),
        (
            {
                "c0": main(
                    {
                        "slot": "white",
                        "one_of": [{"coins": 1}, {"gain": {"points": 1}, "pay": {"tokens": 1}}],
                    }
                )
            },
            "needs 1 of token",
        ),
    ],
)
def test_an_ability_that_can_never_apply_where_it_stands(cards, words):
    [warning] = about_abilities(**cards)
    assert words in warning


@pytest.mark.parametrize(
    "cards",
    [
        {"c0": {"legacy": [when("rise", points=1)]}},
        {"c0": main(when("rise", points=1) | {"by": "anyone"})},
        {"c0": main(when("decline", workers=1) | {"may": True})},
        {"w0": held(when("gained", recall="any"))},
        {"c0": {"legacy": [when("gained", recall="any")]}, "a0": held(slot(gain={"civ": 1}))},
        {
            "w0": held(when("annex", points=1) | {"if": {"round": 1}}),
            "a0": held(slot(gain={"civ": 1})),
        },
        {"c0": main(only_if({"at_most": 0, "of": "wonder"}))},
        {"c0": main(only_if({"at_least": 2, "of": "coin"}, {"at_most": 2, "of": "coin"}))},
    ],
)
def test_the_same_ability_where_it_works_gets_no_warning(cards):
    assert about_abilities(**cards) == []


COIN, POINT = {"coins": 1}, {"points": 1}
# The cards, the warning, the moves that lead up, and those that can then be repeated
LOOPS = {
    "mint": ({"c0": main(free(COIN, coins=2))}, "c0: this can pay for itself", "", "use c0"),
    "even": ({"c0": main(free(COIN, coins=1))}, "c0: this can pay for itself", "", "use c0"),
    "counted": (
        {"c0": main(free(COIN, coins=1) | {"per": "worker", "every": 2})},
        "c0: this can pay for itself",
        "",
        "use c0",
    ),
    "option": (
        {"c0": main({"free_action": COIN, "one_of": [POINT, COIN]})},
        "c0: this can pay for itself",
        "",
        "use c0, option 2",
    ),
    "two cards": (
        {"c0": main(free({"coins": 2}, points=1)), "w0": held(free(POINT, coins=2))},
        'c0: with wonder "w0" abilities[1], this can pay for itself',
        "place build w0",
        "use c0, use w0",
    ),
    "three cards": (
        {
            "c0": main(free(COIN, points=1)),
            "w0": held(free(POINT, workers=1)),
            "t11": held(free({"workers": 1}, coins=1)),
        },
        'c0: with tech "t11" abilities[1] + wonder "w0" abilities[1], this can pay',
        "place build w0, place research t11",
        "use c0, use w0, use t11",
    ),
    "tokens": (
        {"c0": main(free(COIN, tokens=2)) | {"legacy": [free({"tokens": 1}, coins=1)]}},
        'c0: with civ "c0" legacy[1], this can pay',
        "",
        "use c0, use c0.2",
    ),
    "recall on place": (
        {"c0": main(slot(), when("place", recall="any"))},
        'c0: with civ "c0" main[1], the same workers',
        "",
        "place c0, slot c0",
    ),
    "recall on a common slot": (
        {"c0": main(when("place", recall="red") | {"kind": "red"})},
        'c0: with permanent "work" abilities[2], the same workers',
        "",
        "place work.2, slot work.2",
    ),
    "two triggers": (
        {
            "c0": main(when("place", recall="any") | {"pay": COIN}),
            "w0": held(when("place", coins=1)),
        },
        "the same workers",
        "place build w0, skip",
        "place work, option 1, slot work",
    ),
    "own workers": (
        {"a0": held(slot(gain={"points": 1, "recall": "white"}))},
        "a0: this takes back its own workers",
        "",
        "place a0, slot a0",
    ),
    "paid recall": (
        {"c0": main(free({"coins": 2}, recall="any")), "a1": held(slot(gain={"coins": 2}))},
        'c0: with action "a1" abilities[1], the same workers',
        "",
        "place a1, use c0, slot a1",
    ),
    "discounted": (
        {
            "a0": held(slot(coins=1, gain={"recall": "white"})),
            "c0": main({"change_slots": {"coins": -1}}),
        },
        'a0: with civ "c0" main[1], the same workers',
        "",
        "place a0, slot a0",
    ),
    "paid borrowing": (
        {"c0": main(free({"coins": 2}, borrow="action")), "a7": held(slot(gain={"coins": 3}))},
        'c0: with action "a7" abilities[1], this can pay',
        "",
        "use c0, slot a7",
    ),
    "borrows itself": (
        {"c0": main(slot(gain={"points": 1, "borrow": "occupied"}))},
        "c0: this can borrow itself",
        "place c0",
        "slot c0",
    ),
}


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_is_named_and_really_runs_on(name):
    cards, words, opening, repeated = LOOPS[name]
    assert [each for each in about_abilities(**cards) if words in each]
    game = blank_game(**cards | {"c0": cards.get("c0", {}) | {"workers": 4}})
    play(game, ", ".join(filter(None, ["rise c0", opening, *[repeated] * 16])))
    assert game.view()["seat"] == 0


@pytest.mark.parametrize(
    "cards",
    [
        {"c0": main(free({"coins": 2}, coins=1))},
        {"c0": main(free(COIN, coins=2) | {"once_a_turn": True})},
        {"c0": main(free(COIN, coins=2) | {"if": {"at_most": 5, "of": "coin"}})},
        {"c0": main(free({"coins": 3}, coins=1) | {"per": "wonder", "up_to": 2})},
        {"c0": main({"exchange": COIN, "gain": {"coins": 2}})},
        {"c0": main(free(tech=1), free(reopen="any"))},
        {"c0": main(free({"coins": 3}, points=1)), "w0": held(free(POINT, coins=2))},
        {"c0": main(free(COIN, points=1)), "c1": main(free(POINT, coins=2))},
        {"e0": held(free(COIN, points=1)), "e1": held(free(POINT, coins=2))},
        {
            "c0": main(free(COIN, tokens=2)),
            "w0": held(free({"tokens": 1}, coins=2), when("rest", tokens=1)),
        },
        {"c0": main(when("place", recall="any") | {"once_a_turn": True})},
        {"c0": main(when("place", recall="red") | {"kind": "white"})},
        {"c0": main(when("place", recall="any") | {"action": "research"})},
        {"c0": main(when("place", reopen="any"), when("place", workers=1))},
        {"c0": main(free({"coins": 3}, recall="any")), "a1": held(slot(gain={"coins": 2}))},
        {"a0": held(slot(coins=1, gain={"points": 1, "recall": "white"}))},
    ],
)
def test_what_runs_out_is_no_loop(cards):
    assert about_abilities(**cards) == []


def test_a_loop_is_found_among_thousands_of_abilities_that_make_none():
    data = blank_data()
    trades = [free({"coins": 3 + n}, points=1) for n in range(4)]
    trades += [free({"points": 2 + n}, coins=1) for n in range(4)]
    data["civ"] = [data["civ"][0] | {"id": f"c{n}", "legacy": trades} for n in range(255)]
    data["civ"][200]["main"] = [free({"points": 1}, coins=3)]
    loops = [each for each in find_warnings(pack_from_data(data, "test").spec) if each.values]
    assert ("civ", 200, "main", 0) in [each.path for each in loops]
    assert all(
        each.path[1:3] == (200, "main") or each.values["others"] == 'civ "c200" main[1]'
        for each in loops
        if "others" in each.values
    )


@pytest.mark.parametrize(
    "path",
    [*sorted(PACKS.glob("*.toml")), ROOT / "examples" / "language.toml"],
    ids=lambda path: path.name,
)
def test_no_shipped_ability_gets_a_warning(path):
    assert [each for each in find_warnings(load_pack(path).spec) if len(each.path) > 3] == []
