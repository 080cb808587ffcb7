"""Each number and claim in the tutorial's texts, checked against the game that it scripts."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from packs import play

from ageofciv import bot, engine
from ageofciv.engine import constants as c
from ageofciv.game.history import can_take_back, history, turns_of
from ageofciv.server.tables.model import create
from ageofciv.server.tables.model.records import record_of, uploaded_table
from ageofciv.server.tables.model.review import is_own_turn
from ageofciv.solo.scenarios import scenarios
from ageofciv.solo.tutorial import tutorial

SCRIPT = [lesson.move for lesson in tutorial().lesson]
PASSAGES = {
    passage.title.en: (at, passage)
    for at, lesson in enumerate([*tutorial().lesson, tutorial().alone])
    for passage in (*lesson.note, lesson)
    if passage.title
}


def after(game, moves):
    return play(game.copy(), moves)


def me(game):
    return game.view()["players"][0]


def change(game, moves, count):
    return me(after(game, moves))[count] - me(game)[count]


def events(game, kind, seat=0):
    """List the log events of one kind, each with the round that its move was played in."""
    steps = history(game)
    found = ((step.round, each) for step in steps for each in step.log_events)
    return [(n, each) for n, each in found if each.kind == kind and seat in (None, each.seat)]


def gains(game, card, count, seat=0):
    found = (each for _, each in events(game, c.GAINED, seat))
    return [getattr(e, count) for e in found if game.pack.card_with(e.subject).id == card]


def slots(game):
    return {move.split()[1].partition(".")[0] for move in game.legal_moves() if "place" in move}


def open_cards(game):
    return [game.view()["actions"][n] for n in engine.open_actions(game.state, 0)]


def the_tile(g):
    tile = {card.id for card in g.now.pack.spec.permanent}
    assert tile.isdisjoint(g.now.view()["actions"])
    offered = [(game.round, slots(game)) for game in map(g.whole.rewound, range(len(SCRIPT)))]
    assert set().union(*(cards for _, cards in offered)) >= tile
    assert {n for n, cards in offered if cards & tile} == {n for n, _ in offered}
    return [len(tile)]


def white_slots(g):
    assert change(g.now, "place fishing, end", "workers") == 0
    return [change(g.now, g.move, "coins")]


def more_workers(g):
    gained = change(g.now, g.move, "workers")
    assert (me(g.now)["hand"], me(g.next)["hand"]) == (
        g.now.pack.find("farming").abilities[0].workers,
        gained,
    )
    return [me(g.now)["hand"], change(g.now, g.move, "coins"), gained]


def red_slots(g):
    assert change(g.now, f"{g.move}, end", "workers") == -1
    return []


def white_or_red(g):
    assert [after(g.now, move).state.on_red for move in ("place exploit", g.move)] == [0, 1]
    return [change(g.now, move, "coins") for move in ("place exploit", "place exploit.2")]


def research(g):
    assert "bronze" in me(g.whole)["techs"]
    return [-change(g.now, g.move, "coins"), change(g.now, g.move, "shields")]


def columns(g):
    techs = g.now.pack.spec.tech
    assert len(techs) > c.ROUNDS  # research has one slot
    assert len(g.now.pack.find("study").abilities) == 1
    return [len({tech.column for tech in techs})]


def ending_a_turn(g):
    assert me(g.now)["hand"] == 0
    assert can_take_back(g.now)
    assert not can_take_back(g.next)
    assert change(g.now, g.move, "workers") == -1
    return [me(g.next)["hand"]]


def your_rival(g):
    turns = [(turn.round, turn.seat) for turn in turns_of(g.now)]
    assert turns == [(1, 0), (1, 1), (2, 1)]
    return [len(turns[1:])]


def tokens(g):
    paid = gains(g.now, "phoenicia", "coins", seat=1)[-2:]
    assert paid[0] == paid[1]
    return [g.now.view()["tokens"][1]["phoenicia"], paid[0]]


def waiting_can_pay(g):
    later = g.whole.rewound(SCRIPT.index("annex aksum"))
    now, then = (change(game, "annex aksum", "points") for game in (g.now, later))
    assert now < then
    return [now, then, later.round]


def choices(g):
    assert change(g.now, f"{g.move}, option 1, end", "workers") == -1
    assert g.next.legal_moves() == ["option 1", "option 2"]
    return [change(g.next, "option 1", "coins"), change(g.next, "option 2", "points")]


def coins_or_points(g):
    def wonders_in_reach(script):
        last_turn = play(tutorial().game(), ", ".join([*script, "pass, place commerce, option 1"]))
        return {move for move in last_turn.legal_moves() if move.startswith("place construct")}

    with_points = [move.replace(g.move, "option 2") for move in SCRIPT]
    assert wonders_in_reach(SCRIPT) > wonders_in_reach(with_points)
    return []


def following_a_plan(g):
    climb = [g.now.pack.find(name) for name in ("bronze", "iron", "strategy")]
    assert [(tech.column, tech.row) for tech in climb] == [(1, 1), (1, 2), (1, 3)]
    (top,) = climb[-1].abilities
    assert top.gain.points > 0
    assert (top.per.plain, top.every, top.up_to) == ("shield", None, None)
    return [-change(g.now, g.move, "coins"), change(g.now, g.move, "shields")]


def the_top_of_a_column(g):
    (top,) = g.now.pack.find("strategy").abilities
    assert change(g.now, g.move, "projected") == top.gain.points * me(g.now)["shields"]
    return [-change(g.now, g.move, "coins"), top.gain.points]


def passing(g):
    most = len(me(g.whole)["civs"])
    assert g.whole.position()["empires"][0]["room"] == 0
    return [most, most - len(me(g.next)["civs"])]


def the_tile_moves(g):
    assert ["fishing", *open_cards(g.now)] == [*open_cards(g.now.rewound(1)), "culture"]
    return []


def wonders(g):
    assert "stonehenge" not in g.next.view()["wonders"]
    assert change(g.now, f"{g.move}, end", "workers") == -1
    own_turns = [turn for turn in turns_of(g.whole) if turn.seat == 0 and turn.round >= g.now.round]
    scored = gains(g.whole, "stonehenge", "points")
    assert scored == scored[:1] * len(own_turns)
    return [scored[0], g.now.pack.find("stonehenge").coins, -change(g.now, g.move, "coins")]


def what_is_coming(g):
    (war, by), *_ = events(g.whole, c.WAR_BEGAN, None)
    ((plague, also_by),) = events(g.whole, c.PLAGUE_BEGAN, None)
    assert [g.now.pack.card(each.subject).id for each in (by, also_by)] == ["raid", "commerce"]
    return [war + 1, plague + 1]


def war(g):
    assert [player["shields"] for player in g.now.view()["players"]] == [1, 0]
    assert events(g.next, c.WON_WAR)
    assert [each.seat for _, each in events(g.next, c.LOST_WORKER, None)] == [1]
    return []


def plague(g):
    lost = [each.seat for n, each in events(g.whole, c.LOST_WORKER, None) if n == g.now.round]
    assert sorted(lost) == [0, 1]
    return [me(g.whole.rewound(SCRIPT.index("rise hawaii")))["workers"]]


def resting(g):
    scored = sum(gains(g.next, "maurya", "points"))
    assert scored > me(g.now)["shields"]
    return [*(change(g.now, g.move, count) for count in ("coins", "workers")), scored]


def rising(g):
    assert events(g.now, c.WON_WAR)
    assert g.next.position()["empires"][0]["mains"] == ["maurya"]
    return [me(g.next)["workers"], change(g.now, g.move, "shields")]


def per_shield(g):
    assert change(g.now, g.move, "coins") == me(g.now)["shields"]
    return [me(g.now)["shields"]]


def paying_for_points(g):
    return [-change(g.now, g.move, "coins"), change(g.now, g.move, "points")]


def who_is_ahead(g):
    banked, projected = me(g.now)["points"], me(g.now)["projected"]
    assert projected - banked == gains(g.next, "stonehenge", "points")[-1]
    return [banked, projected]


def another_war(g):
    assert events(g.whole, c.WON_WAR)[-1][0] == g.now.round
    return gains(g.whole, "iron", "points")[-1:]


def the_last_place(g):
    assert change(g.now, "annex aksum", "points") < sum(gains(g.whole, "aksum", "points"))
    return [g.now.position()["empires"][0]["room"]]


def annexing(g):
    assert g.next.position()["empires"][0]["mains"] == ["maurya"]
    return [change(g.now, g.move, count) for count in ("workers", "points")]


def hired_shields(g):
    assert me(g.whole)["shields"] == me(g.now)["shields"]
    coins, *gained = (change(g.now, g.move, count) for count in ("coins", "points", "shields"))
    return [-coins, *gained]


def the_right_order(g):
    assert "raid" in open_cards(g.now)
    assert "raid" not in open_cards(g.whole)
    return [change(g.now, g.move, "coins")]


def exchanges(g):
    assert g.now.moves[-2:] == ["end", "choose petra"]
    old, new = (game.view()["players"][1] for game in (g.now.rewound(-1), g.now))
    return [old["coins"] - new["coins"], new["points"] - old["points"]]


def now_you_lead(g):
    assert "construct" in slots(after(g.now, "pass, place commerce, option 1"))
    assert after(g.now, "pass, rest").view()["winners"] == [0]
    return [g.now.round]


# Each function checks the claims of one passage, and returns its numbers as the game has them.
FACTS = {
    "Welcome": lambda _: [c.ROUNDS],
    "The key": lambda _: [],
    "The Dawn": lambda g: [change(g.now, g.move, "workers")],
    "The tile": the_tile,
    "Action cards": lambda g: [len(g.now.view()["actions"]), len(open_cards(g.now))],
    "White slots": white_slots,
    "More workers": more_workers,
    "Red slots": red_slots,
    "White or red": white_or_red,
    "Each column is a plan": columns,
    "Research": research,
    "Ending a turn": ending_a_turn,
    "Your rival": your_rival,
    "Own slots and tokens": tokens,
    "Waiting can pay": waiting_can_pay,
    "Passing": passing,
    "The tile moves": the_tile_moves,
    "Wonders": wonders,
    "What is coming": what_is_coming,
    "War": war,
    "Plague": plague,
    "Resting": resting,
    "Rising": rising,
    "Raising money": lambda g: [change(g.now, g.move, "coins")],
    "Coins into points": paying_for_points,
    "Choices": choices,
    "Coins or points": coins_or_points,
    "Following a plan": following_a_plan,
    "Combinations": per_shield,
    "Who is ahead": who_is_ahead,
    "Another war": another_war,
    "Annexing": annexing,
    "The last place": the_last_place,
    "Hired shields": hired_shields,
    "The right order": the_right_order,
    "The top of a column": the_top_of_a_column,
    "Exchanges": exchanges,
    "Now you lead": now_you_lead,
}


@pytest.mark.parametrize("title", PASSAGES)
def test_a_passage_says_what_the_game_does(title):
    at, passage = PASSAGES[title]
    whole = play(tutorial().game(), ", ".join(SCRIPT))
    games = {"now": whole.rewound(at), "next": whole.rewound(at + 1), "whole": whole}
    numbers = FACTS[title](SimpleNamespace(**games, move="".join(SCRIPT[at : at + 1])))
    said = {code: [*map(int, re.findall(r"\d+", text))] for code, text in passage.text.items()}
    assert said["en"] == numbers
    assert sorted(said["ja"]) == sorted(numbers)
    assert not re.search(r"(?i)\b(one|two|three|four|five|six|twice)\b", passage.text["en"])
    en, ja = (set(re.findall("{.*?}", text)) for text in passage.text.values())
    assert en == ja


def test_no_two_passages_share_a_title_since_the_page_tells_them_apart_by_it():
    titles = [p.title for each in tutorial().lesson for p in (*each.note, each) if p.title]
    assert len({each.en for each in titles}) == len({each.ja for each in titles}) == len(titles)


def finished(table, moves=()):
    game, player = table.game.copy(), bot("easy", 0)
    for move in moves:
        game.play(move)
    while not game.is_over:
        game.play(player.choose(game))
    return replace(table, game=game)


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_a_review_blames_no_turn_that_a_script_played(is_uploaded):
    late_start = next(name for name, each in scenarios().items() if each.opening)
    for table, rounds in [
        (finished(create.tutorial_table("me"), SCRIPT), [6]),
        (finished(create.scenario_table("me", late_start)), [4, 5, 6]),
    ]:
        shown = uploaded_table(record_of(table), "me") if is_uploaded else table
        own = [turn for turn in turns_of(shown.game) if turn.seat == 0 and is_own_turn(shown, turn)]
        assert [turn.round for turn in own] == rounds
