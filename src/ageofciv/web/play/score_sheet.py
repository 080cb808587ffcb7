"""The score sheet."""

from collections.abc import Sequence

from ageofciv.game.game import state_of
from ageofciv.game.history import Step
from ageofciv.game.scores import rows_by_round, rows_by_source, scores, tie_break_text
from ageofciv.tables.model.result import Ending, Result
from ageofciv.tables.model.result_text import headline, penalty_texts, rating_text
from ageofciv.tables.model.table import Table
from ageofciv.text.language import Language


class ScoreSheet:
    def __init__(
        self,
        table: Table,
        result: Result,
        steps: Sequence[Step],
        names: Sequence[str],
        language: Language,
    ) -> None:
        self.result, self.title = result, headline(result, names, language)
        self.order = sorted(range(len(names)), key=result.places.__getitem__)
        self.remarks = list(penalty_texts(result, table.seats, names, language))
        contenders = [seat for seat in self.order if not result.penalties[seat]]
        if result.ending == Ending.POINTS and len(contenders) > 1:
            self.remarks += tie_break_text(state_of(table.game), contenders, names, language)
        if table.is_shared and table.mode.is_playable:
            self.remarks.append(rating_text(result.unrated_because, language))
        found = scores(table.pack, len(names), steps)
        self.by_round = rows_by_round(found, language)
        self.by_source = rows_by_source(found, table.pack, language)
