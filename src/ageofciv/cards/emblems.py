"""List the emblems that a card can name. The site has a drawing of each."""

from pathlib import Path

EMBLEMS = tuple(Path(__file__).with_name("emblems.txt").read_text("utf-8").split())
