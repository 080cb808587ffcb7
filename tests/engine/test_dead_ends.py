"""R16: what gives nothing but decisions must leave a choice. Games of rules 1 play as they did."""

import copy
import pickle
from collections import Counter

import pytest
from packs import (
    BOTH,
    FROZEN,
    ROOT,
    blank_game,
    counts,
    frozen_game,
    idle_until,
    play,
    played_out,
    positions,
    random_game,
    slot,
    when,
    wild_data,
)

import ageofciv
from ageofciv import Game, IllegalMove, engine, load_pack
from ageofciv.engine import constants as c
from ageofciv.game.game import replayed

TO_THE_LAST_COINS = (
    "rise byzantium, place study pottery, place exploit, end, rise minoans, end, "
    + "pass, end, " * 5
    + "pass"
)
UNAFFORDABLE, NOWHERE = "could not afford any of its choices", "nothing that you can take"


def under_rules_1(game):
    return replayed(game.setup._replace(rules=1), game.codes)


def byzantium():
    return play(frozen_game(2, 51, ["world-change"]), TO_THE_LAST_COINS)


def holding(*abilities, **cards):
    """Seat 0 has 3 coins. Each technology and each action card's slot costs 2."""
    dear = {f"a{n}": {"abilities": [slot(coins=2)]} for n in range(8)}
    dear |= {"t11": {"coins": 2}, "t21": {"coins": 2}}
    main = {"main": list(abilities), "workers": 4}
    return play(blank_game(c0=main, **dear | cards), "rise c0")


def free(pay, **gain):
    return {"free_action": pay, "gain": gain}


def test_the_last_coins_cannot_go_on_a_slot_that_is_then_too_dear():
    game = byzantium()
    before = game.view()
    assert "use byzantium" not in game.legal_moves()
    with pytest.raises(IllegalMove, match=f"After paying for Byzantium, you {UNAFFORDABLE}"):
        game.play("use byzantium")
    assert game.view() == before


TWO = {"coins": 2}
EITHER = [{"gain": {"points": n}, "pay": TWO} for n in (1, 2)]
FEE = {f"a{n}": {"abilities": [slot(pay={"points": 1})]} for n in range(8)}
RESEARCH = {f"a{n}": {"abilities": [slot(gain={"tech": 1})]} for n in range(8)}
CHAIN = RESEARCH | {"a0": {"abilities": [slot(gain={"borrow": "action"})]}}
# The abilities, other cards, the moves that lead up, the dead end, and the reason
DEAD_ENDS = {
    "borrow": ([free(TWO, borrow="action")], {}, "", "use c0", UNAFFORDABLE),
    "options": ([{"free_action": TWO, "one_of": EITHER}], {}, "", "use c0", UNAFFORDABLE),
    "points": (
        [when("gained", points=1), free({"points": 1}, borrow="action")],
        FEE,
        "",
        "use c0",
        UNAFFORDABLE,
    ),
    "tokens": (
        [
            when("gained", tokens=1),
            {"free_action": {"tokens": 1}, "one_of": [EITHER[0] | {"pay": {"tokens": 1}}] * 2},
        ],
        {},
        "",
        "use c0",
        UNAFFORDABLE,
    ),
    "workers": (
        [{"slot": "white", "workers": 4, "one_of": [EITHER[0] | {"pay": {"workers": 1}}] * 2}],
        {},
        "",
        "place c0",
        UNAFFORDABLE,
    ),
    "condition": (
        [
            {
                "free_action": TWO,
                "one_of": [{"gain": {"points": 1}, "if": {"at_least": 2, "of": "coin"}}] * 2,
            }
        ],
        {},
        "",
        "use c0",
        UNAFFORDABLE,
    ),
    "shrinking discount": (
        [free(TWO, tech=1), {"discount": "research", "coins": 1, "per": "coin", "every": 2}],
        {},
        "",
        "use c0",
        UNAFFORDABLE,
    ),
    "slot": ([slot(coins=2, gain={"borrow": "action"})], {}, "", "place c0", UNAFFORDABLE),
    "slot with nothing": ([slot(gain={"copy": "wonder"})], {}, "", "place c0", "nothing to choose"),
    "borrowed target": ([free(TWO, borrow="action")], RESEARCH, "", "use c0", UNAFFORDABLE),
    "borrowed borrowing": ([free(TWO, borrow="action")], CHAIN, "", "use c0", UNAFFORDABLE),
    "itself": ([slot(gain={"borrow": "occupied"})], {}, "", "place c0", "nothing to choose"),
    "exchange": (
        [{"exchange": TWO, "gain": {"tech": 1}}, {"exchange": {}, "gain": {"points": 1}}],
        {},
        "end",
        "choose c0",
        UNAFFORDABLE,
    ),
    "option": (
        [{"free_action": {}, "one_of": [{"gain": {"borrow": "action"}, "pay": TWO}, TWO]}],
        {},
        "use c0",
        "option 1",
        NOWHERE,
    ),
    "borrowed slot": (
        [free({}, borrow="action")],
        {"a0": {"abilities": [slot(coins=2, gain={"tech": 1})]}},
        "use c0",
        "slot a0",
        NOWHERE,
    ),
}


