"""A release's seasons and matches open whole, and are played to their ends."""

import re
from datetime import datetime

import pytest
from club_life import settle_round, stored
from pinned import Reopened, returning
from programs import Program, play_out, refusal
from servers import wait_for

from ageofciv.server.durations import DAY

WEEK = 7 * DAY


@pytest.mark.parametrize("weeks_late", [0, 52])
def test_a_past_season_keeps_its_champion_and_the_next_runs_on_its_schedule(
    release_with_ladder, database, tmp_path, weeks_late
):
    old = release_with_ladder.answers["seasons"]
    path, starts = old["path"], datetime.fromisoformat(old["starts"])
    with Reopened(release_with_ladder, tmp_path, database) as server:
        dee, _ = people = [Program(server).use_token(each) for each in old["tokens"].values()]
        page = dee.get(path).text
        assert "Season 1 · Champion: Dee" in re.sub("<.*?>", "", page)
        assert datetime.fromisoformat(re.findall('<time datetime="(.*?)"', page)[0]) == starts
        first, second = stored(server, path).seasons
        assert first.placings == ((0, 1, 6, 1, 1, 0), (1, 2, 0, 1, 0, 0))
        assert second.schedule == (starts.timestamp(), "Asia/Tokyo", 7)

        for n in range(2):
            server.clock.set(starts.timestamp() + (weeks_late + n) * WEEK)
            wait_for(lambda n=n: stored(server, path).rounds == 2 + n)
            settle_round(server, path, people)
        wait_for(lambda: not stored(server, path).season)
        kept, second = stored(server, path).seasons
        assert (kept, second.champions, second.placings[0].points) == (first, [0], 12)


def test_a_match_is_played_to_its_end_and_an_absent_rival_forfeits_another(
    release_with_ladder, database, tmp_path
):
    old = release_with_ladder.answers["matches"]
    with Reopened(release_with_ladder, tmp_path, database) as server:
        fay, gus = (returning(server, each, at="playing") for each in old.values())
        before = fay.state["match"]
        assert (before["game"], sum(before["wins"]), before["decided_by"]) == (2, 1, None)
        points = play_out(fay, gus).game.points
        match = fay.state["match"]
        assert match["points"] == list(map(sum, zip(before["points"], points, strict=True)))
        assert sum(match["wins"]) == 2
        assert match["decided_by"]

        fay.id = old["Fay"]["states"]["invited"]["id"]
        assert "can be claimed only" in refusal(fay.attempt("claim-match"))
        server.clock.set(server.clock() + DAY)
        state = fay.do("claim-match")
        assert state["seats"][state["match"]["winner"]]["is_yours"]
