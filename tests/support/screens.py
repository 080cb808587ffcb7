"""A browser at one of the sizes that the table supports, driven as a player would."""

import hashlib
import re
from functools import cached_property
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from programs import Program
from servers import LONGEST_WAIT, wait_for
from steady import steady_bot

SIZES = {
    "desktop": (1366, 768),
    "zoomed": (683, 384),
    "phone": (390, 664),
    "narrow": (320, 568),
    "sideways": (750, 342),
    "tablet": (1024, 768),
    "upright": (768, 1024),
}
NAMES_IN_ANY_LANGUAGE = {
    "ageofciv",
    "English",
    "Age",
    "of",
    "Civilization",
    "Jeffrey",
    "CCH",
    "ICE",
    "Makes",
}
CREDIT = "game-icons.net, CC BY 3.0"

# Waiting out the guard against unseen presses would add half a second to every move.
HAVE_LOOKED = """async () => {
  if (document.readyState !== "complete") // the page's scripts may still be on their way
    await new Promise((resolve) => addEventListener("load", resolve));
  if (!document.getElementById("frame")) return true;
  const { store } = await import(new URL("static/js/table/core/store.js", document.baseURI));
  document.dispatchEvent(new Event("click")); // skips a moment
  const forget = () => Object.assign(store, { lastPress: null, shifts: [] });
  addEventListener("click", forget, { capture: true, once: true });
  return true;
}"""

MATCHES = "(selector) => Boolean(document.querySelector(selector))"

CUT_OFF = Path(__file__).with_name("cut_off.js").read_text("utf-8").strip().removesuffix(";")
HAS_VERSION = """(version) =>
  Number(document.querySelector('#table[aria-busy="false"]')?.dataset.version) >= version"""

LAYOUT_FAULTS = """(isTouch) => {
  for (const animation of document.getAnimations()) animation.cancel();
  const faults = [], root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push("scrolls sideways");
  const frame = document.getElementById("frame");
  if (frame && frame.scrollHeight > innerHeight + 1) faults.push(`is ${frame.scrollHeight} tall`);
  const still = "#market, #actions, #tech, .tree, #wonders, #preview, .board :is(.abilities, .main, .legacy)";
  for (const panel of frame && innerWidth >= 390 ? document.querySelectorAll(still) : []) {
    const excess = panel.scrollHeight - panel.clientHeight;
    if (excess > 2 && getComputedStyle(panel).overflowY !== "visible")
      faults.push(`${panel.id || panel.closest(".card")?.dataset.card || "tree"} is ${excess} too tall`);
  }
  for (const card of document.querySelectorAll(".card")) {
    const box = card.getBoundingClientRect();
    for (const text of card.querySelectorAll("h3, p, .effect, .amount")) {
      const inner = text.getBoundingClientRect();
      if (inner.width && (inner.right > box.right + 1 || inner.bottom > box.bottom + 1))
        faults.push(`text overflows ${card.dataset.card}`);
    }
  }
  for (const target of isTouch ? document.querySelectorAll("button, select, .button, nav a") : []) {
    const { width, height } = target.getBoundingClientRect();
    const isPressable = width && getComputedStyle(target).pointerEvents !== "none";
    if (isPressable && Math.min(width, height) < (frame ? 24 : 43.5))
      faults.push(`small target ${target.id || target.className}`);
  }
  return faults;
}"""


def serious_faults(page, only_rule=None, part=None):
    options = {"resultTypes": ["violations"]} | ({"runOnly": only_rule} if only_rule else {})
    # Only the violations leave the page: axe's whole answer takes longer to send than to find.
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(Axe().axe_script)
    run = "async ([part, options]) => (await axe.run(part ?? document, options)).violations"
    found = page.evaluate(run, [part, options])
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"][:150], fault["nodes"][0]["any"][:1])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


