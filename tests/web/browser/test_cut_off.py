"""On a phone, nothing is cut off without a sign, whatever is dealt and whoever plays."""

import random
from dataclasses import replace
from itertools import cycle, islice

import pytest
from every_ability import PACKS
from packs import BOTH, blank_game, play
from screens import CUT_OFF
from steady import steady_bot

from ageofciv import Game, load_pack
from ageofciv.server.tables.model.names import MAX_NAME_LENGTH
from ageofciv.server.tables.model.seat import Away

pytestmark = pytest.mark.slow

NAMES = (
    "Maximilian Wolfsberg",
    "W" * MAX_NAME_LENGTH,
    "寿限無" * 6 + "五劫",
    "Bartholomew-Quintana",
)
GAMES = 4  # these deal every civilization

# This shows a table on the page that is open, and visits all that a player could open there.
TOUR = """async ([id, isThorough, turn]) => {
  const module = (name) => import(new URL(`static/js/table/${name}.js`, document.baseURI));
  const { change, UNSELECTED } = await module("core/store"), { updated } = await module("core/state");
  const ask = async (path) => (await fetch(`games/${id}/${path}`)).json();
  const real = updated(await ask("update"));
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
  const closed = { visited: null, dialog: null, played: null, tried: null, cutscene: null };
  const rest = { ...UNSELECTED, ...closed, real, tab: "" };
  async function check(name, values, within = "#table") {
    change({ ...rest, ...values });
    await null;
    for (const fold of all("#table details")) fold.open = isThorough;
    document.body.offsetHeight; // laying out asks for the fonts
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    for (const fault of cutOff(within)) faults.push([fault, name]);
  }

  await check("as it comes", {});
  const pieces = new Map(), cards = new Map();
  for (const tab of all("#tabs button").map((button) => button.dataset.value)) {
    await check(tab, { tab }, "#panel");
    for (const { dataset } of all(".is-legal[data-piece]")) pieces.set(dataset.piece, tab);
    for (const { dataset } of all("#panel [data-card]")) cards.set(dataset.card, dataset.space ?? "");
  }
  const length = ({ notes = [] }) => String(notes).length;
  for (const choice of real.choices.toSorted((a, b) => length(b) - length(a)).slice(0, 3)) {
    const selected = choice.pieces.at(-1);
    if (pieces.has(selected)) await check(choice.move, { selected, tab: pieces.get(selected) });
    if (choice.move.startsWith("place")) await check(choice.move, { played: { choice, s: real } }, "#preview");
  }
  if (turn.length) {
    const after = (moves) => ask(`try-out?${new URLSearchParams(moves.map((move) => ["move", move]))}`);
    const [begun, whole] = await Promise.all([turn.slice(0, 1), turn].map(after));
    await check("a try-out", { tried: { ...real, ...begun } });
    const plans = whole.tried.ending ? [whole.tried, whole.tried, whole.tried] : [];
    await check("plans", { tried: { ...real, ...whole }, dialog: { kind: "plans", plans, isStale: false } });
  }
  if (!isThorough) return faults;

  await check("a rival", { visited: (real.turn.seat + 1) % real.table.seats.length, tab: "empire" });
  for (const kind of ["forecast", "points", "menu", "key"])
    await check(kind, { dialog: { kind, seat: real.turn.seat } });
  for (const [id, space] of [...cards].filter((_card, n) => n % 4 === real.steps.length % 4))
    await check(id, { dialog: { kind: "card", id, space } });
  for (const kind of ["war", "plague"]) {
    const step = real.steps.findLast((step) => step[kind]);
    const { text } = step?.lines.find((line) => line.kind === kind) ?? {};
    if (step) await check(kind, { cutscene: { kind, ...step[kind], text } }, "#cutscene");
  }
  return faults;
}"""


