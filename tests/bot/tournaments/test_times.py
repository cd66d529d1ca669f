from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.refusals import RefusedError
from bot.text import ENGLISH, word
from bot.text.markup import date_and_time
from bot.tournaments.model import Repeat
from bot.tournaments.times import next_start, read_start

BERLIN = ZoneInfo("Europe/Berlin")
# A Friday at 15:00 in Berlin, two days before its clocks go forward.
NOW = datetime(2026, 3, 27, 14, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("in 2 hours", "03-27 17:00"),
        ("1h30m", "03-27 16:30"),
        ("in an hour and 5 minutes", "03-27 16:05"),
        ("in half an hour", "03-27 15:30"),
        ("in 1.5 hours", "03-27 16:30"),
        ("in two days", "03-29 16:00"),
        ("in 2 days at 19:00", "03-29 19:00"),
        ("friday 19:00", "03-27 19:00"),
        ("Friday 14:00", "04-03 14:00"),
        ("next friday at 7pm", "04-03 19:00"),
        ("7.30 p.m. on Tues", "03-31 19:30"),
        ("tomorrow noon", "03-28 12:00"),
        ("sat 12am", "03-28 00:00"),
        ("saturday midnight", "03-29 00:00"),
        ("tonight 8:00", "03-27 20:00"),
        ("9:00", "03-28 09:00"),
        ("19:00 UTC", "03-27 20:00"),
        ("2026-04-08 19:00", "04-08 19:00"),
        ("2026-04-08T19:00", "04-08 19:00"),
        ("8th of April, 19:00", "04-08 19:00"),
        ("wed apr 8 2026 7pm", "04-08 19:00"),
        ("1 march 19:00", "03-01 19:00"),
        ("<t:1774724400:F>", "03-28 20:00"),
    ],
)
def test_times_are_read_in_the_servers_zone(typed, local):
    assert f"{read_start(typed, NOW, BERLIN).astimezone(BERLIN):%m-%d %H:%M}" == local


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(
            (typed, "can't read")
            for typed in ("soon", " ", "friday", "friday 7", "25:00", "13pm", "4/5 19:00")
        ),
        *((typed, "can't read") for typed in ("30 feb 19:00", "monday 8 april 19:00", "friday 19:00 EST")),
        *(
            (typed, "can't read")
            for typed in ("in 2 months", "-2h", f"in {'9' * 30} days", f"<t:{'9' * 30}>")
        ),
        ("today 9:00", "has passed"),
        ("<t:5>", "has passed"),
        ("in 60 weeks", "over a year"),
    ],
)
def test_what_is_doubtful_or_out_of_reach_is_refused(typed, why):
    with pytest.raises(RefusedError, match=why):
        read_start(typed, NOW, BERLIN)


SEOUL = ZoneInfo("Asia/Seoul")
WEDNESDAY = datetime(2030, 1, 9, 10, tzinfo=SEOUL)
# Each day of January with its time, and ways to type it on Wednesday the 9th at 10:00.
MEANINGS = {
    "09 20:00": "at 20h; at 20; today 20h; at 20 hours; 8 in the evening; "
    "tonight at 8; tonight 8; 8 tonight; "
    "a las 20h; a las 20 horas; a las 20; hoy 20 hs; esta noche a las ocho; 20시; "
    "오늘 밤 8시; 저녁 여덟 시에",
    "09 19:30": "19h30; at 19h30; at 19.30h; 7:30 this evening; a las 19.30 horas; a las 19:30 h; 19시 반; "
    "a las siete y media de la tarde; a las 19 horas y 30 minutos; 오후 7시 30분; 저녁 7:30",
    "09 19:00": "today at 7; hoy a las 7; 오늘 7시; 7 p.m.; 7 o'clock in the evening",
    "09 11:30": "in 1:30; in 1h30; 1h30; 1h30m; in an hour and a half; 90 minutes from now; en 1:30; "
    "en 1,5 horas; en una hora y media; dentro de hora y media; en 1:30 h; 1시간 반 후; 한 시간 30분 뒤에",
    "09 12:00": "2h; noon; at 12 noon; 2 horas; al mediodía; a las 12 del mediodía; "
    "정오; 오후 12시; 두 시간 후",
    "10 06:00": "in 20h; in 20 hours; 20 hours; en 20 horas; dentro de 20h; 20시간 후; 20시간; tomorrow 6h",
    "10 00:00": "tonight at 12am; tonight at 12; tonight at midnight; midnight; 12 at night; a medianoche; "
    "esta noche a las 12; hoy a las 12 de la noche; esta noche a las 00:00; 오늘 밤 12시; 오늘 자정",
    "10 00:30": "tonight 0:30; tonight at 12:30; hoy a las 12 y media de la noche; 오늘 밤 12시 반",
    "10 01:30": "tonight at 1:30; tonight 1:30am; 1:30 at night; "
    "esta noche a la 1:30; esta madrugada a la 1:30; "
    "hoy a la una y media de la noche; 오늘 밤 1시 반; 내일 새벽 1시 30분",
    "12 01:00": "friday night at 1; friday night 1am; el viernes a la 1 de la noche; 금요일 밤 1시; "
    "el viernes por la noche a la 1; el sábado a la 1 de la madrugada",
    "11 00:00": "tomorrow night at 12; mañana a las 12 de la noche; 내일 밤 12시",
    "10 09:00": "tomorrow morning at 9; mañana por la mañana a las 9; "
    "mañana a las 9 en la mañana; 내일 아침 9시",
    "11 20:00": "in 2 days at 20h; the day after tomorrow 20h; en 2 días a las 20h; pasado mañana 20h; "
    "2일 후 20시; 모레 오후 8시; 이번 주 금요일 20시; 2030년 1월 11일 오후 8시; at 20h on 11 jan",
    "18 20:00": "friday next week 8pm; el viernes de la próxima semana a las 20; 다음 주 금요일 20시",
}


