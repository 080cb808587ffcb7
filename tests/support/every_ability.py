"""Seeded games that between them use every ability of a pack."""

import random
from functools import cache

from packs import ROOT

from ageofciv import Game, engine, load_pack
from ageofciv.engine import constants as c
from ageofciv.game.history import play_step

PACKS = {"built-in": "built-in", "language": ROOT / "examples" / "language.toml"}
MAX_GAMES = 600
FIRST_PATIENT = 40  # Random games use most abilities by then.


def abilities_in(pack):
    """An ability goes by its number. A list whose abilities stand all the time goes by its own."""
    layout = pack.layout
    acting = {n for n, row in enumerate(layout.abilities) if row.timing != c.ON_STATIC}
    return {("ability", n) for n in acting} | {
        ("list", n) for n, each in enumerate(layout.ability_lists) if _stands(each)
    }


def _stands(each):
    names = ("statics", "shields", "research_discount", "build_discount", "immunities", "opens")
    return any(getattr(each, name) for name in names)


def used_by(s, move):
    """An ability counts if it does something, and a standing one if its holder moves."""
    after = s.copy()
    events = play_step(after, move).log_events
    idle = (c.LAPSED, c.SKIPPED)
    acted = (e for e in events if e.kind not in idle and (e.kind != c.GAINED or any(e[3:])))
    waiting = engine.pending_decisions(s, s.seat)[:1] if s.phase == c.DECIDING else []
    return {
        *(("ability", e.ability) for e in acted),
        *(("ability", ability) for ability, _ in waiting if move != c.SKIP),
        *(("list", n) for n in engine.held_lists(s, s.seat)),
    }


def patient_moves(game, legal):
    """Keep room for a civilization, and climb the board meanwhile, as some abilities need."""
    if "pass" in legal.values():
        return [c.PASS]
    rows = {tech.id: tech.row for tech in game.pack.spec.tech}
    height = {move: rows.get(text.split()[-1], 0) for move, text in legal.items()}
    return [move for move in legal if 0 < height[move] == max(height.values())]


@cache
def games_using_everything(name):
    """Returns (game, numbers of the moves that first use something), and what was never used."""
    pack = load_pack(PACKS[name])
    unused, games = abilities_in(pack), []
    for seed in range(MAX_GAMES):
        rng = random.Random(seed)
        game = Game(2 + seed % 3, seed, pack, ["world-change", "innovation"])
        firsts = []
        while not game.is_over:
            s = game.state
            legal = dict(zip(engine.legal_moves(s), game.legal_moves(), strict=True))
            fresh = [move for move in legal if used_by(s, move) & unused]
            busy = [move for move in legal if move not in (c.END, c.REST) or rng.random() < 0.15]
            patient = patient_moves(game, legal) if seed >= FIRST_PATIENT and seed % 2 else []
            move = rng.choice(fresh or patient or busy or list(legal))
            if fresh:
                unused -= used_by(s, move)
                firsts.append(game.move_count)
            game.play(legal[move])
        if firsts:
            games.append((game, firsts))
        if not unused:
            break
    return games, unused
