"""A tournament's card: its terms and rules, who has joined, and the buttons to join and leave."""

import math
from datetime import timedelta

from discord import ButtonStyle

from bot.matches.clocks.model import CLOCKS
from bot.text import Message, lines, msg, plural, sentences, small, term
from bot.text.markup import date_and_time, relative_time
from bot.tournaments.event import Roster
from bot.tournaments.model import FEWEST_ENTRANTS, Format, Pace, Repeat, Status, Tournament
from bot.tournaments.pace import USUAL_TURNS, first_move_limit, round_length, skips_absentees
from bot.tournaments.round_robin import rounds_at_once
from cogs.framework.components import Button
from cogs.framework.control_ids import Control
from cogs.framework.post import Post
from cogs.shared.phrases import pointer_to_live_board
from cogs.tournaments import wording

JOIN = Control("tjoin")  # tournament
WITHDRAW = Control("twithdraw")  # tournament, the member or 0 for whoever taps, 1 if confirmed
ASK_TO_START = Control("tstartask")  # tournament
PAGE = Control("tpage")  # tournament, page

_MOST_NAMED = 12
_REPEATS = {Repeat.WEEKLY: msg("It repeats every week."), Repeat.MONTHLY: msg("It repeats every month.")}
_PACES = {
    Pace.WEEKLY: msg("One round opens every week, whether or not the last has finished."),
    Pace.FORTNIGHTLY: msg("One round opens every two weeks, whether or not the last has finished."),
}


def card(roster: Roster) -> Post:
    tournament = roster.tournament
    text = lines(
        wording.heading(tournament),
        wording.terms(tournament),
        tournament.form.surprise if tournament.takes_entries else None,
        pointer_to_live_board(tournament.clock) if tournament.is_current else None,
        _schedule(tournament),
        _season(tournament),
        wording.channel_trouble(tournament),
        _entrants(roster),
        small(_pace(tournament)) if tournament.is_current else None,
        small(_format_rules(tournament)),
        small(_deadline_rules(tournament)),
    )
    buttons = []
    if tournament.takes_entries:
        buttons.append(Button(msg("Join"), JOIN.id(tournament.id), ButtonStyle.success))
    if tournament.is_current:
        buttons.append(Button(msg("Leave"), WITHDRAW.id(tournament.id, 0, False)))
    if tournament.status is Status.OPEN and not tournament.starts_at:
        buttons.append(Button(term("of a tournament", "Start"), ASK_TO_START.id(tournament.id)))
    if tournament.round:
        buttons.append(Button(msg("Standings"), PAGE.id(tournament.id, 0)))
    return Post(text, [buttons])


def _schedule(tournament: Tournament) -> Message | None:
    if tournament.status is Status.CALLED_OFF:
        return msg("It needed at least {fewest} players by its start.", fewest=FEWEST_ENTRANTS)
    if tournament.status is not Status.OPEN:
        return msg("You can still join, and play from the next round.") if tournament.can_be_joined else None
    if moment := tournament.starts_at:
        start = msg("It starts on {time} ({wait}).", time=date_and_time(moment), wait=relative_time(moment))
    else:
        start = msg("**To start it**, a server manager or a referee taps **Start**.")
    fewest = msg("It needs at least {fewest} players.", fewest=FEWEST_ENTRANTS)
    return sentences(start, fewest, _REPEATS[tournament.repeat] if tournament.repeat else None)


def _season(tournament: Tournament) -> Message | None:
    if tournament.season_name is None:
        return None
    return msg("It is part of the season **{name}**.", name=wording.season_title(tournament.season_name))


def _pace(tournament: Tournament) -> Message:
    estimate = plural(
        "A round takes up to about {length}, at {count} turn each.",
        "A round takes up to about {length}, at {count} turns each.",
        USUAL_TURNS,
        length=_roughly(round_length(tournament)),
    )
    if tournament.pace:
        estimate = sentences(_PACES[tournament.pace], estimate)
    elif tournament.status is Status.OPEN and CLOCKS[tournament.clock].is_slow:
        estimate = sentences(
            estimate, msg("For a quicker tournament, give `/tournament edit` a shorter `clock`.")
        )
    if tournament.vacations:
        return sentences(estimate, msg("Clocks pause for vacations, so a round can take longer."))
    return sentences(estimate, msg("Clocks don't pause for vacations."))


def _deadline_rules(tournament: Tournament) -> Message:
    limit = first_move_limit(tournament)
    absence = msg("After a no-show, tap **Join** again to be paired.")
    return sentences(
        msg("A first move is due within {time}.", time=_roughly(limit)) if limit else None,
        msg("No takebacks or aborts. A missed deadline loses, and two no-shows withdraw you."),
        absence if skips_absentees(tournament) else None,
    )


def _roughly(length: timedelta) -> Message:
    """Word a length of time, rounded up, in the largest unit of which it has two."""
    if length >= timedelta(weeks=2):
        return plural("{count} week", "{count} weeks", math.ceil(length / timedelta(weeks=1)))
    if length >= timedelta(days=2):
        return plural("{count} day", "{count} days", math.ceil(length / timedelta(days=1)))
    if length >= timedelta(hours=2):
        return plural("{count} hour", "{count} hours", math.ceil(length / timedelta(hours=1)))
    return plural("{count} minute", "{count} minutes", math.ceil(length / timedelta(minutes=1)))


def _entrants(roster: Roster) -> Message:
    entrants = [each for each in roster.entrants if not (each.departure and roster.tournament.is_current)]
    if not entrants:
        return msg("There are no players.")
    count, named = wording.count_players(len(entrants)), wording.names_of(entrants[:_MOST_NAMED])
    if len(entrants) > _MOST_NAMED:
        return msg("**{players}**, including {names}", players=count, names=named)
    return msg("**{players}**: {names}", players=count, names=named)


def _format_rules(tournament: Tournament) -> Message:
    both_sides = msg("Each pairing is two matches, with sides swapped.") if tournament.legs > 1 else None
    match tournament.format:
        case Format.SWISS:
            if rounds := tournament.rounds or tournament.rounds_asked:
                length = plural("There is {count} round.", "There are {count} rounds.", rounds)
            else:
                length = msg("The number of rounds suits the number of players.")
            return sentences(length, both_sides, wording.tie_breaks_explained(tournament))
        case Format.ROUND_ROBIN | Format.DOUBLE_ROUND_ROBIN:
            at_once = 1 if tournament.pace else rounds_at_once(tournament)
            pace = msg("Up to {count} rounds are played at once.", count=at_once) if at_once > 1 else None
            twice = msg("Everyone meets everyone twice, with sides swapped.")
            meetings = twice if tournament.format.cycles > 1 else msg("Everyone meets everyone.")
            return sentences(meetings, both_sides, pace, wording.tie_breaks_explained(tournament))
        case Format.KNOCKOUT:
            if both_sides:
                tie_break = msg("Tie-breaks: the win in fewer moves, then the higher seed.")
            else:
                tie_break = msg(
                    "Tie-breaks: a draw is replayed with sides swapped, then the higher seed wins."
                )
            return sentences(both_sides, tie_break, msg("Seeds go by rating, and then by lot."))
