"""Say which network played a run's games, and why it did not train if it did not."""

from ageofciv.lab.balance.experiment import Experiment, NetworkKind, Skipped
from ageofciv.text.language import N_, Language

NETWORKS = {
    NetworkKind.SHIPPED: N_(
        "The bots played with the network for the built-in cards, which needs no training."
    ),
    NetworkKind.TRAINED: N_("The bots played with a network that has learned these cards."),
    NetworkKind.GIVEN: N_(
        "The bots played with the weights from --weights, and did not train first."
    ),
    NetworkKind.EARLIER: N_(
        "The bots played with a network that has learned an earlier version of these cards, "
        "so they may misjudge the cards that have changed."
    ),
    NetworkKind.GENERAL: N_(
        "The bots played with the general network, which has not learned these cards, "
        "so they may misjudge unusual ones."
    ),
}
REASONS = {
    Skipped.ASKED: N_("Training was skipped, because --generations was 0."),
    Skipped.NO_COMPILER: N_(
        "Training was skipped, because the engine is not compiled. Compiling it needs a C compiler."
    ),
}


def network_sentences(run: Experiment, language: Language) -> list[str]:
    if run.generations:
        trained = language.plural(
            "The bots first trained on these cards for {n} generation.",
            "The bots first trained on these cards for {n} generations.",
            run.generations,
        )
        return [trained]
    found = (run.skipped and REASONS.get(run.skipped), NETWORKS.get(run.network))
    return [language.say(sentence) for sentence in found if sentence]


def tuning_sentences(
    first: Experiment, later: Experiment, retrainings: int, language: Language
) -> list[str]:
    """Say what the bots learned before tuning, and what they did as the cards changed."""
    sentences = network_sentences(first, language)
    if retrainings:
        again = language.plural(
            "They trained again {n} time as the cards changed.",
            "They trained again {n} times as the cards changed.",
            retrainings,
        )
        return [*sentences, again]
    if later.skipped and later.skipped != first.skipped:
        return [*sentences, language.say(REASONS[later.skipped])]
    return sentences
