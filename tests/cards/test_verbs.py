"""What every verb must have. These follow the registry, so a new verb is tested by them too."""

import re
import tomllib

import pytest
from packs import ROOT, blank_data, blank_game, idle_until, play, random_data, slot, wild_data

from ageofciv import PackError
from ageofciv.bots.traits import traits_of
from ageofciv.bots.weights import shipped_weights
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.verbs import ABILITY, KINDS
from ageofciv.cards.verbs.counts import THINGS, WHOSE
from ageofciv.cards.verbs.rewards import GAINS
from ageofciv.cards.warnings import find_warnings
from ageofciv.cards.writing import to_toml
from ageofciv.game import log
from ageofciv.importing.source import Source
from ageofciv.text.abilities import CardText
from ageofciv.text.language import ENGLISH, get_language

MANUAL = (ROOT / "docs" / "abilities.md").read_text("utf-8")
BLANK = pack_from_data(blank_data(), "test")
JAPANESE = get_language("ja")


def parsed(example):
    return tomllib.loads(f"value = {example}")["value"]


def pack_with(*abilities, **more):
    return pack_from_data(blank_data(c0={"main": list(abilities)}) | more, "test")


def test_the_manual_has_a_row_for_each_verb():
    """To mend it, paste in the rows that this lists."""
    words, rows = CardText(BLANK, ENGLISH), []
    for key, kind in KINDS.items():
        sentence = words.ability(ABILITY.validate_python(parsed(kind.example)))
        rows.append(f"| `{key}` | `{kind.example}` | {sentence} |")
    for key, verb in GAINS.items():
        ability = ABILITY.validate_python(slot(gain={key: parsed(verb.example)}))
        rows.append(f"| `{key} = {verb.example}` | {ability.gain_text(words)} |")
    assert [row for row in rows if row not in MANUAL] == []
    assert [word for word in (*THINGS, *WHOSE) if f"`{word}`" not in MANUAL] == []


@pytest.mark.parametrize("key", GAINS)
def test_the_engine_applies_each_gain_and_the_log_tells_of_it(key):
    def after(gain):
        """Seat 0 is behind in points and ahead in shields, and its rivals hold cards and slots."""
        own = {"main": [{"shields": 1}, {"free_action": {}, "gain": gain, "once": True}]}
        rival = {"legacy": [slot(), {"when": "gained", "gain": {"points": 9}}]}
        game = play(idle_until(blank_game(3, c0=own, c1=rival), 2, 0), "pass, place work.2, use c0")
        while game.view()["deciding"]:
            game.play(game.legal_moves()[0])
        return game

    game, idle = after({key: parsed(GAINS[key].example)}), after({})
    assert (game.view(), game.legal_moves()) != (idle.view(), idle.legal_moves())
    start = idle.move_count - 1
    entries = log.log_since(game.rewound(start), game.codes[start:])
    told = [log.told(game.pack, entry, "ABC", JAPANESE) for entry in entries]
    assert all(step["label"] for step in told)
    assert len([line for step in told for line in step["lines"] if line["text"]]) > 1
    assert bool(GAINS[key].question) >= (len(told) > 1)


def test_random_packs_have_every_verb_in_both_languages_and_in_a_file():
    kinds, gains = set(), set()
    for seed in range(6):
        pack = pack_from_data(wild_data(seed), "test")
        assert Source.of_bytes(to_toml(pack).encode(), "test").pack() == pack
        for ability in (a for card in pack.spec.cards for each in card.ability_lists for a in each):
            kinds.add(ability.key)
            gains |= {v.key for r in getattr(ability, "rewards", ()) for v, _ in r.gains.items()}
            for compact in (False, True):
                text = CardText(pack, JAPANESE, compact=compact).ability(ability)
                assert not re.search("[a-z{}]", re.sub("Work|Research", "", text)), text
    assert (kinds, gains) == (set(KINDS), set(GAINS))


