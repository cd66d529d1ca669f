"""The cross-table and the bracket, in words: whole for text boards, and in part beside their pictures."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.text import Message, bold, bullet, facts, first_to_fit, join, lines, msg, sentences, small, transform
from bot.text.escaping import for_label, for_message
from bot.tournaments import knockout
from bot.tournaments.event import Event
from bot.tournaments.model import Departure, Entrant, Format, Outcome, Reason, Result, Slot, Tie
from bot.tournaments.standings import Standing, Table
from cogs.framework.post import MAX_ALT_TEXT, Upload, shorten
from cogs.tournaments.wording import name_of, score, tie_breaks_explained

_MOST_ROWS = 16
# This leaves room in a message for a heading, the winners or the reader's own place, and the key.
_MOST_CHARACTERS, _MOST_CHARACTERS_WITH_KEY = 1100, 1350
# Beside a bracket, there may also be a list of the names that its picture lacks.
_MOST_CHARACTERS_OF_TIES = 800
# In a longer tournament a row gives its opponents' row numbers, because their names would not fit.
_MOST_ROUNDS_NAMED = 9
_LONGEST_OPPONENT = 12
# About how many characters a phrase takes, such as "lost to" or a score, and how many a row number takes.
_PHRASE, _NUMBER = 12, 5
_LAST_ROUNDS = (msg("Final"), msg("Semi-finals"), msg("Quarter-finals"))

_REASONS = {
    Reason.NO_SHOW: msg("a no-show decided it"),
    Reason.WITHDRAWAL: msg("a withdrawal decided it"),
    Reason.DISQUALIFICATION: msg("void after a suspension"),
    Reason.FEWER_MOVES: msg("the win in fewer moves decided it"),
    Reason.HIGHER_SEED: msg("the higher seed decided it"),
    Reason.VOID: msg("void, so it went by seeding"),
    Reason.CANCELLED: msg("cancelled before it was decided"),
    Reason.STANDS: msg("corrected after the next round was paired"),
}


class Page(NamedTuple):
    """One of the `total` pages of a tournament's standings, counted from 0."""

    text: Message
    number: int
    total: int
    uploads: Sequence[Upload] = ()


class _Row(NamedTuple):
    """A row's estimated length, and the function that words it."""

    length: int
    text: Callable[[], Message]
    heading: Message | None = None


class Pages:
    """There is at least one page. Only the one that is asked for is put into words."""

    def __init__(self, table: Table) -> None:
        is_bracket = table.event.tournament.format is Format.KNOCKOUT
        self._key = None if is_bracket else _key(table)
        self._pages: list[list[_Row]] = [[]]
        for row in _bracket(table.event) if is_bracket else _cross_table(table):
            page = self._pages[-1]
            is_full = len(page) == _MOST_ROWS or sum(each.length for each in (*page, row)) > _MOST_CHARACTERS
            if page and is_full:
                self._pages.append([])
            self._pages[-1].append(row)

    def __len__(self) -> int:
        return len(self._pages)

    def text(self, page: int) -> Message:
        parts: list[Message | None] = []
        for heading, rows in groupby(self._pages[page], lambda row: row.heading):
            parts += [heading, *(row.text() for row in rows)]
        return lines(*parts, self._key)


def page_in_words(table: Table, number: int = 0) -> Page:
    pages = Pages(table)
    number = min(number, len(pages) - 1)
    return Page(pages.text(number), number, len(pages))


def row_numbers(table: Table) -> dict[int, int]:
    """Map each entrant's number to that of their row."""
    return {standing.entrant.number: row for row, standing in enumerate(table.rows, start=1)}


def ranking(table: Table, shown: Sequence[Standing], picture_key: Message | None) -> Message:
    """List some rows without their results. If that is too long, each has only a short name and a score."""
    row_of, level = row_numbers(table), table.level_scores
    whole, brief = [], []
    for standing in shown:
        entrant, row = standing.entrant, row_of[standing.entrant.number]
        is_level = standing.points in level and not entrant.departure
        whole.append(_place(table.event, standing, row, has_tie_breaks=is_level))
        named = join(" ", [bold(f"{standing.place}."), short_name(entrant)])
        brief.append(facts(named, bold(score(standing.points))))
    texts = [lines(*rows, _key(table, picture_key)) for rows in (whole, brief)]
    return first_to_fit(texts, _MOST_CHARACTERS_WITH_KEY)


