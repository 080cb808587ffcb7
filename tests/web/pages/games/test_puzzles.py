"""A player's puzzles on a server. Bots' games always give the one riddle, so no weights matter."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
import riddles
from learning import needs_compiler
from packs import play
from programs import Program, refusal, tables_holding
from riddles import AS_GOOD, BEST, GREEDY
from servers import Server, wait_for

from ageofciv.cards.writing import to_toml
from ageofciv.server.tables.model.modes import ContinuedMode


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    is_sqlite = request.param == "sqlite"
    options = {} if is_sqlite else {"database": request.getfixturevalue("postgres").new_database()}
    folder, flag = tmp_path_factory.mktemp("puzzles"), "--limit=address-factor=1000"
    with Server(folder, flag, patches=riddles.PATCHES, **options) as server:
        yield server


class Solver(Program):
    def upload(self):
        file = {"file": ("riddle.toml", to_toml(riddles.ready().pack).encode())}
        stored = self.request("POST", "/packs", files=file)
        assert stored.status_code == 303, stored.text
        self.pack = stored.headers["location"].split("/")[2]
        return self

    def begin(self, **form):
        self.id = self.submit("/solo/puzzles", **form).split("/")[-1]
        return self.update["table"]["puzzle"]

    def answer(self, moves=()):
        for move in moves:
            self.play(move)
        return self.get(f"/games/{self.id}/answer").json()

    def lose_a_game(self, behind=6, **more):
        """Store a finished game, of which the player played only the last turn."""
        game = riddles.last_turn(behind)
        mode = ContinuedMode(str(game.move_count))
        play(game, ", ".join(("pass", *GREEDY)))
        return self.server.seat_people_at(game, self.key, "easy", mode=mode, **more)

    @property
    def data(self):
        archive = ZipFile(io.BytesIO(self.get("/me/data").content))
        return json.loads(archive.read("player.json"))["puzzles"]


def test_an_own_mistake_comes_first_and_nothing_tells_the_answer_beforehand(site):
    ann = Solver(site).upload()
    source = ann.lose_a_game()
    games = ann.get("/api/v1/me/tables").json()
    assert ann.begin(pack=ann.pack).endswith("From one of your games")
    path = f"/games/{ann.id}"
    for part in ("answer", "hint", "replay", "replay/0", "review/progress", "record"):
        assert ann.get(f"{path}/{part}").status_code == 403, part
    assert source not in ann.get(path).text
    assert source not in str(ann.data)
    assert ann.update["you"]["has_hint"] is False

    sheet = ann.answer(GREEDY)
    assert (sheet["is_right"], len(sheet["explanation"]["plans"])) == (False, 2)
    assert ann.get(f"/{sheet['source']}").status_code == 200
    assert ann.answer() == sheet
    assert "not one of your" in refusal(ann.friend().get(f"{path}/answer"))
    assert ann.get("/api/v1/me/tables").json() == games
    assert ann.id not in ann.get("/games").text + ann.get("/me").text
    assert ann.begin().endswith("From a game between bots")


def test_a_puzzle_from_a_shared_deal_is_hidden_from_those_who_have_yet_to_play_it(site):
    ann = Solver(site).upload()
    ann.submit(f"/games/{ann.lose_a_game()}/beat")
    assert ann.begin(pack=ann.pack).endswith("From one of your games")
    assert "unplayed_deal" in refusal(ann.friend().get(f"/games/{ann.id}"))


def test_a_puzzle_is_hidden_if_its_game_is_shared_later_and_still_when_that_is_deleted(site):
    ann, ben = Solver(site), Solver(site)
    source = ann.lose_a_game()
    ann.begin()
    path = f"/games/{ann.id}"
    assert ben.get(path).status_code == 200
    ann.submit(f"/games/{source}/beat")
    assert "unplayed_deal" in refusal(ben.get(path))
    for each in (source, ann.id):
        ann.submit(f"/games/{each}/delete")
    assert ann.begin().endswith("From one of your games")
    assert "unplayed_deal" in refusal(ben.get(path))
    assert ann.answer(BEST)["source"] == ""


def test_a_look_at_the_page_has_a_new_game_searched(site):
    ann = Solver(site).upload()
    ann.begin(pack=ann.pack)
    found = "select count(*) from puzzles where player = :p and source = :source"
    wait_for(lambda: site.sql(found, p=ann.key, source="") == 2)  # the open one, and the next
    source = ann.lose_a_game()
    ann.get("/solo")
    wait_for(lambda: site.sql(found, p=ann.key, source=source))


@needs_compiler
def test_a_first_puzzle_from_ones_own_games_is_found_before_it_is_asked_for(site):
    ann = Solver(site)
    ann.lose_a_game()
    ann.get("/solo")
    wait_for(lambda: site.sql(f"select id from puzzles where player = '{ann.key}'"))
    assert ann.begin().endswith("From one of your games")
    ann.post("/me/delete", is_sure="true")


def test_newcomers_share_a_first_puzzle_and_then_get_their_own(tmp_path):
    (tmp_path / "riddle.toml").write_text(to_toml(riddles.ready().pack), "utf-8")
    patches = {"ageofciv.server.puzzles.live.finder.from_bots": riddles.never_the_same}
    with Server(tmp_path, "--pack", str(tmp_path / "riddle.toml"), patches=patches) as server:
        ann, ben = Solver(server), Solver(server)
        ann.get("/solo")
        for each in (ann, ben):
            each.begin()
            each.answer(BEST)
            each.begin()
        query = "select difficulty from puzzles where player = '{}' and status = '{}'"
        first, second, same, other = (
            server.sql(query.format(each.key, status))
            for each in (ann, ben)
            for status in ("solved", "open")
        )
        assert second != first == same != other != second


def test_a_damaged_puzzle_gives_way_to_the_next(site):
    ann = Solver(site).upload()
    ann.begin(pack=ann.pack)
    damaged = ann.id
    site.sql("update puzzles set position = '{}' where table_id = :id", id=damaged)
    assert ann.begin().endswith("From a game between bots")
    assert ann.id != damaged


def test_they_get_harder_and_a_miss_comes_back_and_no_tables_pile_up(site):
    ann = Solver(site).upload()
    ann.begin(pack=ann.pack)
    ann.do("resign")
    assert ann.answer()["title"] == "The answer"
    tasks = []
    for moves in (BEST, AS_GOOD, BEST, BEST, BEST):
        ready = (
            "select count(*) from puzzles where player = :p and status = 'ready' and difficulty > 0"
        )
        wait_for(lambda: len(tasks) < 4 or site.sql(ready, p=ann.key))  # noqa: B023
        tasks.append(ann.begin().removeprefix("Difficulty "))
        assert ann.answer(moves)["is_right"]
    new = "of 5 · From a game between bots"
    assert tasks == [*[f"1 {new}"] * 3, "1 of 5 · You missed this one before", f"2 {new}"]
    assert site.sql("select count(*) from tables where host = :p", p=ann.key) == 2
    assert "Solved: 5. Still to come back: 0." in ann.get("/solo").text


def test_a_miss_outlasts_its_pack_and_its_tables_and_returns_the_next_day(site):
    ann = Solver(site)
    source = ann.lose_a_game(behind=5)
    ann.begin()
    digest = ann.table.pack.digest
    for move in GREEDY:
        ann.play(move)
    assert "No puzzle was found" in ann.post("/solo/puzzles").text  # which marks the last one
    for table_id in (source, ann.id):
        ann.submit(f"/games/{table_id}/delete")
    earlier = "answered_at = answered_at - :by, first_answered_at = first_answered_at - :by"
    site.sql(f"update puzzles set {earlier} where player = :p", by=riddles.LONG_DAY, p=ann.key)
    assert ann.begin().endswith("You missed this one before")
    assert ann.answer(BEST)["is_right"]
    ann.post("/me/delete", is_sure="true")
    assert tables_holding(site, ann.key) == {"devices"}
    assert tables_holding(site, digest) == set()


def test_a_game_that_shows_an_unplayed_deal_gives_no_puzzle_until_it_is_revealed(site):
    ann, ben = Solver(site), Solver(site)
    ben.submit(f"/games/{(shared := ben.lose_a_game())}/beat")
    source = ann.lose_a_game(deal=site.load(shared).deal)
    assert "No puzzle was found" in ann.post("/solo/puzzles").text
    ann.submit(f"/games/{source}/reveal")
    assert ann.begin().endswith("From one of your games")


def test_two_taps_set_one_puzzle_and_an_open_one_is_not_skipped(site):
    ann = Solver(site).upload()
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda _: ann.submit("/solo/puzzles", pack=ann.pack), "ab")
    assert first == second == ann.submit("/solo/puzzles")
    ann.submit(f"{first}/delete")
    assert ann.submit("/solo/puzzles") == first


def test_cards_with_no_puzzle_or_no_pack_are_named(site):
    ann = Solver(site)
    refused = ann.post("/solo/puzzles", pack="first-edition")
    assert (refused.status_code, "No puzzle was found" in refused.text) == (422, True)
    assert 'value="first-edition" selected' in refused.text
    assert "no pack at this address" in refusal(ann.post("/solo/puzzles", pack="gone"))


def test_puzzles_move_with_a_recovery_code_and_are_in_the_download(site):
    ann, phone = Solver(site).upload(), Solver(site)
    phone.lose_a_game()
    for each, form, moves in ((ann, {"pack": ann.pack}, BEST), (phone, {}, GREEDY)):
        each.begin(**form)
        each.answer(moves)
    phone.submit("/recover", code=ann.new_code())
    assert tables_holding(site, phone.key) == {"devices"}
    assert "Solved: 1. Still to come back: 1." in phone.get("/solo").text
    answered = [
        (each["status"], each["misses"]) for each in phone.data["puzzles"] if each["answered"]
    ]
    assert answered == [("solved", 0), ("missed", 1)]
