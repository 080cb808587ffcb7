import pytest
from packs import blank_game, slot

from ageofciv import load_pack
from ageofciv.text.language import get_language
from ageofciv.web.card_faces import card_faces
from ageofciv.web.pages.workshop.gallery import Search, matching


def names_found(pack, words):
    english = get_language("en")
    return [english.name(card) for card in matching(pack, Search(q=words), english)]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Māori", ["maori", "MĀORI", "ｍａｏｒｉ", "ma\u0304ori", "まおり", "ﾏｵﾘ"]),
        ("Hawaiʻi", ["hawaii", "hawai'i", "Hawai’i", "はわい"]),
    ],
)
def test_a_card_is_found_however_its_name_is_typed(name, spellings):
    for words in spellings:
        assert names_found(load_pack(), words)[:1] == [name], words


def test_letters_with_strokes_are_plain_but_voiced_kana_stay_apart():
    pack = blank_game(c0={"name": "Ærø-Łódź"}, c1={"name": "ガリア"}).pack
    assert names_found(pack, "aerolodz") == names_found(pack, "aero lodz") == ["Ærø-Łódź"]
    assert names_found(pack, "ｶﾞﾘｱ") == ["ガリア"]
    assert names_found(pack, "かりあ") == []


def test_a_board_tells_what_its_slot_adds_and_names_plans_only_for_the_built_in_columns():
    def remarks(pack):
        return list(card_faces(pack, get_language("en")).board_remarks())

    research = {"abilities": [slot(gain={"tech": 1}, coins=3), slot(coins=1)]}
    assert remarks(blank_game(research=research).pack) == [
        "The slot of Research costs 3 coins on top of a technology’s price."
    ]
    assert remarks(blank_game().pack) == []
    assert "plan for winning" in remarks(load_pack())[0]
