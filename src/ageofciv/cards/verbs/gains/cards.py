"""These gains take a technology or a wonder, on the terms that `free` and `any_order` set."""

from ageofciv.cards.verbs.base import Gain, Likeness, Words, like
from ageofciv.cards.verbs.inputs import N_, Number, Phrase
from ageofciv.engine import constants as c


class Technology(Gain):
    key, order, input, example = "tech", 1, Number(N_("Technology"), 1, 1), "1"
    is_counted, needs = False, ("tech",)
    operation, question = c.RESEARCH, N_("Choose a technology to research.")
    answer = N_("Research {card}")

    def text(self, value: int, words: Words) -> str:
        return words.tell(Phrase(N_("research a technology"), N_("research {tech}")))

    def likeness(self, value: int) -> Likeness:
        return like()  # the bots know it by its own traits


class Wonder(Gain):
    key, order, input, example = "wonder", 2, Number(N_("Wonder"), 1, 1), "1"
    is_counted = False
    operation, question = c.BUILD, N_("Choose a wonder to build.")
    answer = N_("Build {card}")

    def text(self, value: int, words: Words) -> str:
        return words.tell(Phrase(N_("build a wonder"), N_("build {wonder}")))

    def likeness(self, value: int) -> Likeness:
        return like()
