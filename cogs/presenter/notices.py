"""The messages about a match that carry no board."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.matches import names
from bot.matches.clocks.deadlines import loses_at_deadline
from bot.matches.jobs import Announcement
from bot.matches.model.endings import resigning_aborts
from bot.matches.model.match import Match, Offer, OfferKind, Result
from bot.matches.posts import Notice
from bot.people.model import DELETED
from bot.rules import Side
from bot.text import Message, facts, lines, msg, plural, sentences, small
from bot.text.escaping import for_label
from bot.text.markup import mention, mentions, relative_time
from bot.tournaments.jobs import ORIGIN as TOURNAMENT
from cogs.framework.components import Button, Row
from cogs.framework.post import Post, link
from cogs.presenter.clock_lines import clock_lines, time_in_words
from cogs.shared import live_buttons, phrases
from cogs.shared.controls import (
    ANSWER,
    BOARD,
    CLAIM,
    GIVE_TIME,
    MORE_TIME,
    OWN_PLACE,
    REMATCH,
    REVIEW,
    SHARE_GIF,
    match_source,
    open_replay,
    other_level_button,
    retry_match_button,
    share_button,
)


def tournament_of(match: Match) -> int | None:
    return match.origin.id if match.origin.kind == TOURNAMENT else None


def start_card(match: Match, address: str | None = None) -> Post:
    """Announce a match in its channel, with a link to `address` if there is one."""
    started = link(msg("Started"), address) if address else msg("Started")
    return Post(
        lines(phrases.heading(match), names.line_up(match), small(facts(started, phrases.pace(match.terms))))
    )


def thread_titles(match: Match) -> list[Message]:
    """Return a title with the players' names, and one without, in case AutoMod objects to a name."""
    plain = msg("{game} #{number}", game=match.form.title, number=match.id)
    return [msg("{title}: {players}", title=plain, players=names.versus(match, for_label)), plain]


def result_card(match: Match, result: Result, notify: list[int]) -> Post:
    text = lines(
        phrases.heading(match),
        names.line_up(match),
        phrases.result_line(match, result),
        phrases.rating_lines(match),
        phrases.match_is_over(notify),
    )
    return Post(text, result_rows(match), ping=notify)


def result_rows(match: Match) -> list[Row]:
    return live_buttons.rows_with_live_button([result_buttons(match)], live_buttons.MATCH.id(match.id))


def result_buttons(match: Match) -> Row:
    if match.has_player(DELETED):
        return look_back_buttons(match)
    tournament_id = tournament_of(match)
    if match.rematch_id:
        label = msg("Played again as #{number}", number=match.rematch_id)
        buttons = [Button(label, REMATCH.id(match.id), enabled=False)]
    else:
        style = ButtonStyle.secondary if tournament_id else ButtonStyle.primary
        buttons = [Button(msg("Rematch"), REMATCH.id(match.id), style)]
    if tournament_id:
        # What an entrant wants next is where the result leaves them, and a rematch does not count there.
        buttons.insert(0, Button(msg("My place"), OWN_PLACE.id(tournament_id), ButtonStyle.primary))
    if other_level := other_level_button(match):
        buttons.insert(0, other_level)
    if retry := retry_match_button(match):
        buttons.insert(0, retry)
    # After a match against the computer, the row is full of ways to play on.
    is_shareable = match.moves and not match.is_against_computer
    share = [share_button(SHARE_GIF.id(match_source(match.id)))] if is_shareable else []
    return [*buttons, *look_back_buttons(match), *share]


def look_back_buttons(match: Match) -> list[Button]:
    if not match.moves:
        return []
    return [Button(msg("Replay"), open_replay(match.id)), Button(msg("Review"), REVIEW.id(match.id))]


def next_match(waiting: list[Match], user_id: int, board_ids: Mapping[int, int]) -> Post:
    """Point a player who has just moved to the next match that waits for them."""
    match, more = waiting[0], len(waiting) - 1
    text = sentences(
        msg(
            "Next: {match}, {game} against {opponent}, waits for your move.",
            match=link(phrases.match_number(match), phrases.link_to(match, board_ids.get(match.id))),
            game=match.form.title,
            opponent=names.opponents_of(match, user_id),
        ),
        plural("{count} more after that.", "{count} more after that.", more) if more else None,
    )
    return Post(text, [[Button(msg("Next match"), BOARD.id(match.id), ButtonStyle.primary)]])


def offer_notice(match: Match, offer: Offer) -> Post:
    waiting = match.yet_to_agree(offer)
    buttons = [
        Button(msg("Accept"), ANSWER.id(match.id, offer.number, True), ButtonStyle.success),
        Button(msg("Decline"), ANSWER.id(match.id, offer.number, False)),
    ]
    question = msg("{players}, do you accept?", players=mentions(waiting))
    text = sentences(_offer_text(match, offer), question)
    if offer.kind is OfferKind.DRAW and resigning_aborts(match):
        text = lines(
            text, small(msg("Until everyone has moved, accepting aborts the match, with no result."))
        )
    return Post(text, [buttons], ping=waiting)


