"""Templates, with one environment for each language."""

from functools import cache
from typing import Any

import jinja2
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ageofciv.tables.typed import LONGEST_MESSAGE, LONGEST_NAME
from ageofciv.text import nouns
from ageofciv.text.language import LANGUAGES, Language
from ageofciv.web.qr import qr_code
from ageofciv.web.views.faces import emblem, emblem_named, faces_for, icon
from ageofciv.web.visitor import Visitor


@cache
def environment(language: Language) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("ageofciv.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        _=language.say,
        language=language,
        languages=LANGUAGES,
        nouns=nouns,
        icon=icon,
        emblem=emblem,
        emblem_named=emblem_named,
        qr_code=qr_code,
        longest_name=LONGEST_NAME,
        longest_message=LONGEST_MESSAGE,
    )
    return templates


def render(template: str, language: Language, /, **context: Any) -> str:
    """With a `pack`, the template also gets the `faces` of its cards."""
    if "pack" in context:
        context["faces"] = faces_for(context["pack"], language)
    return environment(language).get_template(template).render(context)


def page(template: str, who: Visitor, /, status: int = 200, **context: Any) -> Response:
    html = render(template, who.language, who=who, **context)
    # Never stored, so that the back button cannot show an old table.
    return who.remember(HTMLResponse(html, status, {"Cache-Control": "no-store"}))


def redirect(path: str, who: Visitor) -> Response:
    return who.remember(RedirectResponse(who.site.base + path.lstrip("/"), 303))
