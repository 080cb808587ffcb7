import asyncio
import json
import re
from functools import partial
from html import unescape
from urllib.parse import parse_qs

import pytest
from learning import upload
from packs import blank_data, even_pack, when
from plans import finished, greedy_plan
from servers import Client, Server, wait_for

from ageofciv import Game, load_pack
from ageofciv.cards.loading import pack_from_data
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import balance_plan
from ageofciv.lab.plans import Games, results_of
from ageofciv.lab.tuning.card_tuner import CardTuner
from ageofciv.lab.tuning.numbers import numbers_in
from ageofciv.lab.tuning.tester import Tester as BatchTester
from ageofciv.server.workshop.live import lab_runs
from ageofciv.server.workshop.live.lab_runs import LabRuns
from ageofciv.web.http.middleware import MAX_BODY_BYTES

EXPERIMENT = Experiment(even_pack(), 2, (), "random")


class Here:
    """This stands for both the workers and the threads."""

    async def run(self, owner, job, *arguments):
        await asyncio.sleep(0)
        return job(*arguments)

    work = run


async def read(runs, plan):
    while (run := await runs.play_further(EXPERIMENT, "topic", plan, "me")).result is None:
        pass
    return run.result


@pytest.mark.parametrize("seconds", [60, -1], ids=["whole-batches", "batches-cut-short"])
def test_two_readers_share_a_run_and_no_game_counts_twice(monkeypatch, seconds):
    monkeypatch.setattr(lab_runs, "BATCH_SECONDS", seconds)
    runs, plan = LabRuns(Here(), Here()), partial(balance_plan, EXPERIMENT, 120)

    async def both():
        return await asyncio.gather(read(runs, plan), read(runs, plan))

    assert asyncio.run(both()) == [finished(plan())] * 2
    assert runs.find(EXPERIMENT, "topic").played == 120


def test_a_plan_that_fails_begins_afresh():
    runs, divisors = LabRuns(Here(), Here()), [1, 0]

    def plan():
        numbers = yield from results_of(Games("name", iter, range(5), int))
        return sum(numbers) / divisors.pop()

    with pytest.raises(ZeroDivisionError):
        asyncio.run(read(runs, plan))
    assert asyncio.run(read(runs, plan)) == 10


def test_the_editors_test_compares_an_event_with_the_others():
    rich = {f"e{n}": {"abilities": [when("turn_end", points=10 + 50 * (n == 1))]} for n in range(3)}
    pack = pack_from_data(blank_data(**rich), "test")
    tester = BatchTester(Experiment(pack, 2, ("world-change",), "random"))
    tuner = CardTuner(pack, numbers_in(pack), tester, 3, 20)
    [[usual], [wild]] = (finished(tuner.advise_on_card(card)) for card in ("e0", "e1"))
    assert usual.edits == ()
    assert dict(wild.edits)["e1.abilities.1.gain.points"] == pytest.approx(10, abs=2)


def test_the_site_tests_a_card_with_the_weights_that_it_is_told(server):
    key = upload(client := Client(server).http, pack_from_data(blank_data(), "test"))
    url = f"/packs/{key}/edit/advice"
    idle = client.get(url, params={"card": "e0"}).json()
    asked = {"card": "e0", "play": 1, "weights": idle["weights"]}
    assert (idle["done"], client.get(url, params=asked).json()["done"] > 0) == (0, True)
    assert client.get(url, params={"card": "e0", "weights": "built-in"}).json()["done"] == 0

    html = client.get(url, params={"card": "build", "play": 1}).json()["html"]
    assert ("no measure of its strength" in html, "close enough" in html) == (True, False)


def test_a_hunt_that_passes_a_workers_limit_leaves_the_rest_of_the_report(tmp_path):
    patches = {
        "ageofciv.web.pages.workshop.balance.QUICK_GAMES": 2,
        "ageofciv.web.pages.workshop.balance.hunt": greedy_plan,
    }
    with Server(tmp_path, patches=patches) as server:
        url = "/packs/first-edition/balance/progress?players=2"
        client = Client(server).http
        html = wait_for(lambda: client.get(url).raise_for_status().json().get("html"))
    assert ("passed this server’s limits" in html, 'id="exploits"' in html) == (True, False)


