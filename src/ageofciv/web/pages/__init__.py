"""The pages around the table. Each module has a page's routes beside its view."""

from ageofciv.web.pages import (
    advice,
    alerts,
    balance,
    club_settings,
    clubs,
    devices,
    editor,
    gallery,
    home,
    new_game,
    own_pictures,
    packs,
    personal_data,
    player,
    printing,
    records,
    recovery,
    rematch,
    replay,
    review,
    solo,
    table_terms,
)

ROUTERS = [
    page.router
    for page in (
        alerts,
        balance,
        club_settings,
        clubs,
        devices,
        editor,
        gallery,
        home,
        new_game,
        packs,
        own_pictures,
        printing,
        advice,
        personal_data,
        player,
        records,
        recovery,
        rematch,
        replay,
        review,
        solo,
        table_terms,
    )
]
