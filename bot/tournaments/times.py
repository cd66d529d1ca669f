"""Reading a start time as people type it, and finding the next one in a series.

Other languages are first put into English by their catalogues' phrases. The reader then lists every moment
that the text can mean, and accepts it only if exactly one of them is still to come.
"""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import count

from bot.refusals import RefusedError
from bot.text import msg
from bot.text.catalogues import ENGLISH_CODE, installed
from bot.text.markup import date_and_time
from bot.tournaments.model import Pace, Repeat

_DAY = timedelta(days=1)
_FURTHEST = 366 * _DAY
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MINUTES_IN = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# The hours that each word covers, counted from the midnight that begins the day. A night runs into the next.
_PARTS_OF_DAY = {
    "morning": range(13),
    "daytime": range(10, 19),
    "afternoon": range(12, 22),
    "evening": range(16, 25),
    "night": range(16, 30),
}
# What is rewritten before the text is read, in this order.
_REWRITES = {
    r"(?<=\d),(?=\d ?[a-z])": ".",
    r",|(?<=\d)t(?=\d)": " ",
    r"(?<![a-z])([ap])\.? ?m\b\.?": r" \1m ",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(_NUMBERS, start=1)},
    r"\bhalf an hour\b": "30 minutes",
    r"\ban? (?=minute|hour|day|week)": "1 ",
    r"(\d) and a half (?=hour|day|week)": r"\1.5 ",
    r"(\d|h|hours?|o'clock) and a half\b": r"\1 30 minutes",
    r"(?<=\d) ?o['’]?clock\b": " o'clock",
    r"\b(?:12 )?(?:noon|midday)\b": "12:00 daytime",
    # "Friday midnight" is the end of Friday.
    r"\b(?:12 )?midnight\b": "24:00",
    r"\btonight\b": "night today",
    r"\bthis (morning|afternoon|evening)\b": r"\1 today",
    rf"\b(?:in|at) (?:the )?(?={'|'.join([*_PARTS_OF_DAY, *_MONTHS])})": "",
    r"(.+) from now\b": r"in \1",
    r"\b(?:on|and|of|the|this(?! week))\b": " ",
}

_TIMESTAMP = re.compile(r"<t:(\d+)(?::[a-z])?>|(\d{10})")
_UTC = re.compile(r"\b(?:utc|gmt)$")
_H = r"h(?:(?:ou)?r)?s?(?![a-z])"
_M = r"m(?:in(?:ute)?s?)?(?![a-z])"
_SPAN = re.compile(rf"(\d+(?:\.\d+)?) ?({_M}|{_H}|d(?:ays?)?(?![a-z])|w(?:eeks?)?(?![a-z]))")
# Hours and minutes with no unit for the minutes: 1:30, 1:30 h or 1h30.
_SHORT_SPAN = re.compile(rf"(\d\d?)(?::|h ?)([0-5]\d)(?: ?{_H})?")
_HOUR = r"(?<![\d:./-])(?P<hour>\d\d?)"
_MINUTES = rf"(?: ?(?P<minute>\d\d?) ?{_M})?"
_AM_OR_PM = r"\b(?:am|pm)\b"
_PART_OF_DAY = rf"\b(?:{'|'.join(_PARTS_OF_DAY)})\b"
# The ways to write a time of day, the surest first, and whether each is on the 24-hour clock.
_CLOCKS = (
    (rf"{_HOUR}[:.h](?P<minute>\d\d)(?::00)?(?: ?{_H})?\b", True),
    (rf"{_HOUR} ?{_H}{_MINUTES}", True),
    (rf"{_HOUR} o'clock{_MINUTES}", False),
    (rf"{_HOUR}{_MINUTES}(?= {_AM_OR_PM})", False),
    (rf"(?<=\bat ){_HOUR}\b{_MINUTES}", False),
    (rf"{_HOUR}{_MINUTES}(?= {_PART_OF_DAY})", False),
    # A higher number at the end may be a day or a year.
    (r"(?<!\S)(?P<hour>[1-9]|1[012])$", False),
)
# Few tournaments start in the small hours, so "2h" alone means "in 2 hours". That holds below this.
_SURELY_A_SPAN = timedelta(hours=7)


