"""Each table option's record is checked against what it does, so a new one is tested too."""

import random

import pytest
from packs import BOTH, ROOT

from ageofciv import Game
from ageofciv.game.options import OPTIONS, VARIANTS


def course(options):
    """List what the players see and may do at each move of some games, but for the options."""
    seen = []
    for seed in range(12):
        rng, game = random.Random(seed), Game(2 + seed % 3, seed, None, BOTH, None, options)
        while not game.is_over:
            seen.append((game.view() | {"options": None}, game.legal_moves()))
            game.play(rng.choice(game.legal_moves()))
        seen.append(game.view() | {"options": None})
    return seen


@pytest.mark.parametrize(("name", "key"), VARIANTS)
def test_each_variant_changes_the_game(name, key):
    has_effect = course({name: key}) != course({})
    assert has_effect, f"{key} changes nothing: give it `coins`, or a `bit` that the engine tests"


def test_no_variants_share_a_bit_or_a_key():
    bits = [variant.bit for variant in VARIANTS.values() if variant.bit]
    assert sorted(bits) == [1 << n for n in range(len(bits))]
    assert all(len(each.values) == 1 + len(each.variants) > 1 for each in OPTIONS.values())


@pytest.mark.parametrize(("name", "key"), VARIANTS)
def test_a_record_and_a_copy_keep_each_variant(name, key):
    game = Game(3, 0, options={name: key})
    assert game.record()["options"][name] == key
    assert Game.from_record(game.record()).key() == game.copy().key() == game.key()
    assert game.key() != Game(3, 0).key()


def test_the_manual_has_a_row_for_each_value():
    manual = (ROOT / "docs" / "rules.md").read_text("utf-8")
    rows = [
        f"| `{name}` | `{key}` | {value.about} |"
        for name, option in OPTIONS.items()
        for key, value in option.values.items()
    ]
    assert [row for row in rows if row not in manual] == [], "add these rows to docs/rules.md"
