"""The network in floating point. The plain classes are used where a test looks inside them."""

import random
from array import array

import pytest
from packs import BOTH, positions

from ageofciv import Game
from ageofciv.bots.builds import Evaluator, Features
from ageofciv.bots.features import STAGES
from ageofciv.bots.network import FIRST_LAYER, ONE_POINT, SECOND_LAYER
from ageofciv.bots.traits import describe, traits_of
from ageofciv.lab.training import builds, learner, model
from ageofciv.lab.training.games import Batch
from ageofciv.lab.training.variants import variant

PACK = variant(1)


def judged_by(network_model, offset=0):
    """A batch of a random game's positions, labelled with what the integer network says of each."""
    weights, features = network_model.weights("test", ""), Features()
    evaluator, game = Evaluator(weights.fitted_to(PACK)), Game(3, 1, PACK, BOTH)
    rows, columns, starts, stages, labels = {}, array("h"), array("i", [0]), array("i"), array("i")
    for nth, _ in enumerate(positions(game, 1)):
        features.extract(game.state, nth % 3)
        columns.extend(rows.setdefault(row, len(rows)) for row in features.rows[: features.count])
        starts.append(len(columns))
        stages.append(features.stage)
        final = evaluator.final_points(game.state, nth % 3)
        labels.append(final + (offset - features.sure_points) * ONE_POINT)
    numbers = (each.tobytes() for each in (columns, starts, stages, labels))
    return Batch((list(rows), *numbers), describe(PACK, weights.traits), 50), labels


def new_model():
    rng = random.Random(0)
    made = model.Model.random(sorted({name for each in traits_of(PACK) for name in each}), rng)
    made.adopt_rows([judged_by(made)[0]])
    rows = made.layers["rows"].weights
    rows[:] = array("f", [rng.gauss(0, 0.03) for _ in rows])
    return made


def learner_for(made, batch, build):
    layers = {name: tuple(each) for name, each in made.layers.items()}
    return build.Learner(layers, len(batch.positions[0]), True, 1e-6)


def test_the_integer_network_is_the_one_that_was_trained():
    batch, labels = judged_by(made := new_model())
    (lesson,) = made.lessons([batch])
    assert max(labels) - min(labels) > 5 * ONE_POINT
    assert learner_for(made, batch, builds).study(lesson, 0, lesson.count) / lesson.count < 0.15


def test_each_layer_moves_against_the_slope_of_the_error(monkeypatch):
    def error_with(weights, place, change):
        was, weights[place] = weights[place], weights[place] + change
        error = learner_for(made, batch, learner).study(lesson, 9, 10)
        weights[place] = was
        return error

    monkeypatch.setattr(model, "Lesson", learner.Lesson)
    batch, _ = judged_by(made := new_model(), offset=30)
    (lesson,) = made.lessons([batch])
    studied = learner_for(made, batch, learner)
    studied.study(lesson, 9, 10)
    studied.step(lesson, dict.fromkeys(["rows", "upper", "traits", "roles"], 0))
    for name, (weights, means, _) in made.layers.items():
        place = max(range(len(means)), key=lambda nth: abs(means[nth]))
        slope = (error_with(weights, place, 1e-4) - error_with(weights, place, -1e-4)) / 2e-4
        # After one step, Adam's mean is a tenth of the slope.
        assert 10 * means[place] == pytest.approx(slope, rel=0.1), name
        assert abs(slope) > 0.1


def test_the_compiled_learner_takes_the_steps_of_the_plain_one(monkeypatch):
    def errors(build):
        monkeypatch.setattr(model, "Lesson", build.Lesson)
        batch, _ = judged_by(made := new_model(), offset=30)
        (lesson,), student = made.lessons([batch]), learner_for(made, batch, build)
        for _ in range(3):
            yield student.study(lesson, 9, 10)
            student.step(lesson, dict.fromkeys(["rows", "upper", "traits", "roles"], 1e-4))

    plain = list(errors(learner))
    assert plain[0] > plain[1] + 1 > plain[2] + 2
    assert list(errors(builds)) == pytest.approx(plain, rel=0.01)


def test_a_unit_that_never_fires_is_pulled_back():
    batch, _ = judged_by(made := new_model())
    (lesson,), rows = made.lessons([batch]), made.layers["rows"].weights
    rows[::FIRST_LAYER] = array("f", [-1]) * (len(rows) // FIRST_LAYER)
    biases = made.layers["second_bias"].weights
    biases[5::SECOND_LAYER] = array("f", [-7]) * STAGES
    student = learner_for(made, batch, builds)
    student.study(lesson, 0, lesson.count)
    student.step(lesson, dict.fromkeys(["rows", "upper", "traits", "roles"], 1e-2))
    assert min(rows[::FIRST_LAYER]) == -1 < max(rows[::FIRST_LAYER]) - 1e-3
    assert min(biases[5::SECOND_LAYER]) >= -7 < max(biases[5::SECOND_LAYER]) - 1e-3
