"""Statistics and leaderboards. Members are named, never mentioned."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.matches.model.match import Player
from bot.matches.names import name_of
from bot.records.model import Statistics, Streak, Tally
from bot.records.ratings.model import PROVISIONAL_GAMES, Leaderboard, Rating, Standing
from bot.rules import GAMES, Form
from bot.text import Language, Message, bold, bullet, facts, join, lines, msg, plural, small, verbatim
from cogs.framework.components import MOST_OPTIONS, Button, Menu, Option, Row
from cogs.framework.post import Post, Upload
from cogs.shared.controls import LEADERS
from rendering import render_rating_chart

PAGE_SIZE = 10
_WHAT_COUNTS = small(msg("A match doesn't count if it was aborted, or lost without a move."))


async def statistics(
    player: Player, stats: Statistics, game: str | None, opponent: Player | None, language: Language
) -> Post:
    """Show a member's record, perhaps only in one game or against one opponent."""
    title = _statistics_title(player, game, opponent)
    if not stats.tallies:
        return Post(lines(title, msg("No results yet against people."), _WHAT_COUNTS))
    parts: list[Message | None] = [join(": ", [title, _record(stats.tallies)])]
    for form, tallies in groupby(stats.tallies, key=lambda tally: tally.form):
        parts.append(bold(form.title))
        for tally in tallies:
            side = form.kind.side_name(tally.side)
            parts.append(bullet(msg("as {side}: {record}", side=side, record=_record([tally]))))
    if opponent:
        return Post(lines(*parts, _WHAT_COUNTS))
    parts += [_streak(stats.streak), _WHAT_COUNTS]
    for form, rating in stats.ratings:
        parts.append(msg("Rating in {game}: **{rating}**", game=form.title, rating=_shown(rating)))
    parts.append(_explain_provisional(rating for _, rating in stats.ratings))
    if not stats.curve:
        return Post(lines(*parts))
    charted = stats.ratings[0][0]
    parts.append(small(msg("The chart shows {game}.", game=charted.title)))
    return Post(lines(*parts), uploads=[await _chart(charted, stats, language)])


def leaderboard(form: Form, board: Leaderboard, page: int, reader: Player) -> Post:
    key = form.kind.key
    ranked = [standing for standing in board.standings if standing.rank]
    provisional = [standing for standing in board.standings if not standing.rank]
    if board.standings or page:
        own = _own_standing(reader, board.own)
    else:
        own = msg("Nobody is rated yet. Add `rated` to `/{game} challenge`.", game=key)
    provisional_heading = plural(
        "**Provisional**, ranked after {count} rated match",
        "**Provisional**, ranked after {count} rated matches",
        PROVISIONAL_GAMES,
    )
    text = lines(
        facts(bold(msg("Leaderboard")), form.title),
        *map(_standing, ranked),
        provisional_heading if provisional else None,
        *map(_standing, provisional),
        own,
    )
    others = [
        Option(verbatim(variant.title), LEADERS.id(kind.key, name, 0))
        for kind in GAMES.values()
        for name, variant in kind.variants.items()
    ]
    rows: list[Row] = [[Menu(msg("Another game"), others[:MOST_OPTIONS])]]
    if page or board.has_more:
        back = Button(msg("Back"), LEADERS.id(key, form.variant, max(page - 1, 0)), enabled=page > 0)
        rows.append(
            [back, Button(msg("Next"), LEADERS.id(key, form.variant, page + 1), enabled=board.has_more)]
        )
    return Post(text, rows)


def _statistics_title(player: Player, game: str | None, opponent: Player | None) -> Message:
    """Say whose record it is, and name every filter."""
    name = name_of(player)
    if game and opponent:
        return msg(
            "**{player}** against **{opponent}** in {game}",
            player=name,
            opponent=name_of(opponent),
            game=GAMES[game].title,
        )
    if game:
        return msg("**{player}** in {game}", player=name, game=GAMES[game].title)
    if opponent:
        return msg("**{player}** against **{opponent}**", player=name, opponent=name_of(opponent))
    return bold(name)


def _own_standing(reader: Player, own: Standing | None) -> Message:
    name = name_of(reader)
    if own is None:
        return msg("{player} has no rank here yet.", player=name)
    rating = _shown(own.rating)
    if own.rank:
        return msg("{player} ({rating}) is ranked **{rank:,}**.", player=name, rating=rating, rank=own.rank)
    return plural(
        "{player} ({rating}) needs {count} more rated match for a rank.",
        "{player} ({rating}) needs {count} more rated matches for a rank.",
        PROVISIONAL_GAMES - own.rating.games,
        player=name,
        rating=rating,
    )


async def _chart(form: Form, stats: Statistics, language: Language) -> Upload:
    values = [round(value) for _, value in stats.curve]
    alt_text = msg(
        "A chart of the rating in {game} over time: from {first} to {last}, "
        "with a low of {low} and a high of {high}.",
        game=form.title,
        first=values[0],
        last=values[-1],
        low=min(values),
        high=max(values),
    )
    data = await asyncio.to_thread(render_rating_chart, stats.curve, language=language)
    return Upload("rating.png", data, alt_text)


def _record(tallies: Sequence[Tally]) -> Message:
    return join(
        ", ",
        [
            plural("{count:,} win", "{count:,} wins", sum(tally.wins for tally in tallies)),
            plural("{count:,} draw", "{count:,} draws", sum(tally.draws for tally in tallies)),
            plural("{count:,} loss", "{count:,} losses", sum(tally.losses for tally in tallies)),
        ],
    )


def _streak(streak: Streak) -> Message:
    if streak.current == 0:
        current = msg("Streak: none")
    elif streak.current > 0:
        current = plural("Streak: {count:,} win", "Streak: {count:,} wins", streak.current)
    else:
        current = plural("Streak: {count:,} loss", "Streak: {count:,} losses", -streak.current)
    best = plural("best: {count:,} win in a row", "best: {count:,} wins in a row", streak.best)
    return facts(current, best if streak.best else None)


def _shown(rating: Rating) -> str:
    return f"{rating.shown}?" if rating.is_provisional else str(rating.shown)


def _explain_provisional(ratings: Iterable[Rating]) -> Message | None:
    if not any(rating.is_provisional for rating in ratings):
        return None
    return small(msg("? means provisional: fewer than {number} rated matches.", number=PROVISIONAL_GAMES))


def _standing(standing: Standing) -> Message:
    played = plural("{count:,} match", "{count:,} matches", standing.rating.games)
    row = facts(name_of(standing.player), bold(_shown(standing.rating)), played)
    return join(" ", [f"`{standing.rank}.`", row]) if standing.rank else bullet(row)
