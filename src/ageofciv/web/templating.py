"""Render the site's templates, with one Jinja environment for each language."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import jinja2
import segno
from babel.dates import format_date
from markupsafe import Markup

from ageofciv.reports import templating
from ageofciv.text.language import LANGUAGES, Language, script_messages
from ageofciv.text.levels import level_texts
from ageofciv.web.card_faces import card_faces, emblem, emblem_named, icon, icon_sprite
from ageofciv.web.pictures import picture_url

_STATIC = Path(__file__).parent / "static"
# These modules draw a card.
DRAWING = ("js/cards/drawing.js", "js/words.js", "js/table/core/lit.js", "vendor/lit-html/**/*.js")


@cache
def environment(language: Language) -> jinja2.Environment:
    templates = templating.environment("ageofciv.web", language)
    templates.globals.update(
        languages=LANGUAGES,
        levels=level_texts(language),
        icon=icon,
        icon_sprite=icon_sprite,
        card_messages=script_messages(language.code, "js/cards/"),
        drawing_modules=static_files(*DRAWING),
        emblem=emblem,
        emblem_named=emblem_named,
        qr_code=qr_code,
        ago=ago,
        local_time=local_time,
        picture_url=picture_url,
    )
    return templates


@cache
def static_files(*patterns: str) -> list[str]:
    paths = {path for pattern in patterns for path in _STATIC.glob(pattern)}
    return sorted(f"static/{path.relative_to(_STATIC).as_posix()}" for path in paths)


def render(template: str, language: Language, /, **values: Any) -> str:
    return "".join(rendering(template, language, **values))


def rendering(template: str, language: Language, /, **values: Any) -> Iterator[str]:
    """Render a template piece by piece. With a `pack`, it also gets its `card_faces`."""
    if "pack" in values:
        values["card_faces"] = card_faces(values["pack"], language)
    return environment(language).get_template(template).generate(values)


def ago(timestamp: float, language: Language) -> str:
    return language.duration(time.time() - timestamp, is_past=True)


def local_time(timestamp: float, language: Language, *, with_hour: bool = True) -> Markup:
    """Write a time in UTC, which `times.js` then puts into the reader's own zone."""
    moment = datetime.fromtimestamp(int(timestamp), UTC)
    text = format_date(moment, locale=language.code) + f" {moment:%H:%M} UTC" * with_hour
    element = Markup('<time datetime="{}" data-shows="{}">{}</time>')
    return element.format(moment.isoformat(), "hour" if with_hour else "day", text)


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    # A fixed mask: choosing the best of eight is most of the work, and scanners read any.
    code = segno.make_qr(link[:1000], error="m", mask=2)
    code.save(svg := BytesIO(), "svg", xmldecl=False, omitsize=True, light="#fff", svgclass="qr")
    return Markup(svg.getvalue().decode())
