import pytest
from packs import blank_data, slot, when

from ageofciv.cards.loading import pack_from_data
from ageofciv.text.language import ENGLISH
from ageofciv.web.pages.workshop.printed_pieces import stamps_of

TILES = {f"i{n}" for n in range(5)}  # they lie on the first column


def stamps(region="Moon", coins=3, **cards):
    data = blank_data(**{"c1": {"region": "moon"}, "w0": {"abilities": [slot()]}, **cards})
    data |= {"regions": [{"id": "moon", "name": region}], "starting_coins": coins}
    return stamps_of(pack_from_data(data, "test"), ENGLISH)


@pytest.mark.parametrize(
    ("change", "pieces"),
    [
        ({}, set()),
        ({"coins": 4}, {".key"}),
        ({"region": "Mars"}, {"c1"}),
        ({"c0": {"main": [slot(), when("turn_end", points=1)]}}, {"c0"}),
        ({"c0": {"name": {"en": "C0", "ja": "零"}}}, set()),
        ({"t11": {"coins": 5}}, {".board", *TILES}),
        ({"t13": {"name": "Summit"}}, {".board", *TILES}),
        ({"t22": {"from": ["t21", "t11"]}}, {".board", *TILES}),
        ({"t11": {"name": "Covered"}}, {".board"}),
        ({"t21": {"coins": 5}}, {".board"}),
    ],
)
def test_a_piece_has_changed_just_when_what_it_shows_has(change, pieces):
    before, after = stamps(), stamps(**change)
    assert {piece for piece in after if after[piece] != before[piece]} == pieces
