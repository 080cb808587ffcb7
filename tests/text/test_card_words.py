"""Each case is a way in which a card has been, or could be, misread."""

import pytest
from packs import FROZEN, blank_data, slot, when

from ageofciv import load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.text import nouns
from ageofciv.text.abilities import CLOSE, OPEN, CardText
from ageofciv.text.language import get_language

NAMED = load_pack(FROZEN)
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
        ("maori", "each rival’s shields, leaving out any that depend", "変わる分を除いて数える"),
        ("inca", "still pay that increase, less any discounts", "増加分は支払う（割引は使える）"),
        ("olmec", "You research after the rise", "研究は新しい文明を興した後"),
        ("olmec", "the rise that replaces its own civilization", "この文明を衰退させて興した"),
        ("shang", "the action card that opens next round", "次のラウンドに使えるようになる"),
        ("rapa-nui", "rival who has the most wonders", "ワンダーが最も多い相手1人"),
        ("harappa", "if you have at least 4 workers", "ワーカーの数が4以上"),
        ("caral", "When you use Festival", "「祭典」を使ったとき"),
        ("tonga", "even if you have more, and to each rival who ties", "自分のほうが多くても"),
        ("lapita", "still red for other abilities", "引き続き赤丸"),
        ("long-peace", "still red for other abilities", "引き続き赤丸"),
        (
            "byzantium",
            "the slot’s coins as well, including any increase",
            "増加分も含め別に払う",
        ),
        ("byzantium", "triggers no “When you use”", "「使ったとき」の能力は発動しない"),
        ("medicine", "When you research this space: +1 worker", "このマスを研究したとき"),
        ("geometry", "When you research another technology", "別の技術を研究したとき"),
        ("venice", "(at most +4 coins)", "（最大でコイン+4）"),
        ("tang", "(at most +8 points)", "（最大で得点+8）"),
        ("yap", "(at most +3 points). Count before the other gains", "増える前の数"),
        ("campaign", "count wherever shields do, and stay if no war", "他の効果でも数える"),
        ("kush", "for every wonder you have", "自分のワンダー1つにつき"),
        ("commerce", "for every civilization you have", "自分の文明1つにつき"),
        ("festival", "Workers on slots count too", "スロット上のワーカーも数える"),
        (
            "aksum",
            "× (the number of this round ÷ 2, rounded down)",
            "ラウンド数2につき得点+1（端数切り捨て）",
        ),
        ("persia", "that card’s main ability until the end", "メイン能力もゲーム終了まで"),
        ("maya", "after your end-of-turn gains", "ターン終了時効果の後に"),
        ("srivijaya", "in each player’s turn", "各プレイヤーのターンごとに"),
        ("lalibela", "the chosen wonder’s “When you build this”", "選んだワンダーの「これを建設"),
        ("lalibela", "+6 points, copy", "得点+6、相手の"),
    ],
)
def test_a_sentence_rules_out_its_likely_misreading(card, english, japanese):
    assert english in read(NAMED, card)
    assert japanese in read(NAMED, card, "ja")


@pytest.mark.parametrize(
    ("card", "english", "japanese"),
    [
        ("hawaii", "Each Exploit slot has +1 use", "「開拓」の各スロット"),
        ("maori", "most fixed [shield] that any one rival", "固定値の[shield]の最大数"),
        ("inca", "[tech] (free, but pay any cost increase)", "コスト増加分は払う"),
        ("tonga", "your top-scoring rival (each, if tied)", "同数なら1人ずつ"),
        ("han", "[worker] limit +2", "[worker]の上限+2"),
        ("lapita", "Lose no [worker] on red slots", "赤丸で[worker]を失わない"),
        ("persia", "that card’s main too, until the game ends", "その文明のメインも得る"),
        ("chola", "a tie counts, unless all tie", "全員同数は不可"),
        ("epics", "per war won so far", "これまでの戦勝"),
        ("srivijaya", "+1[coin] for you", "自分に+1[coin]"),
        ("byzantium", "8 action cards (pay its current [coin] too", "その[coin]は別払い"),
        ("medicine", "On researching this space", "このマスの研究時"),
        ("venice", "per [coin] you have (max +4[coin])", "（最大+4[coin]）"),
        ("carthage", "until a war ends", "次の戦争後まで"),
        ("kush", "per [wonder] you have", "自分の[wonder]ごとに"),
        ("assyria", "more than the rival with most [shield]", "[shield]最多の相手を上回る[shield]"),
        ("drought", "Each action card slot costs 1[coin] more", "各アクションカード：コスト+1"),
    ],
)
def test_a_face_rules_out_its_likely_misreading(card, english, japanese):
    assert english in read(NAMED, card, compact=True)
    assert japanese in read(NAMED, card, "ja", compact=True)