class Screen:
    def __init__(self, browser, server, language, size, **options):
        self.server, self.is_touch, self.problems = server, size not in ("desktop", "zoomed"), []
        self.expects_network_errors, self.presses = False, 0
        width, height = SIZES[size]
        context = browser.new_context(
            base_url=f"{server.url}/",
            viewport={"width": width, "height": height},
            locale=language,
            has_touch=self.is_touch,
            **{"reduced_motion": "reduce", **options},
        )
        context.set_default_timeout(1000 * LONGEST_WAIT)
        context.on("console", self._on_console)
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("request", lambda request: self._on_request(request.url))
        self.context, self._page = context, context.new_page()
        self._page.on("websocket", lambda socket: self._on_request(socket.url))

    @property
    def page(self):
        """At the home page, unless the screen began somewhere else."""
        if self._page.url == "about:blank":
            self._page.goto("./")
        return self._page

    def open(self, path):
        self._page.goto(path)
        return self

    def _on_console(self, message):
        is_network = re.search("Failed to load resource|WebSocket", message.text)
        if message.type == "error" and not (is_network and self.expects_network_errors):
            self.problems.append(message.text)

    def _on_request(self, url):
        if not re.sub("^(blob:http|ws)", "http", url).startswith(f"{self.server.url}/"):
            self.problems.append(f"a request to {url}")

    @property
    def table(self):
        if "/games/" not in self.page.url:  # a tap does not wait for the page that it opens
            self.page.wait_for_url("**/games/*")
        return self.server.load(re.search(r"/games/([\w-]+)", self.page.url)[1])

    @property
    def cookie(self):
        if not self.context.cookies():
            self.context.request.get("./")
        return next(c for c in self.context.cookies() if c["name"] == "ageofciv_player")

    @property
    def key(self):
        return hashlib.sha256(self.cookie["value"].encode()).hexdigest()

    @property
    def moves(self):
        return self.table.game.record()["moves"]

    def open_game(self, game, *others, **terms):
        """Sit at a prepared game with other screens, programs or bots, or else in every seat."""
        players = (self, *others)
        table_id = self.server.seat_people_at(
            game, *(getattr(p, "key", p) for p in players), **terms
        )
        for player in players:
            if isinstance(player, Screen):
                player.open(f"games/{table_id}").wait_until_drawn()
            elif isinstance(player, Program):
                player.id = table_id
        return self

    def wait_until_drawn(self):
        self.page.wait_for_selector("#frame", state="attached")

    def reload(self):
        self.page.reload()
        self.wait_until_drawn()

    def invite(self, name, pace="#live"):
        """Returns the link."""
        self.open("friends")
        self.page.fill("#name", name)
        self.press(pace)
        self.press("#with-friends")
        self.wait_until_drawn()
        return self.page.input_value("#link")

    def join(self, link, name):
        self.open(link)
        self.page.fill("#name", name)
        self.press("#take-seat")
        expect(self.page.locator("#take-seat")).to_be_hidden()

    def fill(self, selector, text):
        """Type in a field of a page that may still be on its way, once its scripts can hear it."""
        self.page.wait_for_selector(selector)
        self.look()
        self.page.fill(selector, text)

    def wait_for(self, condition):
        """Playwright calls a test's handlers only inside its own calls, so this makes some."""
        return wait_for(lambda: self._page.wait_for_timeout(1) or condition())

    def say(self, text):
        self.page.fill("#message", text)
        self.press("#send")

    def use_menu(self, button):
        self.press("#open-menu")
        self.press(button)

    def pawns_on(self, slot):
        return self.piece(f"slot:{slot}").locator(".pawn")

    def piece(self, name):
        return self.page.locator(f'#table [data-piece="{name}"]').first

    def look(self):
        self.page.wait_for_function(HAVE_LOOKED)  # unlike `evaluate`, it outlasts a change of page

    @cached_property
    def tools(self):
        return self.context.new_cdp_session(self._page)

    @staticmethod
    def centre_of(target):
        box = target.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, kind, *spots, **more):
        self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots, **more})

    def press(self, target):
        """As a player who has looked first: the table ignores a press that comes too soon."""
        target = self.page.locator(target) if isinstance(target, str) else target
        target.wait_for(state="attached")  # it may be on the page that the last press leads to
        self.look()
        target.tap() if self.is_touch else target.click()
        self.presses += 1

    def wait_for_my_turn(self):
        """Returns the table, once it waits for a person or is over and the page shows it."""
        while True:
            while (table := self.table).waiting_for == "bot":
                self.page.wait_for_timeout(30)
            self.page.wait_for_function(HAS_VERSION, arg=table.position_version, polling=10)
            # A move or an undo that was still on its way may have been stored since.
            if self.table.position_version == table.position_version:
                return table

    def wait_for_table(self, selector):
        """Until the table is like this, with no move pending."""
        self.page.wait_for_function(MATCHES, arg=f'#table[aria-busy="false"]{selector}', polling=10)

    def skip_to(self, round_number):
        """Have bots play for everyone, up to a person's turn in this round."""
        table, player = self.wait_for_my_turn(), steady_bot(1)
        while table.is_running and (table.turn[0] < round_number or table.waiting_for == "bot"):
            table = table.after(player.choose(table.game))
        self.server.tables.save(table)
        return self.wait_for_my_turn()

    @staticmethod
    def pieces_of(move):
        verb, *names = move.split()
        kinds = {"place": ["slot", "card"], "choose": ["choose"], "use": ["use"]}.get(
            verb, ["card"]
        )
        return [f"{kind}:{name}" for kind, name in zip(kinds, names, strict=False)] or [verb]

    def play(self, move):
        """Press the move's pieces, in the panel that holds them, and its button if it has one."""
        version = self.wait_for_my_turn().position_version
        button = self.page.locator(f'.option[data-value="{move}"]')
        if move.startswith("buy") and self.is_touch:
            self.press("#tab-tech")
        for piece in [] if button.count() else self.pieces_of(move):
            self.press(self.piece(piece))
        if button.count():
            self.press(button)
        self.wait_for_table(f':not([data-version="{version}"])')

    def weight(self):
        """The bytes that the page takes with an empty cache, fonts aside."""
        tools, sizes, fonts = self.tools, {}, set()
        tools.send("Network.enable")
        tools.send("Network.clearBrowserCache")
        tools.on(
            "Network.responseReceived", lambda e: e["type"] == "Font" and fonts.add(e["requestId"])
        )
        tools.on(
            "Network.loadingFinished",
            lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}),
        )
        self.page.reload(wait_until="networkidle")
        return sum(size for request, size in sizes.items() if request not in fonts)

    def resize(self, size):
        width, height = SIZES[size]
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(requestAnimationFrame)")  # media queries answer by then

    def layout_faults(self):
        return self.page.evaluate(LAYOUT_FAULTS, self.is_touch)

    def cut_off(self):
        """What is cut off, covered or broken with no sign, once the fonts and the cues are there."""
        self.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        return self.page.evaluate(CUT_OFF, "#table")

    def english_words(self):
        return set(re.findall(r"[A-Za-z]{2,}", self.page.inner_text("body").replace(CREDIT, "")))
