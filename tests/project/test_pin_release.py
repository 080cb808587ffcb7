import json
import lzma
import pickle

import pin_release
import pytest
from pinned import NUMBERS, Release
from servers import Server

from ageofciv import Game, load_pack


@pytest.mark.slow
def test_pin_release_keeps_all_that_the_last_release_kept(tmp_path, monkeypatch):
    def read(folder, name):
        return lzma.decompress((folder / name).read_bytes())

    last, new = Release(NUMBERS[-1]).folder, tmp_path / "release"
    monkeypatch.setattr(pin_release, "ServerProcess", Server)  # which a busy machine cannot starve
    monkeypatch.setattr("sys.argv", ["pin_release.py", str(new)])
    pin_release.main()
    assert {each.name for each in new.iterdir()} >= {each.name for each in last.iterdir()}
    contents, before = (json.loads(read(each, "database-contents.json.xz")) for each in (new, last))
    assert contents.keys() >= before.keys()
    assert all(key.encode() in read(new, "database.sql.xz") for key in contents["tables"].values())
    assert load_pack(new / "built-in.toml").spec.cards == load_pack().spec.cards
    records = json.loads(read(new, "records.json.xz"))
    games = pickle.loads(read(new, "games.pickle.xz"))
    assert [game.view() for game, _ in games] == [view for _, view in records[1:]]
    assert Game.from_record(records[0][0]).is_over