def read_start(text: str, now: datetime, zone: tzinfo) -> datetime:
    """Return the moment that the text names, which has to be within the next year. Raises RefusedError."""
    if not (readings := _read_any_language(text.lower().strip(), now, zone)):
        raise RefusedError(
            msg(
                "I can't read that as a time. Try `in 2 hours`, `friday 19:00`, `tomorrow 7pm`, "
                "`8 March 19:00` or a Discord timestamp. An hour needs its minutes, or am or pm. "
                "Leave out the time zone: I use this server's, {zone}, which `/settings` can change.",
                zone=str(zone),
            )
        )
    moment, *others = sorted(each for each in readings if each > now) or [max(readings)]
    if others:
        raise RefusedError(
            msg(
                "I can't read that as a time: it could be {first} or {second}. Type the one that you mean "
                "more fully, like `tomorrow 7pm` or `in 7 hours`, or use a Discord timestamp.",
                first=date_and_time(moment),
                second=date_and_time(others[-1]),
            )
        )
    if moment <= now:
        raise RefusedError(msg("I read that as {time}, which has passed.", time=date_and_time(moment)))
    if moment > now + _FURTHEST:
        raise RefusedError(
            msg("I read that as {time}, which is over a year away.", time=date_and_time(moment))
        )
    return moment


def next_start(first: datetime, repeat: Repeat | Pace, after: datetime, zone: tzinfo) -> datetime:
    """Return a series' next start, or a league's next round.

    It keeps its local time, and in a short month moves to the last day.
    """
    local = first.astimezone(zone)

    def start(number: int) -> datetime:
        if repeat is not Repeat.MONTHLY:
            return local + timedelta(weeks=2 * number if repeat is Pace.FORTNIGHTLY else number)
        year, month = divmod(12 * local.year + local.month - 1 + number, 12)
        return local.replace(year, month + 1, min(local.day, monthrange(year, month + 1)[1]))

    return next(moment for number in count(1) if (moment := start(number).astimezone(UTC)) > after)


def _read_any_language(text: str, now: datetime, zone: tzinfo) -> set[datetime]:
    for code, language in installed().items():
        english = text if code == ENGLISH_CODE else into_english(text, language.time_phrases)
        with suppress(ValueError, OverflowError, OSError):
            if readings := _readings(english, now, zone):
                return readings
    return set()


def _readings(text: str, now: datetime, zone: tzinfo) -> set[datetime]:
    """Return every moment that English text can mean, in UTC."""
    if stamp := _TIMESTAMP.fullmatch(text):
        return {datetime.fromtimestamp(int(stamp[1] or stamp[2]), UTC)}
    for pattern, replacement in _REWRITES.items():
        text = " ".join(re.sub(pattern, replacement, text).split())
    if (span := _span(text)) is None:
        return _on_a_day(text, now, zone)
    # With neither "in" nor "at", 20h can be a span or a time of day, and so can "in 20:00".
    if span < _SURELY_A_SPAN or not re.fullmatch(r"in \d\d?:\d\d|\d\d?(?:\.\d\d)? ?hs?", text):
        return {now + span}
    return {now + span} | _on_a_day(text.removeprefix("in "), now, zone)


def _span(text: str) -> timedelta | None:
    """Read a length of time such as "in 1 day 2h", or return None if the text is anything else."""
    lengths = re.sub("^(?:in )+", "", text)
    # Without "in", 19h30 and 1:30 are times of day, but 1h30 is not.
    if (short := _SHORT_SPAN.fullmatch(lengths)) and (lengths != text or re.match("[0-6]h", text)):
        lengths = f"{short[1]}h {short[2]}m"
    if not lengths or _SPAN.sub("", lengths).strip():
        return None
    return timedelta(minutes=sum(float(size) * _MINUTES_IN[unit[0]] for size, unit in _SPAN.findall(lengths)))


def _on_a_day(text: str, now: datetime, zone: tzinfo) -> set[datetime]:
    """Read a time of day, with or without its day. Each reading is the next such moment, or else the last."""
    if _UTC.search(text):
        text, zone = _UTC.sub("", text).strip(), UTC
    found = ((re.search(pattern, text), is_24_hour) for pattern, is_24_hour in _CLOCKS)
    clock, is_24_hour = next((each for each in found if each[0]), (None, False))
    if clock is None:
        return set()
    words = f"{text[: clock.start()]} {text[clock.end() :]}".split()
    qualifiers = {word for word in words if word in ("am", "pm", *_PARTS_OF_DAY)}
    day_words = [word for word in words if word not in ("at", *qualifiers)]
    today, readings = now.astimezone(zone).date(), set()
    for since_midnight in _times_of_day(clock, is_24_hour, qualifiers):
        days = list(_days(day_words, today))
        if since_midnight >= _DAY:
            # Just after midnight, "tonight" and "Friday night" are still the night that began yesterday.
            days += [day for day in _days(day_words, today - _DAY) if day == today - _DAY]
        on_the_wall = sorted(datetime.combine(day, time(), zone) + since_midnight for day in days)
        coming = [each for each in on_the_wall if each.replace(fold=1).astimezone(UTC) > now or each > now]
        # The two folds differ in the hour that a change of the clocks repeats or skips.
        for moment in coming[:1] or on_the_wall[-1:]:
            readings |= {moment.replace(fold=fold).astimezone(UTC) for fold in (0, 1)}
    return readings


