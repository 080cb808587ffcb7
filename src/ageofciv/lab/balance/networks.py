"""Decide which network plays a run's games, and how long it trains first."""

import math
from dataclasses import replace

from ageofciv import engine
from ageofciv.bots.weights import Weights, weights_for
from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.experiment import Experiment, NetworkKind, Skipped
from ageofciv.lab.training.trainer import DEFAULT_GENERATIONS, Training, start_for

# The lengths go in steps, so that a run can usually be extended with the same network.
FEW_GAMES, MANY_GAMES = 100, 1000
SHARE_AFTER_EDITS = 0.25  # of the first training's length, since most of the cards stay as they are


def usual_generations(games: int) -> int:
    """Return the length of a training that is in proportion to a run of so many games."""
    share = 1 / 20 if games < FEW_GAMES else 1 / 5 if games < MANY_GAMES else 1
    return math.ceil(share * DEFAULT_GENERATIONS)


def planned(
    run: Experiment, usual: int, asked: int | None = None, compared_with: Pack | None = None
) -> Experiment:
    """Plan a run's training, or raise `ValueError` if its bot cannot train as `asked`.

    Unless it is asked to, it trains only on cards that are new to the shipped weights.
    """
    if not run.has_network:
        if asked:
            raise ValueError(f"the {run.bot} bot has no network to train")
        return replace(run, network=NetworkKind.NONE, skipped=Skipped.NOT_NEEDED)
    if run.weights:
        run = replace(run, network=NetworkKind.GIVEN)
    elif _is_known(run.pack):
        run = replace(run, network=NetworkKind.SHIPPED)
    elif compared_with and (start := start_for(run.pack)).knows(compared_with):
        # With another network, the cards that are the same would seem to have changed too.
        run = replace(run, network=NetworkKind.EARLIER, weights=start)
    if not asked and run.network in (NetworkKind.GIVEN, NetworkKind.SHIPPED):
        return replace(run, skipped=Skipped.NOT_NEEDED)
    return _training(run, usual, asked)


def planned_after_edits(run: Experiment, usual: int, asked: int | None) -> Experiment:
    """Plan how the bots of a planned run train again, after a change to its cards."""
    if run.network == NetworkKind.SHIPPED:  # Even the built-in cards are new once they change.
        run = _training(run, usual, asked)
    return replace(run, generations=math.ceil(run.generations * SHARE_AFTER_EDITS))


def weights_of(run: Experiment) -> Weights:
    return run.weights or weights_for(run.pack)


def training_of(run: Experiment) -> Training:
    return Training(run.pack, run.seed, run.generations, run.weights or start_for(run.pack))


def with_learned(run: Experiment, weights: Weights | None, *, is_given: bool = False) -> Experiment:
    """Let a run play with whatever a server has for its pack, which may be nothing."""
    if is_given:
        return replace(run, weights=weights, network=NetworkKind.GIVEN)
    if weights and weights.knows(run.pack):
        return replace(run, weights=weights, network=NetworkKind.TRAINED)
    if not weights and _is_known(run.pack):
        return replace(run, network=NetworkKind.SHIPPED)
    kind = NetworkKind.EARLIER if weights else NetworkKind.GENERAL
    skipped = None if engine.compiled else Skipped.NO_COMPILER
    return replace(run, weights=weights, network=kind, skipped=skipped)


def _training(run: Experiment, usual: int, asked: int | None) -> Experiment:
    if asked == 0 or not engine.compiled:
        return replace(run, skipped=Skipped.ASKED if asked == 0 else Skipped.NO_COMPILER)
    return replace(run, network=NetworkKind.TRAINED, generations=asked or usual, skipped=None)


def _is_known(pack: Pack) -> bool:
    return weights_for(pack).knows(pack)
