"""Put a match's score into sentences. A name can be "You", so no verb after one changes with it."""

from collections.abc import Sequence

from ageofciv.server.tables.model.match import Decider, MatchScore
from ageofciv.text.language import Language


def match_title(score: MatchScore, names: Sequence[str], language: Language) -> str:
    wins = "–".join(map(_games, sorted(score.wins, reverse=True)))
    if score.decided_by == Decider.REMOVAL:
        return language.say("The match has no winner")
    if score.decided_by == Decider.DRAW:
        return language.say("The match is drawn")
    if score.winner is not None and score.decided_by == Decider.GAMES:
        return language.say("{who} won the match {score}", who=names[score.winner], score=wins)
    if score.winner is not None:
        return language.say("{who} won the match on the tie-break", who=names[score.winner])
    if min(score.wins) == max(score.wins):
        return language.say("Match: level at {score}", score=wins)
    leader = names[score.wins.index(max(score.wins))]
    return language.say("Match: {score} to {who}", who=leader, score=wins)


def match_remark(score: MatchScore, names: Sequence[str], language: Language) -> str:
    """Say what broke a tie or, after game one, what would."""
    quitter = names[score.gave_up.index(max(score.gave_up))]
    has_quitter = min(score.gave_up) < max(score.gave_up)
    points = score.points or (0, 0)
    if score.decided_by == Decider.GIVING_UP:
        return language.say("At 1–1, {who} lost for giving up a game.", who=quitter)
    if score.decided_by == Decider.POINTS:
        text = "–".join(map(str, sorted(points, reverse=True)))
        return language.say("At 1–1, the points of both games decided: {score}.", score=text)
    if score.decided_by == Decider.LAST_GAME:
        return language.say("At 1–1 and with all else level, game two decided.")
    if score.decided_by:
        return ""
    if has_quitter:
        return language.say("At 1–1, {who} would lose for giving up game one.", who=quitter)
    rule = language.say("At 1–1, the points of both games decide.")
    if not (lead := max(points) - min(points)):
        return rule
    ahead = language.say("So far: {who} by {n}.", who=names[points.index(max(points))], n=lead)
    return language.sentences([rule, ahead])


def _games(wins: float) -> str:
    return f"{int(wins) or ''}½" if wins % 1 else str(int(wins))
