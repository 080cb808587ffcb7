import re

import pytest
from packs import blank_data, random_data, slot, when

from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs.base import Ability
from ageofciv.cards.verbs.inputs import written
from ageofciv.text.abilities import CardText
from ageofciv.text.language import get_language


def sentence(ability, code="en"):
    return CardText(pack_from_data(blank_data(), "test"), get_language(code)).ability(
        validated(Ability, ability)
    )


@pytest.mark.parametrize(
    ("ability", "english", "japanese"),
    [
        ({"shields": -1}, "−1 shield.", "盾−1。"),
        (
            {"discount": "build", "coins": 2},
            "Wonders cost you 2 coins less.",
            "ワンダーのコストがコイン2枚分安くなる。",
        ),
        (
            {"discount": "research", "coins": -1},
            "Any research costs you 1 coin more.",
            "どの方法で研究しても、コストがコイン1枚分高くなる。",
        ),
        (
            when("turn_end", "tech", points=1),
            "At the end of your turn: +1 point for every technology you have.",
            "自分のターン終了時：自分の技術1つにつき得点+1。",
        ),
        (
            slot("red", workers=2, coins=1, gain={"tech": 1, "coins": 2}, per="shield", every=3),
            "Red slot (2 workers, 1 coin): research a technology (paying its price), "
            "+2 coins for every 3 shields you have.",
            "赤丸のスロット（ワーカー2人、コイン1枚）：技術を1つ研究する（価格を支払う）、自分の盾3個につきコイン+2。",
        ),
        (
            when("place", coins=1) | {"action": "work", "once": True},
            "When you use Work: +1 coin (the first time only).",
            "「Work」を使ったとき：コイン+1（最初の1回のみ）。",
        ),
        (
            when("game_end", points=3) | {"if": {"most": "tech"}},
            "At the end of the game: +3 points, if you have the most technologies. "
            "A tie counts, unless all players tie.",
            "ゲーム終了時：得点+3（技術が最も多い場合のみ）。同数でもよいが、全員が同数の場合は除く。",
        ),
        (
            {"exchange": {"workers": 1}, "gain": {"tribute": 2}},
            "Once a turn, after your end-of-turn gains, you may pay 1 worker: "
            "take 2 coins from each rival.",
            "自分のターン終了時効果の後に1回、ワーカー1人と引き換えに他の全員からコイン2枚ずつ奪う（任意）。",
        ),
    ],
)
def test_card_text_is_generated(ability, english, japanese):
    assert (sentence(ability), sentence(ability, "ja")) == (english, japanese)


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (
            when("gained", "wonder", points=2, coins=1),
            "for every wonder you have, +2 points and +1 coin.",
        ),
        ({"red_as_white": True, "once": True}, "the first red slot where you would lose them"),
        ({"exchange": {}, "gain": {"points": 1}}, "end-of-turn gains, if you wish: +1 point."),
        (slot(coins=1, per="coin"), "for every coin you have left after paying."),
        (slot(gain={"wonder": 1, "points": 1}, per="wonder"), "every wonder that you had before."),
        (slot() | {"if": {"round": 2}}, "+1 point. You can use this only if it is round 2."),
        (when("war_won", coins=1) | {"if": {"round": 3}}, "if round 3 comes next."),
    ],
)
def test_a_sentence_says_what_the_engine_does(ability, words):
    assert words in sentence(ability)


@pytest.mark.parametrize("code", ["en", "ja"])
@pytest.mark.parametrize("compact", [False, True])
def test_abilities_that_differ_read_differently(code, compact):
    meanings = {}
    for seed in range(12):
        pack = pack_from_data(random_data(seed), "test")
        for card in pack.spec.cards:
            for ability in (a for ability_list in card.ability_lists for a in ability_list):
                text = CardText(pack, get_language(code), compact=compact).ability(ability)
                assert code == "en" or not re.search("[a-z]", re.sub("Work|Research", "", text))
                fields = written(ability)
                if "slot" in fields:  # a file may spell out the usual cost
                    fields = {"workers": 1, "coins": 0} | fields
                amounts = fields.get("gain", {"coins": 1}).keys() - {"tech", "wonder"}
                if not amounts or ability.is_empty:
                    continue
                if "red_as_white" in fields and ability.kind == "red":  # which limits nothing
                    del fields["kind"]
                if compact and "slot" in fields:  # the page draws these
                    fields = {
                        k: v for k, v in fields.items() if k not in ("slot", "workers", "coins")
                    }
                assert meanings.setdefault(text, fields) == fields
