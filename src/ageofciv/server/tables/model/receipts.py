"""A table keeps receipts of requests, so that one which is sent again is applied only once."""

from ageofciv.server.keys import hashed

KEPT_MOVES = 20  # for each player. An older move that comes again is refused for its version.
_TAG_LENGTH = 4


def message_receipt(request: str) -> str:
    """Make a message's receipt.

    The chat keeps it by seat, since a recovery code may change the player before a repeat comes.
    """
    return hashed(request)[:12]


def move_receipt(player_id: str, request: str) -> str:
    """Make a move's receipt.

    It begins with a tag for the player, since two programs may both number their requests from 1.
    """
    return player_id[:_TAG_LENGTH] + hashed(f"{player_id} {request}")[:8]


def with_receipt(receipts: tuple[str, ...], receipt: str) -> tuple[str, ...]:
    """Add a move's receipt. Only the same player's oldest makes way for it."""
    tag, kept = receipt[:_TAG_LENGTH], list(receipts)
    own = [each for each in receipts if each.startswith(tag)]
    if len(own) >= KEPT_MOVES:
        kept.remove(own[0])
    return (*kept, receipt)
