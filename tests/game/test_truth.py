"""What the page gets before each move, war and plague is compared with what then happens.

What happens is read from the library's view, which owes nothing to the log events that the page's
texts are drawn from.
"""

import re
from collections import Counter

import pytest
from every_ability import PACKS, games_using_everything

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import parted
from ageofciv.game.choices import choices_in
from ageofciv.game.history import play_step
from ageofciv.game.log import log_since, told
from ageofciv.game.sections import sections_of
from ageofciv.text.language import ENGLISH

NOUNS = ("points", "coins", "workers")
IDLE = ("pass", "end", "choose none", "skip")
NAMES = ("Ann", "Ben", "Cat", "Dan")


class Move:
    """A move of a real game, with what the page showed before it and told after it."""

    def __init__(self, before, move):
        self.game, self.move, self.seat, pack = before, move, before.seat, before.pack
        self.later = before.copy()
        self.later.play(move)
        self.before, self.after = before.view(), self.later.view()
        self.shown = sections_of(pack, before.state)
        [self.choice] = (c for c in choices_in(pack, before.state, ENGLISH) if c["move"] == move)
        self.notes = " ".join(self.choice.get("notes", ()))
        [entry] = log_since(before, self.later.codes[-1:])
        self.step = told(pack, entry, NAMES[: before.players], ENGLISH)
        self.events = play_step(before.state.copy(), entry.move).log_events
        self.ends_round = self.after["round"] > self.before["round"] or self.later.is_over

    def __repr__(self):
        return f"{self.move!r} after {self.game.move_count} moves, with notes {self.notes!r}"

    def change(self, seat):
        old, new = self.before["players"][seat], self.after["players"][seat]
        return Counter({noun: new[noun] - old[noun] for noun in NOUNS})


@pytest.fixture(scope="module", params=PACKS)
def moves(request):
    games, unused = games_using_everything(request.param)
    assert unused == set()
    return [Move(game.rewound(n), move) for game, _ in games for n, move in enumerate(game.moves)]


def amounts_in(text):
    found = Counter()
    for sign, n, noun in re.findall(r"([+−])(\d+) (point|coin|worker)", text):
        found[f"{noun}s"] += int(n) if sign == "+" else -int(n)
    return found


def idled(game, until):
    """Play on with the moves that do nothing, and return the game before and after the last."""
    game = game.copy()
    while not until(game):
        before = game.copy()
        game.play(game.legal_moves()[-1])
    return before, game


def test_a_preview_gives_the_counts_at_the_end_of_the_move_and_before_any_war(moves):
    for each in moves:
        shown = each.shown[f"player{each.seat}"] | each.choice["outcome"]["player"]
        real = each.after["players"][each.seat]
        assert all(shown[noun] == real[noun] for noun in (*NOUNS, "shields", "projected")), each
        assert ("at_turn_end" in each.choice) == each.ends_round, each
        if each.ends_round:
            then, later = each.choice["at_turn_end"], parted(each.events)[1]
            for noun in NOUNS:
                afterwards = sum(getattr(e, noun) for e in later if e.seat == each.seat)
                assert then[noun] + afterwards == real[noun], each
            if "war" in each.step:
                assert then["shields"] == each.step["war"]["shields"][each.seat], each


def test_a_previews_notes_explain_all_that_the_move_itself_does_not(moves):
    itself = (c.PLACED, c.PLACED_OTHERWISE, c.EXCHANGED, c.USED, c.PAID)
    for each in moves:
        named = {e.ability for e in each.events if e.kind in itself}
        explained = Counter(workers=-each.notes.count("You lose a worker."))
        for event in parted(each.events)[0]:
            is_plain = event.kind in (*itself, c.RESTED, c.NEW_WORKERS, c.BOUGHT)
            is_named = event.kind == c.GAINED and event.ability in named
            if event.seat == each.seat and (is_plain or is_named):
                explained.update({noun: getattr(event, noun) for noun in NOUNS})
        for note in each.choice.get("notes", ()):
            is_a_quotation = not re.search(r": [+−]\d+ [^:]*\.$", note) or re.search(r":.*:", note)
            if not (is_a_quotation or note.startswith("For your rivals")):
                explained.update(amounts_in(note))
        assert explained == each.change(each.seat), each


def test_a_preview_tells_what_rivals_gain_and_lose(moves):
    for each in (each for each in moves if not each.ends_round):
        real = Counter()
        for seat in set(range(each.game.players)) - {each.seat}:
            real.update(each.change(seat))
        for note in each.choice.get("notes", ()):
            if note.startswith(("From your rivals", "To your rivals")):
                real.update(amounts_in(note))
            elif note.startswith("For your rivals"):
                real.subtract(amounts_in(note))
        assert not any(real.values()), each


def test_a_preview_tells_which_abilities_come_with_a_civilization(moves):
    for each in moves:
        verb, _, civ = each.move.partition(" ")
        if verb in ("rise", "annex"):
            has_main = civ in each.later.position()["empires"][each.seat]["mains"]
            assert ("legacy only" in each.notes) != has_main, each


def test_a_preview_names_the_card_of_a_decision_that_follows(moves):
    for each in moves:
        for card in set(each.after["pending"][each.seat]) - set(each.before["pending"][each.seat]):
            name = ENGLISH.name(each.game.pack.find(card))
            is_pressed = any(e.ability is not None and e.kind != c.GAINED for e in each.events[:1])
            assert is_pressed or f"{name}: " in each.notes, each


