"""A season's table, its champion, and the line on it in a tournament's result."""

import math
from datetime import tzinfo
from fractions import Fraction

from discord import ButtonStyle

from bot.matches import names
from bot.text import Message, bold, bullet, facts, join, lines, msg, number, plural, sentences, small
from bot.text.dates import calendar_date
from bot.text.escaping import for_label, for_message
from bot.text.markup import short_date
from bot.tournaments.model import Status, Tournament
from bot.tournaments.seasons.service import Crowning
from bot.tournaments.seasons.table import Competitor, Season, SeasonRow, SeasonTable
from cogs.framework.components import Button
from cogs.framework.control_ids import Control
from cogs.framework.post import Post, shorten, shortened
from cogs.tournaments import wording

SEASON = Control("tseason")  # season, page
EXPORT_SEASON = Control("tseasonexport")  # season
END_SEASON = Control("tseasonend")  # season, 1 if confirmed

# With these, a page fits in a message whatever the names are.
_ROWS, _TOURNAMENTS, _LONGEST_NAME = 12, 5, 24
_MOST_LEADERS_NAMED = 3
_HOW_TO_START = msg(
    "To start a season, use `/tournament create`, and type a new name in its `season` option."
)
_LEFT_OUT = msg("Tournaments in channels that not every reader can see are left out.")


def page_of(table: SeasonTable, page: int, *, is_referee: bool) -> Post:
    """Show a page of the players, the best first, and of the tournaments, the latest first."""
    season, pages = table.season, _count_pages(table)
    page = max(0, min(page, pages - 1))
    state = msg("ended {date}", date=short_date(season.ended_at)) if season.ended_at else msg("under way")
    listed = table.tournaments[::-1][page * _TOURNAMENTS :][:_TOURNAMENTS]
    text = lines(
        facts(msg("Season **{name}**", name=title(season)), state),
        *map(_row, table.rows[page * _ROWS :][:_ROWS]),
        None if table.rows else msg("Nobody has scored yet."),
        bold(msg("Tournaments")) if listed else None,
        *map(_tournament, listed),
        _key(table),
        small(_HOW_TO_START) if is_referee else None,
        small(msg("Page {page} of {pages}", page=page + 1, pages=pages)) if pages > 1 else None,
    )
    buttons = [Button(msg("Back"), SEASON.id(season.id, page - 1))] if page else []
    if page + 1 < pages:
        buttons.append(Button(msg("More"), SEASON.id(season.id, page + 1)))
    buttons.append(Button(msg("Export"), EXPORT_SEASON.id(season.id)))
    if is_referee and not season.ended_at:
        buttons.append(Button(msg("End season"), END_SEASON.id(season.id, False), ButtonStyle.danger))
    return Post(text, [buttons])


def how_it_stands(table: SeasonTable) -> Message:
    """Name the leaders in one line."""
    if not table.rows:
        return msg("Nobody has scored in the season **{name}** yet.", name=_short_title(table.season))
    standing = plural(
        "Season **{name}** after {count} tournament: {leaders}",
        "Season **{name}** after {count} tournaments: {leaders}",
        len(table.finished),
        name=_short_title(table.season),
        leaders=_leaders(table),
    )
    return lines(standing, None if table.is_whole else small(_LEFT_OUT))


def end_question(table: SeasonTable) -> Message:
    unfinished = sum(each.is_current for each in table.tournaments)
    carried_over = plural(
        "{count} unfinished tournament will count for a new season of the same name.",
        "{count} unfinished tournaments will count for a new season of the same name.",
        unfinished,
    )
    question = msg("End the season **{name}**, and announce how it ended?", name=title(table.season))
    return lines(sentences(question, carried_over if unfinished else None), how_it_stands(table))


def crowned(crowning: Crowning) -> Post:
    """Announce the champion, or that a referee's act has changed who that is."""
    table, champions = crowning.table, crowning.champions
    name, named = title(table.season), bold(join(", ", map(_name, champions[:_MOST_LEADERS_NAMED])))
    if len(champions) > _MOST_LEADERS_NAMED:
        verdict = msg(
            "🏆 {count} players are joint champions of the season **{name}**.",
            count=len(champions),
            name=name,
        )
    elif len(champions) > 1:
        verdict = msg("🏆 {players} are joint champions of the season **{name}**.", players=named, name=name)
    elif champions:
        verdict = msg("🏆 {player} is the champion of the season **{name}**!", player=named, name=name)
    else:
        verdict = sentences(
            msg("The season **{name}** has ended without a champion.", name=name),
            wording.NO_TITLE if table.rows else None,
        )
    why = msg("A referee has corrected a result.") if table.season.announcements else None
    return Post(lines(verdict, why, *map(_row, table.rows[:_ROWS]), _key(table)), [[button(table.season.id)]])


def button(season_id: int) -> Button:
    return Button(msg("Season"), SEASON.id(season_id, 0))


def title(season: Season) -> Message:
    return wording.season_title(season.name)


def label(season: Season, zone: tzinfo) -> Message:
    """Name a season in a menu."""
    numbered = join(" ", [f"#{season.id}", wording.season_title(season.name, for_label)])
    if season.ended_at is None:
        return shortened(facts(numbered, msg("under way")), 100)
    return shortened(
        facts(numbered, msg("ended {date}", date=calendar_date(season.ended_at.astimezone(zone)))), 100
    )


def points(value: Fraction) -> Message:
    return number(round(float(value), 2), ".10g")


def _leaders(table: SeasonTable) -> Message:
    """Name the first few players. Those who share a place are all named, or none of them."""
    first, rest = table.rows[:_MOST_LEADERS_NAMED], table.rows[_MOST_LEADERS_NAMED:]
    named = [row for row in first if not rest or row.place != rest[0].place]
    if not named:
        return msg("{count} players share the lead.", count=sum(row.place == 1 for row in table.rows))
    scores = (join(" ", [_name(row.competitor), points(row.points)]) for row in named)
    return facts(*scores, "…" if rest else None)


def _count_pages(table: SeasonTable) -> int:
    return max(math.ceil(len(table.rows) / _ROWS), math.ceil(len(table.tournaments) / _TOURNAMENTS), 1)


def _row(row: SeasonRow) -> Message:
    return facts(
        join(" ", [bold(f"{row.place}."), _name(row.competitor), "🏆" if row.competitor.has_title else None]),
        plural("**{points}** point", "**{points}** points", math.ceil(row.points), points=points(row.points)),
        plural("{count} tournament", "{count} tournaments", len(row.placings)),
    )


def _tournament(tournament: Tournament) -> Message:
    is_undated = tournament.status is Status.OPEN and not tournament.starts_at
    date = None if is_undated else short_date(tournament.date)
    return bullet(facts(wording.title(tournament.name, _short), date, wording.state(tournament)))


def _key(table: SeasonTable) -> Message:
    scoring = msg(
        "Places score 10, 7, 5, 4, 3 and 2, and everyone else who played scores 1. "
        "Shared places share their points."
    )
    return small(sentences(scoring, None if table.is_whole else _LEFT_OUT))


def _name(competitor: Competitor) -> Message:
    return names.name_of(competitor.player, _short)


def _short_title(season: Season) -> Message:
    return wording.season_title(season.name, _short)


def _short(name: str) -> str:
    return for_message(shorten(name, _LONGEST_NAME))
