"""A release's solo ratings, shared deals and puzzles open whole, and play goes on with them."""

import pytest
from learning import needs_compiler
from pinned import Reopened, returning
from programs import play_out
from servers import wait_for
from shared_deals import Dealt

from ageofciv.server.durations import DAY

YEAR = 365 * DAY


def test_a_solo_rating_goes_on_with_the_game_that_was_at_stake(
    release_with_ladder, database, tmp_path
):
    old = release_with_ladder.answers["ladder"]
    with Reopened(release_with_ladder, tmp_path, database) as server:
        hal = returning(server, old, at="staked")
        assert (hal.me["solo_games"], hal.state["stake"]) == (1, "staked")
        assert hal.submit("/play") == "/play"  # which asks about that game
        play_out(hal)
        assert (hal.me["solo_games"], hal.state["stake"]) == (2, "settled")
        before = server.sql('SELECT "before" FROM solo_results WHERE table_id = :id', id=hal.id)
        assert round(before) == old["me"]["solo_rating"]
        assert hal.get("/me").status_code == 200
        assert hal.submit("/play").startswith("/games/")


def test_a_year_later_the_game_that_was_at_stake_is_lost(release_with_ladder, database, tmp_path):
    old = release_with_ladder.answers["ladder"]
    with Reopened(release_with_ladder, tmp_path, database, after=YEAR) as server:
        hal = Dealt(server, table_id=old["states"]["staked"]["id"]).use_token(old["token"])
        wait_for(lambda: hal.state["stake"] == "forfeited")
        assert hal.me["solo_games"] == 2
        assert hal.me["solo_rating"] < old["me"]["solo_rating"]
        assert hal.state["moves"] == old["states"]["staked"]["moves"]


@pytest.mark.parametrize("after", [0, YEAR], ids=["at-once", "a-year-later"])
def test_a_daily_deal_keeps_its_par_and_places_and_its_links_can_be_followed(
    release_with_ladder, database, tmp_path, after
):
    links, old = (release_with_ladder.answers["deals"][key] for key in ("links", "players"))
    with Reopened(release_with_ladder, tmp_path, database, after) as server:
        ida, jo = (returning(server, each, at="daily") for each in old.values())
        assert [ida.standing, jo.standing] == [each["standing"] for each in old.values()]
        assert jo.facts.keys() == {"Par", "Score to beat", "This server"}
        page, score = f"/{ida.standing['page']}", ida.table.own_score
        assert f"Ida {score}" in jo.text(page)
        assert ida.page(f"{page}/par").status_code == 200
        assert 'id="verdict"' in jo.page(links["daily"]).text

        newcomer = Dealt(server)
        assert newcomer.get(f"/api/v1/tables/{ida.id}").status_code == 403
        table = newcomer.begin(links["daily"]).table
        assert table.game.setup == ida.table.game.setup
        assert (table.bot_seed, table.weights) == (ida.table.bot_seed, ida.table.weights)
        assert table.bots.levels == ida.table.bots.levels

        ida.id = old["Ida"]["states"]["sent"]["id"]
        assert jo.begin(links["sent"]).id == old["Jo"]["states"]["sent"]["id"]
        play_out(jo)
        assert jo.facts["Score to beat"].split()[0] == str(ida.table.own_score)
        assert f"Ida {ida.table.own_score}" in jo.text(links["sent"])
        # The bots played with the stored weights, which the server would drop if it could not read them.
        assert server.sql("SELECT count(*) FROM weights WHERE id = :id", id=jo.table.weights) == 1


def without_sentences(answer):
    """A later release may explain the same verdict and figures in other words."""
    figures = [row[1:] for row in answer["explanation"]["rows"]]
    return answer["is_right"], answer["source"], figures


@needs_compiler
def test_a_puzzle_keeps_its_answer_and_a_missed_one_comes_back(
    release_with_ladder, database, tmp_path
):
    old = release_with_ladder.answers["puzzles"]
    with Reopened(release_with_ladder, tmp_path, database) as server:
        kit = returning(server, old, at="missed")
        missed = kit.table
        assert without_sentences(kit.get(f"/games/{kit.id}/answer").json()) == without_sentences(
            old["answer"]
        )

        def is_solved_by_its_stored_answer():
            answer = server.sql("SELECT answer FROM puzzles WHERE table_id = :id", id=kit.id)
            for move in answer.splitlines():
                kit.play(move)
            return kit.get(f"/games/{kit.id}/answer").json()["is_right"]

        assert kit.begin("/solo/puzzles").id == old["states"]["open"]["id"]
        assert is_solved_by_its_stored_answer()
        server.clock.set(server.clock() + DAY)
        again = kit.begin("/solo/puzzles").table
        assert again.game.view() == missed.game.rewound(missed.mode.inherited_moves).view()
        assert is_solved_by_its_stored_answer()
        assert "Still to come back: 0." in kit.text("/solo")
