"""The card that shows a challenge."""

from dataclasses import replace

from discord import ButtonStyle

from bot.matches import names
from bot.matches.admission import read_position
from bot.matches.challenges.model import Challenge, Slot, Status
from bot.matches.model.match import Terms
from bot.rules import Side
from bot.services import Services
from bot.text import Message, facts, join, lines, msg, small, verbatim
from bot.text.markup import mention, relative_time
from cogs.framework.components import Button
from cogs.framework.post import Post
from cogs.shared import phrases
from cogs.shared.controls import ACCEPT, DECLINE, RULES, WITHDRAW
from cogs.shared.pictures import board_picture

_CLOSED = {
    Status.DECLINED: msg("This challenge was declined."),
    Status.WITHDRAWN: msg("This challenge was withdrawn."),
    Status.EXPIRED: msg("This challenge has expired."),
}

_NO_REMINDER = msg(
    "Nobody else needs to install anything. I can only answer taps here, so no reminder will come."
)


async def full_card(services: Services, challenge: Challenge, ping: tuple[int, ...] = ()) -> Post:
    """Build the card. While it is open, it has its members' ratings and a picture of any set-up position."""
    card, terms = challenge_card(challenge, ping), challenge.terms
    if challenge.status is not Status.OPEN:
        return card
    ratings = {member: await shown_rating(services, challenge, member) for member in challenge.members}
    if rated := [f"{mention(member)} {rating}" for member, rating in ratings.items() if rating]:
        card = replace(card, text=lines(card.text, small(msg("Ratings: {changes}", changes=facts(*rated)))))
    if terms.start is None:
        return card
    language = await services.languages.of_channel(challenge.server_id, challenge.channel_id)
    preferences = replace(await services.people.preferences(challenge.challenger), language=language)
    return replace(card, uploads=[await board_picture(read_position(terms.form, terms.start), preferences)])


async def shown_rating(services: Services, challenge: Challenge, user_id: int) -> str | None:
    """Return a member's rating in the challenge's game, with ? if it is provisional, or None without one."""
    rating = await services.ratings.of(challenge.server_id, challenge.terms.form, user_id)
    if not rating.games:
        return None
    return f"{rating.shown}?" if rating.is_provisional else str(rating.shown)


def challenge_card(challenge: Challenge, ping: tuple[int, ...] = ()) -> Post:
    if challenge.status in _CLOSED:
        return Post(lines(_title(challenge), _CLOSED[challenge.status]))
    expiry = msg("expires {when}", when=relative_time(challenge.expires_at))
    start = challenge.terms.start
    text = lines(
        _title(challenge),
        challenge.terms.form.surprise,
        _sides(challenge),
        small(facts(phrases.pace(challenge.terms), expiry)),
        phrases.pointer_to_live_board(challenge.terms.clock),
        small(msg("Code for the `position` option: `{position}`", position=start)) if start else None,
        small(_NO_REMINDER) if challenge.is_in_conversation else None,
    )
    buttons = [Button(msg("Accept"), ACCEPT.id(challenge.id), ButtonStyle.success)]
    if len(challenge.members) > 1:
        buttons.append(Button(msg("Decline"), DECLINE.id(challenge.id)))
    buttons.append(Button(msg("Withdraw"), WITHDRAW.id(challenge.id)))
    buttons.append(Button(msg("Rules"), RULES.id(challenge.terms.form.kind.key, 0)))
    return Post(text, [buttons], ping=ping)


def declined_notice(challenge: Challenge, user_id: int) -> Post:
    """Tell the challenger who declined. It is a new message, because an edit of the card notifies nobody."""
    text = msg(
        "{challenger}, {member} declined your challenge to **{game}**.",
        challenger=mention(challenge.challenger),
        member=mention(user_id),
        game=challenge.terms.form.title,
    )
    return Post(text, ping=[challenge.challenger])


def link_to_card(challenge: Challenge, host_id: int) -> str:
    """Return the address of a challenge's card, or of its channel if the card is not known."""
    if challenge.card is None:
        return phrases.link_to_channel(host_id, challenge.channel_id)
    return f"{phrases.link_to_channel(host_id, challenge.card.channel_id)}/{challenge.card.message_id}"


def _title(challenge: Challenge) -> Message:
    player, game, slot = mention(challenge.challenger), challenge.terms.form.full_title, challenge.slots[1]
    if not (slot.user_id and slot.reserved):
        return msg("{player} challenges anyone to **{game}**.", player=player, game=game)
    opponent = mention(slot.user_id)
    if challenge.rematch_of:
        return msg(
            "{player} challenges {opponent} to a rematch of **{game}**.",
            player=player,
            opponent=opponent,
            game=game,
        )
    return msg("{player} challenges {opponent} to **{game}**.", player=player, opponent=opponent, game=game)


def _sides(challenge: Challenge) -> Message:
    first, second = challenge.terms.form.kind.side_names
    occupants = [_occupant(slot) for slot in challenge.slots]
    if challenge.side and not challenge.terms.rated:
        own, other = join(" & ", occupants[0::2]), join(" & ", occupants[1::2])
        white, black = (own, other) if challenge.side is Side.WHITE else (other, own)
        return lines(_side(challenge.terms, Side.WHITE, white), _side(challenge.terms, Side.BLACK, black))
    if challenge.terms.rated:
        sides = msg("Sides ({first} and {second}) are assigned by the bot.", first=first, second=second)
    else:
        sides = msg("Sides ({first} and {second}) are drawn at random.", first=first, second=second)
    return lines(names.in_teams(occupants), sides) if len(occupants) > 2 else sides


def _side(terms: Terms, side: Side, players: Message) -> Message:
    name = terms.form.kind.side_name(side)
    if side is terms.form.parse_position(terms.start).side:
        return msg("{side}, moving first: {players}", side=name, players=players)
    return msg("{side}: {players}", side=name, players=players)


def _occupant(slot: Slot) -> Message:
    if slot.user_id is None:
        return msg("*open seat*")
    member = mention(slot.user_id)
    return verbatim(member) if slot.taken else msg("{member} (invited)", member=member)
