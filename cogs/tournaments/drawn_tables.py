"""The cross-table and the bracket as pictures, in parts that a phone can show."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from bot.text import Language, Message, join, lines, msg, transform
from bot.text.escaping import for_label
from bot.tournaments import knockout
from bot.tournaments.event import Event
from bot.tournaments.model import Entrant, Format, Outcome, Pairing, Result, Slot
from bot.tournaments.standings import Table
from cogs.framework.post import Upload
from cogs.tournaments import tables
from cogs.tournaments.tables import Page
from cogs.tournaments.wording import name_of, score
from rendering.tables.bracket import MOST_ROUNDS, BracketRound, Contender, render_bracket
from rendering.tables.cross_table import MOST_COLUMNS, MOST_ROWS, Mark, TableRow, Tone, render_cross_table
from rendering.tables.sheet import Name

_UNSCORED = {Result.PLAYING: Mark("·"), Result.VOID: Mark("–"), Result.UNCOUNTED: Mark("–")}
_MOST_MARKS = 2


async def drawn_page(table: Table, language: Language, number: int = 0) -> Page:
    """Draw one part of the standings, or the last if there are fewer. Its words are the alt text."""
    if not table.event.tournament.round:
        return tables.page_in_words(table, number)
    is_bracket = table.event.tournament.format is Format.KNOCKOUT
    return await asyncio.to_thread(_bracket if is_bracket else _cross_table, table, language, number)


def _in_parts(count: int, most: int) -> list[range]:
    """Split a count into as few ranges as possible, of about the same length."""
    parts = ceil(count / most)
    return [range(*ends) for ends in pairwise(ceil(count * part / parts) for part in range(parts + 1))]


def _name(entrant: Entrant, number: int) -> Name:
    return Name(name_of(entrant, for_label), number)


def _cross_table(table: Table, language: Language, number: int) -> Page:
    """A round-robin has a column for each opponent, and a Swiss one for each round."""
    event, is_swiss = table.event, table.event.tournament.format is Format.SWISS
    across = event.tournament.rounds if is_swiss else len(table.rows)
    parts = list(product(_in_parts(len(table.rows), MOST_ROWS), _in_parts(across, MOST_COLUMNS)))
    number = min(number, len(parts) - 1)
    down, columns = parts[number]
    row_of = tables.row_numbers(table)
    rows = []
    for standing in table.rows[down.start : down.stop]:
        entrant = standing.entrant
        cells = (_by_round if is_swiss else _by_opponent)(event, entrant.number, row_of)
        rows.append(
            TableRow(
                _name(entrant, row_of[entrant.number]),
                score(standing.points),
                [cells.get(column + 1, ()) for column in columns],
                has_left=entrant.departure is not None,
            )
        )
    title = msg("Round") if is_swiss else msg("Against")
    picture = render_cross_table(title, [str(each + 1) for each in columns], rows, language=language)
    shown = table.rows[down.start : down.stop]
    opponents = None if is_swiss else range(columns.start + 1, columns.stop + 1)
    upload = Upload("standings.png", picture, tables.results_in_words(table, shown, opponents))
    key = msg("Each round shows the opponent's number, and the score.") if is_swiss else None
    return Page(tables.ranking(table, shown, key), number, len(parts), [upload])


def _by_round(event: Event, own: int, row_of: Mapping[int, int]) -> Mapping[int, Sequence[Mark] | None]:
    rounds = _rounds_of(event.pairings_of[own])
    return {
        round_number: [
            Mark(str(row_of[opponent]) if (opponent := legs[0].opponent_of(own)) else "–"),
            _mark(event, own, legs),
        ]
        for round_number, legs in rounds.items()
    }


def _by_opponent(event: Event, own: int, row_of: Mapping[int, int]) -> Mapping[int, Sequence[Mark] | None]:
    """Give each match a mark. Where two players meet four times, each round's two matches share one."""
    tournament = event.tournament
    each_has_room = tournament.legs * tournament.format.cycles <= _MOST_MARKS
    cells: defaultdict[int, list[Mark]] = defaultdict(list)
    for legs in _rounds_of(event.pairings_of[own]).values():
        if opponent := legs[0].opponent_of(own):
            groups = [[leg] for leg in legs] if each_has_room else [legs]
            cells[row_of[opponent]] += [_mark(event, own, group) for group in groups]
    return {**cells, row_of[own]: None}


