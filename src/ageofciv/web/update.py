"""The one message that brings a page up to date."""

from typing import Any

from ageofciv.web.rendering import render
from ageofciv.web.views.board import Board


def update_for(board: Board) -> dict[str, Any]:
    choices = [
        {
            "move": choice.move,
            "pieces": choice.pieces,
            "label": choice.label,
            "confirm": choice.confirm,
            "preview": render("table/preview.html", board.tongue, choice=choice),
        }
        for choice in board.options.choices
    ]
    return {
        "version": board.table.version,
        "html": render("table/board.html", board.tongue, board=board, pack=board.pack),
        "title": f"{board.prompt.whose} · ageofciv",
        "round": board.round,
        "news": board.log.news,
        "choices": choices,
        "refusals": board.options.refusals,
    }
