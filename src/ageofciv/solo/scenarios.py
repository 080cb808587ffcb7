"""Load and judge the scenarios. Each is a prepared deal with a goal and three medals."""

from functools import cache
from typing import Literal

from ageofciv import engine
from ageofciv.cards.schema import Spec, Translated
from ageofciv.game.game import Game
from ageofciv.game.position import position_of
from ageofciv.solo.deals import DATA, PLAYER, PreparedDeal

Count = Literal["point", "coin", "tech", "wonder", "civ", "lead", "war_won", "place"]
BOT_SEED = 0  # The same moves always get the same replies.


def count_of(game: Game, count: Count) -> int:
    """Count as if the game ended now, since only the end decides a medal."""
    ended = game.state.copy()
    engine.end_now(ended)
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


class Need(Spec):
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
