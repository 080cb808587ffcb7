"""Templates that can translate. The site's are built on these too."""

from functools import cache

import jinja2

from ageofciv.text import nouns
from ageofciv.text.language import Language


@cache
def environment(package: str, language: Language) -> jinja2.Environment:
    """For the package's `templates` folder."""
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