def results_in_words(table: Table, shown: Sequence[Standing], opponents: Container[int] | None) -> Message:
    """Write the alt text of part of a cross-table. `opponents` are the rows that its columns stand for."""
    row_of = row_numbers(table)

    def write(name: Callable[[int], str], separator: str, left_out: Result | None = None) -> Message:
        rows = []
        for standing in shown:
            results = []
            for result in (each for each in Result if each in standing.results and each is not left_out):
                met = [n for n in standing.results[result] if opponents is None or row_of[n] in opponents]
                if met or result is Result.BYE:
                    results.append(_in_words(result, join(separator, map(name, met))))
            rows.append(join(": ", [name(standing.entrant.number), join("; ", results)]))
        return lines(*rows)

    named = write(lambda number: name_of(table.event.by_number[number], for_label), ", ")
    # Alt text is short. Row numbers save room, and so does leaving out losses, which are others' wins.
    numbered = [write(lambda number: str(row_of[number]), " ", left_out) for left_out in (None, Result.LOST)]
    cut = lines(msg("Text boards in `/preferences` list every result."), numbered[-1])
    return first_to_fit([named, *numbered, transform(cut, _whole_lines_that_fit)], MAX_ALT_TEXT)


def ties_in_words(event: Event, slots: Sequence[Slot]) -> Message:
    """List some ties under their rounds' names."""
    parts: list[Message] = []
    for number, in_round in groupby(slots, lambda slot: slot.round):
        parts += [
            bold(round_name(event, number)),
            *(_tie(event, slot, event.ties[slot]) for slot in in_round),
        ]
    return lines(*parts)


def latest_ties(event: Event, slots: Sequence[Slot]) -> Message:
    """List as many as fit of the ties in the first slot's round, and of those that need explaining."""
    explained = {slot for slot, decision in event.decisions.items() if decision.reason in _REASONS}
    wanted = [slot for slot in slots if slot.round == slots[0].round or slot in explained]
    fewer = [ties_in_words(event, wanted[:count]) for count in range(len(wanted), -1, -1)]
    return first_to_fit(fewer, _MOST_CHARACTERS_OF_TIES)


def round_name(event: Event, number: int) -> Message:
    to_go = event.tournament.rounds - number
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else msg("Round {round}", round=number)


def short_name(entrant: Entrant) -> Message:
    return name_of(entrant, _short)


def _whole_lines_that_fit(alt_text: str) -> str:
    return f"{alt_text}\n"[: MAX_ALT_TEXT + 1].rpartition("\n")[0]


def _length(name: str) -> int:
    """Estimate a name's length once it is escaped. A deleted player has none, and is shown in words."""
    return len(name) + sum(not each.isalnum() for each in name) or _PHRASE


def _cross_table(table: Table) -> Iterator[_Row]:
    event, level = table.event, table.level_scores
    row_of = row_numbers(table)
    by_name = event.tournament.rounds <= _MOST_ROUNDS_NAMED
    length_of = {each.number: _length(each.name[:_LONGEST_OPPONENT]) + 2 for each in event.entrants}
    for standing in table.rows:
        entrant, is_level = standing.entrant, standing.points in level and not standing.entrant.departure
        phrases = 2 + len(standing.results) + 3 * (is_level or bool(entrant.departure))
        listed = sum(
            sum(map(length_of.__getitem__, each)) if by_name else _NUMBER * len(each)
            for each in standing.results.values()
        )
        text = partial(_standing, event, standing, row_of, has_tie_breaks=is_level)
        yield _Row(_length(entrant.name) + _PHRASE * phrases + listed, text)


def _standing(
    event: Event, standing: Standing, row_of: Mapping[int, int], *, has_tie_breaks: bool
) -> Message:
    results = [
        _in_words(result, _opponents(event, standing.results[result], row_of))
        for result in Result
        if result in standing.results
    ]
    first = _place(event, standing, row_of[standing.entrant.number], has_tie_breaks=has_tie_breaks)
    return lines(first, small(facts(*results)) if results else None)


def _place(event: Event, standing: Standing, row: int, *, has_tie_breaks: bool) -> Message:
    entrant = standing.entrant
    # A long tournament's results point to rows, so a row that its place does not number says which it is.
    needs_number = standing.place != row and event.tournament.rounds > _MOST_ROUNDS_NAMED
    return facts(
        join(" ", [bold(f"{standing.place}."), name_of(entrant)]),
        msg("no. {rows}", rows=row) if needs_number else None,
        msg("score **{points}**", points=score(standing.points)),
        _tie_breaks(event, standing) if has_tie_breaks else None,
        _mark(entrant),
    )


def _mark(entrant: Entrant) -> Message | None:
    if entrant.departure is Departure.DISQUALIFIED:
        return msg("disqualified")
    if entrant.departure:
        return msg("withdrawn")
    return msg("absent") if entrant.is_absent else None


