"""The pictures on the cards are SVG scenes, put together from the files in `data`."""

from ageofciv.web.pictures.routes import emblem_of, picture_url, router, scene_url

__all__ = ["emblem_of", "picture_url", "router", "scene_url"]
