"""Set up Jinja templates that can translate, for the reports and for the site."""

from functools import cache

import jinja2

from ageofciv.text import nouns
from ageofciv.text.language import Language


@cache
def environment(package: str, language: Language) -> jinja2.Environment:
    """Return the Jinja environment for a package's `templates` folder."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(_=language.say, language=language, nouns=nouns)
    return templates
