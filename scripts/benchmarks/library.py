"""Time each of the library's public names, in games of four players with both expansions."""

import pickle
from collections.abc import Callable
from functools import partial

import ageofciv
from ageofciv import Game
from ageofciv.bots import LEVELS
from ageofciv.cards.loading import BUILT_IN, SHIPPED_FILES
from benchmarks.engine import BOTH
from benchmarks.run import Run


def played(pack: ageofciv.Pack, players: int = 4) -> Game:
    game, bot = Game(players, 0, pack, BOTH), ageofciv.bot("easy", 0)
    while not game.is_over:
        game.play(bot.choose(game))
    return game


def play_a_round(level: str, start: Game) -> None:
    game, bot = start.copy(), ageofciv.bot(level, 0)
    while (game.round, game.seat) != (start.round + 1, start.seat) and not game.is_over:
        game.play(bot.choose(game))


def refuse_a_move(game: Game) -> None:
    try:
        game.play("rest" if "rest" not in game.legal_moves() else "pass")
    except ageofciv.IllegalMove:
        return
    raise AssertionError("The move was legal")


def jobs(path: str | None) -> dict[str, Callable[[], object]]:
    pack, file = ageofciv.load_pack(path), SHIPPED_FILES.get(path or BUILT_IN, path)
    whole = played(pack)
    middle = (whole.rewound(moves) for moves in range(whole.move_count // 2, 0, -1))
    game = next(each for each in middle if len(each.legal_moves()) > 5)
    record, pickled, move = whole.record(), pickle.dumps(whole), game.legal_moves()[0]
    return {
        "load_pack, of a file": partial(ageofciv.load_pack, file),
        "import_pack": partial(ageofciv.import_pack, file),
        "Game": partial(Game, 4, 0, pack, BOTH),
        "Game.legal_moves": game.legal_moves,
        "Game.play, with a copy": lambda: game.copy().play(move),
        "Game.play, refused": partial(refuse_a_move, game),
        "Game.copy": game.copy,
        "Game.key": game.key,
        "Game.shuffled": game.shuffled,
        "Game.rewound": partial(whole.rewound, -1),
        "Game.view": game.view,
        "Game.record": whole.record,
        "Game.from_record": partial(Game.from_record, record),
        "pickle.dumps": partial(pickle.dumps, whole),
        "pickle.loads": partial(pickle.loads, pickled),
        "analyse": partial(ageofciv.analyse, game),
        **{f"bot {level}, a round": partial(play_a_round, level, game) for level in LEVELS},
    }


def measure(run: Run) -> None:
    for case, path in run.packs.items():
        for name, job in jobs(path).items():
            run.time(name, case, job)
