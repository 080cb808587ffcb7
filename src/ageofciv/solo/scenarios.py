"""Load and judge the scenarios. Each is a prepared deal with a goal and three medals."""

from functools import cache, cached_property
from typing import Literal

from ageofciv import engine
from ageofciv.cards.schema import Translated
from ageofciv.cards.strict_model import StrictModel
from ageofciv.game.game import Game
from ageofciv.game.history import must_pass
from ageofciv.game.position import position_of
from ageofciv.solo.deals import DATA, PLAYER, PreparedDeal

Count = Literal["point", "coin", "tech", "wonder", "civ", "lead", "war_won", "place"]
BOT_SEED = 0  # The same moves always get the same replies.


def count_of(game: Game, count: Count) -> int:
    """Count as if the game ended now, since only the end decides a medal."""
    ended = game.state.copy()
    engine.end_undecided(ended)
    position = position_of(game.pack, ended)
    player, empire = position["players"][PLAYER], position["empires"][PLAYER]
    return {
        "point": player["points"],
        "coin": player["coins"],
        "tech": len(empire["techs"]),
        "wonder": len(empire["wonders"]),
        "civ": len(empire["civs"]),
        "lead": player["points"]
        - max(each["points"] for each in position["players"][PLAYER + 1 :]),
        "war_won": empire["wars_won"],
        "place": engine.final_place(ended, PLAYER),
    }[count]


def _situation(game: Game) -> str:
    """Describe the turn so far, and all that the player to move has."""
    position = game.position()
    return repr((position["turn"], position["players"][game.seat], position["empires"][game.seat]))


class Need(StrictModel):
    """A condition that a game must meet to earn any medal."""

    count: Count
    at_least: int | None = None
    at_most: int | None = None

    def shortfall(self, game: Game) -> int:
        n = count_of(game, self.count)
        too_few = 0 if self.at_least is None else self.at_least - n
        return max(too_few, 0 if self.at_most is None else n - self.at_most, 0)


class Scenario(PreparedDeal):
    title: Translated
    story: Translated
    emblem: str
    goal: Count
    medals: list[int]  # The goal must reach these for bronze, silver and gold.
    needs: list[Need] = []
    solution: list[str]  # These moves of the player earn gold.
    replies: list[str] = []  # The rivals answer the solution with these.

    def reply_in(self, game: Game) -> str | None:
        """Return the move that a rival made in the solution's game, if it stands as it did there.

        So the rivals keep to their plans until the player upsets them, and gold stays within reach
        however the bots change.
        """
        move = self._replies_by_situation.get(_situation(game))
        return move if move in game.legal_moves() else None

    @cached_property
    def _replies_by_situation(self) -> dict[str, str]:
        game, found = self.game(), dict[str, str]()
        own, replies = iter(self.solution), iter(self.replies)
        while self.replies and not game.is_over:
            if must_pass(game):
                game.play("pass")
            elif game.seat == PLAYER:
                game.play(next(own))
            else:
                game.play(found.setdefault(_situation(game), next(replies)))
        return found

    def medal(self, game: Game) -> int:
        """Return the medal that a game has earned, from 0 for none to 3 for gold."""
        if not game.is_over or any(need.shortfall(game) for need in self.needs):
            return 0
        reached = count_of(game, self.goal)
        return sum(reached >= least for least in self.medals)


@cache
def scenarios() -> dict[str, Scenario]:
    """Return the scenarios by name, in the order of their files' numbers."""
    files = sorted((DATA / "scenarios").glob("*.toml"))
    return {file.stem.partition("-")[2]: Scenario.read(file) for file in files}
