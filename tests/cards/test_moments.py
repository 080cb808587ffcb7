"""Each moment's record is checked against what the engine does, so a new one is tested too."""

import random

import pytest
from packs import BOTH, ROOT, blank_data, when

from ageofciv import Game, engine
from ageofciv.cards.loading import pack_from_data
from ageofciv.cards.verbs.moments import MOMENTS, Stage
from ageofciv.cards.warnings.survey import Survey
from ageofciv.engine import constants as c
from ageofciv.engine.moves import kind_of
from ageofciv.game.history import play_step

WARS = {f"a{n}": {"war": True} for n in range(8)}
WATCHED = [key for key, moment in MOMENTS.items() if moment.watched]


def pack_where_all_hold(trigger):
    """Some civilizations have shields, and some can annex in the middle of a turn."""
    data = blank_data(**WARS)
    annex = {"slot": "white", "gain": {"civ": 1}}
    for nth, civ in enumerate(data["civ"]):
        civ |= {"legacy": [trigger], "main": [{"shields": nth % 3}, *[annex] * (nth % 2)]}
    return pack_from_data(data, "test")


def random_steps(pack, seeds):
    """Yield each position of some games, with the log events of the move that led to it."""
    for seed in seeds:
        rng, s = random.Random(seed), Game(3, seed, pack, BOTH).state
        while s.phase != c.OVER:
            moves = engine.legal_moves(s)
            kind = rng.choice(sorted({kind_of(move) for move in moves}))  # so that none is rare
            move = rng.choice([move for move in moves if kind_of(move) == kind])
            yield s, play_step(s, move).log_events


def rounds_of_gains(pack, seeds):
    rounds = set()
    for s, events in random_steps(pack, seeds):
        now = s.round - any(event.kind == c.ROUND_BEGAN for event in events)
        for event in events:
            now += event.kind == c.ROUND_BEGAN
            if event.kind == c.GAINED and pack.layout.abilities[event.subject].timing:
                rounds.add(now)
    return rounds


def stages_of_decisions(pack, seeds):
    for s, _ in random_steps(pack, seeds):
        if s.phase == c.DECIDING:
            [(ability, _), *_] = engine.pending_decisions(s, s.seat)
            if pack.layout.abilities[ability].timing:  # a trigger's, and not a slot's
                before_the_end = Stage.PLACING if s.has_placed else Stage.DAWN
                yield Stage.TURN_END if s.resume == c.CHOOSING else before_the_end


def test_each_of_the_engines_timings_is_a_bit_of_its_own_and_each_moment_has_a_record():
    bits = {name: bit for name, bit in vars(c).items() if name.startswith("ON_")}
    assert sorted(bits.values()) == [1 << n for n in range(len(bits))]
    moments = [bit for bit in bits.values() if bit >= c.ON_GAINED]
    assert sorted(moment.code for moment in MOMENTS.values()) == sorted(moments)


@pytest.mark.parametrize(
    ("key", "by"), [*((key, "you") for key in MOMENTS), *((key, "rival") for key in WATCHED)]
)
def test_the_engine_fires_each_moment_in_the_rounds_that_its_record_gives(key, by):
    pack = pack_where_all_hold(when(key, points=1) | {"by": by})
    survey = Survey(pack.spec)
    rounds = survey.rounds(next(each for each in survey.printed if each.when))
    fired = rounds_of_gains(pack, range(24))
    if fired < rounds:  # it is rare in some round
        fired |= rounds_of_gains(pack, range(24, 200))
    assert fired, f"the engine never fires {key} for by = {by}"
    assert fired == rounds, f"the record of {key} has the wrong `rounds`"


@pytest.mark.parametrize("key", MOMENTS)
def test_a_triggers_decision_comes_at_the_stage_that_its_record_gives(key):
    pack = pack_where_all_hold(when(key, points=1) | {"may": True})
    stage, fault = MOMENTS[key].stage, f"the record of {key} has the wrong `stage`"
    if stage is Stage.PLACING:  # it may also come before the first placement
        assert stage in stages_of_decisions(pack, range(200)), fault
    else:
        assert (set(stages_of_decisions(pack, range(24))) or {Stage.NEVER}) == {stage}, fault


def test_the_manual_has_a_row_for_each_moment():
    manual = (ROOT / "docs" / "abilities.md").read_text("utf-8")
    rows = [f"| `{key}` | {'yes' if moment.watched else 'no'} |" for key, moment in MOMENTS.items()]
    assert [row for row in rows if row not in manual] == [], "add these rows to docs/abilities.md"
