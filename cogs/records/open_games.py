"""The message of `/games`: a member's open matches, and the challenges to and from them."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.matches import names
from bot.matches.challenges.model import Challenge
from bot.matches.clocks.turn_clock import Lateness, Shown
from bot.matches.model.match import Match, Offer, OfferKind, Player
from bot.matches.names import Escape
from bot.people.model import Actor
from bot.text import Message, bold, bullet, facts, join, lines, msg, plural, small
from bot.text.escaping import for_label
from bot.text.markup import mention, relative_time, short_date
from cogs.challenges.card import link_to_card
from cogs.framework.components import MOST_OPTIONS, Button, Menu, Option, Row
from cogs.framework.post import Post, link
from cogs.records.list_messages import PAGE_SIZE, fitted
from cogs.shared import live_buttons, phrases
from cogs.shared.controls import ACCEPT, BOARD, GAMES, WITHDRAW

_OFFERS = {OfferKind.DRAW: msg("draw offered"), OfferKind.TAKEBACK: msg("takeback asked")}


class OpenGames(NamedTuple):
    """A member's open matches, the challenges that wait for their answer, and those that they have made."""

    matches: list[Match]
    received: list[Challenge]
    made: list[Challenge]
    # The numbers of open matches whose records can't be read.
    damaged: list[int]
    board_ids: dict[int, int]
    # Who made each of the received challenges, by its number.
    challengers: dict[int, Player]


def open_games(found: OpenGames, player: int, actor: Actor, game: str, page: int) -> Post:
    """Build one page of the list. What waits for the player comes first."""
    viewer = actor.id
    waiting = [m for m in found.matches if m.waits_on(player) or _offer_to(m, player)]
    others = [match for match in found.matches if match not in waiting]
    entries: list[Match | Challenge] = [*waiting, *found.received, *others]
    last_page = max(0, (len(entries) - 1) // PAGE_SIZE)
    page = min(page, last_page)
    shown = entries[page * PAGE_SIZE :][:PAGE_SIZE]
    whose = (
        msg("Your open matches")
        if player == viewer
        else msg("Open matches of {member}", member=mention(player))
    )
    title = join(" ", [bold(whose), f"({page + 1}/{last_page + 1})" if last_page else None])
    also = plural(
        "Also {count} challenge of yours, waiting.",
        "Also {count} challenges of yours, waiting.",
        len(found.made),
    )
    text = fitted(
        lambda escape: lines(
            title,
            *(
                _match_line(entry, found.board_ids.get(entry.id), player, viewer, escape)
                if isinstance(entry, Match)
                else _challenge_line(entry, actor.host_id)
                for entry in shown
            ),
            None if shown else msg("None just now. `/help` shows how to start one."),
            small(also) if found.made else None,
            _damaged_line(found.damaged),
        )
    )
    rows: list[Row] = []
    if matches := [entry for entry in shown if isinstance(entry, Match)]:
        boards = [Option(phrases.match_label(match, viewer), BOARD.id(match.id)) for match in matches]
        rows.append([Menu(msg("Show a board"), boards)])
    if challenges := [entry for entry in shown if isinstance(entry, Challenge)]:
        rows.append([_acceptance(challenges, found.challengers)])
    if found.made:
        withdrawals = [_withdrawal(challenge) for challenge in found.made[:MOST_OPTIONS]]
        rows.append([Menu(msg("Withdraw a challenge"), withdrawals, 1)])
    if last_page:
        back = Button(msg("Back"), GAMES.id(player, max(page - 1, 0), game), enabled=page > 0)
        rows.append([back, Button(msg("Next"), GAMES.id(player, page + 1, game), enabled=page < last_page)])
    post = Post(text, rows)
    return live_buttons.with_live_button(post, live_buttons.GAMES.id()) if player == viewer else post


def _damaged_line(numbers: list[int]) -> Message | None:
    if not numbers:
        return None
    return plural(
        "⚠️ The record of match {numbers} is damaged. Give its number to `/match abort` to close it.",
        "⚠️ The records of matches {numbers} are damaged. Give each number to `/match abort` to close it.",
        len(numbers),
        numbers=", ".join(f"#{number}" for number in numbers[:PAGE_SIZE]),
    )


def _match_line(match: Match, board_id: int | None, player: int, viewer: int, escape: Escape) -> Message:
    title = link(join(" ", [f"#{match.id}", match.form.title]), phrases.link_to(match, board_id))
    against = msg("{match} vs {opponent}", match=title, opponent=names.opponents_of(match, player, escape))
    return bullet(join("\n  ", [against, facts(_turn(match, player, viewer), _offer(match, viewer))]))


def _turn(match: Match, player: int, viewer: int) -> Message:
    if match.waits_on(viewer):
        state = bold(msg("Your move"))
    elif player != viewer:
        state = msg("{seat} to move", seat=match.form.seat_name(match.seat))
    elif phrases.is_partners_turn(match, viewer):
        state = msg("Partner's move")
    else:
        state = msg("Their move")
    if match.deadline is None:
        return state
    if match.turn.shown is Shown.NOWHERE:
        return msg("{state}, clock stopped until `/match board`", state=state)
    if match.turn.lateness is Lateness.OVERDUE:
        return msg("{state}, was due {when}", state=state, when=relative_time(match.deadline))
    if away := next((pause for pause in match.turn.pauses if not pause.is_over), None):
        return msg("{state}, on vacation until {date}", state=state, date=short_date(away.until))
    return msg("{state}, due {when}", state=state, when=relative_time(match.deadline))


def _offer(match: Match, viewer: int) -> Message | None:
    """Name an open offer, in bold if it waits for the viewer. A page has room for only one to a match."""
    if offer := _offer_to(match, viewer):
        return bold(_OFFERS[offer.kind])
    return next((_OFFERS[offer.kind] for offer in match.offers if offer.open), None)


def _offer_to(match: Match, user_id: int) -> Offer | None:
    return next(
        (offer for offer in match.offers if offer.open and user_id in match.yet_to_agree(offer)), None
    )


def _challenge_line(challenge: Challenge, host_id: int) -> Message:
    game = link(challenge.terms.form.title, link_to_card(challenge, host_id))
    title = msg("{game} from {member}", game=game, member=mention(challenge.challenger))
    return bullet(join("\n  ", [title, facts(bold(msg("Challenge")), phrases.pace(challenge.terms))]))


def _acceptance(challenges: list[Challenge], challengers: dict[int, Player]) -> Button | Menu:
    if len(challenges) == 1:
        return Button(msg("Accept"), ACCEPT.id(challenges[0].id), ButtonStyle.success)
    options = [
        Option(
            facts(names.name_of(challengers[each.id], for_label), each.terms.form.title),
            ACCEPT.id(each.id),
            phrases.pace(each.terms),
        )
        for each in challenges
    ]
    return Menu(msg("Accept"), options, 2)


def _withdrawal(challenge: Challenge) -> Option:
    game, slot = challenge.terms.form.title, challenge.slots[1]
    if slot.user_id and slot.reserved:
        opponent = names.name_of(Player(slot.user_id, slot.name), for_label)
        label = msg("{game} vs {opponent}", game=game, opponent=opponent)
    else:
        label = msg("{game} vs anyone", game=game)
    # Translators: Write the date in figures, such as %d/%m, because %b is the month's English name.
    made = msg("made {time:%d %b, %H:%M} UTC", time=challenge.created_at)
    return Option(label, WITHDRAW.id(challenge.id), note=facts(phrases.pace(challenge.terms), made))
