"""The history's message, and what it shares with the list of open games."""

import re
from collections.abc import Callable
from functools import partial

from bot.matches import names
from bot.matches.model.match import Match, Result
from bot.matches.names import Escape
from bot.people.model import COMPUTER
from bot.records.model import HistoryFilter, HistoryPage
from bot.rules import GAMES as GAME_KINDS
from bot.text import Message, bold, facts, first_to_fit, join, lines, msg, small, transform
from bot.text.escaping import for_label, for_message
from bot.text.markup import mention, short_date
from bot.tournaments.model import Tournament
from cogs.framework.components import Button, Menu, Option, Row
from cogs.framework.control_ids import Control
from cogs.framework.post import MAX_TEXT, Post, shorten
from cogs.shared import phrases
from cogs.shared.controls import HISTORY, SUMMARY

EVENT_HISTORY = Control("eventhistory")  # tournament, and then as HISTORY

PAGE_SIZE = 8
_LONGEST_EVENT = 30
_LINK = re.compile(r"\[([^][]*)\]\(https://[^)]*\)")


def history(
    page: HistoryPage, wanted: HistoryFilter, opponent_id: int, event: Tournament | None = None
) -> Post:
    """Build a page of the history. `opponent_id` is the filter's opponent as the paging controls carry it."""
    game = GAME_KINDS[wanted.game].title if wanted.game in GAME_KINDS else None
    named = facts(for_message(event.name), short_date(event.date)) if event else None
    title = facts(bold(msg("History")), named, game, _whose_history(wanted))
    finished = [(match, match.result) for match in page.matches if match.result]
    if not finished:
        return Post(lines(title, msg("No finished matches yet. `/games` lists the open ones.")))
    text = fitted(lambda escape: lines(title, *(_finished_line(*each, escape) for each in finished)))
    options = [
        Option(
            join(" ", [f"#{match.id}", names.versus(match, for_label)]),
            SUMMARY.id(match.id),
            note=facts(match.form.title, phrases.verdict(match, result, for_label)),
        )
        for match, result in finished
    ]
    rows: list[Row] = [[Menu(msg("Look at a match"), options)]]
    if page.has_newer or page.has_older:
        who, key = (wanted.player or 0, opponent_id), wanted.game or ""
        turn = partial(EVENT_HISTORY.id, event.id) if event else HISTORY.id
        newer = Button(msg("Newer"), turn(*who, page.matches[0].id, True, key), enabled=page.has_newer)
        older = Button(msg("Older"), turn(*who, page.matches[-1].id, False, key), enabled=page.has_older)
        rows.append([newer, older])
    return Post(text, rows)


def fitted(write: Callable[[Escape], Message]) -> Message:
    """Write a list with the players' whole names if that fits a message, and otherwise with short ones.

    The choice is made in the reader's language. If even that is too long, the list loses its links.
    """
    short = write(lambda name: for_message(shorten(name, 10)))
    return first_to_fit([write(for_message), short, transform(short, partial(_LINK.sub, r"\1"))], MAX_TEXT)


def _whose_history(wanted: HistoryFilter) -> str | None:
    if wanted.player and wanted.opponent == COMPUTER:
        return msg("{player} against the computer", player=mention(wanted.player))
    if wanted.player and wanted.opponent:
        return msg(
            "{player} against {opponent}", player=mention(wanted.player), opponent=mention(wanted.opponent)
        )
    return mention(wanted.player) if wanted.player else None


def _finished_line(match: Match, result: Result, escape: Escape) -> Message:
    if result.winner:
        outcome = msg(
            "**{winner}** won against {loser}",
            winner=names.team_name(match, result.winner, escape),
            loser=names.team_name(match, result.winner.other, escape),
        )
    elif result.void:
        outcome = msg("{players}: **no result**", players=names.versus(match, escape))
    else:
        outcome = msg("{players}: **draw**", players=names.versus(match, escape))
    rated = msg("rated") if match.terms.rated else None
    event = escape(shorten(match.origin_name, _LONGEST_EVENT)) if match.origin_name else None
    details = facts(
        match.form.title, event, rated, short_date(result.ended_at), phrases.count_moves(len(match.moves))
    )
    return lines(join(" ", [f"`#{match.id}`", outcome]), small(details))
