import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table
from rich.text import Text

from ageofciv.cards.editions import base_of
from ageofciv.cards.pack import Pack
from ageofciv.cli.common import (
    ExpansionFlag,
    GenerationsFlag,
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
from ageofciv.cli.progress import carry_out
from ageofciv.engine.constants import MAX_PLAYERS
from ageofciv.extras import MissingExtra, needing_extra
from ageofciv.lab.balance.changes import Changes, changes_between, on_changed_cards
from ageofciv.lab.balance.experiment import (
    DEFAULT_BOT,
    DEFAULT_GAMES,
    MAX_GAMES,
    Experiment,
    NetworkKind,
)
from ageofciv.lab.balance.findings import OUTCOMES, Findings, Measures, balance_plan
from ageofciv.lab.balance.networks import (
    MANY_GAMES,
    planned,
    usual_generations,
    weights_of,
)
from ageofciv.lab.balance.outcomes import Outcome
from ageofciv.lab.balance.strength import unit_of
from ageofciv.lab.balance.targets import targets_of
from ageofciv.lab.hunt.findings import Hunt
from ageofciv.lab.hunt.hunter import hunt
from ageofciv.lab.journal import Journal, stored_settings
from ageofciv.lab.parallel import workers_on
from ageofciv.lab.rates import Estimate
from ageofciv.lab.saving import replacing
from ageofciv.text.language import ENGLISH, Language
from ageofciv.workers import cores

if TYPE_CHECKING:
    from ageofciv.reports.balance import Report
    from ageofciv.reports.exploits import Entry

REPORT, CARDS, REPLAYS = "report.html", "cards.csv", "replays"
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
    seconds: Annotated[
        int | None,
        typer.Option(
            "--hunt", min=1, metavar="SECONDS", help="Also hunt for exploits, for about so long."
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A table option, such as start_token=clockwise."),
    ] = None,
    players: PlayersFlag = MAX_PLAYERS,
    expansion: ExpansionFlag = None,
    bot: Annotated[str, typer.Option(help="Who plays every seat, as in the arena.")] = DEFAULT_BOT,
    weights: WeightsFlag = None,
    generations: GenerationsFlag = None,
    seed: SeedFlag = 0,
    jobs: JobsFlag = None,
    scheduler: SchedulerFlag = None,
    lang: LanguageFlag = "en",
    as_json: JsonFlag = False,
) -> None:
    """Measure how even a pack's cards are, once the bots have learned them.

    The same command resumes an interrupted run.

    Example: ageofciv balance --pack my-pack.toml --games 2000 --out balance
    """
    language, imported = open_language(lang), open_pack(pack)
    packs, accounts = [imported.pack], account_json(imported)
    if against is not None:
        packs.append((other := open_pack(Path(against))).pack)
        accounts |= account_json(other, "against_account")
    given = open_weights(weights)
    options = dict(each.partition("=")[::2] for each in option or ())
    with resumable(out):
        runs = [
            Experiment.checked(p, players, expansion or (), bot, seed, given, options)
            for p in packs
        ]
        compared = None if against is None else packs[1]
        others = [base_of(packs[0])] if changed and compared is None else packs[::-1]
        if changed:
            runs = list(map(on_changed_cards, runs, [compared, packs[0]]))
            if not runs[0].only:
                refuse("--changed found no card in these games that differs")
        journals = _journals(out, list(zip(runs, others, strict=False)), games, generations)
        out.mkdir(parents=True, exist_ok=True)
        with workers_on(jobs or cores(), scheduler) as workers:
            found, *before = [
                carry_out(balance_plan(run, games), journal, workers) for run, journal in journals
            ]
            hunted = None
            if seconds:
                plan = hunt(found.experiment, compared, seconds * workers.size)
                hunted = carry_out(plan, journals[0][1], workers)
        changes = changes_between(before[0], found) if before else None
        for (_, journal), findings in zip(journals, (found, *before), strict=True):
            _write_games(journal, findings, language)
        report = _write_report(out, found, changes, hunted, language)
    if as_json:
        others_json = {"against": changes and _changes_as_json(changes)} | accounts
        print_json(_as_json(found) | _hunt_as_json(out, report) | others_json)
    else:
        _show(replace(report, language=ENGLISH))
        print(f"Report: {out / REPORT}")


def _journals(
    out: Path, runs: list[tuple[Experiment, Pack]], games: int, asked: int | None
) -> list[tuple[Experiment, Journal]]:
    """Open the journal of each run, which comes with the pack that it is compared with.

    A run goes on with the network that it began with, unless a short one has become much longer.
    """

    def opened(usual: int) -> list[tuple[Experiment, Journal]]:
        plans = [planned(run, usual, asked, other) for run, other in runs]
        return [(run, _journal(out, stem, run)) for stem, run in zip(RUNS, plans, strict=False)]

    usual = usual_generations(games)
    earlier = max(_generations_in(out / f"{stem}.jsonl") for stem in RUNS[: len(runs)])
    journals = opened(earlier or usual)
    if asked is not None or not 0 < earlier < usual or journals[0][1].count(OUTCOMES) >= MANY_GAMES:
        return journals
    console(stderr=True).print(f"Starting again, since {games} games deserve a longer training.")
    for run, journal in journals:
        if run.generations:
            journal.delete()
            journal.path.touch()  # This marks the files beside it as a run's own.
    return opened(usual)


def _generations_in(path: Path) -> int:
    found = (stored_settings(path) or {}).get("number of generations")
    return found if isinstance(found, int) else 0


def _journal(out: Path, stem: str, experiment: Experiment) -> Journal:
    path = out / f"{stem}.jsonl"
    if not path.exists():
        own = [f"{stem}.{suffix}" for suffix in ("csv", "parquet", "weights")]
        for name in (*own, *((REPORT, CARDS, REPLAYS) * (stem == RUNS[0]))):
            if (out / name).exists():
                raise ValueError(f"{out / name} would be overwritten. Name another folder.")
    return Journal(path, experiment.settings())


def _write_games(journal: Journal, found: Findings, language: Language) -> None:
    # This takes a while to load, and no other command needs it.
    from ageofciv.lab.balance import sheets

    run, writers = found.experiment, {".csv": sheets.write_csv}
    if run.generations:
        with replacing(journal.path.with_suffix(".weights")) as file:
            file.write(weights_of(run).to_bytes())
    try:
        with needing_extra("parquet"):
            from ageofciv.lab.balance.parquet import write_parquet_file
        writers[".parquet"] = write_parquet_file
    except MissingExtra as error:
        print(f"No Parquet file is written, since {error}", file=sys.stderr)
    for suffix, write in writers.items():
        outcomes = journal.results(OUTCOMES, range(found.games), Outcome)
        write(journal.path.with_suffix(suffix), sheets.game_rows(run.pack, outcomes, language))


def _write_report(
    out: Path, found: Findings, changes: Changes | None, hunted: Hunt | None, language: Language
) -> "Report":
    from ageofciv.lab.balance import sheets
    from ageofciv.reports.balance import Report

    report = Report(found, changes, language, hunt=hunted)
    sheets.write_csv(out / CARDS, sheets.card_rows(found, language))
    (out / REPORT).write_text(report.document(), "utf-8")
    _write_replays(out, report.exploits)
    return report


def _write_replays(out: Path, entries: list["Entry"]) -> None:
    """Write these replays in place of an earlier hunt's, and leave any other file alone."""
    from ageofciv.reports.exploits import ENTRY_NAME

    folder = out / REPLAYS
    for path in list(folder.glob("*.json")):
        if ENTRY_NAME.fullmatch(path.stem):
            path.unlink()
    with suppress(OSError):  # It goes only if it is empty.
        folder.rmdir()
    for entry in entries:
        folder.mkdir(exist_ok=True)
        _replay_path(out, entry).write_text(json.dumps(entry.game.record()), "utf-8")


def _replay_path(out: Path, entry: "Entry") -> Path:
    return out / REPLAYS / f"{entry.name}.json"


def _hunt_as_json(out: Path, report: "Report") -> dict[str, Any]:
    if not (hunted := report.hunt):
        return {"exploits": None, "hunt": None}
    entries = [
        each.as_json() | {"replay": str(_replay_path(out, each))} for each in report.exploits
    ]
    return {
        "exploits": entries[: len(hunted.exploits)],
        "hunt": {
            "best": entries[len(hunted.exploits) :],
            "searched": [report.pack.card(card).id for card in sorted(hunted.searched)],
            "pairs": len(hunted.pairs),
        },
    }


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
        "network": {
            "kind": run.network,
            "generations": run.generations,
            "skipped": run.skipped,
            "digest": None if run.network == NetworkKind.NONE else weights_of(run).digest,
        },
        "seed": run.seed,
        "winning_points": round(found.winning_points, 2),
        "flags": {card: flags for card, flags in found.flags.items() if "." not in card},
        "legacy_flags": {
            s.partition(".")[0]: flags for s, flags in found.flags.items() if "." in s
        },
        "strengths": {
            subject: _figure(each) | {"unit": unit_of(run.pack, subject)}
            for subject, each in found.strengths.items()
        },
        "untested": found.untested,
        "open": found.undecided,
        "targets": [target._asdict() for target in targets_of(found)],
        "measures": _figures(found.measures),
        "pairs": [{"cards": cards} | _figure(wins) for cards, wins in found.pairs],
        "shape": {
            "roads": [{"techs": techs} | _figure(wins) for techs, wins in found.shape.roads],
            "likeness": found.shape.likeness and round(found.shape.likeness, 5),
            "coins": {name: _figure(each) for name, each in found.shape.coins.items()},
            "unseen": found.shape.unseen,
        },
    }