def dealt(pack, seed):
    """Each game has other cards, and the longest come first."""
    players, rng = (4, 3, 2, 4)[seed % 4], random.Random(seed)
    deal = Game(players, seed, pack, BOTH).record()["deal"]
    for kind in ("civ", "wonder", "event", "innovation"):
        cards = sorted(getattr(pack.spec, kind), key=lambda card: -len(str(card.ability_lists)))
        size = len(deal[f"{kind}s"])
        ids = [card.id for card in islice(cycle(cards), seed * size, (seed + 1) * size)]
        rng.shuffle(ids)
        deal[f"{kind}s"] = ids
    return Game(players, seed, pack, BOTH, deal)


def positions_of(game, seed):
    """Play the game, and return the number of moves before a late position of each phase."""
    player, by_phase = steady_bot(seed), {}
    while not game.is_over:
        view = game.view()
        phase = "choosing" if view["choosing"] else view["phase"]
        if view["round"] >= 3 + seed % 4 or phase not in ("dawn", "actions"):
            by_phase.setdefault(phase, []).append(game.move_count)
        game.play(player.choose(game))
    picked = {phase: random.Random(seed).choice(counts) for phase, counts in by_phase.items()}
    return {"first": 0, **picked, "away": picked["actions"] - 1, "over": game.move_count}


def turn_at(game, start):
    moves = game.record()["moves"][start:]
    return moves[: 1 + next(n for n, move in enumerate(moves) if move in ("end", "rest"))]


def seated(screen, game, is_away):
    """The screen has the mover's seat, or has lost the next one, among people with the longest names."""
    server, count = screen.server, len(game.view()["players"])
    own = ((game.seat or 0) + is_away) % count
    keys = [screen.key if n == own else f"rival{n}" for n in range(count)]
    table = server.load(server.seat_people_at(game, *keys, turn_seconds=7 * 86400))
    seats = [replace(seat, name=name) for seat, name in zip(table.seats, NAMES, strict=False)]
    if is_away:
        seats[own] = replace(seats[own], away=Away.CLOCK, missed_deadlines=1, stand_in_turns=1)
    return server.tables.save(replace(table, seats=tuple(seats)), table).id


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", PACKS)
def test_nothing_is_cut_off_without_a_sign(open_screen, name, language):
    screen, pack, faults = open_screen(language, "phone"), load_pack(PACKS[name]), {}
    screen.context.route_web_socket("**/live*", lambda socket: None)
    screen.open_game(Game(2, 0, pack), "rival")
    screen.page.evaluate(f"() => {{ window.cutOff = ({CUT_OFF}); }}")
    for seed in range(GAMES):
        game = dealt(pack, seed)
        for phase, moves in positions_of(game, seed).items():
            table_id = seated(screen, game.rewound(moves), phase == "away")
            turn = turn_at(game, moves) if phase == "dawn" else []
            for fault, view in screen.page.evaluate(TOUR, [table_id, phase == "actions", turn]):
                faults.setdefault(fault, f"seed {seed}, {phase}, {view}")
    assert faults == {}, "\n".join(f"{fault} ({where})" for fault, where in sorted(faults.items()))


def test_each_kind_of_fault_is_found(open_screen):
    screen = open_screen(size="phone").open_game(play(blank_game(), "rise c0"))
    narrow = "width: 30px; white-space: nowrap; overflow: hidden"
    spoil = f"""([selector, style]) => {{
      const element = document.querySelector(selector), cutOff = ({CUT_OFF});
      element.style.cssText = style;
      const faults = cutOff("#table");
      element.style.cssText = "";
      return faults;
    }}"""
    assert screen.cut_off() == []
    for selector, style, fault in (
        ("#prompt", narrow, "cut at the right"),
        ("#prompt", f"{narrow}; text-overflow: ellipsis", "leads nowhere"),
        ("#prompt", "width: 20px; overflow-wrap: anywhere", "breaks"),
        ("#actions", "height: 40px", "with no cue"),
        ("#buttons", "translate: 60px", "off the screen"),
        ("#button-end", "translate: -100%", "under"),
        ("#tab-log", "translate: -100%", "overlaps"),
        (".action .effect", "translate: 0 9rem", "spills"),
    ):
        assert fault in " ".join(screen.page.evaluate(spoil, [selector, style])), style
