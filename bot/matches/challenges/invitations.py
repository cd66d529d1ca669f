"""Who may be invited to a challenge, who is pinged for it, and which seats they get."""

import random
from collections.abc import Sequence
from datetime import timedelta

from bot.matches import matches_sql
from bot.matches.challenges.model import Challenge, Guest, Status
from bot.matches.model.match import Match, Terms
from bot.people import people_sql
from bot.people.model import Actor
from bot.refusals import LimitError, RefusedError
from bot.rules import Side
from bot.storage.connection import Connection
from bot.text import msg
from bot.text.markup import channel_links, mention

# A challenger pings a member once in this time, unless that member accepts.
QUIET_FOR = timedelta(hours=12)


def check_guests(actor: Actor, terms: Terms, guests: Sequence[Guest | None]) -> None:
    game = terms.form.kind.key
    if actor.is_in_bot_dm:
        raise RefusedError(
            msg(
                "Challenges are made in a server, or wherever your opponent is. "
                "Here you can play me with `/{game} computer`.",
                game=game,
            )
        )
    if terms.rated and actor.is_in_conversation:
        raise RefusedError(msg("Matches are rated only in a server that has added me. Leave `rated` out."))
    for guest in filter(None, guests):
        if guest.is_bot:
            raise RefusedError(
                msg("You can't challenge a bot. To play the computer, use `/{game} computer`.", game=game)
            )
        # Discord does not say who is in a conversation.
        if actor.is_in_server and not guest.is_in_server:
            raise RefusedError(msg("{member} isn't in this server.", member=mention(guest.id)))


async def check_willing(db: Connection, challenger: int, guest: int) -> None:
    """Refuse a challenge that either of the two has ruled out in their preferences."""
    if await people_sql.refuses(db, challenger, guest):
        raise RefusedError(
            msg(
                "You refuse {member}, so they could not accept. Change that in `/preferences` first.",
                member=mention(guest),
            )
        )
    takes_any = (await people_sql.get_preferences(db, guest)).takes_challenges
    if not takes_any or await people_sql.refuses(db, guest, challenger):
        raise RefusedError(msg("{member} isn't taking challenges.", member=mention(guest)))


def withdraw_repeated(challenge: Challenge, still_open: Sequence[Challenge]) -> Challenge | None:
    """Withdraw the open challenge that a new one repeats, if there is one.

    The new one is refused instead if the old one is recent, or if someone would lose their seat in it.
    """
    old = next(filter(challenge.repeats, reversed(still_open)), None)
    if old is None:
        return None
    if challenge.created_at - old.created_at < QUIET_FOR or any(slot.taken for slot in old.slots[1:]):
        raise LimitError(
            msg(
                "You have this very challenge open already, in {channel}. `/games` can withdraw it.",
                channel=channel_links([old.card.channel_id if old.card else old.channel_id]),
            )
        )
    return old.withdraw(challenge.challenger)


def others_in_slot_order(match: Match, seat: int) -> list[Guest]:
    """List a seat's opponent, and with four players then its partner and the opponent's partner."""
    side = Side.of_seat(seat)
    own, other = list(match.team(side)), list(match.team(side.other))
    if own[0] != match.players[seat]:
        own.reverse()
        other.reverse()
    return [Guest(player.id, name=player.name) for pair in zip(own, other, strict=True) for player in pair][
        1:
    ]


def guests_to_ping(challenge: Challenge, earlier: Sequence[Challenge]) -> tuple[int, ...]:
    """Leave out those whom the challenger has lately asked in vain. `earlier` has the oldest first."""
    latest = {member: old for old in earlier for member in old.members}
    pinged = {
        member
        for member, old in latest.items()
        if old.status is not Status.ACCEPTED and challenge.created_at - old.created_at < QUIET_FOR
    }
    return tuple(guest for guest in challenge.members[1:] if guest not in pinged)


async def challengers_side(db: Connection, challenge: Challenge) -> Side:
    """Choose the challenger's side. Rated opponents alternate, since one side can be far the stronger."""
    if not challenge.terms.rated:
        return challenge.side or random.choice(list(Side))
    challenger, opponent, *_ = challenge.members
    form = challenge.terms.form
    surplus = await matches_sql.white_surplus(
        db, challenge.server_id, form.kind.key, form.variant, (challenger, opponent)
    )
    if surplus:
        return Side.BLACK if surplus > 0 else Side.WHITE
    # The draw is seeded by the pair, so that aborting and asking again never changes it.
    white = random.Random(challenger ^ opponent).choice(sorted((challenger, opponent)))
    return Side.WHITE if white == challenger else Side.BLACK