def offer_answered(before: Match, offer: Offer, user_id: int, accepted: bool) -> Post:
    """Say how an offer was answered. `before` is the match as it stood until then."""
    seat = before.seat_of(user_id)
    player = names.name_of(before.players[seat])
    if accepted and before.form.seats > 2:
        answer = msg("All **accepted**.")
    elif accepted:
        answer = msg("{player} **accepted**.", player=player)
    elif seat == offer.seat:
        answer = msg("{player} **withdrew the offer**.", player=player)
    else:
        answer = msg("{player} **declined**.", player=player)
    return Post(sentences(_offer_text(before, offer), answer))


def reminder(match: Match, board_id: int | None) -> Post:
    text = sentences(
        msg(
            "⏰ {player}, your move in {match} is due {when}.",
            player=mention(match.mover.id),
            match=link(phrases.match_number(match), phrases.link_to(match, board_id)),
            when=relative_time(match.deadline or match.turn.began_at),
        ),
        msg("Then the match is lost on time.") if loses_at_deadline(match) else None,
    )
    buttons = [Button(msg("Show the board"), BOARD.id(match.id))]
    if match.policy.more_time:
        buttons.append(Button(_give_time_label(match), MORE_TIME.id(match.id, match.step)))
    return Post(text, [buttons], ping=[match.mover.id])


def wrong_board(tapped: Match, own: Match, user_id: int) -> Post:
    """Lead a member who tapped other people's board to a match of their own."""
    name = phrases.own_match(own, user_id)
    text = sentences(
        msg("You aren't playing in match #{number}.", number=tapped.id),
        msg("It is your move in {match}.", match=name)
        if own.waits_on(user_id)
        else msg("Yours is {match}.", match=name),
    )
    return Post(text, [[Button(msg("Show my board"), BOARD.id(own.id), ButtonStyle.primary)]])


def while_waiting(match: Match, refusal: Message) -> Post:
    """Answer a tap out of turn with the clocks as they stand, and the way to give more time."""
    button = Button(_give_time_label(match), GIVE_TIME.id(match.id, match.step))
    return Post(lines(refusal, clock_lines(match)), [[button]])


def _give_time_label(match: Match) -> Message:
    assert match.clock, "only a match with a clock has time to give"
    return msg("Give {time} more", time=time_in_words(match.clock.extension))


def overdue(match: Match) -> Post:
    waiting = [player.id for player in match.team(Side.of_seat(match.seat).other)]
    text = lines(
        msg(
            "⌛ {player} is out of time in match #{number}, but can move until a win is claimed.",
            player=mention(match.mover.id),
            number=match.id,
        ),
        msg("{players}, it is up to you.", players=mentions(waiting)),
    )
    return Post(text, [overdue_buttons(match)], ping=[match.mover.id, *waiting])


def overdue_buttons(match: Match) -> Row:
    return [
        Button(msg("Claim win"), CLAIM.id(match.id, match.step), ButtonStyle.danger),
        Button(_give_time_label(match), MORE_TIME.id(match.id, match.step), ButtonStyle.success),
    ]


def no_board(match: Match) -> Post:
    players = match.members_besides(None)
    text = msg(
        "⏸️ {players}, I can't show the board of match #{number} where it was, so I stopped the clock. "
        "To go on, any of you can use `/match board` in any channel.",
        players=mentions(players),
        number=match.id,
    )
    return Post(text, [[Button(msg("Show the board"), BOARD.id(match.id))]], ping=players)


def closed(notice: Notice, match: Match) -> Message:
    """Return what a notice says once it no longer holds."""
    if notice.kind == Announcement.DRAW_OFFER:
        return msg("The draw offer in match #{number} is no longer open.", number=match.id)
    if notice.kind == Announcement.TAKEBACK_OFFER:
        return msg("The takeback request in match #{number} is no longer open.", number=match.id)
    if notice.kind == Announcement.REMINDER:
        return msg("The reminder for match #{number} no longer applies.", number=match.id)
    if notice.kind == Announcement.NO_BOARD:
        return msg(
            "The notice about the missing board in match #{number} no longer applies.", number=match.id
        )
    if match.result:
        return msg("⌛ Match #{number} is over, so there is no win to claim.", number=match.id)
    return msg("⌛ Match #{number} has gone on, so there is no win to claim.", number=match.id)


def turn_ping(match: Match) -> Post:
    """Ping a mover who prefers DMs, but could not be sent one."""
    text = msg(
        "{player}, it is your move in match #{number}.", player=mention(match.mover.id), number=match.id
    )
    return Post(text, ping=[match.mover.id])


def turn_notice(match: Match) -> Message:
    """Write the line above the board that tells the mover by DM that it is their turn."""
    return msg(
        "Your move in {game} against {opponent}: {match}.",
        game=match.form.title,
        opponent=names.opponents_of(match, match.mover.id),
        match=link(phrases.match_number(match), phrases.link_to_home(match)),
    )


def _offer_text(match: Match, offer: Offer) -> Message:
    player = names.name_of(match.players[offer.seat])
    if offer.kind is OfferKind.DRAW:
        return msg("{player} offers a draw in match #{number}.", player=player, number=match.id)
    return msg(
        "{player} asks to take back **{moves}** in match #{number}.",
        player=player,
        moves=", ".join(match.moves[offer.keeps :]),
        number=match.id,
    )
