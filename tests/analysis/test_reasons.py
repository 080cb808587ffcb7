"""Each reason is checked against the counts of a game in which its plan is really played."""

import re
from collections import Counter
from types import SimpleNamespace

import pytest
from every_ability import PACKS
from packs import FROZEN, blank_game, play, positions, slot, when

from ageofciv import Game, engine, load_pack
from ageofciv.analysis.plan_text import hint_texts
from ageofciv.analysis.plans import Outlook, Plan
from ageofciv.analysis.reasons import Reasons
from ageofciv.analysis.review import hints
from ageofciv.engine import constants as c
from ageofciv.game.builds import empire_of
from ageofciv.game.notation import notation_for
from ageofciv.text.language import ENGLISH, get_language
from ageofciv.text.moves import plan_texts
from ageofciv.text.repeats import counted

pytestmark = pytest.mark.usefixtures("unhurried_analysis")


def codes(game, moves):
    return tuple(notation_for(game.pack).parse(move) for move in moves.split(", "))


def reasons(game, moves):
    return Reasons(game.pack, game.state, codes(game, moves), ENGLISH).texts()


def what_happens(game, moves):
    """Play the moves and then idle to the end. The counts are read from the state, and not the log."""
    s, seat = game.state.copy(), game.seat
    found = SimpleNamespace(wars={}, next_turn=None, banked=None)
    moves, is_in_turn = list(moves), True
    while s.phase != c.OVER:
        before, number = (s.wars_won[seat], s.wars_lost[seat]), s.round
        engine.apply(s, moves.pop(0)) if moves else engine.idle(s)
        if (
            s.round > number
            and game.pack.layout.cards[engine.arriving_card(s, s.round)].perils & c.WAR
        ):
            result = (s.wars_won[seat] - before[0], s.wars_lost[seat] - before[1])
            names = {(1, 0): "win", (0, 1): "lose", (0, 0): "neither win nor lose"}
            found.wars[s.round] = names[result]
        if is_in_turn and s.phase in (c.DAWN, c.OVER):
            is_in_turn, found.after = False, s.copy()
            # The move that ends a round also plays its war, so the turn alone cannot be seen then.
            found.is_alone = s.round == game.round and s.phase != c.OVER
        if s.phase == c.DAWN and s.seat == seat and not found.next_turn:
            found.next_turn = s.coins[seat], s.workers[seat]
    found.gain, found.end = s.points[seat] - game.points[seat], s
    return found


def number_in(texts, pattern, sign=1):
    return sum(sign * int(found[1]) for text in texts if (found := re.match(pattern, text)))


def check_points(game, texts, real, idle):
    now = number_in(texts, r"It scores (\d+)") + number_in(texts, r"It costs (\d+)", -1)
    later = number_in(texts, r"It would add (\d+)") + number_in(
        texts, r"It would give up (\d+)", -1
    )
    if real.is_alone:
        seat = game.seat
        assert now == real.after.points[seat] - game.points[seat]
        idle_later = idle.end.points[seat] - idle.after.points[seat]
        assert later == real.gain - now - idle_later
    return now + later


