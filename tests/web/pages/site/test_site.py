"""The header, the home page, the gallery and a player's record."""

import html
import re

import pytest
from packs import ROOT, even_pack, frozen_game, played_out
from servers import Client

from ageofciv import load_pack
from ageofciv.cards.writing import to_toml
from ageofciv.server.keys import hashed, new_id
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import Table


@pytest.fixture
def visitor(server):
    return Client(server, Accept="text/html")


def test_the_header_counts_turns_that_wait_in_other_games(visitor):
    def count(path):
        return re.findall(r'class="count".*?>\s*(\d+)\s*<', visitor.http.get(path).text)

    assert count("/rules") == []
    visitor.start(seat1="open", name0="Ann")
    visitor.start().start()
    assert (count("/rules"), count(visitor.path)) == (["2"], ["1"])


def test_the_home_page_has_one_main_action(visitor):
    def main():
        page = visitor.http.get("/").text.split("</main>")[0]
        return re.findall(r'id="([\w-]+)" class="button primary', page)

    assert main() == ["learn"]
    visitor.start(seat1="open", name0="Ann")
    assert main() == ["play-now"]
    visitor.start()
    assert main() == ["continue"]


def shown(page):
    return re.findall(r'<figure id="shown-([^"]+)"', page)


def test_the_gallerys_pages_hold_every_card_once(visitor):
    cards, path = [], "cards"
    while path:
        page = visitor.http.get(path).text
        assert len(shown(page)) <= 12
        cards += shown(page)
        path = html.unescape("".join(re.findall(r'id="next".*?href="\./(.*?)"', page)))
    assert sorted(cards) == sorted(card.id for card in load_pack().spec.cards)


def test_the_gallery_searches_and_filters(visitor):
    pack = even_pack(
        c0={"name": {"en": "Rome", "ja": "ローマ"}, "region": "europe"},
        c1={"name": "Tonga", "region": "oceania", "main": [{"shields": 77}]},
        w0={"name": "Gate 77"},
    )
    path = f"/packs/{visitor.upload(to_toml(pack).encode())}/cards"

    def found(**search):
        return shown(visitor.http.get(path, params=search).text)

    assert (
        found(q="ＲＯＭ") == found(q="ろーま") == found(q="ﾛｰﾏ") == found(region="europe") == ["c0"]
    )
    assert found(q="77") == ["w0", "c1"]
    assert found(q="77", kind="civ") == found(q="77 tonga") == found(region="oceania") == ["c1"]
    assert found(region="none")[0] == "c2"
    assert found(q="rome", region="oceania") == found(kind="absent") == []


def test_a_players_record_counts_games_against_bots(server, visitor):
    visitor.start()  # unfinished
    player = hashed(visitor.http.cookies["ageofciv_player"])
    game = played_out(frozen_game(2, 5))
    (winner,), held = game.view()["winners"], game.view()["players"]
    ids = [new_id() for _ in range(3)]
    for key, own, level in zip(
        ids, (winner, 1 - winner, winner), ("easy", "easy", "hard"), strict=True
    ):
        seats = [Seat(n, holder=player) if n == own else Seat(n, bot=level) for n in (0, 1)]
        server.tables.add(Table(key, player, game, tuple(seats), "instant", 0))
    server.seat_people_at(game, player)  # on a shared screen, no seat is the player's own

    page = visitor.http.get("/me").text
    figures = re.findall(r'id="(?:played|wins|best)">(\d+)', page)
    assert figures == ["3", "2", str(held[winner]["points"])]
    assert re.findall(r"(?s)<dt>(\w+)</dt>\s*<dd>\s*<progress.*?(Won \d+ of \d+)", page) == [
        ("Easy", "Won 1 of 2"),
        ("Hard", "Won 1 of 1"),
    ]
    first = game.pack.find(held[winner]["civs"][0]).name.in_language("en")
    assert re.search(rf"<b>{first}</b>\s*<small>Won 2 of 2", page)
    assert all(key in page for key in ids)


def test_no_style_needs_what_safari_16_lacks():
    newer = r"light-dark\([^)]|color-mix\(|: safe |@media[^{]*[<>]|@starting-style|^\s+&"
    sheets = list((ROOT / "src" / "ageofciv" / "web").rglob("*.css"))
    assert len(sheets) > 20
    for sheet in sheets:
        assert not re.findall(newer, sheet.read_text("utf-8"), re.M), sheet
