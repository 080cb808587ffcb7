"""Play alone: the tutorial, a scenario, the ladder, the daily deal and puzzles."""

import time

from ageofciv.solo import daily
from ageofciv.solo.scenarios import scenarios
from benchmarks.site.visitor import Visitor, id_in, where


def learn(me: Visitor) -> None:
    me.get("/learn", "/rules", "/solo")
    for path in ("/solo/tutorial", f"/solo/scenarios/{next(iter(scenarios()))}"):
        me.post(path)
        me.get(path)
    me.post("/play")
    me.get("/play")


def play_the_daily_deal(me: Visitor) -> None:
    today, page = f"/solo/daily/{daily.today()}", me.submit("/solo/daily")
    me.send("POST", f"{page}/pace", json={"pace": "instant"})
    me.play_out(id_in(page))
    me.post("/solo/name", name="Ann")
    me.fetch(f"{page}/standing")
    me.get(today, f"{today}/par", "/solo/daily")
    me.get(link := me.submit(f"{page}/beat"))
    Visitor(me.site).post(link)
    Visitor(me.site).post(today)
    Visitor(me.site).post(f"{page}/reveal")
    Visitor(me.site).call(f"/tables/{id_in(page)}/reveal")


def solve_a_puzzle(me: Visitor) -> None:
    """On random cards, the answer can be that no puzzle was found."""
    newcomers = [Visitor(me.site) for _ in range(2)]
    askers = {
        "a server's first puzzle": newcomers[0],
        "a newcomer's first puzzle": newcomers[1],
        "a first puzzle after some games": me,
    }
    for name, asker in list(askers.items())[: 1 if me.site.run.given.brief else None]:
        asker.get("/solo/puzzles", "/solo")
        time.sleep(10 * me.site.run.given.seconds)  # They read the page.
        with me.site.timing(name):
            answer = asker.send("POST", "/solo/puzzles", may_fail=True)
        if not answer.is_error:
            asker.play_out(id_in(page := where(answer)))
            asker.fetch(f"{page}/answer")