def _times_of_day(clock: re.Match[str], is_24_hour: bool, qualifiers: set[str]) -> list[timedelta]:
    """Return each time since midnight that fits the clock, its am or pm, and its part of the day."""
    hour, minute = int(clock["hour"]), int(clock.groupdict().get("minute") or 0)
    if minute > 59 or (hour, minute) > (24, 0):
        return []
    parts = [_PARTS_OF_DAY[word] for word in qualifiers if word in _PARTS_OF_DAY]
    halves = [word for word in qualifiers if word not in _PARTS_OF_DAY]
    if halves:
        is_valid = len(halves) == 1 and (1 <= hour <= 12 or (hour, halves) == (0, ["am"]))
        hours = [hour % 12 + 12 * (halves == ["pm"])] if is_valid else []
    elif not 1 <= hour <= 12 or (not parts and (is_24_hour or clock["hour"].startswith("0"))):
        hours = [hour]
    else:
        hours = [hour % 12, hour % 12 + 12]
    if parts:
        hours = [
            each for first in hours for each in (first, first + 24) if all(each in part for part in parts)
        ]
    return [timedelta(hours=each, minutes=minute) for each in hours]


def _days(words: list[str], today: date) -> Iterator[date]:
    """Yield the days that some words can mean."""
    week = [today + days * _DAY for days in range(8)]
    match words:
        case []:
            yield from week[:2]
        case ["today"]:
            yield today
        case ["tomorrow"]:
            yield week[1]
        case ["day", "after", "tomorrow"]:
            yield week[2]
        case ["next", name] | [name, "next"]:
            yield from (day for day in week[1:] if day.weekday() == _position(name, _WEEKDAYS))
        case [("this" | "next") as which, "week", name] | [name, ("this" | "next") as which, "week"]:
            if (weekday := _position(name, _WEEKDAYS)) is not None:
                yield today + (weekday - today.weekday() + 7 * (which == "next")) * _DAY
        case [name] if name.isalpha():
            yield from (day for day in week if day.weekday() == _position(name, _WEEKDAYS))
        case [name, *rest] if _position(name, _WEEKDAYS) is not None:
            yield from (day for day in _days(rest, today) if day.weekday() == _position(name, _WEEKDAYS))
        case _ if (span := _span(" ".join(words))) and not span % _DAY:
            yield today + span
        case [written] if re.fullmatch(r"\d{4}([-/])\d\d?\1\d\d?", written):
            yield date(*map(int, re.split("[-/]", written)))
        case [first, second, *year] if len(year) <= 1:
            day, name = (first, second) if first[0].isdigit() else (second, first)
            if (month := _position(name, _MONTHS)) is not None:
                for each in map(int, year) if year else (today.year, today.year + 1):
                    # 29 February can be in the second year alone.
                    with suppress(ValueError):
                        yield date(each, month + 1, int(re.sub("(?:st|nd|rd|th)$", "", day)))


def _position(word: str, names: tuple[str, ...]) -> int | None:
    """Find a name by its first three letters or more."""
    return next((index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def into_english(text: str, phrases: Mapping[str, str]) -> str:
    """Replace each phrase with its English, the longest first.

    A # in both stands for a number. In the English, ## writes it with two digits, as minutes need.
    """
    ordered = sorted(phrases, key=len, reverse=True)
    any_phrase = "|".join(f"({_pattern(phrase)})" for phrase in ordered)

    def replace(found: re.Match[str]) -> str:
        assert found.lastindex is not None
        numbers = iter(re.findall(r"\d+", found[0]))
        english = phrases[ordered[found.lastindex - 1]]
        filled = re.sub("##?", lambda mark: next(numbers, "").zfill(len(mark[0])), english)
        return f" {filled} "

    return " ".join(re.sub(any_phrase, replace, _plain(text)).split()) if phrases else text


def _pattern(phrase: str) -> str:
    """Match a phrase with or without its spaces, but not inside a word of Latin letters or a number."""
    words = (re.escape(word).replace(r"\#", r"\d+") for word in _plain(phrase).split())
    before = r"(?<!\d)" if re.match(r"[#\d]", phrase) else "(?<![a-z])"
    return before + r"\s*".join(words) + "(?![a-z])"


def _plain(text: str) -> str:
    """Remove accents, and turn full-width forms into ordinary ones."""
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return unicodedata.normalize("NFC", "".join(letters))