@pytest.mark.parametrize("name", DEAD_ENDS)
def test_a_dead_end_is_refused_with_its_reason_and_was_legal_under_rules_1(name):
    abilities, cards, moves, dead_end, reason = DEAD_ENDS[name]
    game = holding(*abilities, **cards)
    if moves:
        play(game, moves)
    assert dead_end not in game.legal_moves()
    with pytest.raises(IllegalMove, match=reason):
        game.play(dead_end)
    assert dead_end in under_rules_1(game).legal_moves()


@pytest.mark.parametrize(
    ("abilities", "cards", "moves"),
    [
        ([free({"coins": 1}, borrow="action")], {}, "use c0, slot a0"),
        ([free({"coins": 1}, borrow="action")], CHAIN, "use c0, slot a0, slot a1, pick t11"),
        ([free(TWO, borrow="action", points=1)], {}, "use c0, end"),
        (
            [slot(coins=2, gain={"borrow": "action"}), when("place", coins=1)],
            {},
            "place c0, slot a0",
        ),
        ([slot(gain={"recall": "white"})], {}, "place c0, slot c0"),
    ],
)
def test_a_move_stays_legal_if_a_choice_or_any_other_gain_is_left(abilities, cards, moves):
    game = holding(*abilities, **cards)
    for move in moves.split(", "):
        assert move in game.legal_moves()
        game.play(move)


def test_a_turn_does_not_wait_on_an_exchange_or_an_offer_that_is_a_dead_end():
    offer = when("turn_end", borrow="action") | {"pay": TWO, "once": True}
    game = play(holding({"exchange": TWO, "gain": {"tech": 1}}, offer), "end")
    assert (game.view()["seat"], counts(game, "coins")) == (1, [3])


def test_nothing_is_paid_for_a_decision_after_the_last_turn():
    options = [{"gain": {"tech": 1}, "pay": TWO}, {"coins": 1}]
    game = holding({"when": "game_end", "one_of": options})
    old = under_rules_1(game)
    assert [counts(idle_until(each, 7), "coins") for each in (old, game)] == [[1], [4]]


def wasted_moves(game):
    """The legal moves that pay for an ability whose every decision then lapses, by the log."""
    s, layout = game.state, game.pack.layout
    if s.pending_count[s.seat] > 1:  # another decision would come between
        return
    for move in engine.legal_moves(s):
        after = s.copy()
        after.log = log = []
        engine.apply(after, move)
        kinds = (c.PLACED, c.USED, c.EXCHANGED, c.PAID)
        paid = next((event for event in log[:2] if event[0] in kinds), None)
        if not paid or any(event[0] in (c.RESEARCHED, c.BUILT) for event in log):
            continue
        spec = layout.ability_specs[paid[2]]
        verbs = [verb for verb, _ in spec.gains.items()]
        lapses = sum(event[:3] == (c.LAPSED, *paid[1:3]) for event in log)
        if lapses >= max(len(verbs), 1) and not any(verb.is_counted for verb in verbs):
            yield paid[0]


def test_no_game_of_any_pack_offers_a_move_that_is_paid_for_nothing():
    language = load_pack(ROOT / "examples" / "language.toml")
    games = [random_game(seed, wild_data) for seed in range(30 if engine.compiled else 4)]
    games += [Game(3, seed, pack, BOTH) for pack in (None, language) for seed in range(4)]
    games.append(byzantium())
    wasted = {1: Counter(), 2: Counter()}
    for seed, new in enumerate(games):
        for game in (under_rules_1(new), new):
            for _ in positions(game, seed):
                wasted[game.setup.rules].update(wasted_moves(game))
    assert wasted[1].keys() >= {c.PLACED, c.USED}
    assert not wasted[2]


@pytest.mark.parametrize(
    "keep",
    [
        copy.copy,
        copy.deepcopy,
        lambda game: game.shuffled(1),
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.from_record(game.record()),
    ],
)
def test_a_game_of_rules_1_keeps_them_however_it_is_kept(keep):
    record = byzantium().record()
    record["moves"].append("use byzantium")
    with pytest.raises(IllegalMove, match=UNAFFORDABLE):
        Game.from_record(record)
    old = Game.from_record(record | {"rules": 1})
    kept = keep(old)
    assert kept.view() == old.view()
    assert "use byzantium" in kept.rewound(len(record["moves"]) - 1).legal_moves()
    assert keep(played_out(kept)).record()["rules"] == 1


def test_a_batch_plays_by_the_newest_rules():
    games = ageofciv.envs.batch(1, 2, pack=load_pack(FROZEN), expansions=["world-change"], seed=51)
    for move in TO_THE_LAST_COINS.split(", "):
        games.step([games.moves.index(move)])
    assert not games.masks[0, games.moves.index("use byzantium")]
    assert games.game(0).record()["rules"] == c.RULES_VERSION == 2
