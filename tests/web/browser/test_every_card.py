"""The real page draws the first use of every ability, and what it shows is then compared with play.

`tests/game/test_truth.py` checks what the server sends, for every move of the same games.
"""

import json

import pytest
from every_ability import PACKS, games_using_everything

from ageofciv.game.choices import choices_in
from ageofciv.game.log import log_since, told
from ageofciv.game.sections import deal_of, sections_of
from ageofciv.text.language import ENGLISH

pytestmark = pytest.mark.slow

NOUNS = ("point", "coin", "worker", "shield")
# The page is given each position as the server would send it, which spares a table for each.
SHOW = r"""async ([sections, move, next]) => {
  const load = (name) => import(new URL(`static/js/table/${name}.js`, document.baseURI));
  const [{ store, change }, { option }, { currentView }, { render }, { showCutscenes }] =
    await Promise.all(
      ["core/store", "views/outcomes", "core/view", "core/lit", "effects/cutscenes"].map(load));
  const texts = (selector, root = document) =>
    [...root.querySelectorAll(selector)].map((each) => each.textContent.replace(/\s+/g, " ").trim());
  window.seats ??= store.real.table.seats;
  const table = { ...store.real.table, seats: seats.slice(0, sections.players) };
  change({ real: { ...store.real, ...JSON.parse(sections.json), table }, cutscene: null });
  await null;
  const button = document.createElement("div"), v = currentView();
  render(option(v, v.choices.find((each) => each.move === move)), button);
  const counts = [...button.querySelectorAll("li[data-noun]")];
  const shown = {
    counts: Object.fromEntries(counts.map((li) => [li.dataset.noun, li.textContent.trim()])),
    projected: texts(".projected"),
    forecast: texts("#forecast small")[0],
  };
  showCutscenes(store.real, [next], { roundsOnly: true });
  await null;
  return { ...shown, fighters: texts(".is-war .fighters li > span:not(.pawn)") };
}"""


def as_sent(game):
    pack, s, names = game.pack, game.state, "ABCD"[: game.players]
    sections = sections_of(pack, s) | {
        "deal": deal_of(game.setup),
        "choices": choices_in(pack, s, ENGLISH),
        "steps": [told(pack, e, names, ENGLISH) for e in log_since(game.rewound(0), game.codes)],
    }
    return {"json": json.dumps(sections), "players": game.players}


@pytest.mark.parametrize("pack", PACKS)
def test_what_the_page_shows_before_each_ability_and_war_is_what_happens(open_screen, pack):
    games, _ = games_using_everything(pack)
    largest = next(game for game, _ in games if game.players == 4)
    page, wars = open_screen(size="phone").open_game(largest.rewound(0)).page, 0
    for game, firsts in games:
        names, entries = "ABCD"[: game.players], log_since(game.rewound(0), game.codes)
        steps = [told(game.pack, entry, names, ENGLISH) for entry in entries]
        for n in sorted({*firsts, *(n for n, step in enumerate(steps) if "war" in step)}):
            before, after, move = game.rewound(n), game.rewound(n + 1), game.moves[n]
            shown, seat = page.evaluate(SHOW, [as_sent(before), move, steps[n]]), before.seat
            old, new = before.view(), after.view()
            assert shown["projected"] == [str(each["projected"]) for each in old["players"]]
            if war := steps[n].get("war"):
                wars += 1
                shields = list(map(int, shown["fighters"]))
                has_won = new["wars_won"][seat] > old["wars_won"][seat]
                assert has_won == (shields[seat] == max(shields) > min(shields))
                assert shields == war["shields"]
                if move in ("end", "choose none"):
                    assert ("would win" in shown["forecast"]) == has_won
            elif after.round == before.round and not after.is_over:
                for noun in NOUNS:
                    was, now = (view["players"][seat][f"{noun}s"] for view in (old, new))
                    assert shown["counts"].get(noun, f"{was}→{was}") == f"{was}→{now}", move
    assert wars
