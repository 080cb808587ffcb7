"""A new game, a waiting room and a club share these fields for a table's terms."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fastapi import Request, Response

from ageofciv.game.options import DEFAULTS, OPTIONS
from ageofciv.server.durations import DAY
from ageofciv.server.errors import TableError, UnknownPack
from ageofciv.server.tables.model.table import OVER_DAYS
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.user_text import one_of
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.responses import page
from ageofciv.web.play.terms import clock_text

CLOCKS = (0, 60, 120, 300, DAY, 3 * DAY, 7 * DAY)  # seconds a turn


class TermsForm(NamedTuple):
    """The form keeps what was typed, in the page's own fields too, so a refusal loses nothing."""

    values: Mapping[str, str]
    expansions: Sequence[str]
    clocks: Sequence[int]

    @classmethod
    def showing(cls, terms: Terms, **own: str) -> "TermsForm":
        values = {**DEFAULTS, **terms.options, "clock": str(terms.turn_seconds), "pack": terms.pack}
        return cls(values | own, terms.expansions, sorted({*CLOCKS, terms.turn_seconds}))

    async def filled(self, request: Request, *boxes: str) -> "TermsForm":
        """Read what was sent. An absent field keeps its value, but one of `boxes` is unticked."""
        form = await request.form(max_files=0)
        sent = dict.fromkeys(boxes, "") | {key: str(text) for key, text in form.items()}
        expansions = [str(name) for name in form.getlist("expansion")]
        return TermsForm({**self.values, **sent}, expansions, self.clocks)

    def chosen(self, key: str, *allowed: object) -> str:
        return one_of(key, self.values[key], *map(str, allowed))

    @property
    def terms(self) -> Terms:
        clock, options = self.chosen("clock", *self.clocks), {n: self.values[n] for n in OPTIONS}
        expansions = list(dict.fromkeys(self.expansions))
        return Terms(int(clock), self.values["pack"], expansions, options)

    @property
    def is_match(self) -> bool:
        """The box is shown only for two players, so a tick that was left there counts for no more."""
        return bool(self.values["match"]) and self.values["players"] == "2"

    async def page(
        self,
        template: str,
        context: RequestContext,
        packs: PackService,
        error: TableError | None = None,
        **more: Any,
    ) -> Response:
        offered, language = await packs.offered_to(context.player_id), context.language
        if self.values["pack"] not in [each.key for each in offered]:  # someone else's
            with suppress(UnknownPack):
                offered.append(await packs.summary(self.values["pack"]))
        return page(
            template,
            context,
            422 if error else 200,
            values=self.values,
            expansions=self.expansions,
            offered=offered,
            options=OPTIONS,
            clocks=[(n, clock_text(n, language), n >= OVER_DAYS) for n in self.clocks],
            error=error and error.text(language),
            **more,
        )
