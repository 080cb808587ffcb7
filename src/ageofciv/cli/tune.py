from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ageofciv import engine
from ageofciv.cli.common import (
    ExpansionFlag,
    GenerationsFlag,
    JobsFlag,
    LanguageFlag,
    PackFlag,
    PlayersFlag,
    SchedulerFlag,
    SeedFlag,
    WeightsFlag,
    open_language,
    open_weights,
    refuse,
    resumable,
)
from ageofciv.cli.pack_files import new_files, write_files
from ageofciv.cli.pack_input import open_pack
from ageofciv.cli.progress import carry_out
from ageofciv.engine.constants import MAX_PLAYERS
from ageofciv.lab.balance.strength import TOLERANCE
from ageofciv.lab.journal import Journal
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.tuning.numbers import edited, numbers_in
from ageofciv.workers import cores

DEFAULT_BOT, DEFAULT_GAMES = "hard@30" if engine.compiled else "easy", 160
GAMES_IN_ALL = 25  # A run plays at least this many times its --games.


def tune(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The new pack: .toml, .xlsx, .csv or .zip.")
    ] = None,
    pack: PackFlag = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave this card or number alone. Repeat it for more."),
    ] = None,
    bound: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=LEAST..MOST", help="Keep new values within this. Repeatable."),
    ] = None,
    only_list: Annotated[
        bool, typer.Option("--list", help="Print the numbers that it may change, and stop.")
    ] = False,
    tolerance: Annotated[
        float, typer.Option(min=0.5, max=99, help="A card within so many points of even is left.")
    ] = TOLERANCE,
    games: Annotated[
        int, typer.Option(min=16, max=100_000, help="Games for each value that it tries.")
    ] = DEFAULT_GAMES,
    players: PlayersFlag = MAX_PLAYERS,
    expansion: ExpansionFlag = None,
    bot: Annotated[str, typer.Option(help="Who plays every seat, as in the arena.")] = DEFAULT_BOT,
    weights: WeightsFlag = None,
    generations: GenerationsFlag = None,
    seed: SeedFlag = 0,
    jobs: JobsFlag = None,
    scheduler: SchedulerFlag = None,
    lang: LanguageFlag = "en",
) -> None:
    """Change the numbers on a pack's cards until they are even. The same command resumes a run.

    Example: ageofciv tune --pack my-pack.toml --out tuned.toml --lock civ.workers
    """
    # These take a while to load, and no other command needs them.
    from ageofciv.lab.balance.experiment import Experiment
    from ageofciv.lab.balance.networks import planned, planned_after_edits, usual_generations
    from ageofciv.lab.tuning import tuner
    from ageofciv.lab.tuning.card_tuner import CardTuner
    from ageofciv.lab.tuning.tester import Tester
    from ageofciv.reports.advice import list_of_changes, subject_name
    from ageofciv.reports.networks import tuning_sentences

    language, (cards, _, pictures, _) = open_language(lang), open_pack(pack)
    try:
        numbers = numbers_in(cards, lock or (), bound or ())
        experiment = Experiment.checked(
            cards, players, expansion or (), bot, seed, open_weights(weights)
        )
        usual = usual_generations(GAMES_IN_ALL * games)
        experiment = planned(experiment, usual, generations)
        later = planned_after_edits(experiment, usual, generations)
    except ValueError as error:
        refuse(error)
    if only_list:
        for name, value, least, most in numbers:
            print(f"{name} = {value}  ({least}..{most})")
        return
    if out is None:
        refuse("Name the new pack's file with --out")
    # This refuses a bad --out now, and not after the work.
    new_files(out, cards, pictures, language)
    tester = Tester(experiment, later.generations)
    card_tuner = CardTuner(cards, numbers, tester, tolerance, games)
    plan = tuner.tune(tester, card_tuner, partial(subject_name, cards, language=language))
    with resumable(out):
        # A saved game is valid under any locks and tolerance, so those may change.
        journal = Journal(out.with_name(f"{out.name}.checkpoint"), experiment.settings())
        with workers_on(jobs or cores(), scheduler) as workers:
            tuned = carry_out(plan, journal, workers)
        new = edited(cards, tuned.edits)
        network = tuning_sentences(experiment, later, tester.retrainings, language)
        text = list_of_changes(experiment, new, tuned, network, language)
        listed = Path(f"{out}.changes.txt")
        listed.write_text(text, "utf-8")
        write_files(new_files(out, new, pictures, language))
        journal.delete()
    print(f"{text}\nPack: {out}\nChanges: {listed}")
