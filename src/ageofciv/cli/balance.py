import sys
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import track
from rich.table import Table
from rich.text import Text

from ageofciv.cards.editions import base_of
from ageofciv.cli.common import (
    ExpansionFlag,
    JobsFlag,
    JsonFlag,
    LanguageFlag,
    PackFlag,
    PlayersFlag,
    SchedulerFlag,
    SeedFlag,
    WeightsFlag,
    console,
    open_language,
    open_weights,
    print_json,
    refuse,
    resumable,
)
from ageofciv.cli.pack_input import account_json, open_pack
from ageofciv.engine.constants import MAX_PLAYERS
from ageofciv.extras import MissingExtra, needing_extra
from ageofciv.lab.balance.changes import Changes, changes_between, on_changed_cards
from ageofciv.lab.balance.experiment import DEFAULT_BOT, DEFAULT_GAMES, MAX_GAMES, Experiment
from ageofciv.lab.balance.findings import Aggregator, Findings, Measures, play_on
from ageofciv.lab.balance.journal import Journal
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.balance.targets import targets_of
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.rates import Estimate
from ageofciv.text.language import Language
from ageofciv.workers import cores

REPORT, CARDS = "report.html", "cards.csv"
TARGET_NAMES = {
    "seats": ("A seat's gap in wins", "at most"),
    "openings": ("An opening's gap in wins", "at most"),
    "use": ("A card's use", "at least"),
    "takes": ("Rises and annexes", "at least"),
    "roads": ("Wins led by a source", "at least"),
    "wonders": ("Games with wonders left", "at least"),
}
RUNS = ("games", "against")  # These are the stems of each pack's files.


def balance(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the report and data.")],
    games: Annotated[
        int, typer.Option(min=1, max=MAX_GAMES, help="Games to play with each pack.")
    ] = DEFAULT_GAMES,
    pack: PackFlag = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="PACK", help="Compare with this pack file, or with `built-in`."),
    ] = None,
    changed: Annotated[
        bool,
        typer.Option(
            "--changed", help="Test only the cards that differ from --against, or from built-in."
        ),
    ] = False,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A table option, such as start_token=clockwise."),
    ] = None,
    players: PlayersFlag = MAX_PLAYERS,
    expansion: ExpansionFlag = None,
    bot: Annotated[str, typer.Option(help="Who plays every seat, as in the arena.")] = DEFAULT_BOT,
    weights: WeightsFlag = None,
    seed: SeedFlag = 0,
    jobs: JobsFlag = None,
    scheduler: SchedulerFlag = None,
    lang: LanguageFlag = "en",
    as_json: JsonFlag = False,
) -> None:
    """Measure how even a pack's cards are. The same command resumes an interrupted run.

    Example: ageofciv balance --pack my-pack.toml --games 2000 --out balance
    """
    language, imported = open_language(lang), open_pack(pack)
    packs, accounts = [imported.pack], account_json(imported)
    if against is not None:
        packs.append((other := open_pack(Path(against))).pack)
        accounts |= account_json(other, "against_account")
    trained = open_weights(weights)
    options = dict(each.partition("=")[::2] for each in option or ())
    with resumable(out):
        runs = [
            Experiment.checked(p, players, expansion or (), bot, seed, trained, options)
            for p in packs
        ]
        if changed:
            others = [*packs, base_of(packs[0])][1], packs[0]
            runs = list(map(on_changed_cards, runs, others))
            if not runs[0].only:
                refuse("--changed found no card in these games that differs and has a strength")
        journals = [_journal(out, stem, run) for stem, run in zip(RUNS, runs, strict=False)]
        out.mkdir(parents=True, exist_ok=True)
        found, *before = [_run(each, games, jobs or cores(), scheduler) for each in journals]
        changes = changes_between(before[0], found) if before else None
        _write(out, journals, found, changes, language)
    if as_json:
        print_json(_as_json(found) | {"against": changes and _changes_as_json(changes)} | accounts)
    else:
        _show(found, changes, language)
        print(f"Report: {out / REPORT}")


def _journal(out: Path, stem: str, experiment: Experiment) -> Journal:
    path = out / f"{stem}.jsonl"
    if not path.exists():
        for name in (f"{stem}.csv", f"{stem}.parquet", *((REPORT, CARDS) * (stem == RUNS[0]))):
            if (out / name).exists():
                raise ValueError(f"{out / name} would be overwritten. Name another folder.")
    return Journal(path, experiment)


