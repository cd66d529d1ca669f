"""What a board says about the players' time: their banks, the deadline, and who is on vacation."""

from datetime import timedelta

from bot.matches.clocks.deadlines import has_moved_by_outage
from bot.matches.clocks.turn_clock import Absence, Shown
from bot.matches.model.match import Match
from bot.matches.names import name_of, team_name
from bot.rules import Side
from bot.text import Message, bold, facts, join, lines, msg, plural, sentences, small
from bot.text.markup import date_and_time, relative_time


def clock_lines(match: Match) -> Message | None:
    """Say what each bank holds, when the move is due, why if that is later than it was, and who is away."""
    deadline = match.deadline
    if deadline is None:
        return None
    if match.turn.shown is Shown.NOWHERE:
        due = msg("The clock is stopped until a player uses `/match board` in the server.")
    elif match.clock and match.clock.is_slow:
        due = msg("Due {when}, {date}", when=relative_time(deadline), date=date_and_time(deadline))
    else:
        due = msg("Due {when}", when=relative_time(deadline))
    notes = [due, _why_moved(match)]
    if limit := match.turn.first_move_limit:
        notes.append(msg("A first move is due within {time}.", time=time_in_words(limit)))
    notes += [_vacation(match, each) for each in match.turn.absences if not each.is_over]
    return lines(_banks(match), *(small(note) for note in notes if note))


def time_on_clock(time: timedelta, *, is_slow: bool) -> str:
    """Write a time like 9:05, or on a slow clock like 6d 23h."""
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    if not is_slow:
        return f"{minutes}:{seconds:02}"
    # To the nearest hour, or a full bank that is a second short would seem to have lost one.
    days, hours = divmod(round(minutes / 60), 24)
    if not hours:
        return msg("{days}d", days=days)
    return msg("{days}d {hours}h", days=days, hours=hours) if days else msg("{hours}h", hours=hours)


def time_in_words(time: timedelta) -> Message:
    """Write a time in its two largest units, like "5 minutes" or "1 day 6 hours"."""
    minutes, seconds = divmod(time.seconds, 60)
    hours, minutes = divmod(minutes, 60)
    units = [
        plural("{count} day", "{count} days", time.days) if time.days else None,
        plural("{count} hour", "{count} hours", hours) if hours else None,
        plural("{count} minute", "{count} minutes", minutes) if minutes else None,
        plural("{count} second", "{count} seconds", seconds) if seconds else None,
    ]
    return join(" ", [unit for unit in units if unit][:2])


def gift(match: Match) -> Message:
    """Say how much time the opponents have given the mover during this turn."""
    return msg(
        "{giver} gave {player} {time} more for this turn.",
        giver=team_name(match, Side.of_seat(match.seat).other),
        player=name_of(match.mover),
        time=time_in_words(match.turn.gifted),
    )


def _banks(match: Match) -> Message | None:
    """List each seat's bank as the turn began. The mover's is bold, and includes any time given to them."""
    turn, shown = match.turn, []
    if turn.banks is None or turn.control is None:
        return None
    for seat, left in enumerate(turn.banks_with(turn.held)):
        bank = join(" ", [match.form.seat_name(seat), time_on_clock(left, is_slow=turn.control.is_slow)])
        shown.append(bold(bank) if seat == match.seat else bank)
    return join(" ", ["⏱️", facts(*shown)])


def _why_moved(match: Match) -> Message | None:
    if match.turn.granted:
        granted = msg(
            "A referee gave {player} {time} more for this turn.",
            player=name_of(match.mover),
            time=time_in_words(match.turn.granted),
        )
        return sentences(granted, gift(match) if match.turn.gifted else None)
    if match.turn.gifted:
        return gift(match)
    if not has_moved_by_outage(match):
        return None
    if match.turn.shown is Shown.ELSEWHERE:
        return msg("The deadline has moved, because I could not post in this match's channel.")
    return msg("The deadline has moved, because the clock stopped while I was out of reach.")


def _vacation(match: Match, absence: Absence) -> Message:
    player, date = name_of(match.players[absence.seat]), date_and_time(absence.until)
    if match.turn.waits_for(absence):
        return msg(
            "🏖️ {player} is on vacation until {date}, and their clock is paused.", player=player, date=date
        )
    return msg("🏖️ {player} is on vacation until {date}, but their clock runs here.", player=player, date=date)
