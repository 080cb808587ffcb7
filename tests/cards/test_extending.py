import shutil

import pytest
from packs import SAMPLE, pack_from_bytes

from ageofciv import Game, PackError, load_pack
from ageofciv.cards.editions import edition_of, has_shipped_cards

HEAD = 'format = 1\nid = "mine"\nname = "Mine"\n'


def civ(name, workers):
    return f'[[civ]]\nid = "{name}"\nname = "N"\nworkers = {workers}\n'


@pytest.fixture
def write(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "base.toml")

    def write_pack(text, name="mine.toml"):
        (tmp_path / name).write_text(HEAD + text, "utf-8")
        return tmp_path / name

    return write_pack


def test_cards_are_replaced_in_place_added_and_removed(write):
    pack = load_pack(
        write('extends = "base.toml"\nremove = ["sumer"]\n' + civ("new", 1) + civ("egypt", 4))
    )
    civs = [(card.id, card.workers, card.main) for card in pack.spec.civ]
    assert (pack.id, len(civs), civs[0], civs[-1]) == ("mine", 18, ("egypt", 4, []), ("new", 1, []))
    assert pack.spec.wonder == load_pack(SAMPLE).spec.wonder


def test_a_record_needs_neither_file(write, tmp_path):
    write('extends = "base.toml"\n' + civ("new", 1), "middle.toml")
    game = Game(2, pack=load_pack(write('extends = "middle.toml"\n')))
    shutil.rmtree(tmp_path)
    assert Game.from_record(game.record()).record()["pack"]["civ"][-1]["id"] == "new"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'extends = "base.toml"\n' + civ("new", 1) + civ("rome", 9),
            'line 12, civ "rome", workers: must be at most 4',
        ),
        ('extends = "base.toml"\n' + civ("rome", 1) + civ("rome", 2), "id of another card too"),
        (
            'extends = "base.toml"\nremove = ["sumor"]',
            'line 5, remove[1]: "sumor" is unknown: did you mean "sumer"?',
        ),
        ('extends = "base.toml"\nremove = ["iron"]', 'line 4, tech "tactics", from[1]'),
        ('extends = "base.toml"\nremove = ["sumer", "rome"]', "civ: needs at least 17"),
        ('extends = "absent.toml"', 'line 4, extends: "absent.toml" is not'),
        ('extends = "mine.toml"', "in a circle"),
        ("extends = 3", "must be text"),
        ('remove = ["rome"]', "together with extends"),
    ],
)
def test_faults_point_into_the_extending_file(write, text, expected):
    with pytest.raises(PackError) as caught:
        load_pack(write(text))
    assert expected in str(caught.value)


def test_an_upload_or_a_record_reads_no_file():
    assert len(pack_from_bytes(f'{HEAD}extends = "Built-In"'.encode(), "up").spec.civ) == 48
    with pytest.raises(PackError, match="only"):
        pack_from_bytes(f"{HEAD}extends = '{SAMPLE}'".encode(), "up")
    record = Game(2).record()
    record["pack"]["extends"] = str(SAMPLE)
    with pytest.raises(PackError, match="extends"):
        Game.from_record(record)


def test_the_first_edition_can_be_extended(write):
    pack = load_pack(write('extends = "first-edition"\n' + civ("new", 1)))
    assert pack.spec.civ[:-1] == load_pack("first-edition").spec.civ != load_pack().spec.civ


@pytest.mark.parametrize(("number", "edition"), [(1, "first-edition"), (2, "built-in")])
def test_built_in_means_the_cards_of_the_files_format(number, edition):
    text = HEAD.replace("1", str(number)) + 'extends = "built-in"'
    pack = pack_from_bytes(text.encode(), "mine.toml")
    assert (pack.format, pack.spec.cards) == (number, load_pack(edition).spec.cards)
    assert (edition_of(pack), has_shipped_cards(pack)) == (edition, True)
    assert not has_shipped_cards(
        pack_from_bytes((text + "\n" + civ("new", 1)).encode(), "mine.toml")
    )
