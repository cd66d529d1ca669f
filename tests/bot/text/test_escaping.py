"""Names stay text."""

import pytest

from bot.text.escaping import for_label, for_message

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann", "Ann"),
        ("**b** _i_ `c` ||s||", r"\*\*b\*\* \_i\_ \`c\` \|\|s\|\|"),
        ("@everyone", "@\u200beveryone"),
        ("<@1>", "<\u200b@\u200b1\\>"),
        ("[a](http://b.c)", "\\[a\\](http:\u200b//b.c)"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("# big\n- list", "\\# big - list"),
        ("1. first", "1\\. first"),
        ("\u202eevil\u2066", "evil"),
        ("שלום", "שלום\u200e"),
        ("👩\u200d🔬", "👩\u200d🔬"),
        ("علی\u200cرضا", "علی\u200cرضا\u200e"),
        (f"Ann {SCOTLAND}🇫🇷", f"Ann {SCOTLAND}🇫🇷"),
        ("❤\ufe0f", "❤\ufe0f"),
        ("Ann\U000e0068\U000e0069\U000e007f", "Ann"),
        ("\u3164Ann\u2800\u2800Lee", "Ann Lee"),
    ],
)
def test_in_a_message(name, shown):
    assert for_message(name) == shown


def test_a_label_is_not_markdown_so_it_gets_no_backslashes():
    assert for_label("**b** @here") == "**b** @\u200bhere"


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0", "\u200c \u200d", "\u034f\ufe0f", "\u200b \u17b5"],
)
def test_what_would_look_blank_is_empty(name):
    assert for_label(name) == ""