def _tie_breaks(event: Event, standing: Standing) -> Message:
    last = score(standing.sonneborn_berger)
    if event.tournament.format is Format.SWISS:
        return msg("tie-breaks {first} and {second}", first=score(standing.buchholz), second=last)
    return msg("tie-break {points}", points=last)


def _opponents(event: Event, numbers: Sequence[int], row_of: Mapping[int, int]) -> Message:
    by_name = event.tournament.rounds <= _MOST_ROUNDS_NAMED
    listed = []
    for number, times in Counter(numbers).items():
        opponent = name_of(event.by_number[number], _short) if by_name else str(row_of[number])
        listed.append(join(" ", [opponent, f"×{times}"]) if times > 1 else opponent)
    # Translators: These are the numbers of rows in the standings, like "no. 3, 5".
    return join(", ", listed) if by_name else msg("no. {rows}", rows=join(", ", listed))


def _short(name: str) -> str:
    return for_message(shorten(name, _LONGEST_OPPONENT))


def _in_words(result: Result, opponents: Message) -> Message:
    match result:
        case Result.WON:
            return msg("beat {opponents}", opponents=opponents)
        case Result.DREW:
            return msg("drew with {opponents}", opponents=opponents)
        case Result.LOST:
            return msg("lost to {opponents}", opponents=opponents)
        case Result.WALKOVER_WON:
            return msg("won unplayed against {opponents}", opponents=opponents)
        case Result.WALKOVER_LOST:
            return msg("forfeited to {opponents}", opponents=opponents)
        case Result.VOID:
            return msg("no result with {opponents}", opponents=opponents)
        case Result.UNCOUNTED:
            return msg("not counted against {opponents}", opponents=opponents)
        case Result.PLAYING:
            return msg("playing {opponents}", opponents=opponents)
        case Result.BYE:
            return msg("had a bye")


def _key(table: Table, picture_key: Message | None = None) -> Message:
    explained = tie_breaks_explained(table.event.tournament) if table.level_scores else None
    left_early = msg("Nobody scores against a player who left before playing half their matches.")
    bye = msg("In tie-breaks, a bye counts as a win over someone with half the possible points.")
    has_bye = any(Result.BYE in row.results for row in table.rows)
    key = sentences(
        picture_key,
        msg("A win scores 1, and a draw ½."),
        explained,
        bye if explained and has_bye and not table.event.tournament.has_old_scoring else None,
        None if all(row.is_counted for row in table.rows) else left_early,
    )
    return join("", ["\n", small(key)])


def _bracket(event: Event) -> Iterator[_Row]:
    """List the ties, the latest round first."""
    for slot, tie in sorted(event.ties.items(), key=lambda each: (-each[0].round, each[0].board)):
        entrants, decision = [event.by_number[n] for n in tie[0].players], event.decisions.get(slot)
        phrases = sum(1 + bool(each.departure) for each in entrants) + 1
        phrases += 3 if decision and decision.reason in _REASONS else 0
        length = sum(_length(each.name) for each in entrants) + _PHRASE * phrases
        yield _Row(length, partial(_tie, event, slot, tie), bold(round_name(event, slot.round)))


def _tie(event: Event, slot: Slot, tie: Tie) -> Message:
    decision = event.decisions.get(slot)
    winner = decision.winner if decision else None
    players = sorted(tie[0].players, key=lambda number: number != winner)
    named = [_seeded(event, number, slot) for number in players]
    if len(players) == 1:
        return bullet(msg("{player} has a bye", player=named[0]))
    first = bold(named[0]) if winner else named[0]
    if winner and any(leg.outcome is not Outcome.VOID for leg in tie):
        result = join(" ", [first, "–".join(score(knockout.score_in(tie, n)) for n in players), named[1]])
    else:
        result = msg("{first} vs {second}", first=first, second=named[1])
    if decision is None:
        note = msg("replay") if len(tie) > event.tournament.legs else None
    elif decision.reason is Reason.VOID and winner is None:
        note = msg("void, so nobody won it")
    else:
        note = _REASONS.get(decision.reason)
    return bullet(facts(result, note))


def _seeded(event: Event, number: int, slot: Slot) -> Message:
    """Name a player in the bracket. One who has withdrawn is marked in the last tie that they reached."""
    entrant = event.by_number[number]
    if (mark := _mark(entrant)) and event.pairings_of[number][-1].slot == slot:
        return msg("{player} (seed {seed}, {mark})", player=name_of(entrant), seed=number, mark=mark)
    return msg("{player} (seed {seed})", player=name_of(entrant), seed=number)