@pytest.mark.parametrize(
    ("ability", "matters_with", "not_with", "caveat"),
    [
        (
            slot(gain={"tech": 1}, free=True),
            {"discount": "research", "coins": -1},
            {"discount": "build", "coins": -1},
            "still pay",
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
            "triggers no",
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


@pytest.mark.parametrize("change", [{"shields": 2}, {"every": 2}])
def test_shields_that_do_not_match_a_rivals_one_for_one_give_their_rate(change):
    shields = {"shields": 1, "per": {"of": "shield", "whose": "top_rival"}} | change
    pack = blank(c0={"main": [shields]})
    assert "who has the most shields" in read(pack, "c0")
    assert "Leave out all shields that depend on a count" in read(pack, "c0")
    assert "(count only fixed [shield])" in read(pack, "c0", compact=True)


def test_shields_that_match_a_rivals_give_their_cap():
    shields = {"shields": 1, "per": {"of": "shield", "whose": "top_rival"}, "up_to": 3}
    pack = blank(c0={"main": [shields]})
    assert "highest count to your own shields (at most +3 shields)." in read(pack, "c0")
    assert "any one rival has (max +3[shield])" in read(pack, "c0", compact=True)


def test_your_own_research_does_not_follow_what_rivals_get():
    pack = blank(c0={"main": [slot(gain={"tech": 1, "rivals": {"coins": 1}})]})
    assert "research [tech], each rival: +1[coin]" in read(pack, "c0", compact=True)


def test_workers_on_slots_are_not_mentioned_once_they_have_left():
    assert "on slots" not in read(NAMED, "machu-picchu")


@pytest.mark.parametrize(
    ("card", "ability", "english", "japanese"),
    [
        (
            "c0",
            when("rest", "shield", points=3) | {"up_to": 2, "once": True},
            "When you rest (the first time only): +3 points",
            "休憩したとき（最初の1回のみ）：自分の盾",
        ),
        (
            "c0",
            {"slot": "white", "one_of": [{"shields": 3}, {"workers": 1}]},
            "until the next war is over, or +1 worker",
            "盾+3、またはワーカー+1",
        ),
        (
            "c0",
            when("pass", coins=2) | {"if": {"at_most": 2, "of": "civ"}},
            "if you have at most 2 civilizations",
            "自分の文明の数が2以下である",
        ),
        ("e0", when("rise", points=6), "When you rise: +6", "文明を興したとき：得点+6"),
        ("e0", when("annex", points=6), "When you annex: +6", "文明を併合したとき：得点+6"),
    ],
)
def test_a_limit_or_a_moment_is_worded_for_what_it_goes_with(card, ability, english, japanese):
    data = blank_data(**{card: {"main" if card == "c0" else "abilities": [ability]}})
    pack = pack_from_data(data | {"format": 2}, "test")
    assert english in read(pack, card)
    assert japanese in read(pack, card, "ja")


def test_a_cap_on_what_is_no_plain_amount_is_put_on_the_count():
    discount = {"discount": "build", "coins": 1, "per": "tech", "every": 2, "up_to": 3}
    assert "(counting at most 6 technologies)" in read(blank(c0={"main": [discount]}), "c0")