def test_a_face_shows_what_a_slot_takes_and_gives(moves):
    for each in (each for each in moves if each.move.startswith("place")):
        player, (placed, *events) = each.shown[f"player{each.seat}"], each.events
        slot, row = placed.ability, each.game.pack.layout.abilities[placed.ability]
        workers, price = player["costs"].get(slot, (row.workers, row.price))
        assert workers == each.later.state.on_slots - each.game.state.on_slots, each
        assert each.choice.get("price", price) == -placed.coins, each
        if each.game.pack.card_with(slot).section == "permanent" and row.takes:
            assert each.shown[f"empire{each.seat}"]["prices"][each.move.split()[2]] == -placed.coins
        if slot in player["yields"] and not (row.effects or row.tribute or row.plunder):
            gained = next((e for e in events if e[:3] == (c.GAINED, each.seat, slot)), None)
            real = (gained.points, gained.coins, gained.workers) if gained else (0, 0, 0)
            assert player["yields"][slot] == real, each


def test_the_log_adds_up_and_tells_of_no_gain_or_loss_that_a_limit_stopped(moves):
    for each in moves:
        for seat in range(each.game.players):
            lines = [line for line in each.step["lines"] if line["seat"] == seat]
            sums = {noun: sum(line.get(noun, 0) for line in lines) for noun in NOUNS}
            assert Counter(sums) == each.change(seat), each
            assert all("card" in line for line in lines if "points" in line), each
        assert c.CLAMPED not in {event.kind for event in each.events}, each


def test_a_war_and_a_plague_are_shown_as_they_went(moves):
    wars = [each for each in moves if "war" in each.step]
    assert {fate for each in wars for fate in each.step["war"]["fates"]} >= {"wins", "safe"}
    for each in wars:
        shields, fates = each.step["war"]["shields"], each.step["war"]["fates"]
        for seat, (own, fate) in enumerate(zip(shields, fates, strict=True)):
            won, lost = (
                each.after[k][seat] - each.before[k][seat] for k in ("wars_won", "wars_lost")
            )
            assert won == (fate == "wins") == (own == max(shields) > min(shields)), each
            assert lost == (fate not in ("wins", "safe")) == (own == min(shields)), each
        words = {"wins": "win it", "safe": "hold out"}.get(fates[each.seat], "lose it")
        assert f"you {words} with {shields[each.seat]} shield" in each.notes, each
    for each in moves:
        perils = [each.step[peril] for peril in ("war", "plague") if peril in each.step]
        losses = sum(peril["fates"][each.seat] == "loses_worker" for peril in perils)
        assert each.notes.count("You lose a worker.") == losses, each


def test_the_forecast_comes_true_if_nobody_does_anything_more(moves):
    for each in moves:
        if not all(player["leader"] for player in each.before["players"]):
            continue
        for peril, said in each.shown["forecast"].items():
            last, then = idled(each.game, lambda game, n=said["round"]: game.round == n)
            if not set(then.moves[each.game.move_count :]) <= set(IDLE):
                continue  # somebody had to make a decision
            [entry] = log_since(last, then.codes[-1:])
            assert told(last.pack, entry, NAMES[: last.players], ENGLISH)[peril] == said, each
        for peril in ("war", "plague"):
            if each.move in IDLE and peril in each.step:
                assert each.step[peril] == each.shown["forecast"][peril], each


def test_the_forecast_promises_nothing_that_a_first_civilization_decides(moves):
    for each in moves:
        newcomers = [n for n, player in enumerate(each.before["players"]) if not player["leader"]]
        for said in each.shown["forecast"].values():
            assert {said["fates"][seat] for seat in newcomers} <= {"unknown"}, each
            assert not (newcomers and "wins" in said["fates"]), each
            assert newcomers or "unknown" not in said["fates"], each


def test_the_cards_marked_as_closing_are_those_that_never_open_again(moves):
    for each in (each for each in moves if each.ends_round and each.move in IDLE):
        rounds = range(each.game.round + 1, c.ROUNDS + 1)
        later = [idled(each.game, lambda game, n=n: game.round == n)[1].state for n in rounds]
        for seat in range(each.game.players if later else 0):
            empire = each.shown[f"empire{seat}"]
            again = {place for s in later for place in engine.open_actions(s, seat)}
            assert set(empire["closing"]) == set(empire["open"]) - again, each


def test_a_slot_that_sets_off_other_abilities_shows_all_that_it_gives(moves):
    placements = [each for each in moves if re.fullmatch(r"place \S+", each.move)]
    assert any("in_all" in each.choice for each in placements)
    for each in placements:
        placed, player = each.events[0], each.shown[f"player{each.seat}"]
        row = each.game.pack.layout.abilities[placed.ability]
        printed = row.gain_points, row.gain_coins, row.gain_workers
        shown = each.choice.get("in_all") or player["yields"].get(placed.ability, printed)
        real = tuple(each.change(each.seat)[noun] - getattr(placed, noun) for noun in NOUNS)
        assert row.effects or shown == real, each


def test_the_projected_points_are_those_of_a_game_that_ends_there(moves):
    for each in moves:
        projected = [player["projected"] for player in each.before["players"]]
        for seat, points in enumerate(each.game.points):
            assert points + sum(each.shown[f"player{seat}"]["to_come"].values()) == projected[seat]
        if each.later.is_over:
            assert [player["projected"] for player in each.after["players"]] == each.later.points
            assert each.move not in IDLE or each.later.points == projected, each
