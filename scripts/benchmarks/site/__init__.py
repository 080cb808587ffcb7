"""Time the API and the pages, by using a real server as visitors do, one request at a time.

Each tour runs on a new database with each pack, and then as the heavy player of a long history.
"""

import time

from processes import ServerProcess
from push_service import PushService

from ageofciv.server.storage.connection import connect, disposing
from ageofciv.web.http.limits import DEFAULTS
from benchmarks import heavy_player, history, old_games
from benchmarks.run import BUILT_IN, LARGE, Run
from benchmarks.site import alone, clubs, identity, tables, workshop
from benchmarks.site.visitor import Site, Visitor

EXCUSED = {
    "POST /api/v1/tables/{table_id}/seats/{colour}/hand-over": "it is refused for five minutes",
    "POST /api/v1/tables/{table_id}/claim-match": "it is refused until the rival's time runs out",
}
UNLIMITED = [f"--limit={name}=999999" for name in DEFAULTS if name != "address-factor"]


def visit(run: Run, case: str, pack: str | None, url: str, *, has_history: bool = False) -> None:
    with PushService() as push:
        flags = [*UNLIMITED, "--no-learning", "--push-service", push.origin]
        flags += ["--pack", pack] if pack else []
        with (
            ServerProcess(run.folder, *flags, database=url) as server,
            Site(run, server.url) as site,
        ):
            me = Visitor(site, old_games.token(old_games.HEAVY))
            me.get("/solo")
            if has_history:
                with disposing(connect(url)) as database:
                    heavy_player.add_daily_deals(database, run.given.games)
            time.sleep(10 * run.given.seconds)  # The server works out today's par.
            tables.tour(me)
            alone.learn(me)
            alone.play_the_daily_deal(me)
            clubs.tour(me, old_games.BIG_CLUB if has_history else "")
            workshop.tour(me, pack, has_whole_runs=not has_history and case != LARGE)
            identity.tour(me, push)
            alone.solve_a_puzzle(me)  # It comes last, since it leaves a search running.
    site.add_figures(case)


def measure(run: Run) -> None:
    for case, pack in run.packs.items():
        visit(run, case, pack, history.new_database(run))
    if run.given.games:
        url, case = history.long_history(run), f"{BUILT_IN}, {history.case_of(run)}"
        visit(run, case, None, url, has_history=True)
