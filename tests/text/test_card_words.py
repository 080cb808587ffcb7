"""Each case is a way in which a card has been, or could be, misread."""

import pytest
from packs import blank_data, slot, when

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.text import nouns
from ageofciv.text.abilities import CLOSE, OPEN, CardText
from ageofciv.text.language import get_language

SPELT = {ord(mark): f"[{noun}]" for noun, mark in nouns.ICONS.items()} | dict.fromkeys(
    map(ord, (OPEN, CLOSE))
)


def read(pack, card_id, code="en", *, compact=False):
    card = pack.find(card_id)
    words = CardText(pack, get_language(code), card.section, compact=compact)
    texts = (words.ability(each) for specs in card.ability_lists for each in specs)
    return " ".join(texts).translate(SPELT)


def blank(**cards):
    return pack_from_data(blank_data(**cards), "test")


@pytest.mark.parametrize(
    ("card", "english", "japanese"),
    [
        ("hawaii", "Each Exploit slot can be used 1 more time", "「開拓」の各スロット"),
        ("babylon", "The Research slot can be used", "「研究」のスロット"),
        ("gupta", "including the slot’s coins", "スロットのコインを含めた合計"),
        ("maori", "Leave out all shields that depend on a count", "すべて除いて数える"),
        ("inca", "makes research cost more still applies", "高くする効果の分は支払う"),
        ("olmec", "once your new civilization has risen", "新しい文明を興した後"),
        ("tonga", "even if you have more, and to each rival who ties", "自分のほうが多くても"),
        ("lapita", "still red for other abilities", "赤丸のまま"),
        ("long-peace", "still red for other abilities", "赤丸のまま"),
        ("byzantium", "paying its coins but placing no worker", "そのスロットのコインは支払う"),
        ("byzantium", "do not count this as using the slot", "「使ったとき」の能力は働かない"),
        ("medicine", "When you research this space: +1 worker", "このマスを研究したとき"),
        ("geometry", "When you research another technology", "別の技術を研究したとき"),
        ("venice", "(at most +4 coins)", "（最大でコイン+4）"),
        ("tang", "(at most +8 points)", "（最大で得点+8）"),
        ("yap", "(at most +3 points). Other gains at the same moment", "同時に他の能力で得る分"),
        ("campaign", "count wherever shields do, and stay if no war", "戦争以外でも数え"),
        ("kush", "for every wonder you have", "自分のワンダー1つにつき"),
        ("commerce", "for every civilization you have", "自分の文明1つにつき"),
        ("festival", "Workers on slots count too", "スロット上のワーカーも数える"),
        ("aksum", "× (the number of this round ÷ 2, rounded down)", "ラウンド数÷2、端数切り捨て"),
        ("persia", "main ability for the rest of the game", "メイン能力もゲーム終了まで"),
        ("maya", "after your end-of-turn gains", "ターン終了時効果の後に"),
        ("srivijaya", "in each player’s turn", "各プレイヤーのターンごとに"),
        ("lalibela", "You also get what it gives when built", "その建設時の効果も得る"),
    ],
)
def test_a_sentence_rules_out_its_likely_misreading(card, english, japanese):
    assert english in read(load_pack(), card)
    assert japanese in read(load_pack(), card, "ja")


@pytest.mark.parametrize(
    ("card", "english", "japanese"),
    [
        ("hawaii", "Each Exploit slot has +1 use", "「開拓」の各スロット"),
        ("maori", "(not “per” or “if” [shield])", "「ごと」「なら」の[shield]は除く"),
        ("inca", "[tech] (free but for surcharges)", "割増分以外は無料"),
        ("tonga", "your top-scoring rival(s)", "相手の中で得点最多の全員"),
        ("byzantium", "pay its [coin]", "[coin]は払う"),
        ("medicine", "When researched", "このマスの研究時"),
        ("venice", "per [coin] you have (max +4[coin])", "（最大+4[coin]）"),
        ("carthage", "until a war ends", "次の戦争後まで"),
        ("kush", "per [wonder] you have", "自分の[wonder]ごとに"),
        ("assyria", "per [shield] above the best rival’s", "最多の相手を上回る[shield]"),
        ("drought", "Each action card slot costs 1[coin] more", "各アクションカード：コスト+1"),
    ],
)
def test_a_face_rules_out_its_likely_misreading(card, english, japanese):
    assert english in read(load_pack(), card, compact=True)
    assert japanese in read(load_pack(), card, "ja", compact=True)


@pytest.mark.parametrize(
    ("ability", "matters_with", "not_with", "caveat"),
    [
        (
            slot(gain={"tech": 1}, free=True),
            {"discount": "research", "coins": -1},
            {"discount": "build", "coins": -1},
            "still applies",
        ),
        (
            {"discount": "build", "coins": 1},
            slot(gain={"wonder": 1}, coins=1),
            slot(gain={"tech": 1}, coins=1),
            "the slot’s coins",
        ),
        (
            {"red_as_white": True},
            when("place", coins=1) | {"kind": "red"},
            when("place", coins=1),
            "still red",
        ),
        (
            slot(gain={"borrow": "action"}),
            when("place", coins=1),
            when("rest", coins=1),
            "as using",
        ),
        (
            when("turn_end", "coin", points=1),
            when("turn_end", coins=1),
            when("rest", coins=1),
            "same moment",
        ),
    ],
)
def test_a_caveat_appears_only_in_a_pack_where_it_can_matter(
    ability, matters_with, not_with, caveat
):
    assert caveat in read(blank(c0={"main": [ability]}, c1={"main": [matters_with]}), "c0")
    assert caveat not in read(blank(c0={"main": [ability]}, c1={"main": [not_with]}), "c0")


def test_workers_on_slots_are_not_mentioned_once_they_have_left():
    assert "on slots" not in read(load_pack(), "machu-picchu")


def test_a_cap_on_what_is_no_plain_amount_is_put_on_the_count():
    discount = {"discount": "build", "coins": 1, "per": "tech", "every": 2, "up_to": 3}
    assert "(counting at most 6 technologies)" in read(blank(c0={"main": [discount]}), "c0")
