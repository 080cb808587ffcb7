"""The pages around the table. Each module has a page's routes beside its view."""

from ageofciv.web.pages import (
    advice,
    balance,
    editor,
    gallery,
    home,
    new_game,
    own_pictures,
    packs,
    player,
    printing,
    records,
    rematch,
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
        own_pictures,
        printing,
        advice,
        player,
        records,
        rematch,
        replay,
        review,
        solo,
    )
]
