"""Time each command once from start to end, with its bytecode cached. Long ones get a small task."""

import json
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

from processes import COMMAND, ServerProcess

from ageofciv import load_pack
from ageofciv.cards.loading import BUILT_IN, SHIPPED_FILES
from ageofciv.server.storage.connection import disposing, upgrade
from benchmarks import history, old_games
from benchmarks.library import played
from benchmarks.run import LARGE, Run

SERVE = "serve"  # until it listens
ON_PACKS = {
    "pack new": "new.toml",
    "pack new, as a workbook": "--copy new.xlsx",
    "pack check": "{file}",
    "pack export": "{file} out.toml",
    "pack export, as a workbook": "{file} out.xlsx",
    "pack check, of a workbook": "out.xlsx",
    "pack schema": "",
    "replay": "game.json",
    "review": "game.json",
    "bench": "{pack} --seconds 0.001",
    "arena": "easy normal {pack} --games 20",
    "balance": "{pack} --out report --games 20 --generations 0",
    "train": "{pack} --out trained.weights --generations 1",
}
CARD_BY_CARD = {  # These would take many minutes on the large pack.
    "balance, with a hunt of 2 s": "{pack} --out hunt --games 1 --generations 0 --hunt 2",
    "tune, with nothing to change": "{pack} --out t.toml --games 16 --generations 0 --tolerance 99",
}
ON_DATABASES = {
    "tables list": "",
    "tables list, unfinished": "--unfinished",
    "tables export": "{table}",
    "tables rollback": "--to 5 {table}",
    "tables reissue": "{waiting} Ann",
    "tables reissue-organiser": old_games.BIG_CLUB,
    "tables delete": "--yes {table}",
    "tables upgrade": "",
}
ON_SQLITE = {"tables backup": "backup.db", "tables restore": "backup.db"}
TO_POSTGRESQL = {"tables copy": "--to {empty}"}
FEW_GAMES = 100  # A command needs some to work on.


def time_each(
    run: Run, case: str, folder: str, commands: dict[str, str], *more: str, **values: str
) -> None:
    quoted = {key: value and shlex.quote(value) for key, value in values.items()}
    for name in filter(run.wants, commands):
        command = [*COMMAND, *name.partition(",")[0].split()]
        subprocess.run([*command, "--help"], check=True, stdout=subprocess.DEVNULL)  # for the cache
        command += [*shlex.split(commands[name].format(**quoted)), *more]
        began = time.perf_counter()
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{name} failed: {done.stderr}")
        run.add(name, case, [time.perf_counter() - began])


def on_pack(run: Run, case: str, path: str | None) -> None:
    folder = tempfile.mkdtemp(dir=run.folder)
    Path(folder, "game.json").write_text(json.dumps(played(load_pack(path), 2).record()))
    file = str(SHIPPED_FILES.get(path or BUILT_IN, path))
    commands = ON_PACKS if case == LARGE else ON_PACKS | CARD_BY_CARD
    time_each(run, case, folder, commands, file=file, pack=f"--pack={path}" if path else "")


def on_database(run: Run, case: str, url: str) -> None:
    folder, commands = tempfile.mkdtemp(dir=run.folder), ON_DATABASES
    commands = commands if run.given.postgresql else commands | ON_SQLITE
    tables = {"table": old_games.table_id(62), "waiting": old_games.table_id(86)}
    time_each(run, case, folder, commands, "--database", url, **tables)
    if run.wants(SERVE):
        began = time.perf_counter()
        with ServerProcess(Path(folder), database=url):
            run.add(SERVE, case, [time.perf_counter() - began])


def with_games(url: str, games: int) -> str:
    with disposing(old_games.built(url, games, "9")) as database:
        upgrade(database)
    return url


def measure(run: Run) -> None:
    for case, path in run.packs.items():
        on_pack(run, case, path)
    if any(map(run.wants, (SERVE, *ON_DATABASES, *ON_SQLITE))):
        on_database(run, f"{FEW_GAMES} games", with_games(history.new_database(run), FEW_GAMES))
        on_database(run, history.case_of(run), history.long_history(run))
    if (postgres := history.postgres_of(run)) and any(map(run.wants, TO_POSTGRESQL)):
        source = "--database", with_games(f"sqlite:///{run.folder}/moving.db", run.given.games)
        case, empty = history.case_of(run), postgres.new_database()
        time_each(run, case, str(run.folder), TO_POSTGRESQL, *source, empty=empty)
