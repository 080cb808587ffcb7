"""These are the pages around the table, by subject. Each module has a page's routes beside its view."""

from ageofciv.web.pages.clubs import club, seasons, settings
from ageofciv.web.pages.games import (
    beat,
    daily,
    ladder,
    new_game,
    player,
    puzzles,
    records,
    rematch,
    replay,
    review,
    solo,
    table_terms,
)
from ageofciv.web.pages.identity import alerts, devices, personal_data, recovery
from ageofciv.web.pages.site import home, icons
from ageofciv.web.pages.workshop import (
    advice,
    balance,
    editor,
    gallery,
    learning,
    own_pictures,
    packs,
    printing,
    trial,
)

ROUTERS = [
    page.router
    for page in (
        *(settings, club, seasons),  # or the address /clubs/new would be taken for a club's
        *(new_game, player, records, rematch, replay, review, solo, table_terms),
        *(beat, daily, ladder, puzzles),
        *(alerts, devices, personal_data, recovery),
        *(home, icons),
        *(advice, balance, editor, gallery, learning, own_pictures, packs, printing, trial),
    )
]
