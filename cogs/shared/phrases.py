"""The lines that messages about a match share, so that one thing is always said in one way."""

from bot.matches.clocks.model import CLOCKS
from bot.matches.model.match import Match, Player, RatingChange, Result, Terms
from bot.matches.names import Escape, name_of, opponents_of, team_name, versus
from bot.people.model import NO_SERVER
from bot.records.ratings.model import MOST_RATED_MEETINGS, Unrated, why_unrated
from bot.rules import Side
from bot.text import Message, bold, facts, join, lines, msg, plural, small, term
from bot.text.escaping import for_label, for_message
from bot.text.markup import mentions
from cogs.framework.post import shortened
from rendering import Ending

WELCOME_BACK = msg("Your vacation has ended, and your clocks run again.")
WHY_PRIVATE = msg(
    "Discord shows my answers here only to you. In a server that has not added me, others see them only if "
    "you may use external apps and send messages in the channel."
)


def count_moves(count: int) -> Message:
    return plural("{count:,} move", "{count:,} moves", count)


def pace(terms: Terms) -> Message:
    """Describe the clock, what is at stake, and whether the start is a set-up position."""
    start = msg("from a position") if terms.start else None
    if terms.clock is None:
        return facts(msg("level {level}", level=terms.level), msg("no clock"), start)
    stake = msg("rated") if terms.rated else msg("casual")
    return facts(stake, CLOCKS[terms.clock].description, start)


def pointer_to_live_board(clock: str | None) -> Message | None:
    if clock and CLOCKS[clock].needs_live_board:
        return msg("⚡ This clock is too fast for chat. Tap **Live board** under your first board.")
    return None


def match_number(match: Match) -> Message:
    return msg("match #{number}", number=match.id)


def heading(match: Match) -> Message:
    """Name the game and the match. To fit one line on a phone, the usual rule set is left out."""
    form = match.form
    title = form.title if form.rules == form.kind.rule_sets[0] else form.full_title
    return facts(bold(title), match_number(match), msg("rated") if match.terms.rated else None)


def verdict(match: Match, result: Result, escape: Escape = for_message) -> Message:
    """Give the result in a few words, like "Ann won"."""
    if result.winner is None:
        return msg("No result") if result.void else msg("Draw")
    return msg("{winner} won", winner=team_name(match, result.winner, escape))


def result_line(match: Match, result: Result) -> Message:
    if result.winner is None:
        return msg("**{verdict}**: {reason}.", verdict=verdict(match, result), reason=result.reason)
    return msg(
        "🏆 **{winner} won as {side}**: {reason}.",
        winner=team_name(match, result.winner),
        side=match.form.kind.side_name(result.winner),
        reason=result.reason,
    )


def ending_to_draw(match: Match) -> Ending | None:
    """Give a match's result in the form that pictures take."""
    result = match.result
    return Ending(result.winner, result.reason, result.void) if result else None


def match_is_over(notify: list[int]) -> Message | None:
    return small(msg("{players}, the match is over.", players=mentions(notify))) if notify else None


def rating_lines(match: Match) -> Message:
    """Say how a finished match changed the ratings, or why it did not."""
    return lines(_rating_changes(match), _unrated_note(match))


def _rating_changes(match: Match) -> Message | None:
    rated = [(player, player.rating) for player in match.players if player.rating]
    if not rated:
        return None
    changes = [_rating_change(player, change) for player, change in rated]
    if any(change.provisional for _, change in rated):
        changes.append(msg("? means provisional"))
    return msg("Ratings: {changes}", changes=facts(*changes))


def own_match(match: Match, user_id: int) -> Message:
    """Name a match to one of its players, with the game and the opponent."""
    opponent = opponents_of(match, user_id)
    return msg(
        "match #{number}, {game} against {opponent}",
        number=match.id,
        game=match.form.title,
        opponent=opponent,
    )


def is_partners_turn(match: Match, user_id: int) -> bool:
    return match.mover.id != user_id and match.side_of(user_id) is Side.of_seat(match.seat)


def match_label(match: Match, user_id: int) -> Message:
    """Name a match in a menu. The label begins with the number, which is all that is read back."""
    number, game = match.id, match.form.title
    if match.has_player(user_id):
        opponent = opponents_of(match, user_id, for_label)
        # Translators: This label is read back, so it has to begin with the # and the number.
        title = msg("#{number} {game} vs {opponent}", number=number, game=game, opponent=opponent)
        if match.waits_on(user_id):
            state = msg("your move")
        else:
            state = msg("your partner's move") if is_partners_turn(match, user_id) else msg("their move")
    else:
        # Translators: This label is read back, so it has to begin with the # and the number.
        title = msg("#{number} {game}: {players}", number=number, game=game, players=versus(match, for_label))
        state = msg("{seat} to move", seat=match.form.seat_name(match.seat))
    if match.result:
        state = term("match", "finished")
    progress = plural(
        "{state}, {count:,} move in", "{state}, {count:,} moves in", len(match.moves), state=state
    )
    return shortened(facts(shortened(title, 64), progress), 100)


def link_to_home(match: Match) -> str:
    return link_to_channel(match.host_id, match.place.shown_in)


def link_to_channel(host_id: int, channel_id: int) -> str:
    server = "@me" if host_id == NO_SERVER else host_id
    return f"https://discord.com/channels/{server}/{channel_id}"


def link_to(match: Match, board_id: int | None = None) -> str:
    """Return the address of one of a match's boards, or without one, of its home."""
    return f"{link_to_home(match)}/{board_id}" if board_id else link_to_home(match)


def _rating_change(player: Player, change: RatingChange) -> Message:
    after = f"{change.after}?" if change.provisional else change.after
    return join(" ", [name_of(player), f"{change.before} → **{after}** ({change.after - change.before:+})"])


def _unrated_note(match: Match) -> Message | None:
    reason = why_unrated(match)
    if reason is Unrated.TOO_SHORT:
        return msg("Not rated: the match ended before everyone had moved.")
    if reason is Unrated.PAIR_LIMIT:
        return plural(
            "Not rated: the same opponents can have {count} rated match of one game in a day.",
            "Not rated: the same opponents can have {count} rated matches of one game in a day.",
            MOST_RATED_MEETINGS,
        )
    return None
