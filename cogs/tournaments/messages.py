"""The messages of a tournament that has started: its rounds, its standings and its end."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.matches import names
from bot.matches.model.match import Match
from bot.text import Message, bold, join, lines, msg, plural, sentences, small
from bot.text.markup import channel_links, date_and_time, mention, mentions, relative_time
from bot.tournaments import knockout
from bot.tournaments.event import Event, Roster
from bot.tournaments.model import MOST_ENTRANTS, Departure, Entrant, Format, Status, Tournament
from bot.tournaments.seasons.table import SeasonTable
from bot.tournaments.standings import Table, leaders
from cogs.framework.components import Button
from cogs.framework.post import Post, link
from cogs.shared import phrases
from cogs.shared.controls import BOARD, OWN_PLACE
from cogs.tournaments import season_messages, wording
from cogs.tournaments.card import JOIN, PAGE
from cogs.tournaments.tables import Page

# One player for each board. More mentions might not fit in a message.
_MOST_PINGED = MOST_ENTRANTS // 2
_MOST_NAMED = 5
_CORRECTED = msg("A referee has corrected a result.")
_JOIN_AGAIN = msg("Tap **Join** to play from the next round.")


def reminders(roster: Roster) -> list[Post]:
    """Ping the entrants before a scheduled start. A large field takes two messages."""
    tournament, members = roster.tournament, [entrant.user_id for entrant in roster.entrants]
    details = {"name": wording.title(tournament.name), "wait": relative_time(tournament.date)}
    groups = (members[first : first + _MOST_PINGED] for first in range(0, len(members), _MOST_PINGED))
    return [
        Post(msg("⏰ {players}: **{name}** starts {wait}.", players=mentions(group), **details), ping=group)
        for group in groups
    ]


def moved(name: str, channel_id: int) -> Post:
    return Post(
        msg(
            "**{name}** has moved to {channel}.",
            name=wording.title(name),
            channel=channel_links([channel_id]),
        )
    )


def leavers(tournament: Tournament, entrants: Sequence[Entrant]) -> Post:
    named = join(", ", [wording.names_of(entrants[:_MOST_NAMED]), "…" if entrants[_MOST_NAMED:] else None])
    return Post(
        msg(
            "Withdrawn from **{name}**, after leaving the server: {players}",
            name=wording.title(tournament.name),
            players=named,
        )
    )


def with_season(result: Post, season: SeasonTable | None) -> Post:
    """Add to a result how its season stands."""
    if season is None:
        return result
    *others, last = result.rows
    rows = [*others, [*last, season_messages.button(season.season.id)]]
    return replace(result, text=lines(result.text, season_messages.how_it_stands(season)), rows=rows)


def new_rounds(event: Event) -> Post:
    """Announce the rounds that are new. A first board pings its mover, so this pings only the others."""
    tournament, name = event.tournament, wording.title(event.tournament.name)
    first, last, rounds = tournament.announced_round + 1, tournament.round, tournament.rounds
    if first == last:
        begun = msg("**{name}**: round {round} of {rounds} has begun.", name=name, round=last, rounds=rounds)
    else:
        begun = msg(
            "**{name}**: rounds {first} to {last} of {rounds} have begun.",
            name=name,
            first=first,
            last=last,
            rounds=rounds,
        )
    new = [pairing for pairing in event.pairings if pairing.round >= first]
    played = [pairing for pairing in new if pairing.is_played]
    whites, blacks = {pairing.white for pairing in played}, {pairing.black for pairing in played}
    free = {pairing.white for pairing in new} - whites - blacks
    waiting = _members(event, [number for number in event.active if number in blacks - whites])
    resting = _members(event, [number for number in event.active if number in free])
    waiting = waiting[: max(0, _MOST_PINGED - len(resting))]
    text = lines(
        sentences(begun, fewer_rounds(tournament) if first == 1 else None),
        msg("{players}: you move second.", players=mentions(waiting)) if waiting else None,
        msg("A bye this time: {players}", players=mentions(resting)) if resting else None,
        _next_round(tournament),
    )
    # Standings that are not posted yet come next, with the same button.
    rows = [[_own_place_button(tournament)]] if tournament.standings_id else []
    return Post(text, rows, ping=[*waiting, *resting])


def after_no_show(tournament: Tournament, entrant: Entrant) -> Post | None:
    """Tell a player what their no-show has led to, unless it no longer holds."""
    details = {"player": mention(entrant.user_id), "name": wording.title(tournament.name)}
    if entrant.departure is Departure.NO_SHOWS:
        text = msg(
            "{player}, you are withdrawn from **{name}**, because you ran out of time without a move in "
            "two rounds.",
            **details,
        )
        return Post(text, ping=[entrant.user_id])
    if entrant.departure or not entrant.is_absent or not tournament.is_current:
        return None
    missed = msg("{player}, you missed a match in **{name}**, so I have stopped pairing you.", **details)
    text = sentences(missed, _JOIN_AGAIN if tournament.takes_entries else None)
    return Post(text, [_join_buttons(tournament, entrant)], ping=[entrant.user_id])


def shared_standings(table: Table, page: Page) -> Post:
    return _with_table(table, page, wording.heading(table.event.tournament))


def correction(table: Table, page: Page) -> Post:
    return _with_table(table, page, lines(wording.heading(table.event.tournament), _CORRECTED))


def ending(table: Table, page: Page) -> Post:
    """Announce the end, or that a corrected result has changed the winner."""
    event = table.event
    tournament, name = event.tournament, wording.title(event.tournament.name)
    if tournament.status is Status.CALLED_OFF:
        return Post(msg("**{name}** is called off, because too few players joined.", name=name))
    winners = [event.by_number[number] for number in event.winners][:_MOST_NAMED]
    if len(event.winners) > len(winners):
        verdict = msg(
            "🏆 {count} players share first place in **{name}**.", count=len(event.winners), name=name
        )
    elif len(winners) > 1:
        verdict = msg("🏆 {players} share first place in **{name}**.", players=_named(winners), name=name)
    elif winners:
        verdict = msg("🏆 {player} has won **{name}**!", player=_named(winners), name=name)
    else:
        verdict = sentences(
            msg("**{name}** has ended without a winner.", name=name),
            wording.NO_TITLE if leaders(table) else None,
        )
    why = None
    if tournament.announced_winners is not None:
        why = _CORRECTED
    elif tournament.round < tournament.rounds:
        why = msg(
            "It ended early, because no further round could be paired without a repeat or a second bye."
        )
    tie_break = msg("The tie-break decided it.") if table.is_won_on_tie_break else None
    return _with_table(table, page, lines(sentences(verdict, tie_break), why))


def own_standings(
    table: Table, user_id: int, matches: Sequence[Match], page: Page, board_id: int | None = None
) -> Post:
    """Show a page of the standings under the reader's own place. `matches` are theirs, the next first.

    `board_id` is the newest board of that next match.
    """
    event, number, total = table.event, page.number, page.total
    tournament, entrant = event.tournament, event.entrant_for(user_id)
    text = lines(
        wording.heading(tournament),
        wording.channel_trouble(tournament),
        sentences(_own_place(table, entrant), _next_match(event, entrant, matches, board_id))
        if entrant
        else None,
        page.text,
        small(msg("Page {page} of {pages}", page=number + 1, pages=total)) if total > 1 else None,
    )
    buttons = [Button(msg("Show the board"), BOARD.id(matches[0].id), ButtonStyle.primary)] if matches else []
    if entrant:
        buttons += _join_buttons(tournament, entrant)
    if number > 0:
        buttons.append(Button(msg("Back"), PAGE.id(tournament.id, number - 1)))
    if number + 1 < total:
        buttons.append(Button(msg("More"), PAGE.id(tournament.id, number + 1)))
    return Post(text, [buttons], page.uploads)


def fewer_rounds(tournament: Tournament) -> Message | None:
    """Say so if a Swiss has fewer rounds than were asked for."""
    if (tournament.rounds_asked or 0) <= tournament.rounds:
        return None
    return plural(
        "The field is too small for {asked} rounds, so there is {count} round.",
        "The field is too small for {asked} rounds, so there are {count} rounds.",
        tournament.rounds,
        asked=tournament.rounds_asked,
    )


def cancel_question(tournament: Tournament) -> Message:
    is_open = tournament.status is Status.OPEN
    return sentences(
        msg("Call off **{name}**?", name=wording.title(tournament.name)),
        None if is_open else msg("It will have no winner, and its running matches will end with no result."),
        msg("It will not repeat.") if is_open and tournament.repeat else None,
    )


def _with_table(table: Table, page: Page, heading: Message) -> Post:
    tournament = table.event.tournament
    buttons = [_own_place_button(tournament)]
    if page.total > 1:
        buttons.append(Button(msg("More"), PAGE.id(tournament.id, 1)))
    return Post(lines(heading, page.text), [buttons], page.uploads)


def _next_round(tournament: Tournament) -> Message | None:
    moment = tournament.next_round_at
    return msg("The next round opens on {time}.", time=date_and_time(moment)) if moment else None


def _join_buttons(tournament: Tournament, entrant: Entrant) -> list[Button]:
    may_return = entrant.is_absent and tournament.takes_entries and not entrant.departure
    return [Button(msg("Join"), JOIN.id(tournament.id), ButtonStyle.success)] if may_return else []


def _own_place_button(tournament: Tournament) -> Button:
    label = msg("My place and match") if tournament.is_current else msg("My place")
    return Button(label, OWN_PLACE.id(tournament.id), ButtonStyle.primary)


def _named(winners: Sequence[Entrant]) -> Message:
    return bold(wording.names_of(winners))


def _members(event: Event, numbers: Sequence[int]) -> list[int]:
    return [event.by_number[number].user_id for number in numbers]


def _own_place(table: Table, entrant: Entrant) -> Message:
    event, ranked = table
    if entrant.departure:
        return msg("You are withdrawn.")
    if event.tournament.format is Format.KNOCKOUT:
        return _place_in_bracket(event, entrant)
    own = next(standing for standing in ranked if standing.entrant == entrant)
    figures = {"place": own.place, "players": len(ranked), "points": wording.score(own.points)}
    if sum(standing.place == own.place for standing in ranked) > 1:
        return msg("You share place **{place}** of {players}, with a score of {points}.", **figures)
    return msg("You are in place **{place}** of {players}, with a score of {points}.", **figures)


def _place_in_bracket(event: Event, entrant: Entrant) -> Message:
    champion, lost_in = knockout.champion(event), knockout.round_lost(event, entrant.number)
    if champion == entrant.number:
        return msg("You won the final.")
    if champion is not None and lost_in == event.tournament.rounds:
        return msg("You reached the final, and came **second**.")
    if lost_in is not None:
        return msg("You went out in round {round}.", round=lost_in)
    if not event.tournament.is_current:
        return msg("You were seed {seed}.", seed=entrant.number)
    return msg("You are seed {seed}, and still in.", seed=entrant.number)


def _next_match(
    event: Event, entrant: Entrant, matches: Sequence[Match], board_id: int | None
) -> Message | None:
    if not matches:
        tournament = event.tournament
        if entrant.is_absent:
            return _JOIN_AGAIN if _join_buttons(tournament, entrant) else None
        is_out = tournament.format is Format.KNOCKOUT and knockout.round_lost(event, entrant.number)
        plays_on = tournament.is_current and tournament.round < tournament.rounds and not entrant.departure
        return msg("I will ping you when your next round begins.") if plays_on and not is_out else None
    match = matches[0]
    details = {
        "match": link(phrases.match_number(match), phrases.link_to(match, board_id)),
        "opponent": names.opponents_of(match, entrant.user_id),
    }
    if match.waits_on(entrant.user_id):
        return msg("It is your move in {match}, against {opponent}.", **details)
    return msg("You are waiting for {opponent} to move in {match}.", **details)
