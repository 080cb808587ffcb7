"""The pictures on the cards: SVG scenes, put together from the files in `data`."""

from ageofciv.web.pictures.routes import picture_url, router

__all__ = ["picture_url", "router"]
