"""Load the tutorial, which scripts both players' moves and explains each of the person's."""

from functools import cache
from typing import Literal

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import Translated
from ageofciv.cards.strict_model import StrictModel
from ageofciv.game.game import Game
from ageofciv.importing.packs import load_pack
from ageofciv.solo.deals import DATA, PreparedDeal
from ageofciv.text.language import Language

Spot = Literal[
    "",
    "market",
    "key",
    "tile",
    "open",
    "coming",
    "forecast",
    "tech",
    "wonders",
    "tokens",
    "score",
    "hint",
]
Panel = Literal["", "tech", "empire", "rival"]


class Passage(StrictModel):
    """What the tutorial says and shows at one time. The text names a card as its id in braces."""

    title: Translated | None = None  # The rival's moves have no title.
    text: dict[str, str] = {}
    spot: Spot = ""  # The page points at this part of the table.
    panel: Panel = ""  # The page turns to this panel. Without one, it follows the game.

    def text_in(self, pack: Pack, language: Language) -> str:
        names = {card.id: language.name(card) for card in pack.spec.cards}
        return self.text[language.code].format_map(names)


class Note(Passage):
    """A passage with no move. It ends with its button, or when the player has tried `dialog`."""

    dialog: str = ""


class Lesson(Passage):
    """One scripted move and its explanation, which comes after its notes."""

    move: str
    note: list[Note] = []


class Tutorial(PreparedDeal):
    lesson: list[Lesson]
    alone: Lesson  # This is shown once the script has ended.
    farewell: Lesson

    @property
    def pack(self) -> Pack:
        return load_pack()

    def lesson_in(self, game: Game) -> Lesson | None:
        """Return the lesson for the game's next move, or None if the game is not on the script.

        So a game that began with an earlier release's script goes on unguided.
        """
        played, setup = game.moves, game.setup
        script = [each.move for each in self.lesson]
        if len(played) >= len(script) or played != script[: len(played)]:
            return None
        is_same = setup.pack == self.pack and setup.arguments()["deal"] == self.deal
        return self.lesson[len(played)] if is_same else None


@cache
def tutorial() -> Tutorial:
    return Tutorial.read(DATA / "tutorial.toml")