@pytest.mark.parametrize(("meant", "ways"), MEANINGS.items(), ids=list(MEANINGS))
def test_a_start_is_read_alike_in_every_language(meant, ways):
    read = {
        way: f"{read_start(way, WEDNESDAY, SEOUL).astimezone(SEOUL):%d %H:%M}" for way in ways.split("; ")
    }
    assert read == dict.fromkeys(read, meant)


@pytest.mark.parametrize(
    "typed", ["tonight at 1:30", "tuesday night 1:30", "esta noche a la 1:30", "밤 1시 반"]
)
def test_after_midnight_the_night_is_still_the_one_that_began_yesterday(typed):
    now = WEDNESDAY.replace(hour=0, minute=30)
    assert read_start(typed, now, SEOUL) == now.replace(hour=1)


@pytest.mark.parametrize(
    ("ways", "first", "second"),
    [
        ("20h; 20 horas; in 20:00", (9, 20, 0), (10, 6, 0)),
        ("at 7; 7 o'clock; a las 7; a las siete; 7시", (9, 19, 0), (10, 7, 0)),
        ("friday 7; viernes a las 7; 금요일 7시", (11, 7, 0), (11, 19, 0)),
        ("mañana a las 7 y media; 내일 7시 반; 내일 7시 30분", (10, 7, 30), (10, 19, 30)),
        ("tonight at 5; esta noche a las 5; 오늘 밤 5시", (9, 17, 0), (10, 5, 0)),
    ],
)
def test_text_with_two_readings_is_refused_with_both(ways, first, second):
    both = " or ".join(date_and_time(datetime(2030, 1, *each, tzinfo=SEOUL)) for each in (first, second))
    for typed in ways.split("; "):
        with pytest.raises(RefusedError) as refusal:
            read_start(typed, WEDNESDAY, SEOUL)
        assert both in word(refusal.value.message, ENGLISH)


def test_the_hour_that_the_clocks_repeat_has_two_readings():
    both = " or ".join(date_and_time(datetime(2026, 10, 25, hour, 30, tzinfo=UTC)) for hour in (0, 1))
    with pytest.raises(RefusedError) as refusal:
        read_start("25 october 2:30", NOW, BERLIN)
    assert both in word(refusal.value.message, ENGLISH)


@pytest.mark.parametrize(
    "ways",
    [
        "at 30h; at 5m; at 2 days; tomorrow in 2 hours; in 7pm; tonight 9am; tonight 12pm; 2 hours ago",
        "in a day and a half; friday 19; 8 march; a las 25; el 15; mañana en 2 horas; 15일; 1시 30분 후",
        "this morning at 9; esta mañana a las 9; 오늘 아침 9시; 이번 주 월요일 19시",
    ],
)
def test_what_is_not_understood_or_past_is_never_guessed(ways):
    for typed in ways.split("; "):
        with pytest.raises(RefusedError, match=r"time\. Try|has passed"):
            read_start(typed, WEDNESDAY, SEOUL)


def test_a_series_keeps_its_local_time_and_its_day_of_the_month():
    assert next_start(NOW, Repeat.WEEKLY, NOW, BERLIN) == datetime(2026, 4, 3, 15, tzinfo=BERLIN)
    first = datetime(2026, 1, 31, 19, tzinfo=BERLIN)
    second = next_start(first, Repeat.MONTHLY, first, BERLIN)
    assert second == datetime(2026, 2, 28, 19, tzinfo=BERLIN)
    assert next_start(first, Repeat.MONTHLY, second, BERLIN) == datetime(2026, 3, 31, 19, tzinfo=BERLIN)
