"""Typed phrases of other languages."""

import pytest

from bot.tournaments.times import into_english

SPANISH = {"mañana": "tomorrow", "de la mañana": "am", "a las": "", "de": "", "en": "", "enero": "january"}
KOREAN = {"내일": "tomorrow", "1월": "january", "#월": "?", "#시간": "# hours", "오후 #시 #분": "#:# pm"}


@pytest.mark.parametrize(
    ("typed", "phrases", "english"),
    [
        ("manana a las 7 de la mañana", SPANISH, "tomorrow 7 am"),
        ("8 de enero", SPANISH, "8 january"),
        ("orden denso", SPANISH, "orden denso"),
        ("내일오후７시 30분", KOREAN, "tomorrow 7:30 pm"),
        ("1월 11월 2시간", KOREAN, "january ? 2 hours"),
        ("as it is", {}, "as it is"),
    ],
)
def test_the_longest_whole_phrase_is_replaced(typed, phrases, english):
    assert into_english(typed, phrases) == english