def replay(server, pack, record):
    key = upload(client := Client(server).http, pack)
    form = {"digest": (None, pack.digest), "game": (None, json.dumps(record))}
    answer = client.post(f"/packs/{key}/balance/replay", files=form)
    assert answer.status_code == 303
    return server.load(answer.headers["location"].split("/")[2])


def test_a_game_of_endless_turns_opens_as_a_replay(server):
    data = blank_data() | {"format": 2}
    for civ in data["civ"]:
        civ["id"] = f"people-{civ['id']}"
        civ["main"] = [{"free_action": {"coins": 1}, "gain": {"coins": 1}}]
    game = Game(4, 1, pack_from_data(data, "test"))
    while not game.is_over:
        moves = game.legal_moves()
        game.play(next((move for move in moves if move.startswith("use")), moves[0]))
    record = game.record() | {"pack": None}
    assert len(json.dumps(record)) > MAX_BODY_BYTES
    assert replay(server, game.pack, record).game.move_count == game.move_count


def test_a_replay_cannot_bring_its_own_pack(server):
    pack, other = (pack_from_data(blank_data(c0={"workers": n}), "test") for n in (2, 3))
    record = Game(2, 1, pack).record() | {"Pack": json.loads(other.json)}
    assert replay(server, pack, record).pack == pack


def test_replays_of_findings_are_in_no_list_and_only_the_latest_are_kept(server):
    pack = pack_from_data(blank_data(), "test")
    key = upload(client := Client(server).http, pack)
    record = json.dumps(Game(2, 1, pack).record())

    def opened(path, **sent):
        return client.post(path, **sent).headers["location"].split("/")[2]

    def try_card():
        return opened(f"/packs/{key}/try?card=c0")

    def are_kept(*ids):
        return [client.get(f"/games/{each}/replay").status_code != 404 for each in ids]

    uploaded, trial = opened("/records", files={"file": ("a.json", record)}), try_card()
    form = {"digest": pack.digest, "game": record}
    watched = [opened(f"/packs/{key}/balance/replay", data=form) for _ in range(6)]
    lists = "".join(client.get(path).text for path in ("/", "/games", "/me"))
    assert [each for each in (uploaded, *watched) if each in lists] == [uploaded]
    assert are_kept(uploaded, trial) == [True, True]
    try_card()
    assert are_kept(*watched) == [False] + [True] * 5


@pytest.mark.parametrize(
    ("section", "query", "expected"),
    [
        ("civ", "", []),
        ("event", "", ["world-change"]),
        ("innovation", "?changed=1", ["innovation"]),
        ("event", "?expansion=", []),
        ("event", "?expansion=&expansion=innovation", ["innovation"]),
    ],
)
def test_a_run_starts_with_the_expansions_that_own_cards_need(server, section, query, expected):
    data = json.loads(load_pack().json) | {"id": "mine"}
    data[section][0]["id"] = "my-card"
    key = upload(client := Client(server).http, pack_from_data(data, "test"))
    page = client.get(f"/packs/{key}/balance{query}").text
    assert re.findall('name="expansion" value="(.*?)" checked', page) == expected
    asked = unescape(re.search(r'balance/progress(.*?)"', page)[1])
    assert parse_qs(asked[1:], keep_blank_values=True)["expansion"] == ["", *expected]


def test_the_box_for_changed_cards_stays_ticked_when_none_differs(server):
    data = json.loads(load_pack().json) | {"id": "mine"}
    data["event"][0]["abilities"] = [when("turn_end", points=60)]  # The expansions are off.
    key = upload(client := Client(server).http, pack_from_data(data, "test"))
    page = client.get(f"/packs/{key}/balance?changed=1&expansion=").text
    assert re.search(r'name="changed" value="1" checked', page)
    assert "so all are tested" in page


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("built-in/balance?players=2&expansion=innovation", 200),
        ("built-in/balance?expansion=moon", 422),
        ("built-in/balance?players=5", 422),
        ("built-in/balance/progress?players=1", 422),
        ("absent/balance", 404),
        ("absent/balance/progress", 404),
    ],
)
def test_the_page_checks_what_it_is_asked(server, path, status):
    assert Client(server).http.get(f"/packs/{path}").status_code == status
