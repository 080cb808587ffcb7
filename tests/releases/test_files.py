"""The records, packs, weights and pickled games that each release wrote still open."""

import json
import pickle

from packs import played_out, shows_all_of

import ageofciv
from ageofciv import Game, import_pack, load_pack
from ageofciv.cards.editions import has_earlier_cards, has_shipped_cards, own_cards
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.balance.changes import edits_between
from ageofciv.server.workshop.model.pack_summary import PackSummary
from ageofciv.text.language import ENGLISH
from ageofciv.web.pages.workshop.printed_pieces import own_pieces


def test_records_replay_to_the_same_view(release):
    for record, view in release.json("records.json.xz"):
        game = Game.from_record(record)
        assert shows_all_of(game, view)
        assert all(record[key] == value for key, value in game.record().items() if key in record)


def test_the_built_in_pack_opens_as_a_file_and_its_ids_keep_their_order(release):
    old, record = load_pack(release.folder / "built-in.toml"), release.json("records.json.xz")[0][0]
    assert Game(2, pack=old).record()["pack"] == record["pack"]
    assert [card for card in load_pack().numbers if card in old.numbers] == list(old.numbers)


def test_pickled_games_open_with_their_packs_and_play_on(release):
    games = pickle.loads(release.bytes("games.pickle.xz"))
    assert {game.is_over for game, _ in games} == {False, True}
    for game, view in games:
        assert shows_all_of(game, view)
        assert played_out(game).is_over


def test_a_spreadsheet_a_zip_and_a_toml_file_give_the_same_packs(release_with_clubs):
    for name, pack in release_with_clubs.json("packs.json.xz").items():
        loaded = load_pack(release_with_clubs.folder / name)
        assert Game(2, pack=loaded).record()["pack"] == pack, name


def test_trained_weights_load_and_play(second_release, tmp_path):
    (file := tmp_path / "trained.weights").write_bytes(second_release.bytes("trained.weights.xz"))
    game = Game(2, 0, load_pack(second_release.folder / "language.toml"))
    player = ageofciv.bot("hard", 0, iterations=20, weights=file)
    while not game.is_over:
        game.play(player.choose(game))
    assert min(each["points"] for each in game.view()["players"]) > 20


def test_the_older_sentences_of_an_export_get_one_message_for_each_column(second_release):
    unread = import_pack(second_release.folder / "language.csv").account.unread
    assert [each.cell[0] for each in unread] == ["I", "M", "K", "O"]
    assert unread[0].cell == "I10:I127"


def test_a_stored_copy_of_earlier_built_in_cards_has_only_its_authors_own(release):
    data = json.loads(load_pack(release.folder / "built-in.toml").json)
    pack = pack_from_data(data, "test")
    assert own_cards(pack) == list(edits_between(None, pack)) == []
    assert has_earlier_cards(pack) != has_shipped_cards(pack)
    assert (PackSummary.of("", pack).name.en == "Earlier built-in cards") == has_earlier_cards(pack)
    assert own_pieces(pack, ENGLISH) <= {".key"}
    # A comparison that is asked for is still whole.
    assert bool(edits_between(load_pack(), pack)) == (pack.spec.cards != load_pack().spec.cards)
    assert not has_earlier_cards(pack_from_data(data | {"civ": data["civ"][:-1]}, "test"))
    data["wonder"][0]["coins"] += 1
    pack = pack_from_data(data, "test")
    assert own_cards(pack) == list(edits_between(None, pack)) == [data["wonder"][0]["id"]]
    cards = {card.id for card in (*pack.spec.civ, *pack.spec.wonder, *pack.spec.action)}
    assert own_pieces(pack, ENGLISH) & cards == {data["wonder"][0]["id"]}
    assert not has_earlier_cards(pack)
