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


def red_slots(g):
    assert change(g.now, "place exploit.2, end", "workers") == -1
    assert change(g.now, "place exploit, end", "workers") == 0
    return [change(g.now, move, "coins") for move in ("place exploit.2", "place exploit")]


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
    later = g.whole.rewound(SCRIPT.index("rise aksum"))
    now, then = (change(game, "rise aksum", "points") for game in (g.now, later))
    assert now < then
    return [now, then, later.round]


def the_wait_has_paid(g):
    assert g.now.position()["empires"][0]["mains"] == ("aksum",)
    assert "egypt" in me(g.now)["civs"]
    return gains(g.now, "aksum", "points")


def choices(g):
    assert change(g.now, f"{g.move}, option 1, end", "workers") == -1
    assert g.next.legal_moves() == ["option 1", "option 2"]
    return [change(g.next, "option 1", "coins"), change(g.next, "option 2", "points")]


def coins_or_points(g):
    assert "place study iron" in g.next.legal_moves()
    assert "place study iron" not in after(g.now, "option 2").legal_moves()
    return []


def following_a_plan(g):
    climb = [g.now.pack.find(name) for name in ("bronze", "iron", "strategy")]
    assert [(tech.column, tech.row) for tech in climb] == [(1, 1), (1, 2), (1, 3)]
    (top,) = climb[-1].abilities
    assert top.gain.points > 0
    assert (top.per.plain, top.every, top.up_to) == ("shield", None, None)
    return [-change(g.now, g.move, "coins"), change(g.now, g.move, "shields")]


def passing(g):
    most = len(me(g.whole)["civs"])
    assert g.whole.position()["empires"][0]["room"] == 0
    return [most, most - len(me(g.next)["civs"])]


def the_tile_moves(g):
    assert open_cards(g.now) == [*open_cards(g.now.rewound(1))[1:], "culture"]
    return [change(g.now, g.move, "coins")]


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
    assert events(g.now, c.WON_WAR)
    lost = [each.seat for n, each in events(g.whole, c.LOST_WORKER, None) if n == g.now.round]
    assert sorted(lost) == [0, 1]
    return [me(g.now)["workers"]]


def resting(g):
    assert me(after(g.now, "end, pass, rest"))["workers"] == 0
    assert me(after(g.now, "rest, pass, rest"))["workers"] > 0
    return [change(g.now, g.move, count) for count in ("coins", "workers")]


def rising(g):
    assert g.next.position()["empires"][0]["mains"] == ("aksum",)
    return [me(g.now)["workers"], me(g.next)["workers"]]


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
    assert len(events(g.next, c.WON_WAR)) == len(events(g.now, c.WON_WAR)) + 1
    return gains(g.next, "iron", "points")[-1:]


def annexing(g):
    assert after(g.now, "rise benin").position()["empires"][0]["mains"] == ("benin",)
    assert g.next.position()["empires"][0]["mains"] == ("aksum",)
    return [change(g.now, g.move, "workers")]


def saving_up(g):
    assert "raid" in open_cards(g.now)
    assert "raid" not in open_cards(g.whole)
    return [change(g.now, g.move, "coins")]


def exchanges(g):
    assert me(g.now)["hand"] > 0
    assert g.next.legal_moves() == ["choose benin.2", "choose none"]
    return []


def now_you_lead(g):
    assert "construct" in slots(after(g.now, "pass, place commerce, option 1"))
    assert after(g.now, "pass, rest, choose none").view()["winners"] == [0]
    return [g.now.round]


# Each function checks the claims of one passage, and returns its numbers as the game has them.
FACTS = {
    "Welcome": lambda _: [c.ROUNDS],
    "The key": lambda _: [],
    "The Dawn": lambda g: [change(g.now, g.move, "workers")],
    "The tile": the_tile,
    "Action cards": lambda g: [len(g.now.view()["actions"]), len(open_cards(g.now))],
    "White slots": white_slots,
    "Red slots": red_slots,
    "Each column is a plan": columns,
    "Research": research,
    "Ending a turn": ending_a_turn,
    "Your rival": your_rival,
    "Tokens": tokens,
    "Waiting can pay": waiting_can_pay,
    "Passing": passing,
    "The tile moves": the_tile_moves,
    "Wonders": wonders,
    "What is coming": what_is_coming,
    "War": war,
    "Plague": plague,
    "Resting": resting,
    "Rising": rising,
    "The wait has paid": the_wait_has_paid,
    "Your own slots": paying_for_points,
    "Choices": choices,
    "Coins or points": coins_or_points,
    "Following a plan": following_a_plan,
    "Combinations": per_shield,
    "Who is ahead": who_is_ahead,
    "Another war": another_war,
    "Annexing": annexing,
    "Saving up": saving_up,
    "Exchanges": exchanges,
    "Exchange": paying_for_points,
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
