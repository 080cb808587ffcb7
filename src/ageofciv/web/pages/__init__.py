"""The pages around the table. Each module has a page's routes beside its view."""

from ageofciv.web.pages import (
    balance,
    editor,
    gallery,
    home,
    new_game,
    packs,
    player,
    records,
    replay,
    review,
    solo,
)

ROUTERS = [
    page.router
    for page in (
        balance,
        editor,
        gallery,
        home,
        new_game,
        packs,
        player,
        records,
        replay,
        review,
        solo,
    )
]
