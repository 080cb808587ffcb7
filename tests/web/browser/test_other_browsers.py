import time

import pytest
from packs import frozen_game
from screens import HAVE_LOOKED, LAYOUT_FAULTS, Screen
from servers import wait_for
from steady import steady_bot
from webdrivers import firefox, webkit

pytestmark = pytest.mark.slow

# Plain WebDriver has no console. An error before this runs leaves no table to play on.
RECORD_ERRORS = """() => {
  window.errors = [];
  console.error = (...parts) => errors.push(parts.join(" "));
  for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(name, (event) => errors.push(
      `${name}: ${event.message ?? event.reason ?? event.violatedDirective ?? event.target.src}`
    ), true);
}"""
TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"
PAWN_COLOURS = """() => [...document.querySelectorAll('.pawn[data-colour="0"] .icon')]
  .map((pawn) => getComputedStyle(pawn).color)"""
RED = "rgb(201, 63, 46)"


def press(window, selector):
    window.evaluate(HAVE_LOOKED)
    window.click(selector)


def wait_for_my_turn(window, server, table_id):
    wait_for(lambda: server.load(table_id).waiting_for != "bot")
    table = server.load(table_id)
    window.find(f'#table[data-version="{table.position_version}"][aria-busy="false"]')
    # Firefox gives a driver's script its own modules, so `HAVE_LOOKED` cannot lift the guard there.
    window.evaluate(HAVE_LOOKED)  # it does skip a cutscene
    time.sleep(0.4 if table.can_undo and not table.game.view()["choosing"] else 0.55)
    return table


def play(window, move):
    button = f'#preview .option[data-value="{move}"]'
    if move.startswith("buy") and window.has("#tab-tech"):
        press(window, "#tab-tech")
    for piece in [] if window.has(button) else Screen.pieces_of(move):
        press(window, f'#table [data-piece="{piece}"]')
    if window.has(button):
        press(window, button)


@pytest.mark.parametrize(
    ("launch", "size", "layout"),
    [(firefox, (1366, 768), "#board"), (webkit, (450, 664), "#panel")],  # WebKit's narrowest
    ids=["firefox", "webkit"],
)
@pytest.mark.parametrize("first_round", [5, 1])
def test_a_game_against_a_bot_to_its_end(
    steady_server, tmp_path, launch, size, layout, first_round
):
    server, game, player = steady_server, frozen_game(2, 1), steady_bot(1)
    while game.view()["round"] < first_round or game.view()["seat"]:
        game.play(player.choose(game))
    with launch(tmp_path) as window:
        window.resize(*size)
        window.send("/url", url=server.url)
        window.click("#play-now")
        wait_for(lambda: "/games/" in window.url)  # in WebKit a click does not wait for its page
        window.find("#frame")
        # The same player goes on to a known deal, so that a failure can be repeated.
        me = server.load(window.url.rsplit("/", 1)[1]).host
        table_id = server.seat_people_at(game, me, "easy")
        window.send("/url", url=f"{server.url}/games/{table_id}")
        window.find(f"#frame {layout}")
        window.evaluate(RECORD_ERRORS)

        pawns = set()
        while not (table := wait_for_my_turn(window, server, table_id)).game.is_over:
            assert window.evaluate(LAYOUT_FAULTS, False) == []
            pawns.update(window.evaluate(PAWN_COLOURS))
            move, played = player.choose(table.game), len(table.game.record()["moves"])
            play(window, move)
            window.find(f'#table[aria-busy="false"]:not([data-version="{table.position_version}"])')
            assert server.load(table_id).game.record()["moves"][played] == move

        window.find("#by-source")
        points = sorted((each["points"] for each in table.game.view()["players"]), reverse=True)
        assert window.evaluate(TEXTS, "#by-source tfoot td") == list(map(str, points))
        assert window.evaluate(LAYOUT_FAULTS, False) == []
        assert pawns == {RED}
        assert window.evaluate("() => document.querySelector('#players use').getBBox().width") > 0
        assert window.evaluate("() => errors") == []


@pytest.mark.parametrize("launch", [firefox, webkit], ids=["firefox", "webkit"])
def test_the_editor_saves_keeps_a_draft_and_starts_a_trial(server, tmp_path, launch):
    type_in = """(text) => {
      const field = document.getElementById("id");
      field.value = text;
      field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }"""
    with launch(tmp_path) as window:
        window.resize(1366, 768)
        window.send("/url", url=f"{server.url}/packs")
        window.click('[name="key"][value="first-edition"]')
        wait_for(lambda: "/edit" in window.url)
        window.find("#add-main")
        window.evaluate(type_in, "no id")
        window.find("#faults li")
        window.send("/url", url=window.url)
        window.find("#faults li")
        window.evaluate(RECORD_ERRORS)
        assert window.evaluate("() => document.getElementById('id').value") == "no id"
        window.evaluate(type_in, "mu")
        window.find('#preview [data-card="mu"]')
        assert window.evaluate("() => errors") == []
        window.click("#try")
        wait_for(lambda: "/games/" in window.url)
        window.find('#frame [data-piece="card:mu"]')