def check_sentence(game, text, real, idle):
    """Return the kind of the sentence. One of an unknown kind fails."""
    seat, numbers = game.seat, [*map(int, re.findall(r"\d+", text))]
    if text == "It wins the game.":
        assert real.after.phase == c.OVER
        assert [n for n in range(game.players) if engine.final_place(real.end, n) == 1] == [seat]
    elif found := re.fullmatch(r"It would (.*) the war before round (\d)\.", text):
        assert real.wars[int(found[2])] == found[1]
        assert found[1] != idle.wars[int(found[2])] or not game.state.leader[seat]
    elif text.startswith("Otherwise"):
        assert idle.next_turn[1] == 0 < real.next_turn[1]
    elif text.startswith("The next turn"):
        assert tuple(numbers) == real.next_turn
    elif found := re.fullmatch(r"It would (add|give up) \d+ points? later \((.*)\)\.", text):
        parts = [int(n.replace("−", "-")) for n in re.findall(r"[+−]\d+", found[2])]
        assert "…" in text or sum(parts) == (numbers[0] if found[1] == "add" else -numbers[0])
    elif text.startswith("It does this to the rivals"):
        for noun, counts in (("point", "points"), ("coin", "coins"), ("worker", "workers")):
            said = sum(int(n.replace("−", "-")) for n in re.findall(rf"(.\d+) {noun}", text))
            was, now = (getattr(s, counts)[: game.players] for s in (game.state, real.after))
            assert not real.is_alone or said == sum(now) - sum(was) - now[seat] + was[seat]
    elif found := re.fullmatch(r"Later it would do this to the rivals: (.\d+) points?\.", text):
        plan, otherwise = (
            sum(each.end.points[n] - each.after.points[n] for n in range(game.players) if n != seat)
            for each in (real, idle)
        )
        assert not real.is_alone or int(found[1].replace("−", "-")) == plan - otherwise
    elif found := re.fullmatch(r"It also gains the main ability of (.*)\.", text):
        mains = empire_of(game.pack, real.after, seat)["mains"]
        assert found[1] in [ENGLISH.name(game.pack.find(card)) for card in mains]
    else:
        assert re.match("It (scores|costs) |A plan below|This one has|The bot", text), text
    return " ".join(re.sub(r"\d", "", text).split()[:3])


def check_ranking(plan, below):
    """A plan explains itself if, and only if, a plan below it really brings more points."""
    texts, richest = plan.text.reasons, max([plan, *below], key=lambda each: each.real.gain)
    assert number_in(texts, r"A plan below brings (\d+)") == richest.real.gain - plan.real.gain
    assert texts[-1].startswith("The bot") == (richest is not plan)
    if richest is not plan:
        margin = number_in(texts, r"The bot expects its final margin to be (\d+)")
        assert margin == max(plan.text.lead - richest.text.lead, 0)
        for n, noun in enumerate(("coin", "worker")) if plan.real.next_turn else ():
            more = plan.real.next_turn[n] - richest.real.next_turn[n]
            assert number_in(texts, rf"This one has .*?(\d+) {noun}s? more") == max(more, 0)


def check_hints(game):
    plans, idle, kinds = hints(game), what_happens(game, ()), Counter()
    worded = hint_texts(game.pack, game.state, plans, ENGLISH)
    shown = [
        SimpleNamespace(text=text, real=what_happens(game, plan.moves))
        for plan, text in zip(plans, worded, strict=True)
    ]
    unsaid = set()
    for n, each in enumerate(shown):
        unsaid.add(each.real.gain - check_points(game, each.text.reasons, each.real, idle))
        kinds.update(check_sentence(game, text, each.real, idle) for text in each.text.reasons)
        check_ranking(each, shown[n + 1 :])
    assert len(unsaid) == 1  # The points that no plan mentions are the same for all.
    japanese = hint_texts(game.pack, game.state, plans, get_language("ja"))
    assert [len(each.reasons) for each in japanese] == [len(each.reasons) for each in worded]
    return kinds


@pytest.mark.parametrize(
    ("pack", "seeds"),
    [
        pytest.param(FROZEN, range(1), id="frozen"),
        pytest.param(PACKS["built-in"], range(1, 3), id="built-in", marks=pytest.mark.slow),
        pytest.param(PACKS["language"], range(2), id="language", marks=pytest.mark.slow),
    ],
)
def test_each_reason_of_a_hint_comes_true(pack, seeds):
    kinds = Counter()
    for seed in seeds:
        game = Game(2 + seed % 3, seed, load_pack(pack), ["world-change", "innovation"])
        for number, _ in enumerate(positions(game, seed)):
            if not game.is_over and (game.state.phase == c.DAWN or number % 9 == 0):
                kinds += check_hints(game)
    assert {"It would add", "The next turn", "A plan below", "This one has"} <= kinds.keys()