def test_hard_knows_the_traits_of_the_whole_language():
    def names(data):
        packs = (pack_from_data(data(seed), "test") for seed in range(9))
        return {name for pack in packs for traits in traits_of(pack) for name in traits}

    unknown = names(wild_data) - names(random_data) - set(shipped_weights("built-in").traits)
    assert {name.removeprefix("later ") for name in unknown} <= set(
        shipped_weights("built-in").traits
    )


def test_a_pack_has_the_lowest_format_that_can_say_it():
    assert pack_with(slot(), format=2) == pack_with(slot())
    assert [pack_from_data(random_data(seed), "test").format for seed in range(4)] == [1] * 4
    for ability in [
        slot(per="point"),
        slot(gain={"tokens": 1}),
        {"shields": 1, "if": {"round": 2}},
        {"when": "rest", "gain": {"tech": 1}},
        slot() | {"if": [{"round": 2}, {"most": "coin"}]},
    ]:
        assert "format = 2" in to_toml(pack_with(ability))


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (slot(per={"of": "coin", "region": "europe"}), 'per.region: region needs of = "civ"'),
        (slot(per={"of": "civ", "region": "eurpoe"}), "did you mean europe?"),
        (slot(per={"of": "tech", "column": 7}), "no technology there"),
        (slot(per={"of": "tech", "whos": "lead"}), "per.whos: unknown key: did you mean whose?"),
        (slot(per="wonders"), 'main[1].per: "wonders" is unknown: did you mean wonder?'),
        (slot(gain={"steal": {"who": "mover"}}), "needs a trigger on a rival’s move"),
        ({"slot": "red", "one_of": [{"coins": 1, "per": "tech"}, {}]}, "inside gain"),
        (slot(one_of=[{"coins": 1}, {"points": 1}]), "gain does not go with one_of"),
        ({"slot": "red", "one_of": [{"coins": 1}]}, "one_of: needs at least 2 entries"),
        ({"slot": "red", "one_of": [{"coins": 1}, {"point": 1}]}, "one_of[2].point: unknown key"),
        ({"when": "war_won", "by": "rival", "gain": {}}, "by needs when = rest"),
        (slot() | {"if": [{"round": 1}, {"at_least": 1}]}, "if[2]: at_least needs of"),
        (slot() | {"if": {"most": {"of": "coin", "whose": "lead"}}}, "whose does not go with most"),
        (
            {"free_action": {}, "gain": {}, "once": True, "once_a_turn": True},
            "does not go with once",
        ),
    ],
)
def test_a_fault_names_its_field(ability, words):
    with pytest.raises(PackError) as raised:
        pack_with(ability)
    [fault] = raised.value.faults
    assert words in str(fault)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ({"text": "Roll a die."}, "not enforced"),
        ({"main": [slot(per="token")]}, "needs 1 of token"),
        ({"main": [{"free_action": {}, "gain": {"points": 1}}]}, "costs nothing"),
        ({"main": [{"when": "game_end", "gain": {"tech": 1}}]}, "after the game has ended"),
        ({"main": [{"when": "turn_end", "gain": {"recall": "red"}}]}, "no slot is occupied"),
        ({"main": [{"limit": {"civs": 1}}]}, "no card to spare"),
    ],
)
def test_a_doubtful_card_gets_a_warning(card, words):
    warnings = find_warnings(pack_from_data(blank_data(c0=card), "test").spec)
    assert [each for each in warnings if words in str(each)]


def test_a_pack_past_the_engines_arrays_is_refused():
    def card(n):
        options = [[{"shields": n % 99, "tokens": k, "tribute": n // 99}, {}] for k in range(8)]
        abilities = [{"when": "rest", "one_of": pair} for pair in options]
        return {"id": f"x{n}", "name": "X", "workers": 1, "main": abilities, "legacy": abilities}

    with pytest.raises(PackError, match="too many options"):
        pack_from_data(blank_data() | {"civ": list(map(card, range(255)))}, "test")
