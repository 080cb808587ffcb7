"""These errors say why the server refuses a request."""

from datetime import date

from ageofciv.cards.faults import Fault
from ageofciv.text.faults import fault_text
from ageofciv.text.language import ENGLISH, N_, Language


class TableError(Exception):
    code = "bad_request"  # for programs, which should not read the message
    message = ""

    def __init__(self, message: str = "", **values: object) -> None:
        self.message = message or self.message
        self.values = values

    def text(self, language: Language) -> str:
        causes = {k: v.text(language) for k, v in self.values.items() if isinstance(v, TableError)}
        causes |= {
            k: fault_text(v, language) for k, v in self.values.items() if isinstance(v, Fault)
        }
        return language.say(self.message, **self.values | causes)

    def __str__(self) -> str:
        return self.text(ENGLISH)


class UnknownTable(TableError):
    code = "not_found"
    message = N_("There is no game at this address. It may have been deleted.")


class DamagedTable(TableError):
    code = "damaged"
    message = N_("This game's stored data is damaged, so it cannot be opened.")


class Stale(TableError):
    code = "stale"
    message = N_("The game had moved on, so that was not played. This is the table now.")


class PlayerMoved(TableError):
    """The player was merged into another or deleted while their request was under way."""

    code = "stale"
    message = N_("A player was linked or deleted just now, so nothing changed. Try again.")


class NotAllowed(TableError):
    """The request is sound, but not this player's to make."""

    code = "not_allowed"


class Refused(TableError):
    """The request breaks a rule or a limit."""

    code = "refused"


class UnknownPack(TableError):
    code = "not_found"
    message = N_("There is no pack at this address. It may have been deleted.")


class UnknownClub(TableError):
    code = "not_found"
    message = N_("There is no club at this address. Its last member may have left.")


class UnknownDeal(TableError):
    code = "not_found"
    message = N_("There is no deal at this address. Its player may have deleted their identity.")


class UnplayedDeal(TableError):
    """The table would show a shared deal that this player has yet to play."""

    code = "unplayed_deal"
    message = N_("You have not played this deal yet. If you look at it, your attempt is unranked.")

    def __init__(self, table_id: str, day: date | None, link: str | None) -> None:
        """The deal is that of a `day`, or else it can be played from the attempt with this `link`."""
        super().__init__()
        self.table_id, self.day, self.link = table_id, day, link


class NoStorage(TableError):
    code = "no_storage"
    message = N_(
        "The server cannot reach its storage, or its disk is full. Nothing that was saved is lost."
    )


class Unavailable(TableError):
    """The server could not do the work now. Nothing changed."""

    code = "unavailable"