def _changes_as_json(changes: Changes) -> dict[str, Any]:
    more = {"edits": changes.edits, "changes": _figures(changes.differences)}
    return _as_json(changes.before) | more


def _show(report: "Report") -> None:
    found, changes, language = report.findings, report.changes, report.language
    shown = Table("Target", "Limit", "Worst", "Case", "Result", title=f"{found.games} bot games")
    for target in report.targets:
        name, side = TARGET_NAMES[target.name]
        figures = f"{side} {target.limit:.0%}", f"{target.value:.1%}"
        shown.add_row(name, *figures, Text(report.worst(target)), target.verdict)
    console().print(shown)
    for sentence in report.networks:
        print(sentence)
    for notice in report.notices():
        flags = f" is flagged as {' and '.join(notice.flags)}" if notice.flags else ""
        print(f"{notice.name}{flags}: {notice.text}")
    if not found.flags:
        print("No card is flagged.")
    if found.undecided:
        print(f"More games could flag: {language.listed(report.undecided())}")
    for entry in report.exploits:
        cards = f" ({' + '.join(entry.cards.values())})" if entry.cards else ""
        print(f"{entry.label}{cards}: {entry.text}")
    if report.hunt and not report.hunt.exploits:
        print(language.say("The hunt found nothing that stands far out."))
    for sentence in (*report.coverage(), *report.untested()):
        print(sentence)
    if changes:
        for (topic, subject), row in zip(changes.clear, report.clear_changes().rows, strict=False):
            points = 100 * changes.differences[topic][subject].value
            print(f"Changed by {points:+.1f} percentage points: {row.name} ({row.remark})")
        if not changes.clear:
            print("No figure changed by more than chance can explain.")
