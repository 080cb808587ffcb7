import json

import pytest
from learning import needs_compiler, upload
from packs import pack_from_bytes
from playwright.sync_api import expect
from screens import serious_faults
from servers import Client, Server

from ageofciv import Game
from ageofciv.game.history import turns_of

pytestmark = pytest.mark.slow

HASTY = {
    "ageofciv.web.pages.workshop.balance.QUICK_GAMES": 8,
    "ageofciv.web.pages.workshop.balance.HUNT_STEPS": 1,
}
PACK = b"""format = 2
id = "planted"
name = "Planted"
extends = "first-edition"
[[civ]]
id = "clerks"
name = "<i>Clerks"
workers = 2
main = [{free_action = {points = 1}, gain = {coins = 1}}, {free_action = {coins = 1}, gain = {points = 1}}]
"""


@pytest.fixture
def hasty_server(tmp_path):
    """This outlives the pages, which would otherwise report its end as a failed request."""
    with Server(tmp_path, patches=HASTY) as server:
        yield server


@needs_compiler
def test_the_quick_run_finds_an_overlong_turn_and_opens_its_replay(hasty_server, open_screen):
    client = Client(hasty_server).http
    key = upload(client, pack := pack_from_bytes(PACK, "pack.toml"))
    screen = open_screen("en", "phone", on=hasty_server)
    screen.open(f"/packs/{key}/balance?players=2&changed=1")
    found = screen.page.locator('#exploits .is-beyond[data-kind="turn"]')
    screen.page.locator("#exploits").wait_for(timeout=200_000)
    expect(found.locator("h3")).to_contain_text("<i>Clerks")
    screen.press(found.locator("summary"))
    expect(found.locator("li")).to_have_count(6)
    assert screen.layout_faults() == []
    assert serious_faults(screen.page) == []
    form = {name: found.locator(f'[name="{name}"]').input_value() for name in ("digest", "game")}
    with screen.page.context.expect_page() as opened:
        screen.press(found.locator("button"))
    start = int(found.locator('[name="at"]').input_value())
    game = Game.from_record(json.loads(form["game"]) | {"pack": json.loads(pack.json)})
    assert next(len(turn.moves) for turn in turns_of(game) if turn.start == start) > 20
    opened.value.wait_for_url(f"**/replay?at={start}")
    expect(opened.value.get_by_text(f"Move {start} of")).to_be_visible()

    def refusal(**changes):
        answer = client.post(f"/packs/{key}/balance/replay", data=form | changes)
        assert 400 <= answer.status_code < 500
        return answer.text

    assert "The cards have changed" in refusal(digest="earlier")
    assert "has no" in refusal(game="{}")
    assert refusal(game="[")