def _run(journal: Journal, games: int, jobs: int, scheduler: str | None) -> Findings:
    aggregator = Aggregator(journal.experiment)
    for outcome in journal.outcomes(games):
        aggregator.add(outcome)
    if aggregator.games:
        console(stderr=True).print(f"Resuming: {aggregator.games} of {games} games are played.")
    if left := range(aggregator.games, games):
        with workers_on(min(jobs, len(left)), scheduler) as workers:
            deque(_with_progress(journal.recording(play_on(aggregator, games, workers)), left), 0)
    return aggregator.findings()


def _with_progress(outcomes: Iterable[Outcome], left: range) -> Iterator[Outcome]:
    screen, games = console(stderr=True), left.stop
    if screen.is_terminal:
        yield from track(outcomes, "Playing", games, left.start, console=screen)
        return
    # A log gets a line for each tenth of the games.
    for done, outcome in enumerate(outcomes, left.start + 1):
        yield outcome
        if 10 * done // games > 10 * (done - 1) // games:
            screen.print(f"Played {done} of {games} games ({done / games:.0%})")


def _write(
    out: Path, journals: list[Journal], found: Findings, changes: Changes | None, language: Language
) -> None:
    # These take a while to load, and no other command needs them.
    from ageofciv.lab.balance import sheets
    from ageofciv.reports.balance import Report

    writers = {".csv": sheets.write_csv}
    try:
        with needing_extra("parquet"):
            from ageofciv.lab.balance.parquet import write_parquet_file
        writers[".parquet"] = write_parquet_file
    except MissingExtra as error:
        print(f"No Parquet file is written, since {error}", file=sys.stderr)
    for journal in journals:
        for suffix, write in writers.items():
            rows = sheets.game_rows(
                journal.experiment.pack, journal.outcomes(found.games), language
            )
            write(journal.path.with_suffix(suffix), rows)
    sheets.write_csv(out / CARDS, sheets.card_rows(found, language))
    (out / REPORT).write_text(Report(found, changes, language).document(), "utf-8")


def _figure(estimate: Estimate) -> dict[str, Any]:
    value, low, high = (round(each, 5) for each in estimate[:3])
    return {"value": value, "interval": [low, high], "count": estimate.observations}


def _figures(measures: Measures) -> dict[str, Any]:
    return {
        topic: {subject: _figure(estimate) for subject, estimate in estimates.items()}
        for topic, estimates in measures.items()
    }


def _as_json(found: Findings) -> dict[str, Any]:
    run = found.experiment
    return {
        "pack": run.pack.id,
        "games": found.games,
        "players": run.players,
        "expansions": run.expansions,
        "options": dict(run.options),
        "bot": run.bot,
        "seed": run.seed,
        "winning_points": round(found.winning_points, 2),
        "flags": {card: flags for card, flags in found.flags.items() if "." not in card},
        "legacy_flags": {
            s.partition(".")[0]: flags for s, flags in found.flags.items() if "." in s
        },
        "strengths": {subject: _figure(each) for subject, each in found.strengths.items()},
        "open": found.undecided,
        "targets": [target._asdict() for target in targets_of(found)],
        "measures": _figures(found.measures),
        "pairs": [{"cards": cards} | _figure(wins) for cards, wins in found.pairs],
    }


def _changes_as_json(changes: Changes) -> dict[str, Any]:
    more = {"edits": changes.edits, "changes": _figures(changes.differences)}
    return _as_json(changes.before) | more


def _show(found: Findings, changes: Changes | None, language: Language) -> None:
    from ageofciv.reports.balance import Report

    report = Report(found, changes, language)
    shown = Table("Target", "Limit", "Worst", "Case", "Result", title=f"{found.games} bot games")
    for target in report.targets:
        name, side = TARGET_NAMES[target.name]
        figures = f"{side} {target.limit:.0%}", f"{target.value:.1%}"
        shown.add_row(name, *figures, Text(report.worst(target)), target.verdict)
    console().print(shown)
    for notice in report.notices():
        flags = f" is flagged as {' and '.join(notice.flags)}" if notice.flags else ""
        print(f"{notice.name}{flags}: {notice.text}")
    if not found.flags:
        print("No card is flagged.")
    if found.undecided:
        print(f"More games could flag: {language.listed(report.undecided())}")
    if changes:
        for (topic, subject), row in zip(changes.clear, report.clear_changes().rows, strict=False):
            points = 100 * changes.differences[topic][subject].value
            print(f"Changed by {points:+.1f} percentage points: {row.name} ({row.remark})")
        if not changes.clear:
            print("No figure changed by more than chance can explain.")