@pytest.mark.parametrize("peril", ["war", "plague"])
def test_rest_before_a_peril_takes_the_last_worker(peril):
    start = "rise c1, end, rise c0"
    game = play(blank_game(c0={"workers": 1}, a3={peril: True}), start)
    warning = f"Otherwise the {peril} before round 2 would take the last worker."
    assert warning in reasons(game, "rest")
    assert warning not in reasons(game, "place work, end")
    assert warning not in reasons(play(blank_game(c0={"workers": 1}), start), "rest")
    immune = {"workers": 1, "main": [{"immune": peril}]}
    assert warning not in reasons(play(blank_game(c0=immune, a3={peril: True}), start), "rest")


def test_a_war_is_judged_after_the_workers_have_left_their_red_slots():
    main = [{"shields": 1, "per": "worker"}, slot("red", gain={"points": 1})]
    cards = {"c0": {"workers": 3, "main": main}, "c1": {"main": [{"shields": 2}]}}
    game = play(blank_game(**cards, a3={"war": True}), "rise c1, end, rise c0")
    assert "It would lose the war before round 2." in reasons(game, "place c0, end")


def test_no_war_is_promised_while_a_rival_has_yet_to_take_a_civilization():
    game = blank_game(c0={"main": [{"shields": 1}]}, a3={"war": True})
    assert not any("war" in text for text in reasons(game, "rise c0, end"))


def test_a_plan_scores_the_end_of_its_turn_but_not_the_war_after_it():
    main = [slot(gain={"points": 3}), when("turn_end", points=2), when("war_lost", points=9)]
    game = play(blank_game(c1={"main": main}, a3={"war": True}), "rise c0, end, rise c1")
    assert reasons(game, "place c1, end")[0] == "It scores 5 points this turn."


def test_the_reward_of_a_war_that_follows_at_once_counts_as_later_points():
    main = [slot(gain={"shields": 1}), when("war_won", points=9)]
    game = play(blank_game(c1={"main": main}, a3={"war": True}), "rise c0, end, rise c1")
    card = ENGLISH.name(game.pack.find("c1"))
    assert reasons(game, "place c1, end")[:2] == [
        f"It would add 9 points later ({card} +9).",
        "It would win the war before round 2.",
    ]


def test_an_annex_tells_of_a_main_ability_only_if_it_comes():
    def is_told(main):
        game = play(blank_game(c1={"main": main}), "rise c0, end, rise c1, end")
        return any("main ability" in text for text in reasons(game, "annex c2, end"))

    assert is_told([{"annex_main": True}])
    assert not is_told([])


def test_a_plan_with_fewer_points_says_why_it_is_first():
    main = [slot(gain={"points": 3, "coins": 9}), slot(gain={"points": 20})]
    game = play(blank_game(c0={"main": main}), "rise c0")
    plans = [
        Plan(codes(game, "place c0, end"), Outlook((0.6, 0.4), (50, 45))),
        Plan(codes(game, "place c0.2, end"), Outlook((0.5, 0.5), (46, 45))),
    ]
    first, second = hint_texts(game.pack, game.state, plans, ENGLISH)
    assert first.reasons[-3:] == [
        "A plan below brings 17 points more.",
        "This one has 9 coins more.",
        "The bot expects its final margin to be 4 points better.",
    ]
    assert second.reasons[0] == "It scores 20 points this turn."


def test_a_plan_counts_its_repeats():
    trade = {"free_action": {"coins": 1}, "gain": {"points": 1}}
    game = play(blank_game(c0={"main": [trade]}), "rise c0")
    steps = plan_texts(game.pack, game.state, codes(game, "use c0, use c0, use c0, rest"), ENGLISH)
    assert steps == [f"Use {ENGLISH.name(game.pack.find('c0'))} ×3", "Rest"]


@pytest.mark.parametrize(
    ("steps", "shown"),
    [("abc", "a|b|c"), ("a" * 13, "a ×13"), ("xababay", "x|(a, b) ×2|a|y"), ("aaba", "a ×2|b|a")],
)
def test_repeats_are_counted_in_order(steps, shown):
    assert "|".join(counted(list(steps), ENGLISH)) == shown