def _rounds_of(pairings: Sequence[Pairing]) -> dict[int, list[Pairing]]:
    rounds: dict[int, list[Pairing]] = {}
    for pairing in pairings:
        rounds.setdefault(pairing.round, []).append(pairing)
    return rounds


def _mark(event: Event, own: int, legs: Sequence[Pairing]) -> Mark:
    """Show what some matches add to a player's score. It has no colour until they are all over."""
    results = [event.result_for(leg, own) for leg in legs]
    scored = [leg for leg, result in zip(legs, results, strict=True) if result not in _UNSCORED]
    if not scored:
        return _UNSCORED[results[-1]]
    points = sum(event.points_from(leg, own) for leg in scored)
    if Result.PLAYING in results:
        return Mark(score(points))
    half = len(scored) / 2
    return Mark(score(points), Tone.WON if points > half else Tone.DREW if points == half else Tone.LOST)


class _Section(NamedTuple):
    """The part of a bracket that leads from round `first` to one tie."""

    first: int
    last: Slot

    def slots(self, round_number: int) -> list[Slot]:
        count = 2 ** (self.last.round - round_number)
        return [Slot(round_number, self.last.board * count + each) for each in range(count)]


def _sections(event: Event) -> list[_Section]:
    """List a bracket's parts. A large one has the last rounds first, once they have begun."""
    rounds = event.tournament.rounds
    if rounds <= MOST_ROUNDS:
        return [_Section(1, Slot(rounds, 0))]
    early = [_Section(1, Slot(MOST_ROUNDS, board)) for board in range(2 ** (rounds - MOST_ROUNDS))]
    has_reached_last = event.tournament.round > MOST_ROUNDS
    return [_Section(rounds - MOST_ROUNDS + 1, Slot(rounds, 0)), *early] if has_reached_last else early


def _bracket(table: Table, language: Language, number: int) -> Page:
    event, sections = table.event, _sections(table.event)
    number = min(number, len(sections) - 1)
    section = sections[number]
    by_round = {each: section.slots(each) for each in range(section.first, section.last.round + 1)}
    rounds = [
        BracketRound(tables.round_name(event, each), [_contenders(event, slot) for slot in slots])
        for each, slots in by_round.items()
    ]
    paired = [slot for slots in reversed(by_round.values()) for slot in slots if slot in event.ties]
    alt_text = transform(tables.ties_in_words(event, paired), _without_markup)
    upload = Upload("bracket.png", render_bracket(rounds, language=language), alt_text)
    names = sorted(
        {player.name for each in rounds for tie in each.ties for player in tie}, key=attrgetter("number")
    )
    undrawn = [event.by_number[name.number] for name in names if not name.can_be_drawn(language)]
    return Page(
        lines(tables.latest_ties(event, paired), _who_is_who(undrawn)), number, len(sections), [upload]
    )


def _contenders(event: Event, slot: Slot) -> list[Contender]:
    """List a tie's players in the order of the ties that they came from, or those who wait for it."""
    before = (event.decisions.get(Slot(slot.round - 1, 2 * slot.board + each)) for each in (0, 1))
    arrived = [decision.winner for decision in before if decision and decision.winner]
    if slot not in event.ties:
        return [Contender(_name(event.by_number[each], each)) for each in arrived if each in event.active]
    tie, decision = event.ties[slot], event.decisions.get(slot)
    has_score = any(leg.outcome not in (None, Outcome.VOID) for leg in tie)
    return [
        Contender(
            _name(event.by_number[each], each),
            score(knockout.score_in(tie, each)) if has_score else "",
            goes_through=decision is not None and decision.winner == each,
        )
        for each in sorted(tie[0].players, key=lambda each: arrived.index(each) if each in arrived else each)
    ]


def _without_markup(text: str) -> str:
    return re.sub(r"\*\*|\\(.)", r"\1", text)


def _who_is_who(entrants: Sequence[Entrant]) -> Message | None:
    return (
        join(", ", [join(" ", [f"`#{each.number}`", tables.short_name(each)]) for each in entrants]) or None
    )
