"""A club is a snapshot of its roster, settings and rounds so far. Each change gives a new one."""

import secrets
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ageofciv.game.setup import MIN_PLAYERS
from ageofciv.server.clubs.model.season import Season
from ageofciv.server.errors import NotAllowed, Refused
from ageofciv.server.keys import hashed, new_id
from ageofciv.server.tables.model.club_points import Score
from ageofciv.server.tables.model.names import checked_name
from ageofciv.server.tables.model.table import OVER_DAYS
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.user_text import is_longer, isolated, one_line
from ageofciv.text.language import N_

MAX_NAME_LENGTH = 40
MAX_MEMBERS = 40
MAX_MEMBERS_EVER = 200  # including those who have left
MAX_ROUNDS = 500
_FULL = N_("This club is full.")
_TAKEN = N_(
    "Someone in this club is or was called {name}. If that is you, choose “Already a member?” below."
)


class Status(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting_out"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Member:
    number: int  # in the order of joining. Results go by this, so they outlast a lost identity.
    name: str
    player: str | None
    status: Status = Status.PLAYING
    claim: str | None = None  # the hash of the secret that takes over a reissued membership

    @property
    def holder(self) -> str:
        """Return enough of the player's id to tell whether the place has changed hands."""
        return (self.player or "")[:8]

    @property
    def belongs(self) -> bool:
        return self.status != Status.LEFT


class ClubGame(NamedTuple):
    table_id: str
    round: int
    members: tuple[int, ...]  # in turn order
    scores: tuple[Score, ...] = ()  # as its table has them, once it has a result that counts


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    organiser: str  # a player's id
    terms: Terms
    table_size: int  # that a round aims for
    is_open: bool = True  # to new members
    members: tuple[Member, ...] = ()  # by number, including those who have left
    games: tuple[ClubGame, ...] = ()  # by round
    seasons: tuple[Season, ...] = ()  # by number

    @property
    def rounds(self) -> int:
        return self.games[-1].round if self.games else 0

    @property
    def season(self) -> Season | None:
        """This is the season that is under way, if one is."""
        return self.seasons[-1] if self.seasons and self.seasons[-1].ended_at is None else None

    @property
    def has_round_left(self) -> bool:
        """Tell whether another round can start. After a season's last, it must end first."""
        return self.season is None or self.season.round_of(self.rounds) < self.season.length

    @property
    def can_play(self) -> bool:
        return len(self.playing) >= MIN_PLAYERS

    @property
    def is_live(self) -> bool:
        return self.terms.turn_seconds < OVER_DAYS

    @property
    def roster(self) -> list[Member]:
        return [member for member in self.members if member.belongs]

    @property
    def former(self) -> list[Member]:
        """List the members who have left and could come back."""
        return [member for member in self.members if member.player and not member.belongs]

    @property
    def playing(self) -> list[Member]:
        return [member for member in self.members if member.status == Status.PLAYING]

    @property
    def players(self) -> set[str]:
        return {member.player for member in self.members if member.player}

    def member_for(self, player_id: str) -> Member | None:
        """Return the present or former member who is this player."""
        return next((each for each in self.members if each.player == player_id), None)

    def known_member(self, player_id: str) -> Member:
        """Return the member for a player who is known to be or have been one."""
        return next(each for each in self.members if each.player == player_id)

    def games_of(self, member: Member) -> list[ClubGame]:
        return [game for game in self.games if member.number in game.members]

    def games_in(self, season: Season) -> tuple[ClubGame, ...]:
        return tuple(game for game in self.games if season.has_round(game.round))

    def season_of(self, club_round: int) -> Season | None:
        return next((each for each in self.seasons if each.has_round(club_round)), None)

    def has(self, player_id: str) -> bool:
        return any(each.player == player_id for each in self.roster)

    def member(self, number: int) -> Member:
        if not (0 <= number < len(self.members) and self.members[number].belongs):
            raise Refused(N_("That person is no longer in the club."))
        return self.members[number]

    def check_organiser(self, player_id: str) -> None:
        if player_id != self.organiser:
            raise NotAllowed(N_("Only the club’s organiser can do that."))

    def with_season(self, season: Season) -> "Club":
        """Put in a new season, or a change to the latest."""
        return replace(self, seasons=(*self.seasons[: season.number - 1], season))

    def with_member(self, member: Member) -> "Club":
        """Put in a changed member. If the organiser has gone, the member of longest standing takes over."""
        before, after = self.members[: member.number], self.members[member.number + 1 :]
        club = replace(self, members=(*before, member, *after))
        if club.roster and not club.has(club.organiser):
            return replace(club, organiser=str(club.roster[0].player))
        return club


def checked_club_name(text: str) -> str:
    if not (name := one_line(text)):
        raise Refused(N_("Enter a name for the club."))
    if is_longer(name, MAX_NAME_LENGTH):
        raise Refused(N_("A name can have up to {limit} characters."), limit=MAX_NAME_LENGTH)
    return name


def found(player_id: str, name: str, own_name: str, terms: Terms, table_size: int) -> Club:
    club = Club(new_id(), checked_club_name(name), player_id, terms, table_size)
    return join(club, player_id, own_name)


def configure(
    club: Club, player_id: str, name: str, terms: Terms, table_size: int, *, is_open: bool
) -> Club:
    """Change the club's settings. Games that have begun keep their terms."""
    club.check_organiser(player_id)
    name = checked_club_name(name)
    return replace(club, name=name, terms=terms, table_size=table_size, is_open=is_open)


def join(club: Club, player_id: str, name: str) -> Club:
    """Add the player to the club. Someone who left and comes back has their results again."""
    if (old := club.member_for(player_id)) and old.belongs:
        return club
    if not club.is_open:
        raise NotAllowed(N_("This club is not taking new members. Ask its organiser."))
    if len(club.roster) >= MAX_MEMBERS or (not old and len(club.members) >= MAX_MEMBERS_EVER):
        raise Refused(_FULL)
    name = checked_name(name, (each for each in club.members if each is not old), _TAKEN)
    return club.with_member(Member(old.number if old else len(club.members), name, player_id))


def set_status(club: Club, player_id: str, number: int, status: Status) -> Club:
    """Set a member's status from the next round on. Their games in play stay theirs."""
    if 0 <= number < len(club.members) and club.members[number].status == status:
        return club
    member = club.member(number)
    if member.player != player_id:
        club.check_organiser(player_id)
    return club.with_member(replace(member, status=status, claim=None))


def hand_over(club: Club, player_id: str, number: int) -> Club:
    club.check_organiser(player_id)
    return replace(club, organiser=str(club.member(number).player))


def reissue(club: Club, player_id: str, number: int, secret: str, holder: str) -> Club:
    """Make `secret` a link to a member's place.

    Using it changes their `holder`, so a repeat of this request cannot revive it.
    """
    club.check_organiser(player_id)
    member = next((each for each in club.members if each.number == number and each.player), None)
    if member is None or member.holder != holder:
        raise Refused(N_("That link has been used. The club’s page can make another."))
    return club.with_member(replace(member, claim=hashed(secret)))


def claim(club: Club, player_id: str, secret: str) -> Club:
    """Give the player the member's place. A second place that they took meanwhile joins it."""
    key = hashed(secret)
    member = next((m for m in club.members if secrets.compare_digest(m.claim or "", key)), None)
    if member is None:
        raise NotAllowed(
            N_("This link has been used or replaced. Ask the organiser for a new one.")
        )
    if (own := club.member_for(player_id)) and own is not member:
        if own.belongs and (club.games_of(own) or player_id == club.organiser):
            message = N_(
                "You are in this club as {name}. If you are really {who}, leave the club and open "
                "this link again."
            )
            raise NotAllowed(message, name=isolated(own.name), who=isolated(member.name))
        club = _united(club, member, own)
    if not member.belongs and len(club.roster) >= MAX_MEMBERS:
        raise Refused(_FULL)
    organiser = player_id if member.player == club.organiser else club.organiser
    club = replace(club, organiser=organiser)
    status = member.status if member.belongs else Status.PLAYING
    return club.with_member(Member(member.number, member.name, player_id, status))


def with_player_renamed(club: Club, old: str, new: str) -> Club:
    """Follow two identities into one. If both are members, the older gets the other's games."""
    kept, *others = (each for each in club.members if each.player in (old, new))
    for other in others:
        club = _united(club, kept, other)
        # Whoever plays under either name goes on playing, and under the name that is in use.
        name = other.name if other.belongs and not kept.belongs else kept.name
        kept = replace(
            kept, name=name, status=min(kept.status, other.status, key=list(Status).index)
        )
    organiser = new if club.organiser == old else club.organiser
    return replace(club, organiser=organiser).with_member(replace(kept, player=new))


def _united(club: Club, kept: Member, other: Member) -> Club:
    """Give one member all the games of another, who turned out to be the same person."""
    games = (
        game._replace(members=tuple(kept.number if n == other.number else n for n in game.members))
        for game in club.games
    )
    members = (_gone(each) if each.number == other.number else each for each in club.members)
    seasons = (season.with_member_renumbered(other.number, kept.number) for season in club.seasons)
    return replace(club, members=tuple(members), games=tuple(games), seasons=tuple(seasons))


def without_player(club: Club, player_id: str) -> Club:
    """Erase a player from the club. Their results stay in the others' records, with no name."""
    member = club.member_for(player_id)
    return club.with_member(_gone(member)) if member else club


def _gone(member: Member) -> Member:
    """Empty a member's place. The name goes too, since nobody could later have it deleted."""
    return Member(member.number, "", None, Status.LEFT)
