"""The words that a tournament's messages share."""

from collections.abc import Iterable
from datetime import UTC, tzinfo

from bot.matches import names
from bot.matches.model.match import Player, Terms
from bot.matches.names import Escape
from bot.text import Message, bold, facts, join, msg, plural, term, verbatim
from bot.text.dates import calendar_date
from bot.text.escaping import for_label, for_message
from bot.text.markup import channel_links, relative_time, short_date
from bot.tournaments.model import Entrant, Format, Status, Tournament
from cogs.framework.post import shortened
from cogs.shared import phrases

FORMATS = {
    Format.SWISS: msg("Swiss"),
    Format.ROUND_ROBIN: msg("Round-robin"),
    Format.DOUBLE_ROUND_ROBIN: msg("Double round-robin"),
    Format.KNOCKOUT: msg("Knockout"),
}
NO_TITLE = msg("To win a title, a player needs a match in which a move was played.")


def title(name: str, escape: Escape = for_message) -> Message:
    """Show a tournament's name, which a referee typed."""
    return verbatim(shown) if (shown := escape(name)) else msg("Tournament")


def season_title(name: str, escape: Escape = for_message) -> Message:
    return verbatim(shown) if (shown := escape(name)) else msg("Season")


def heading(tournament: Tournament) -> Message:
    date = None if tournament.is_current else short_date(tournament.date)
    return facts(bold(title(tournament.name)), state(tournament), date)


def label(tournament: Tournament, zone: tzinfo = UTC, escape: Escape = for_label) -> Message:
    """Name a tournament in a menu. The number and a past one's date tell those of a series apart."""
    numbered = join(" ", [f"#{tournament.id}", title(tournament.name, escape)])
    date = None if tournament.is_current else calendar_date(tournament.date.astimezone(zone))
    return shortened(facts(numbered, date, state(tournament)), 100)


def state(tournament: Tournament) -> Message:
    match tournament.status:
        case Status.OPEN:
            return msg("open")
        # Several of its rounds can be played at once, so the latest one says little.
        case Status.RUNNING if tournament.format.is_round_robin and not tournament.pace:
            return msg("under way")
        case Status.RUNNING:
            return msg("round {round} of {rounds}", round=max(tournament.round, 1), rounds=tournament.rounds)
        case Status.FINISHED:
            return term("tournament", "finished")
        case Status.CANCELLED:
            return msg("cancelled")
        case Status.CALLED_OFF | Status.STRANDED:
            return msg("called off")


def channel_trouble(tournament: Tournament) -> Message | None:
    channel = channel_links([tournament.channel_id])
    if tournament.status is Status.STRANDED:
        return msg("It was called off, because I could not post in {channel} for a week.", channel=channel)
    if tournament.is_current and tournament.waiting_since:
        return msg(
            "It is waiting, because I can't post in {channel}. After a week of that, it is called off.",
            channel=channel,
        )
    return None


def summary(tournament: Tournament) -> Message:
    """Describe a tournament in one short line."""
    starts_at = tournament.starts_at if tournament.status is Status.OPEN else None
    when = msg("starts {time}", time=relative_time(starts_at)) if starts_at else state(tournament)
    return facts(title(tournament.name), tournament.form.title, when, count_players(tournament.entrants))


def terms(tournament: Tournament) -> Message:
    pace = phrases.pace(Terms(tournament.form, tournament.clock, tournament.rated))
    return facts(FORMATS[tournament.format], tournament.form.full_title, pace)


def tie_breaks_explained(tournament: Tournament) -> Message:
    """Explain what separates level scores in a Swiss or a round-robin."""
    if tournament.format is Format.SWISS:
        return msg(
            "Tie-breaks: all your opponents' scores added up, then the scores of those you beat plus half "
            "of those you drew with."
        )
    return msg("Tie-break: the scores of those you beat, plus half of those you drew with.")


def count_players(count: int) -> Message:
    return plural("{count} player", "{count} players", count)


def name_of(entrant: Entrant, escape: Escape = for_message) -> Message:
    return names.name_of(Player(entrant.user_id, entrant.name), escape)


def names_of(entrants: Iterable[Entrant]) -> Message:
    return join(", ", map(name_of, entrants))


def score(points: float) -> str:
    """Write a score as on a wall chart: 0, ½, 3¼."""
    whole, quarters = divmod(round(4 * points), 4)
    fraction = ("", "¼", "½", "¾")[quarters]
    return fraction if fraction and not whole else f"{whole}{fraction}"
