import json
import random

from packs import blank_data, when

from ageofciv.cards.editing import edits as editing
from ageofciv.cards.editing.undo import History
from ageofciv.cards.loading import pack_from_data


def with_fields(pack, card, **fields):
    data = next(each for each in json.loads(pack.json)["civ"] if each["id"] == card)
    return editing.put_card(pack, pack.find(card).section, card, data | fields)


def test_any_edits_are_undone_and_redone_in_order():
    edits = [
        lambda pack, n: with_fields(pack, "c1", main=[when("rest", points=n + 1)]),
        lambda pack, n: editing.add_card(pack, "event", {"en": "New"})[0],
        lambda pack, n: editing.change_pack(pack, {"starting_coins": n + 4}),
        lambda pack, n: (
            editing.remove_card(pack, pack.spec.event[0].id) if pack.spec.event else pack
        ),
    ]
    rng, history, packs = random.Random(0), History(), [pack_from_data(blank_data(), "test")]
    for n in range(20):
        history.add(packs[-1], new := rng.choice(edits)(packs[-1], n))
        packs += [new] * (new != packs[-1])
    history, pack = History.from_json(history.to_json()), packs[-1]
    for expected in [*packs[-2::-1], packs[0]]:
        assert (pack := history.step(pack, is_back=True)) == expected
    for expected in packs[1:]:
        assert (pack := history.step(pack, is_back=False)) == expected


def test_typing_a_text_is_one_step_and_a_new_edit_ends_the_redoing():
    history = History()
    first = pack = pack_from_data(blank_data(), "test")
    for fields in ({"id": "m"}, {"id": "mu"}, {"name": "M"}, {"name": "Mu"}):
        history.add(pack, pack := with_fields(pack, pack.spec.civ[0].id, **fields))
    assert history.step(history.step(pack, is_back=True), is_back=True) == first
    history.add(first, with_fields(first, "c0", workers=4))
    assert (len(history.undo), history.redo) == (1, [])


def test_a_text_that_is_typed_back_leaves_nothing_to_undo():
    history, pack = History(), pack_from_data(blank_data(), "test")
    for name in ("c0x", "c0"):
        history.add(pack, pack := with_fields(pack, pack.spec.civ[0].id, id=name))
    assert history.undo == []
