from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import track

from ageofciv.analysis.plan_text import better_text
from ageofciv.analysis.plans import Plan
from ageofciv.analysis.review import Verdict, judge_turn, opening_outlook, position_before
from ageofciv.cli.common import JsonFlag, console, open_record, print_json
from ageofciv.game.game import Game
from ageofciv.game.history import turns_of
from ageofciv.game.notation import notation_for
from ageofciv.text.language import ENGLISH
from ageofciv.text.repeats import counted


def review(
    file: Annotated[Path, typer.Argument(help="A game record, in JSON.")],
    as_json: JsonFlag = False,
) -> None:
    """Show each player's chance of winning turn by turn, and the turns that cost most.

    Example: ageofciv review game.json
    """
    from ageofciv.server.tables.model.review import TableReview

    table, bar = open_record(file), console(stderr=True)
    game = table.game
    turns = track(turns_of(game), "Reviewing", console=bar, transient=True, disable=as_json)
    found = TableReview.of(table, opening_outlook(game), [judge_turn(game, turn) for turn in turns])
    report: dict[str, Any] = {
        "chances": _rounded(found.chances[0]),
        "turns": [
            _turn(game, verdict) | {"chances": _rounded(chances)}
            for verdict, chances in zip(found.verdicts, found.chances[1:], strict=True)
        ],
        "mistakes": [_mistake(game, each) for each in found.mistakes],
        "result": table.result and table.result.as_json(),
    }
    if as_json:
        print_json(report)
    else:
        _print(report)


def _rounded(chances: tuple[float, ...]) -> list[float]:
    return [round(chance, 3) for chance in chances]


def _plan(game: Game, plan: Plan) -> dict[str, Any]:
    notation = notation_for(game.pack)
    moves = [str(notation[move]) for move in plan.moves]
    return {"moves": moves, "chances": _rounded(plan.outlook.chances)}


def _turn(game: Game, verdict: Verdict) -> dict[str, Any]:
    turn = verdict.turn
    return {
        "round": turn.round,
        "seat": turn.seat,
        "first_move": turn.start + 1,
        **_plan(game, verdict.played),
        "cost": round(verdict.cost, 3),
        "points_lost": round(verdict.points_lost, 1),
    }


def _mistake(game: Game, verdict: Verdict) -> dict[str, Any]:
    s = position_before(game, verdict.turn)
    reasons = better_text(game.pack, s, verdict, ENGLISH).reasons
    return _turn(game, verdict) | {"better": _plan(game, verdict.best) | {"reasons": reasons}}


def _print(report: dict[str, Any]) -> None:
    def line(label: str, chances: list[float], moves: list[str]) -> None:
        cells = "".join(f"{chance:8.0%}" for chance in chances)
        print(f"{label:16}{cells}  {', '.join(counted(moves, ENGLISH))}".rstrip())

    print("Chance to win   " + "".join(f"  seat {n}" for n in range(len(report["chances"]))))
    line("At the start", report["chances"], [])
    for turn in report["turns"]:
        line(f"Round {turn['round']}, seat {turn['seat']}", turn["chances"], turn["moves"])
    print("\nThe turns that cost most:" if report["mistakes"] else "\nNo mistake was found.")
    for turn in report["mistakes"]:
        seat, better = turn["seat"], turn["better"]
        print(f"\nRound {turn['round']}, seat {seat}: about {turn['points_lost']:g} points")
        for label, plan in (("Played", turn), ("Better", better)):
            print(
                f"  {label} {plan['chances'][seat]:4.0%}  {', '.join(counted(plan['moves'], ENGLISH))}"
            )
        print(f"  {' '.join(better['reasons'])}")
