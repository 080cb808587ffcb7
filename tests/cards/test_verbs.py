"""What every verb must have. These follow the registry, so a new verb is tested by them too."""

import re
import tomllib

import pytest
from packs import ROOT, blank_data, blank_game, idle_until, play, random_data, slot, when, wild_data

from ageofciv import PackError
from ageofciv.bots.weights import shipped_weights
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.validation import validated
from ageofciv.cards.verbs import KINDS
from ageofciv.cards.verbs.base import Ability
from ageofciv.cards.verbs.counts import THINGS, WHOSE
from ageofciv.cards.verbs.moments import MOMENTS
from ageofciv.cards.verbs.rewards import GAINS
from ageofciv.cards.warnings import find_warnings
from ageofciv.cards.writing import to_toml
from ageofciv.engine import constants as c
from ageofciv.envs.encoding import encoding_for
from ageofciv.game import log
from ageofciv.importing.source import Source
from ageofciv.text.abilities import CardText
from ageofciv.text.language import ENGLISH, get_language

MANUAL = (ROOT / "docs" / "abilities.md").read_text("utf-8")
BLANK = pack_from_data(blank_data(), "test")
JAPANESE = get_language("ja")


def parsed(example):
    return tomllib.loads(f"value = {example}")["value"]


def traits_of(ability):
    return {name for name, n in validated(Ability, ability).traits(BLANK.layout) if n}


def pack_with(*abilities, **more):
    return pack_from_data(blank_data(c0={"main": list(abilities)}) | more, "test")


def test_the_manual_has_a_row_for_each_verb():
    """To mend it, paste in the rows that this lists."""
    words, rows = CardText(BLANK, ENGLISH), []
    for key, kind in KINDS.items():
        sentence = words.ability(validated(Ability, parsed(kind.example)))
        rows.append(f"| `{key}` | `{kind.example}` | {sentence} |")
    for key, verb in GAINS.items():
        ability = validated(Ability, slot(gain={key: parsed(verb.example)}))
        rows.append(f"| `{key} = {verb.example}` | {ability.gain_text(words)} |")
    assert [row for row in rows if row not in MANUAL] == []
    assert [word for word in (*THINGS, *WHOSE) if f"`{word}`" not in MANUAL] == []


def after_gaining(gain, **cards):
    """Seat 0 is behind in points and ahead in shields, and its rivals hold cards and slots."""
    own = {"main": [{"shields": 1}, {"free_action": {}, "gain": gain, "once": True}]}
    rival = {"legacy": [slot(), {"when": "gained", "gain": {"points": 9}}]}
    game = blank_game(3, c0=own, c1=rival, **cards)
    return play(idle_until(game, 2, 0), "pass, place work.2, use c0")


def test_an_observation_has_another_flag_for_each_kind_of_decision():
    gains = {key: parsed(verb.example) for key, verb in GAINS.items() if verb.question}
    flags = []
    for key, value in gains.items():
        game = after_gaining({key: value}, w0={"abilities": [when("rest", **gains)]})
        if game.view()["deciding"]:
            encoding = encoding_for(game.pack, 3)
            [flag] = encoding.sections(encoding.observe(game.state, 0))["decision_kind"].nonzero()[
                0
            ]
            flags.append(flag)
    assert (
        len(set(flags)) == len(flags) == len(gains) - 1
    )  # the example of `steal` names its rivals


@pytest.mark.parametrize("key", GAINS)
def test_the_engine_applies_each_gain_and_the_log_tells_of_it(key):
    game, idle = after_gaining({key: parsed(GAINS[key].example)}), after_gaining({})
    while game.view()["deciding"]:
        game.play(game.legal_moves()[0])
    has_effect = (game.view(), game.legal_moves()) != (idle.view(), idle.legal_moves())
    assert has_effect, f"the engine does nothing for {key}"
    start = idle.move_count - 1
    entries = log.log_since(game.rewound(start), game.codes[start:])
    told = [log.told(game.pack, entry, "ABC", JAPANESE) for entry in entries]
    assert all(step["label"] for step in told)
    lines = [line for step in told for line in step["lines"] if line["text"]]
    assert len(lines) > 1, f"the log says nothing of {key}"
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


def test_hard_knows_the_traits_that_each_verb_describes_itself_with():
    """It ignores those of a new verb's own fields until it is trained again."""
    abilities = [
        *(parsed(kind.example) for kind in KINDS.values()),
        *(slot(gain={key: parsed(verb.example)}) for key, verb in GAINS.items()),
        *(when(key, points=1) for key in MOMENTS),
        *(slot(per=thing) for thing in THINGS),
    ]
    traits = {name for ability in abilities for name in traits_of(ability)}
    assert traits - set(shipped_weights("built-in").traits) == set()


@pytest.mark.parametrize("key", GAINS)
def test_the_bots_see_some_worth_in_each_gain(key):
    gain = {key: parsed(GAINS[key].example)}
    assert traits_of(slot(gain=gain)) > traits_of(slot(gain={})), f"{key} has no `likeness`"


def test_each_gain_has_an_operation_of_its_own_and_a_question_if_it_waits():
    verbs = [verb for verb in GAINS.values() if verb.operation]
    assert len({c.OFFER_OPTIONS, *(verb.operation for verb in verbs)}) == len(verbs) + 1
    assert [verb.key for verb in verbs if verb.operation >= c.FIRST_STATIC] == []
    waiting = [verb for verb in verbs if verb.operation >= c.FIRST_DECISION]
    assert [verb.key for verb in waiting if not (verb.question and verb.answer)] == []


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
        ({"when": "war_won", "by": "rival", "gain": {}}, 'by needs when = "rest"'),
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
